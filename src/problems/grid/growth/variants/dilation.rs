//! Grows bit rows by ever longer strides.
//!
//! A diamond of radius `r`, together with its copies moved `r / 2 + 1` cells in each of the four
//! directions, is a diamond without holes. So a few passes of shifts reach any radius: 8 for 30,
//! and at most 26 until the rectangle is full. No path needs to leave the rectangle.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x4};

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::growth::outside::Outside;
use crate::problems::grid::storage::Plane;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Dilation>(
    "dilation",
    "shifts bit rows by growing strides inside, strips and triangles outside",
);

#[derive(Default)]
pub struct Dilation {
    planes: [Plane; 2],
    outside: Outside,
}

impl Algorithm for Dilation {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, cores: Cores) -> u64 {
        let size = colony.size();
        let outside = self.outside.count(colony);
        if colony.steps >= size.height + size.width - 1 {
            return if outside == 0 { 0 } else { size.cells() as u64 + outside };
        }
        let [mut grown, mut next] = self.planes.each_mut();
        let mut radius = 0;
        while radius < colony.steps {
            let reach = (radius / 2 + 1).min(colony.steps - radius);
            let before = if radius == 0 { &colony.alive } else { &*grown };
            let unfilled = dilate(before, reach, next, cores);
            if unfilled == 0 {
                return size.cells() as u64 + outside;
            }
            std::mem::swap(&mut grown, &mut next);
            radius += reach;
        }
        outside + if radius == 0 { colony.alive.count() } else { grown.count() }
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        2 * Plane::bytes_for(colony.size()) + Outside::bytes_for(colony)
    }
}

/// Returns 0 if every cell is now alive. Padding grows too, as if the rectangle were wider.
fn dilate(before: &Plane, reach: usize, after: &mut Plane, cores: Cores) -> u64 {
    after.reshape(before.size());
    let stride = before.stride();
    let rows = cores.share(before.size().height);
    cores.sum(after.words_mut().chunks_mut(rows * stride).enumerate(), |(part, strip)| {
        vectorized!(simd => {
            let mut filled = u64::MAX;
            for (y, row) in (part * rows..).zip(strip.chunks_exact_mut(stride)) {
                filled &= dilate_row(simd, before, y, reach, row);
            }
            u64::from(filled != u64::MAX)
        })
    })
}

/// Returns the bits that are set in every word of the row.
#[inline(always)]
fn dilate_row<S: Simd>(simd: S, before: &Plane, y: usize, reach: usize, row: &mut [u64]) -> u64 {
    let height = before.size().height;
    let other_row = |other: usize| before.row(if other < height { other } else { y });
    let here = before.row(y);
    let above = other_row(y.wrapping_sub(reach));
    let below = other_row(y + reach);
    let words = reach / 64;
    let bits = (reach % 64) as u32;

    // Four words at a time, where all that moves in from either side lies within the row.
    let first = words + 1;
    let mut filled = u64x4::splat(simd, u64::MAX);
    let end = first + row.len().saturating_sub(2 * first) / 4 * 4;
    for at in (first..end).step_by(4) {
        let from_left =
            four(simd, here, at - words) << bits | four(simd, here, at - first) >> 1 >> (63 - bits);
        let from_right =
            four(simd, here, at + words) >> bits | four(simd, here, at + first) << 1 << (63 - bits);
        let grown = four(simd, here, at)
            | four(simd, above, at)
            | four(simd, below, at)
            | from_left
            | from_right;
        grown.store_slice(&mut row[at..at + 4]);
        filled &= grown;
    }

    let mut filled = filled[0] & filled[1] & filled[2] & filled[3];
    let word = |at: usize| here.get(at).copied().unwrap_or(0);
    for edge in [0..first.min(row.len()), end..row.len()] {
        for at in edge {
            let from_left = word(at.wrapping_sub(words)) << bits
                | word(at.wrapping_sub(first)) >> 1 >> (63 - bits);
            let from_right = word(at + words) >> bits | word(at + first) << 1 << (63 - bits);
            row[at] = here[at] | above[at] | below[at] | from_left | from_right;
            filled &= row[at];
        }
    }
    filled
}

#[inline(always)]
fn four<S: Simd>(simd: S, row: &[u64], at: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &row[at..at + 4])
}
