//! The flood itself: a queue of tiles, and what a visit does to one.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x8};

use super::tile::{FloorTile, fill, fill_many};
use crate::problems::grid::storage::{Queue, QueueEnds, bits, scratch, transpose_bytes};

/// How many tiles are filled together.
pub const BATCH: usize = 16;
/// A tile that was queued before it was cut may turn out to be walled off, and be queued again
/// while that idle entry still waits.
const ENTRIES_FOR_EACH_TILE: usize = 2;

/// What a [`Flood`] borrows. A tile that is not cut yet has nothing blocked.
#[derive(Default)]
pub struct TileStore {
    blocked: Vec<u64>,
    arrived: Vec<u64>,
    queue: Vec<u32>,
    pub ends: QueueEnds,
    count: usize,
    pitch: usize,
}

impl TileStore {
    pub fn bytes_for(count: usize) -> u64 {
        scratch::bytes::<u64>(2 * count) + Queue::bytes_for(ENTRIES_FOR_EACH_TILE * count)
    }

    pub fn reset(&mut self, count: usize, pitch: usize) {
        scratch::zeroed(&mut self.blocked, count);
        scratch::zeroed(&mut self.arrived, count);
        self.ends = QueueEnds::default();
        self.count = count;
        self.pitch = pitch;
    }

    pub fn waiting(&self) -> usize {
        self.ends.waiting(ENTRIES_FOR_EACH_TILE * self.count)
    }

    /// The caller must store the ends of the queue when it is done.
    #[inline(always)]
    pub fn flood(&mut self) -> Flood<'_> {
        Flood {
            blocked: &mut self.blocked[..self.count],
            arrived: &mut self.arrived[..self.count],
            queue: Queue::resume(&mut self.queue, ENTRIES_FOR_EACH_TILE * self.count, self.ends),
            pitch: self.pitch,
        }
    }

    /// For each row of a block, the cells at which the flood has arrived.
    #[inline(always)]
    pub fn arrived_rows<S: Simd>(&self, simd: S, block: usize) -> [u64; 8] {
        transpose_bytes(simd, self.arrived.as_chunks().0[block])
    }
}

/// A tile is in the queue whenever the flood has arrived at a cell that is not blocked.
pub struct Flood<'a> {
    /// For each tile: walls, locked doors, and the cells that are flooded already.
    pub blocked: &'a mut [u64],
    /// For each tile: the flooded cells and their neighbours, be they walls or locked doors.
    pub arrived: &'a mut [u64],
    pub queue: Queue<'a>,
    /// Tiles from one row to the next.
    pub pitch: usize,
}

