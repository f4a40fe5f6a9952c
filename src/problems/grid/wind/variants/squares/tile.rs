//! The largest squares, of 16 by 16 cells. Four of them lie in a word of the room's planes.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64, u64x8};

use super::leaves::{self, LeafRow};
use super::level::{Joined, Levels};
use crate::problems::grid::storage::{Point, ZipInline};
use crate::problems::grid::wind::case::Room;

pub const SIDE: usize = 16;
pub const PORTS: usize = 4 * SIDE;
pub const IN_A_WORD: usize = 64 / SIDE;

/// The tiles of one word, with every step by which they were joined, each row by row.
pub struct WordTiles<S: Simd> {
    simd: S,
    leaves: [LeafRow; 8],
    fours: [Joined<S>; 4],
    eights: [Joined<S>; 2],
}

impl<S: Simd> WordTiles<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zeros = [u8x64::splat(simd, 0); IN_A_WORD];
        let blank = Joined { outer: zeros, inner: zeros };
        Self { simd, leaves: [[[0; _]; _]; _], fours: [blank; _], eights: [blank; _] }
    }

    #[inline(always)]
    pub fn join(&mut self, levels: &Levels, room: &Room, (row, word): Point) -> Joined<S> {
        leaves::read(self.simd, room, (SIDE * row, word), &mut self.leaves);
        for (four, [upper, lower]) in self.fours.iter_mut().zip_inline(self.leaves.as_chunks().0) {
            *four =
                levels.four.join(&leaves::ends(self.simd, upper), &leaves::ends(self.simd, lower));
        }
        for (eight, [upper, lower]) in self.eights.iter_mut().zip_inline(self.fours.as_chunks().0) {
            *eight = levels.eight.join(&upper.outer, &lower.outer);
        }
        levels.sixteen.join(&self.eights[0].outer, &self.eights[1].outer)
    }

    /// How many cells the wind touches in the tiles that were joined last, given which of their outer
    /// ports are `WINDY`.
    #[inline(always)]
    pub fn count_touched(&mut self, levels: &Levels, tiles: &Joined<S>) -> u64 {
        [self.eights[0].outer, self.eights[1].outer] = levels.sixteen.split(tiles);
        for (eight, [upper, lower]) in self.eights.iter().zip_inline(self.fours.as_chunks_mut().0) {
            [upper.outer, lower.outer] = levels.eight.split(eight);
        }
        let mut counts = u64x8::splat(self.simd, 0);
        for (four, [upper, lower]) in self.fours.iter().zip_inline(self.leaves.as_chunks().0) {
            let [upper_ports, lower_ports] = levels.four.split(four);
            counts += leaves::count_touched(upper, &upper_ports);
            counts += leaves::count_touched(lower, &lower_ports);
        }
        counts.reduce_sum()
    }
}
