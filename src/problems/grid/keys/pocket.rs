//! Floods a building so small that a set of its cells fits in two vectors, with a lane for each row.
//!
//! Even the longest corridor in it is short, so the flood just takes steps until it stands still.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x32, u32x16};

use super::case::Building;
use super::letters::Keyring;
use crate::base::simd::vectorized;
use crate::base::sys::cache;
use crate::problems::grid::Case;
use crate::problems::grid::storage::{Plane, ZipInline, bits};

pub const MAX_SIDE: usize = 32;
/// The low bits of a character that tell its letter, from 1 for `a`.
const NAME_BITS: usize = 5;

pub fn solve(building: &Building) -> u64 {
    // A flood takes less time than to fetch the parts of a building one after another.
    building.names.prefetch_first(building.size().height);
    for plane in [&building.open, &building.letters, &building.documents] {
        cache::prefetch_all(plane.words());
    }
    vectorized!(simd => flood(simd, building))
}

#[inline(always)]
fn flood<S: Simd>(simd: S, building: &Building) -> u64 {
    let size = building.size();
    // Rows past the end of the building are open and wet, like the outside that they are.
    let mut open = Cells::of_plane(simd, &building.open, u32::MAX);
    let mut border = [u32::MAX; MAX_SIDE];
    border[1..size.height - 1].fill(1 | 1 << (size.width - 1));
    let border = Cells::of_rows(simd, &border);

    let letters = Letters::of(simd, building);
    let keys = letters.all & open;
    let mut missing = building.missing_keys(building.held);
    let mut found = building.held & building.names.present.doors();
    let mut wet = Cells::of_rows(simd, &[0; MAX_SIDE]);
    loop {
        for letter in bits::ones(found.into()) {
            open = open | letters.named(letter);
        }
        wet = (wet | border & open).spread(open);
        found = 0;
        for letter in bits::ones(missing.into()) {
            found |= Keyring::from(!(wet & keys & letters.named(letter)).is_empty()) << letter;
        }
        if found == 0 {
            return (wet & Cells::of_plane(simd, &building.documents, 0)).count();
        }
        missing &= !found;
    }
}

/// The doors and keys, by the low three and the high two bits of their names.
struct Letters<S: Simd> {
    all: Cells<S>,
    by_low_bits: [Cells<S>; 8],
    by_high_bits: [Cells<S>; 4],
}

impl<S: Simd> Letters<S> {
    #[inline(always)]
    fn of(simd: S, building: &Building) -> Self {
        let all = Cells::of_plane(simd, &building.letters, 0);
        let mut with_bit = [[0; MAX_SIDE]; NAME_BITS];
        if !all.is_empty() {
            for y in 0..building.size().height {
                let names = u8x32::from_slice(simd, &building.names.of_word(y)[..MAX_SIDE]);
                for (bit, rows) in with_bit.iter_mut().enumerate() {
                    rows[y] = (names & (1 << bit)).simd_eq(1 << bit).to_bitmask() as u32;
                }
            }
        }
        let by_low_bits = all.sorted_by(&with_bit[..3]);
        Self { all, by_low_bits, by_high_bits: all.sorted_by(&with_bit[3..]) }
    }

    #[inline(always)]
    fn named(&self, letter: usize) -> Cells<S> {
        let name = letter + 1;
        self.by_low_bits[name % 8] & self.by_high_bits[name / 8 % 4]
    }
}

/// Neighbours up and down lie in different vectors, so that few lanes have to move.
#[derive(Clone, Copy)]
struct Cells<S: Simd> {
    even_rows: u32x16<S>,
    odd_rows: u32x16<S>,
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn of_rows(simd: S, rows: &[u32; MAX_SIDE]) -> Self {
        let (top, bottom) = rows.split_at(MAX_SIDE / 2);
        let (even_rows, odd_rows) =
            u32x16::from_slice(simd, top).deinterleave(u32x16::from_slice(simd, bottom));
        Self { even_rows, odd_rows }
    }

    #[inline(always)]
    fn of_plane(simd: S, plane: &Plane, past_the_end: u32) -> Self {
        let mut rows = [past_the_end; MAX_SIDE];
        for (row, &word) in rows.iter_mut().zip_inline(plane.words()) {
            *row = word as u32;
        }
        Self::of_rows(simd, &rows)
    }

    /// Parts the cells by the number that their bits in `with_bit` make.
    #[inline(always)]
    fn sorted_by<const N: usize>(self, with_bit: &[[u32; MAX_SIDE]]) -> [Self; N] {
        let mut parts = [self; N];
        for (bit, rows) in with_bit.iter().enumerate() {
            let has_bit = Self::of_rows(self.even_rows.simd, rows);
            for number in 0..1 << bit {
                parts[number | 1 << bit] = parts[number] & has_bit;
                parts[number] = parts[number] & !has_bit;
            }
        }
        parts
    }

    #[inline(always)]
    fn spread(mut self, open: Self) -> Self {
        loop {
            let before = self;
            let Self { even_rows, odd_rows } = &mut self;
            let beside = *odd_rows | odd_rows.shift_elements_right::<1>(0);
            *even_rows = run_along(*even_rows | beside, open.even_rows);
            let beside = *even_rows | even_rows.shift_elements_left::<1>(0);
            *odd_rows = run_along(*odd_rows | beside, open.odd_rows);
            if (self & !before).is_empty() {
                return self;
            }
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.even_rows | self.odd_rows).simd_eq(0).all_true()
    }

    #[inline(always)]
    fn count(self) -> u64 {
        let rows = [self.even_rows.to_array(), self.odd_rows.to_array()];
        bits::count(&bytemuck::cast::<_, [u64; MAX_SIDE / 2]>(rows))
    }
}

/// Spreads what is open of `wet` to the right as far as it can, and one cell to the left.
#[inline(always)]
fn run_along<S: Simd>(wet: u32x16<S>, open: u32x16<S>) -> u32x16<S> {
    let wet = wet & open;
    (wet | wet >> 1 | !(open + wet)) & open
}

impl<S: Simd> BitAnd for Cells<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let even_rows = self.even_rows & other.even_rows;
        Self { even_rows, odd_rows: self.odd_rows & other.odd_rows }
    }
}

impl<S: Simd> BitOr for Cells<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        let even_rows = self.even_rows | other.even_rows;
        Self { even_rows, odd_rows: self.odd_rows | other.odd_rows }
    }
}

impl<S: Simd> Not for Cells<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even_rows: !self.even_rows, odd_rows: !self.odd_rows }
    }
}
