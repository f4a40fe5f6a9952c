//! An L1 distance transform that keeps only one row of distances.
//!
//! Going down the grid, every distance grows by one a row, which is one vector addition, and a
//! live cell lowers those around it. A second pass goes up. A cell is alive if either pass finds
//! it within K, so the cost does not depend on K at all.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u16x32};

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::growth::outside::Outside;
use crate::problems::grid::storage::{Plane, ZipInline, bits, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Distance>(
    "distance",
    "a distance transform inside, strips and triangles outside",
);

/// Farther than any two cells of a legal grid are apart.
const FAR: u16 = u16::MAX;

#[derive(Default)]
struct Distance {
    distances: Vec<u16>,
    grown: Plane,
    outside: Outside,
}

impl Algorithm for Distance {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        self.grown.reset(colony.size());
        let rows = 0..colony.size().height;
        vectorized!(simd => {
            self.pass(simd, colony, rows.clone());
            self.pass(simd, colony, rows.rev());
        });
        self.grown.count() + self.outside.count(colony)
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        scratch::bytes::<u16>(colony.alive.pitch())
            + Plane::bytes_for(colony.size())
            + Outside::bytes_for(colony)
    }
}

impl Distance {
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, colony: &Colony, rows: impl Iterator<Item = usize>) {
        let distances = scratch::dirty(&mut self.distances, colony.alive.pitch());
        distances.fill(FAR);
        let reach = colony.steps.min(usize::from(FAR - 1)) as u16;
        for y in rows {
            lower_around(colony.alive.row(y), distances);
            for (grown, distances) in
                self.grown.row_mut(y).iter_mut().zip_inline(distances.chunks_exact_mut(64))
            {
                for (half, distances) in distances.chunks_exact_mut(32).enumerate() {
                    let current = u16x32::from_slice(simd, distances);
                    *grown |= current.simd_le(reach).to_bitmask() << (32 * half);
                    (current.min(FAR - 1) + 1).store_slice(distances);
                }
            }
        }
    }
}

/// Sets the distance of each live cell to zero, and lets a slope rise from it on both sides.
/// Neighbouring distances differ by at most one, so a slope can stop at the first that it does
/// not lower.
#[inline(always)]
fn lower_around(alive: &[u64], distances: &mut [u16]) {
    let mut start = 0;
    for x in bits::ones_in(alive).chain([distances.len()]) {
        if start > 0 {
            slope(distances[start..x].iter_mut());
        }
        if x < distances.len() {
            distances[x] = 0;
            slope(distances[start..x].iter_mut().rev());
        }
        start = x + 1;
    }
}

#[inline(always)]
fn slope<'a>(distances: impl Iterator<Item = &'a mut u16>) {
    for (distance, nearer) in distances.zip_inline(1..) {
        if *distance <= nearer {
            return;
        }
        *distance = nearer;
    }
}
