//! Works out where the paths through ever larger squares lead, so that no ray is followed cell by cell.
//!
//! A square is a table that says, for each way in, where that path comes out. Byte shuffles join four
//! tables into that of a square twice the size, up to tiles of 16 by 16 cells. The wind then crosses
//! a tile in one step. Last, the squares are split again, to find which of the paths inside carry wind.
//! Only the crossing depends on what the room looks like, and it takes each path once.

mod leaves;
mod level;
mod ports;
mod tile;
mod tracer;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use level::LEVELS;
use ports::{CALM, End, WINDY};
use tile::{PORTS, WordTiles};
use tracer::Tracer;

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::base::sys::atomic::share_u8;
use crate::problems::grid::storage::{Size, ZipInline, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Squares>(
    "squares",
    "joins the paths through ever larger squares by byte shuffles, and crosses a tile in a step",
);

#[derive(Default)]
pub struct Squares {
    /// For each tile. A row above and a row below catch the rays that leave the room there. At the
    /// sides, the padding of the planes does.
    ends: Vec<[End; PORTS]>,
    /// For each tile, a bit for each port that its own sources blow out of.
    starts: Vec<u64>,
}

/// The tiles that cover a room's planes.
fn tiling(room: &Room) -> Size {
    Size::new(room.size().height.div_ceil(tile::SIDE), room.stride() * tile::IN_A_WORD)
}

impl Algorithm for Squares {
    type Case = Room;

    fn solve(&mut self, room: &Room, cores: Cores) -> u64 {
        let tiling = tiling(room);
        let row = tiling.width;
        let inside = row..row + tiling.cells();
        let ends = scratch::dirty(&mut self.ends, tiling.cells() + 2 * row);
        let starts = scratch::dirty(&mut self.starts, tiling.cells() + row);

        let rows = cores.slice(tiling.height);
        let parts = ends[inside.clone()]
            .chunks_mut(rows * row)
            .zip_inline(starts[row..].chunks_mut(rows * row));
        cores.for_each(parts.enumerate(), |(part, (ends, starts))| {
            vectorized!(simd => join(simd, room, part * rows, ends, starts));
        });
        ends[..inside.start].fill([CALM; PORTS]);
        ends[inside.end..].fill([CALM; PORTS]);

        let tracer = Tracer::new(share_u8(ends.as_flattened_mut()), row);
        cores.for_each(cores.slices(tiling.cells()), |tiles| {
            vectorized!(_ => tracer.blow(starts, row + tiles.start..row + tiles.end));
        });

        cores.sum(
            ends[inside].chunks(rows * row).enumerate(),
            |(part, ports)| vectorized!(simd => count_touched(simd, room, part * rows, ports)),
        )
    }

    fn scratch_bytes(room: &Room) -> u64 {
        let tiles = tiling(room).cells() + 2 * tiling(room).width;
        scratch::bytes::<[End; PORTS]>(tiles) + scratch::bytes::<u64>(tiles)
    }
}

/// Fills in the tiles of some rows, from `first_row` on.
#[inline(always)]
fn join<S: Simd>(
    simd: S,
    room: &Room,
    first_row: usize,
    ends: &mut [[End; PORTS]],
    starts: &mut [u64],
) {
    let levels = &*LEVELS;
    let mut tiles = WordTiles::new(simd);
    let words =
        ends.chunks_exact_mut(tile::IN_A_WORD).zip_inline(starts.chunks_exact_mut(tile::IN_A_WORD));
    for (word, (ends, starts)) in words.enumerate() {
        let joined =
            tiles.join(levels, room, (first_row + word / room.stride(), word % room.stride()));
        for (rank, tile) in joined.outer.into_iter().enumerate() {
            ends[rank] = tile.to_array();
            starts[rank] = tile.simd_eq(WINDY).to_bitmask();
        }
    }
}

/// The squares are joined a second time, since keeping them would take several bytes for each cell.
#[inline(always)]
fn count_touched<S: Simd>(simd: S, room: &Room, first_row: usize, ports: &[[End; PORTS]]) -> u64 {
    let levels = &*LEVELS;
    let mut tiles = WordTiles::new(simd);
    let mut count = 0;
    for (word, ports) in ports.chunks_exact(tile::IN_A_WORD).enumerate() {
        let mut joined =
            tiles.join(levels, room, (first_row + word / room.stride(), word % room.stride()));
        for (outer, ports) in joined.outer.iter_mut().zip_inline(ports) {
            *outer = u8x64::load_array_ref(simd, ports);
        }
        count += tiles.count_touched(levels, &joined);
    }
    count
}
