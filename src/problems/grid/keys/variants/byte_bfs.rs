//! The search of `flat-bfs` with a byte for each cell.
//!
//! Testing and clearing a cell need no shifts. In return the grid is eight times as large, and has
//! to be unpacked first.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::waiting::Waiting;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::storage::{Plane, Queue, bits, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<ByteBfs>("byte-bfs", "breadth-first search with a byte for each cell");

/// The bits of a cell's byte.
const UNVISITED: u8 = 1;
const DOCUMENT: u8 = 2;
const LETTER: u8 = 4;

#[derive(Default)]
struct ByteBfs {
    /// Laid out like the bits of a plane, with an empty row above and below.
    cells: Vec<u8>,
    queue: Vec<u32>,
    waiting: Waiting,
}

fn cells_with_border(building: &Building) -> usize {
    64 * Plane::words_for(building.size()) + building.open.pitch()
}

impl Algorithm for ByteBfs {
    type Case = Building;

    fn solve(&mut self, building: &Building, _: Cores) -> u64 {
        let pitch = building.open.pitch();
        let cells = scratch::zeroed(&mut self.cells, cells_with_border(building));
        vectorized!(simd => unpack(simd, building, &mut cells[pitch..]));
        self.waiting.reset(building.letter_count());

        let mut queue = Queue::new(&mut self.queue, building.size().cells());
        for point in building.size().border() {
            visit(cells, &mut queue, building.open.index(point) + pitch);
        }
        let mut held = building.held;
        let mut found = 0;
        while let Some(at) = queue.pop() {
            if cells[at] & LETTER != 0
                && !self.waiting.pass(building.name_at(at - pitch), at, &mut held, &mut queue)
            {
                continue;
            }
            found += u64::from(cells[at] & DOCUMENT != 0);
            for next in [at - 1, at + 1, at - pitch, at + pitch] {
                visit(cells, &mut queue, next);
            }
        }
        found
    }

    fn scratch_bytes(building: &Building) -> u64 {
        cells_with_border(building) as u64
            + Queue::bytes_for(building.size().cells())
            + Waiting::bytes_for(building.letter_count())
    }
}

#[inline(always)]
fn visit(cells: &mut [u8], queue: &mut Queue, at: usize) {
    let cell = cells[at];
    cells[at] = cell & !UNVISITED;
    queue.push_if(cell & UNVISITED != 0, at);
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, building: &Building, cells: &mut [u8]) {
    for (word, &open) in building.open.words().iter().enumerate() {
        let letters = building.letters.words()[word];
        let bytes = bits::to_bytes(simd, open | letters, UNVISITED)
            | bits::to_bytes(simd, building.documents.words()[word], DOCUMENT)
            | bits::to_bytes(simd, letters, LETTER);
        bytes.store_slice(&mut cells[64 * word..][..64]);
    }
}
