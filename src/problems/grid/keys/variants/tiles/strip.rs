//! The rows of tiles that one core floods.
//!
//! A strip has one more row of tiles above and below, its margins. What spills into a margin is
//! handed to the neighbouring strip, so the cores never touch each other's memory.

use std::ops::Range;

use fearless_simd::Simd;

use super::block::TileBlock;
use super::cutting::Blocks;
use super::flood::{BATCH, TileStore};
use super::tile::{LEFT, TOP};
use super::watchlist::{Urgency, Watchlist};
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::Keyring;
use crate::problems::grid::storage::{Size, bits, scratch};

/// With fewer tiles waiting than this, they are visited one at a time.
const SMALLEST_BATCH: usize = 5;
/// A tile that is visited alone takes about as long as this many in a batch.
const LONE_VISIT: usize = 2;
/// The flood enters a margin's tile once for each cell of an edge at most, and some for padding.
const VISITS_TO_A_MARGIN_TILE: usize = 9;

#[derive(Default)]
pub struct TileStrip {
    tiles: TileStore,
    blocks: Blocks,
    /// A bit for each block in which opening doors may have left the flood somewhere to go.
    stirred: Vec<u64>,
    visits: usize,
}

impl TileStrip {
    /// For one strip that covers the whole building.
    pub fn bytes_for(building: &Building) -> u64 {
        let stride = building.open.stride();
        let blocks = (building.size().height.div_ceil(8) + 2) * stride;
        scratch::bytes::<Self>(1)
            + TileStore::bytes_for(8 * blocks)
            + Watchlist::bytes_for(blocks)
            + scratch::bytes::<bool>(blocks)
            + scratch::bytes::<u64>(blocks.div_ceil(64))
            + scratch::bytes::<u32>(2 * VISITS_TO_A_MARGIN_TILE * 8 * stride)
    }

    /// Lets the flood arrive at the building's border, within some rows of tiles.
    pub fn start(&mut self, building: &Building, rows: Range<usize>) {
        let Size { height, width } = building.size();
        let pitch = 8 * building.open.stride();
        let blocks = (rows.len() + 2) * building.open.stride();
        self.tiles.reset(8 * blocks, pitch);
        self.blocks.rows = rows.clone();
        self.blocks.watchlist.reset(blocks);
        scratch::emptied(&mut self.blocks.is_cut, blocks).resize(blocks, false);
        for spilled in &mut self.blocks.spilled {
            scratch::emptied(spilled, VISITS_TO_A_MARGIN_TILE * pitch);
        }
        scratch::emptied(&mut self.stirred, blocks.div_ceil(64)).resize(blocks.div_ceil(64), 0);
        self.visits = 0;

        let mut flood = self.tiles.flood();
        for row in 1..=rows.len() {
            flood.arrive(row * pitch, LEFT);
            flood.arrive(row * pitch + (width - 1) / 8, LEFT << ((width - 1) % 8));
        }
        for column in 0..width.div_ceil(8) {
            if rows.start == 0 {
                flood.arrive(pitch + column, TOP);
            }
            if 8 * rows.end >= height {
                flood.arrive(rows.len() * pitch + column, TOP << (8 * ((height - 1) % 8)));
            }
        }
        self.tiles.ends = flood.queue.ends();
    }

    pub fn is_busy(&self) -> bool {
        !self.tiles.ends.is_empty()
    }

    pub fn waiting(&self) -> usize {
        self.tiles.waiting()
    }

    pub fn visits(&self) -> usize {
        self.visits
    }

    pub fn watchlist(&self) -> &Watchlist {
        &self.blocks.watchlist
    }

    /// Floods until the queue is empty, or for about `max_visits` visits.
    pub fn flood(&mut self, building: &Building, held: Keyring, max_visits: usize) {
        vectorized!(simd => self.flood_with(simd, building, held, max_visits));
    }

