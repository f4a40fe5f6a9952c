//! Cuts the blocks of a strip from the planes as the flood reaches them.

use std::ops::Range;

use fearless_simd::Simd;

use super::block::TileBlock;
use super::flood::Flood;
use super::watchlist::Watchlist;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::Keyring;
use crate::problems::grid::storage::ZipInline;

#[derive(Default)]
pub struct Blocks {
    /// The strip's rows of tiles, among those of the building.
    pub rows: Range<usize>,
    pub is_cut: Vec<bool>,
    pub watchlist: Watchlist,
    /// The tiles of the upper and the lower margin that the flood has entered since the last exchange.
    pub spilled: [Vec<u32>; 2],
}

impl Blocks {
    #[inline(always)]
    pub fn get<'a>(&self, building: &'a Building, number: usize) -> TileBlock<'a> {
        TileBlock::numbered(building, self.rows.start, number)
    }

    /// Cuts the block of a tile before its first visit. Returns false for a tile in a margin, which
    /// is noted instead of visited.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        building: &Building,
        held: Keyring,
        flood: &mut Flood,
        tile: usize,
    ) -> bool {
        let number = tile / 8;
        if self.is_cut[number] {
            return true;
        }
        let is_below = tile >= flood.blocked.len() - flood.pitch;
        if is_below || tile < flood.pitch {
            flood.blocked[tile] = flood.arrived[tile];
            self.spilled[usize::from(is_below)].push(tile as u32);
            return false;
        }
        self.cut(simd, building, held, number, &mut flood.blocked[8 * number..][..8]);
        true
    }

    /// The flood is likely to come to these next, and would then have to wait for their names.
    #[inline(always)]
    fn prefetch_neighbours(&self, building: &Building, number: usize) {
        let stride = building.open.stride();
        for neighbour in [number - stride, number - 1, number + 1, number + stride] {
            if neighbour >= stride && !self.is_cut[neighbour] {
                self.get(building, neighbour).prefetch_names();
            }
        }
    }

    /// This is kept out of the flood's loop, which it would crowd.
    #[inline(never)]
    fn cut<S: Simd>(
        &mut self,
        simd: S,
        building: &Building,
        held: Keyring,
        number: usize,
        blocked: &mut [u64],
    ) {
        self.is_cut[number] = true;
        let block = self.get(building, number);
        if building.names.are_dense {
            self.prefetch_neighbours(building, number);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let open = self.watchlist.cut(simd, block, number, held);
                for (blocked, open) in blocked.iter_mut().zip_inline(open) {
                    *blocked = !open;
                }
            },
        );
    }
}
