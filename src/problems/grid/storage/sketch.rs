//! The strokes that case families draw with.

use fearless_simd::prelude::*;

use super::bits;
use super::cells::Grid;
use super::size::{Point, Size};
use super::zip::ZipInline;
use crate::base::rng::Rng;
use crate::base::simd::vectorized;

impl Grid<u8> {
    /// Independent cells. Each weight is out of 256, and `background` takes the rest.
    pub fn noise(rng: &mut Rng, size: Size, background: u8, weights: &[(u8, usize)]) -> Self {
        let mut table = [background; 256];
        let mut used = 0;
        for &(cell, weight) in weights {
            table[used..used + weight].fill(cell);
            used += weight;
        }
        let mut cells = vec![0; size.cells().next_multiple_of(8)];
        for eight in cells.chunks_exact_mut(8) {
            for (cell, byte) in eight.iter_mut().zip_inline(rng.word().to_le_bytes()) {
                *cell = table[usize::from(byte)];
            }
        }
        cells.truncate(size.cells());
        Self::from_cells(size, cells)
    }

    /// Replaces each `cell` in reading order. They are found 64 at a time, since a test for each
    /// would often be mispredicted.
    pub fn replace(&mut self, cell: u8, mut replacement: impl FnMut() -> u8) {
        for group in self.cells_mut().chunks_mut(64) {
            let places = vectorized!(simd => bits::load(simd, group).simd_eq(cell).to_bitmask());
            for place in bits::ones(places) {
                group[place] = replacement();
            }
        }
    }

    pub fn random_point(&self, rng: &mut Rng) -> Point {
        (rng.below(self.size().height), rng.below(self.size().width))
    }

    /// Puts `count` copies of `cell` anywhere. Some may land on each other.
    pub fn scatter(&mut self, rng: &mut Rng, cell: u8, count: usize) {
        for _ in 0..count {
            let point = self.random_point(rng);
            self[point] = cell;
        }
    }

    /// Puts `cell` on a random cell that holds `ground`, unless those are too rare to hit.
    pub fn drop_on(&mut self, rng: &mut Rng, ground: u8, cell: u8) {
        let mut tries = (0..16).map(|_| self.random_point(rng));
        if let Some(point) = tries.find(|&point| self[point] == ground) {
            self[point] = cell;
        }
    }
}

impl Size {
    /// A small or degenerate shape no larger than this one.
    pub fn degenerate(self, rng: &mut Rng) -> Self {
        let mut side = |most: usize| rng.pick(&[1, 2, 2, 3, 3, 4, 5, 7, 8, 9]).min(most);
        let small = Self::new(side(self.height), side(self.width));
        match rng.below(6) {
            0 => Self::new(small.height.min(3), self.width),
            1 => Self::new(self.height, small.width.min(3)),
            _ => small,
        }
    }
}