    #[inline(always)]
    fn flood_with<S: Simd>(
        &mut self,
        simd: S,
        building: &Building,
        held: Keyring,
        max_visits: usize,
    ) {
        let mut flood = self.tiles.flood();
        let mut visits = 0;
        while visits <= max_visits {
            let waiting = flood.queue.waiting();
            if waiting < SMALLEST_BATCH {
                let Some(tile) = flood.queue.pop() else { break };
                visits += LONE_VISIT;
                if self.blocks.prepare(simd, building, held, &mut flood, tile) {
                    flood.visit(tile);
                }
                continue;
            }
            let mut batch = [0; BATCH];
            let mut length = 0;
            while length < BATCH
                && let Some(tile) = flood.queue.pop()
            {
                batch[length] = tile;
                length += usize::from(self.blocks.prepare(simd, building, held, &mut flood, tile));
            }
            // A batch takes nearly as long when it is not full.
            visits += BATCH;
            if length <= 8 {
                flood.visit_batch::<S, 1>(simd, &batch[..length]);
            } else {
                flood.visit_batch::<S, { BATCH / 8 }>(simd, &batch[..length]);
            }
        }
        self.visits += visits;
        self.tiles.ends = flood.queue.ends();
    }

    /// Hands what has spilled into the margins between two strips to the other side.
    pub fn exchange(above: &mut Self, below: &mut Self) {
        let mut upper = above.tiles.flood();
        let mut lower = below.tiles.flood();
        let pitch = upper.pitch;
        let last_row = upper.arrived.len() - 2 * pitch;
        for tile in above.blocks.spilled[1].drain(..).map(|tile| tile as usize) {
            lower.arrive(tile - last_row, upper.arrived[tile]);
        }
        for tile in below.blocks.spilled[0].drain(..).map(|tile| tile as usize) {
            upper.arrive(last_row + tile, lower.arrived[tile]);
        }
        above.tiles.ends = upper.queue.ends();
        below.tiles.ends = lower.queue.ends();
    }

    /// The keys, other than `held`, that the flood has reached.
    pub fn reached_keys(&self, building: &Building, held: Keyring) -> Keyring {
        let mut missing = building.missing_keys(held);
        vectorized!(simd => for watched in &self.blocks.watchlist.with_keys {
            if watched.letters & missing != 0 {
                let block = self.blocks.get(building, watched.number as usize);
                let arrived = self.tiles.arrived_rows(simd, watched.number as usize);
                missing &= !block.keys_among(simd, arrived, missing);
            }
        });
        building.missing_keys(held) & !missing
    }

    /// Opens the doors of the keys held, in blocks at least as urgent as `last`. The queue must be empty.
    pub fn unlock(&mut self, building: &Building, held: Keyring, last: Urgency) {
        vectorized!(simd => self.unlock_with(simd, building, held, last));
    }

    #[inline(always)]
    fn unlock_with<S: Simd>(&mut self, simd: S, building: &Building, held: Keyring, last: Urgency) {
        let stride = building.open.stride();
        let mut flood = self.tiles.flood();
        let Blocks { rows, watchlist, .. } = &mut self.blocks;
        for group in 0..self.stirred.len() {
            for number in bits::ones(watchlist.due(group, held, last)).map(|bit| 64 * group + bit) {
                let block = TileBlock::numbered(building, rows.start, number);
                let doors = watchlist.unlock(simd, block, number, held);
                let has_passed = flood.open(simd, number, doors);
                watchlist.urgencies[number] = watchlist.urgencies[number].after_trial(has_passed);
                if has_passed {
                    for block in [number - stride, number - 1, number, number + 1, number + stride]
                    {
                        bits::set(&mut self.stirred, block);
                    }
                }
            }
        }
        for (word, stirred) in self.stirred.iter_mut().enumerate() {
            for bit in bits::ones(std::mem::take(stirred)) {
                flood.queue_block(simd, 64 * word + bit);
            }
        }
        self.tiles.ends = flood.queue.ends();
    }

    pub fn documents(&self, building: &Building) -> u64 {
        let mut found = 0;
        vectorized!(simd => self.each_block(simd, building, #[inline(always)] |block, arrived| {
            found += overlap(block.rows(&building.documents), arrived);
        }));
        found
    }

    /// Gives `take` each block that has been cut, with the cells at which the flood has arrived.
    #[inline(always)]
    pub fn each_block<S: Simd>(
        &self,
        simd: S,
        building: &Building,
        mut take: impl FnMut(TileBlock, [u64; 8]),
    ) {
        for (number, &is_cut) in self.blocks.is_cut.iter().enumerate() {
            if is_cut {
                take(self.blocks.get(building, number), self.tiles.arrived_rows(simd, number));
            }
        }
    }
}

/// How many cells of a block are in both sets, which are given row by row.
#[inline(always)]
pub fn overlap(one: [u64; 8], other: [u64; 8]) -> u64 {
    let mut cells = 0;
    for row in 0..8 {
        cells += u64::from((one[row] & other[row]).count_ones());
    }
    cells
}