impl Flood<'_> {
    #[inline(always)]
    pub fn arrive(&mut self, tile: usize, cells: u64) {
        let is_new = self.note_arrival(tile, cells);
        self.queue.push_if(is_new, tile);
    }

    /// Returns whether the tile has to join the queue.
    #[inline(always)]
    fn note_arrival(&mut self, tile: usize, cells: u64) -> bool {
        let dry = !self.blocked[tile];
        let before = self.arrived[tile];
        self.arrived[tile] = before | cells;
        (before & dry == 0) & (cells & dry != 0)
    }

    /// Visits one tile. In a corridor the next visit depends on this one, and branches let the
    /// processor guess it.
    #[inline(always)]
    pub fn visit(&mut self, tile: usize) {
        let dry = !self.blocked[tile];
        let wet = fill(self.arrived[tile] & dry, dry);
        self.blocked[tile] |= wet;
        self.arrived[tile] |= wet.spread();
        let [up, left, right, down] = self.spills(tile, wet);
        self.spill(up);
        self.spill(left);
        self.spill(right);
        self.spill(down);
    }

    #[inline(always)]
    fn spill(&mut self, (tile, cells): (usize, u64)) {
        if cells == 0 {
            return;
        }
        let dry = !self.blocked[tile];
        let before = self.arrived[tile];
        self.arrived[tile] = before | cells;
        if cells & dry != 0 && before & dry == 0 {
            self.queue.push(tile);
        }
    }

    /// Visits up to eight tiles for each vector, with no branch that depends on any one of them.
    #[inline(always)]
    pub fn visit_batch<S: Simd, const VECTORS: usize>(&mut self, simd: S, tiles: &[usize]) {
        let mut wet = [[0; 8]; VECTORS];
        let mut dry = [[0; 8]; VECTORS];
        for (lane, &tile) in tiles.iter().enumerate() {
            dry[lane / 8][lane % 8] = !self.blocked[tile];
            wet[lane / 8][lane % 8] = self.arrived[tile] & !self.blocked[tile];
        }
        let filled = fill_many(load_all(simd, &wet), load_all(simd, &dry));
        let mut near = [[0; 8]; VECTORS];
        for vector in 0..VECTORS {
            wet[vector] = filled[vector].to_array();
            near[vector] = filled[vector].spread().to_array();
        }

        // The tiles to queue are first noted as bits. Pushing them at once would make the address of
        // each store depend on a load, and the loads that follow would wait for it.
        let mut unfinished = 0;
        let mut woken = 0;
        for (lane, &tile) in tiles.iter().enumerate().rev() {
            let wet = wet[lane / 8][lane % 8];
            self.blocked[tile] |= wet;
            self.arrived[tile] |= near[lane / 8][lane % 8];
            // Another tile of the batch may have spilled into this one since it was read.
            unfinished = 2 * unfinished + u64::from(self.arrived[tile] & !self.blocked[tile] != 0);
            for (neighbour, cells) in self.spills(tile, wet).into_iter().rev() {
                woken = 2 * woken + u64::from(self.note_arrival(neighbour, cells));
            }
        }
        let offsets = [-(self.pitch as isize), -1, 1, self.pitch as isize];
        for bit in bits::ones(woken) {
            self.queue.push(tiles[bit / 4].wrapping_add_signed(offsets[bit % 4]));
        }
        for lane in bits::ones(unfinished) {
            self.queue.push(tiles[lane]);
        }
    }

    /// A step off the left of a row lands on the padding that ends the row above.
    #[inline(always)]
    fn spills(&self, tile: usize, wet: u64) -> [(usize, u64); 4] {
        [
            (tile - self.pitch, wet.spill_up()),
            (tile - 1, wet.spill_left()),
            (tile + 1, wet.spill_right()),
            (tile + self.pitch, wet.spill_down()),
        ]
    }

    /// Unblocks `doors` in a block, and visits its eight tiles at once. Returns true if that
    /// flooded a cell: `queue_block` must then follow for the block and for its four neighbours.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, block: usize, doors: [u64; 8]) -> bool {
        let first = 8 * block;
        let blocked = load(simd, self.blocked, first) & !u64x8::load_array(simd, doors);
        let arrived = load(simd, self.arrived, first);
        if (arrived & !blocked).simd_eq(0).all_true() {
            blocked.store_slice(&mut self.blocked[first..][..8]);
            return false;
        }
        let [wet] = fill_many([arrived & !blocked], [!blocked]);
        (blocked | wet).store_slice(&mut self.blocked[first..][..8]);

        let left = wet.spill_left();
        let right = wet.spill_right();
        let sideways = left.shift_elements_left::<1>(0) | right.shift_elements_right::<1>(0);
        (arrived | wet.spread() | sideways).store_slice(&mut self.arrived[first..][..8]);
        self.arrived[first - 1] |= left[0];
        self.arrived[first + 8] |= right[7];
        for (first, cells) in
            [(first - self.pitch, wet.spill_up()), (first + self.pitch, wet.spill_down())]
        {
            (load(simd, self.arrived, first) | cells).store_slice(&mut self.arrived[first..][..8]);
        }
        true
    }

    /// Queues the tiles of a block that have somewhere to go. None of them may be queued yet.
    #[inline(always)]
    pub fn queue_block<S: Simd>(&mut self, simd: S, block: usize) {
        let first = 8 * block;
        let seeds = load(simd, self.arrived, first) & !load(simd, self.blocked, first);
        let waiting = !seeds.simd_eq(0).to_bitmask() & 0xff;
        if waiting != 0 {
            for tile in 0..8 {
                self.queue.push_if(waiting >> tile & 1 != 0, first + tile);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, tiles: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &tiles[first..][..8])
}

#[inline(always)]
fn load_all<S: Simd, const N: usize>(simd: S, tiles: &[[u64; 8]; N]) -> [u64x8<S>; N] {
    let mut vectors = [u64x8::splat(simd, 0); N];
    for vector in 0..N {
        vectors[vector] = u64x8::load_array_ref(simd, &tiles[vector]);
    }
    vectors
}
