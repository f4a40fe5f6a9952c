//! Floods a small building by sweeping down and up all its rows.
//!
//! The building is cut into eight strips, which are the lanes of a vector. A sweep has no queue and no
//! branch, so a few dozen of them cost less than any search. This is not a variant of its own, because
//! a long corridor would need a sweep for each turn.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x8};

use super::case::Building;
use super::letters::{Keyring, NameSet};
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::storage::{Plane, Size, ZipInline, scratch};

const STRIPS: usize = 8;
/// Looking for keys and opening their doors takes about as long as this many sweeps.
const SWEEPS_FOR_EACH_UNLOCKING: usize = 24;

/// The same word of each strip.
type Stack = [u64; STRIPS];

#[derive(Default)]
pub struct Sweeper {
    /// Rows past the end of the building are open, like the outside that they are.
    open: Vec<Stack>,
    /// This has one more stack at each end, so that every word has two neighbours.
    wet: Vec<Stack>,
}

fn stacks_for(size: Size) -> usize {
    size.height.div_ceil(STRIPS) * Plane::stride_for(size.width)
}

impl Sweeper {
    pub fn bytes_for(size: Size) -> u64 {
        scratch::bytes::<Stack>(2 * stacks_for(size) + 2)
    }

    /// The answer, or else the keys found, if it would take more than about `max_sweeps` sweeps.
    pub fn solve_within(&mut self, building: &Building, max_sweeps: usize) -> Result<u64, Keyring> {
        let stacks = stacks_for(building.size());
        let open = scratch::dirty(&mut self.open, stacks);
        let wet = scratch::zeroed(&mut self.wet, stacks + 2);
        let mut flood = SweptFlood { building, open, wet };
        vectorized!(simd => flood.solve(simd, max_sweeps))
    }
}

struct SweptFlood<'a> {
    building: &'a Building,
    open: &'a mut [Stack],
    wet: &'a mut [Stack],
}

impl SweptFlood<'_> {
    #[inline(always)]
    fn solve<S: Simd>(&mut self, simd: S, max_sweeps: usize) -> Result<u64, Keyring> {
        self.open.fill([u64::MAX; STRIPS]);
        for (strip, words) in self.building.open.words().chunks(self.open.len()).enumerate() {
            for (stack, &word) in self.open.iter_mut().zip_inline(words) {
                stack[strip] = word;
            }
        }
        let mut held = 0;
        let mut found = self.building.held;
        let mut sweeps = 0;
        loop {
            self.unlock(simd, found);
            held |= found;
            loop {
                sweeps += 2;
                if sweeps > max_sweeps {
                    return Err(held);
                }
                self.sweep::<S, true>(simd);
                // The flood has ended only if a sweep each way, one after the other, wets nothing.
                if !self.sweep::<S, false>(simd) && !self.sweep::<S, true>(simd) {
                    break;
                }
            }
            found = self.reached_keys(simd, self.building.missing_keys(held));
            if found == 0 {
                return Ok(self.documents());
            }
            sweeps += SWEEPS_FOR_EACH_UNLOCKING;
        }
    }

    /// Returns whether a cell got wet.
    #[inline(always)]
    fn sweep<S: Simd, const DOWN: bool>(&mut self, simd: S) -> bool {
        let stride = self.building.open.stride();
        let last_column = self.building.size().width - 1;
        let rows = self.open.len() / stride;
        let mut changed = u64x8::splat(simd, 0);
        for word in 0..=last_column / 64 {
            let is_last = word == last_column / 64;
            let border = u64::from(word == 0) | u64::from(is_last) << (last_column % 64);
            // Each strip starts from the edge of the one before it, and the first from the outside.
            let mut behind = if DOWN {
                let edge = u64x8::load_array(simd, self.wet[1 + (rows - 1) * stride + word]);
                edge.shift_elements_right::<1>(u64::MAX)
            } else {
                u64x8::load_array(simd, self.wet[1 + word]).shift_elements_left::<1>(u64::MAX)
            };
            for step in 0..rows {
                let at = if DOWN { step } else { rows - 1 - step } * stride + word;
                let [left, here, right] = &mut self.wet[at..at + 3] else { unreachable!() };
                let before = u64x8::load_array(simd, *here);
                let from_sides =
                    u64x8::load_array(simd, *left) >> 63 | u64x8::load_array(simd, *right) << 63;
                let open = u64x8::load_array(simd, self.open[at]);
                behind = run_along((before | from_sides | border | behind) & open, open);
                changed |= behind ^ before;
                *here = behind.to_array();
            }
        }
        !changed.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn unlock<S: Simd>(&mut self, simd: S, keys: Keyring) {
        if self.building.names.present.doors() & keys == 0 {
            return;
        }
        let stacks = self.open.len();
        for (strip, words) in self.building.letters.words().chunks(stacks).enumerate() {
            for (rank, stack) in self.open[..words.len()].iter_mut().enumerate() {
                stack[strip] |=
                    self.building.find(simd, strip * stacks + rank, NameSet::of_doors(keys));
            }
        }
    }

    /// Those of the `wanted` keys that are wet.
    #[inline(always)]
    fn reached_keys<S: Simd>(&self, simd: S, wanted: Keyring) -> Keyring {
        if wanted == 0 {
            return 0;
        }
        let stacks = self.open.len();
        let mut found = NameSet::default();
        for (strip, words) in self.building.letters.words().chunks(stacks).enumerate() {
            for (rank, stack) in self.wet[1..=words.len()].iter().enumerate() {
                let word = strip * stacks + rank;
                let keys = self.building.find(simd, word, NameSet::of_keys(wanted));
                found |=
                    NameSet::among::<2>(self.building.names.of_word(word), keys & stack[strip]);
            }
        }
        found.keys()
    }

    #[inline(always)]
    fn documents(&self) -> u64 {
        let mut found = 0;
        for (strip, words) in self.building.documents.words().chunks(self.open.len()).enumerate() {
            for (stack, word) in self.wet[1..].iter().zip_inline(words) {
                found += u64::from((stack[strip] & word).count_ones());
            }
        }
        found
    }
}

/// Spreads `wet` along its rows: to the right as far as the word is open, by a carrying addition, and
/// up to seven cells to the left.
#[inline(always)]
fn run_along<S: Simd>(wet: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    let rightwards = open & !(open + wet);
    let mut leftwards = wet;
    let mut passable = open;
    for reach in [1, 2, 4] {
        leftwards |= leftwards >> reach & passable;
        passable &= passable >> reach;
    }
    rightwards | leftwards
}
