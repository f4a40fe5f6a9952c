//! Breadth-first search on packed bits.
//!
//! One bitset holds the cells that are still to be visited, so walls, visited cells and the border
//! of zeros round the building all fail the same test. A cell is one flat index, and the queue is
//! allocated once. A locked door waits under its letter and joins the queue when its key is found.

use super::waiting::Waiting;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::storage::{Plane, Queue, Size, ZipInline, bits};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<FlatBfs>("flat-bfs", "breadth-first search on bitsets, with flat indices");

#[derive(Default)]
struct FlatBfs {
    /// The building with an empty row above and below. A plane's padding is the border at the sides.
    unvisited: Plane,
    queue: Vec<u32>,
    waiting: Waiting,
}

fn with_border(size: Size) -> Size {
    Size::new(size.height + 2, size.width)
}

impl Algorithm for FlatBfs {
    type Case = Building;

    fn solve(&mut self, building: &Building, _: Cores) -> u64 {
        self.unvisited.reset(with_border(building.size()));
        self.waiting.reset(building.letter_count());
        vectorized!(_ => self.search(building))
    }

    fn scratch_bytes(building: &Building) -> u64 {
        Plane::bytes_for(with_border(building.size()))
            + Queue::bytes_for(building.size().cells())
            + Waiting::bytes_for(building.letter_count())
    }
}

impl FlatBfs {
    /// The queue holds indices into `unvisited`, which are one row more than the building's.
    #[inline(always)]
    fn search(&mut self, building: &Building) -> u64 {
        let stride = building.open.stride();
        let pitch = building.open.pitch();
        let letters = building.letters.words();
        let unvisited = self.unvisited.words_mut();
        for ((word, open), letters) in
            unvisited[stride..].iter_mut().zip_inline(building.open.words()).zip_inline(letters)
        {
            *word = open | letters;
        }

        let is_open_floor = bits::count(unvisited) as usize * 16 > building.size().cells() * 15;
        let mut queue = Queue::new(&mut self.queue, building.size().cells());
        for point in building.size().border() {
            let at = building.open.index(point) + pitch;
            queue.push_if(bits::take(unvisited, at), at);
        }
        let mut held = building.held;
        while let Some(at) = queue.pop() {
            if bits::get(letters, at - pitch)
                && !self.waiting.pass(building.name_at(at - pitch), at, &mut held, &mut queue)
            {
                continue;
            }
            let neighbours = [at - 1, at + 1, at - pitch, at + pitch];
            if is_open_floor {
                visit_with_branches(unvisited, &mut queue, neighbours);
            } else {
                visit_without_branches(unvisited, &mut queue, neighbours);
            }
        }

        let mut found = 0;
        for (documents, unvisited) in
            building.documents.words().iter().zip_inline(&unvisited[stride..])
        {
            found += u64::from((documents & !unvisited).count_ones());
        }
        found
    }
}

/// With hardly any walls the front is regular, and the processor predicts which neighbours are new.
#[inline(always)]
fn visit_with_branches(unvisited: &mut [u64], queue: &mut Queue, neighbours: [usize; 4]) {
    for next in neighbours {
        if bits::get(unvisited, next) {
            bits::take(unvisited, next);
            queue.push(next);
        }
    }
}

/// Among walls it cannot, and doing the same work for every neighbour is quicker.
#[inline(always)]
fn visit_without_branches(unvisited: &mut [u64], queue: &mut Queue, neighbours: [usize; 4]) {
    let mut are_new = [false; 4];
    for side in 0..4 {
        are_new[side] = bits::take(unvisited, neighbours[side]);
    }
    for side in 0..4 {
        queue.push_if(are_new[side], neighbours[side]);
    }
}
