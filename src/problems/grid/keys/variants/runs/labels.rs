//! Numbers the runs of a floor, and joins those that touch.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::storage::{Forest, Plane, Point, Size, ZipInline, bits, scratch};

/// The node of everything outside the building. Being the lowest, it is always a root.
pub const OUTSIDE: u32 = 0;
/// A tag above those of the keys.
const IS_OUTSIDE: u32 = 1 << 30;
/// How many words of a band are counted together.
const GROUP_WORDS: usize = 64;

/// For each word of each band, where its runs start and what their numbers are.
#[derive(Default)]
pub struct Bands {
    starts: Vec<u64>,
    runs_before: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct BandWord {
    /// The first column of each run.
    pub starts: u64,
    pub runs_before: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RunsEnd {
    AtAWall,
    /// At a wall or at the end of a word, so that each column of words is labelled apart.
    WithTheWord,
}

impl BandWord {
    /// Runs are numbered from 1, in reading order.
    #[inline(always)]
    fn run_at(self, bit: usize) -> u32 {
        self.runs_before + (self.starts << (63 - bit)).count_ones()
    }
}

impl Bands {
    fn words_for(size: Size) -> usize {
        size.height.div_ceil(2) * Plane::stride_for(size.width)
    }

    pub fn bytes_for(size: Size) -> u64 {
        scratch::bytes::<u64>(Self::words_for(size)) + scratch::bytes::<u32>(Self::words_for(size))
    }

    /// Returns how many runs there are.
    pub fn find_runs(&mut self, floor: &Plane, end: RunsEnd) -> usize {
        let stride = floor.stride();
        let starts = scratch::dirty(&mut self.starts, Self::words_for(floor.size()));
        let runs_before = scratch::dirty(&mut self.runs_before, starts.len());
        vectorized!(_ => {
            for (band, starts) in starts.chunks_exact_mut(stride).enumerate() {
                mark_starts(floor.row(2 * band), floor.row(2 * band + 1), end, starts);
            }
            let mut runs = 0;
            for (before, starts) in runs_before.iter_mut().zip_inline(&*starts) {
                *before = runs;
                runs += starts.count_ones();
            }
            runs as usize
        })
    }
}

/// A run starts at an open column of a band, unless one of its two rows is open to the left too.
#[inline(always)]
fn mark_starts(top: &[u64], bottom: &[u64], end: RunsEnd, starts: &mut [u64]) {
    let goes_on = u64::from(end == RunsEnd::AtAWall);
    let continued = |row: u64, before: u64| row & (row << 1 | before >> 63 & goes_on);
    let top = &top[..starts.len()];
    let bottom = &bottom[..starts.len()];
    starts[0] = (top[0] | bottom[0]) & !continued(top[0], 0) & !continued(bottom[0], 0);
    for word in 1..starts.len() {
        starts[word] = (top[word] | bottom[word])
            & !continued(top[word], top[word - 1])
            & !continued(bottom[word], bottom[word - 1]);
    }
}

/// The first of `marks` at or after each of `starts`.
#[inline(always)]
fn first_after(starts: u64, marks: u64, carry: &mut bool) -> u64 {
    marks & (starts | bits::run_up(starts & !marks, !marks, carry))
}

/// A floor with a node of `forest` for each run.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub floor: &'a Plane,
    pub bands: &'a Bands,
    pub forest: Forest<'a>,
}

impl Labels<'_> {
    #[inline(always)]
    pub fn band(self, band: usize) -> impl Iterator<Item = BandWord> {
        let words = band * self.floor.stride()..(band + 1) * self.floor.stride();
        let pairs =
            self.bands.starts[words.clone()].iter().zip_inline(&self.bands.runs_before[words]);
        pairs.map(|(&starts, &runs_before)| BandWord { starts, runs_before })
    }

    /// The run at a cell of the floor.
    #[inline(always)]
    pub fn run_at(self, (y, x): Point) -> u32 {
        let word = y / 2 * self.floor.stride() + x / 64;
        BandWord { starts: self.bands.starts[word], runs_before: self.bands.runs_before[word] }
            .run_at(x % 64)
    }

    fn strips(self, cores: Cores) -> impl Iterator<Item = Range<usize>> {
        cores.slices(self.floor.size().height.div_ceil(2))
    }

    /// Joins the runs that touch each other or the border.
    pub fn join_all(self, cores: Cores) {
        cores.for_each(self.strips(cores), |strip| self.join_bands(strip));
        vectorized!(_ => {
            for strip in self.strips(cores).skip(1) {
                self.join_to_band_above::<false>(strip.start);
            }
            self.join_border();
        });
    }

    /// Joins the runs that touch within some bands. None may have been joined or tagged yet.
    pub fn join_bands(self, bands: Range<usize>) {
        vectorized!(_ => for band in bands.start + 1..bands.end {
            self.join_to_band_above::<true>(band);
        });
    }

    /// While a band is `FRESH` its runs are alone, so the first contact of each needs no search.
    #[inline(always)]
    fn join_to_band_above<const FRESH: bool>(self, band: usize) {
        let rows = self.floor.row(2 * band - 1).iter().zip_inline(self.floor.row(2 * band));
        let contacts = rows.map(|(above, below)| above & below);
        let mut run_carry = false;
        let mut pair_carry = false;
        for (contacts, (above, below)) in
            contacts.zip_inline(self.band(band - 1).zip_inline(self.band(band)))
        {
            // Two runs may touch in many columns, and only the first of them matters.
            let new_pairs = first_after(above.starts | below.starts, contacts, &mut pair_carry);
            let firsts =
                if FRESH { first_after(below.starts, contacts, &mut run_carry) } else { 0 };
            for bit in bits::ones(firsts) {
                self.forest.adopt(above.run_at(bit), below.run_at(bit));
            }
            for bit in bits::ones(new_pairs & !firsts) {
                self.forest.join([above.run_at(bit), below.run_at(bit)]);
            }
        }
    }

    #[inline(always)]
    fn join_border(self) {
        let Size { height, width } = self.floor.size();
        for y in [0, height - 1] {
            for (&cells, word) in self.floor.row(y).iter().zip_inline(self.band(y / 2)) {
                for bit in bits::ones(cells & !(cells << 1)) {
                    self.forest.join([OUTSIDE, word.run_at(bit)]);
                }
            }
        }
        for y in 0..height {
            let run =
                |x| select_unpredictable(self.floor.get((y, x)), self.run_at((y, x)), OUTSIDE);
            self.forest.join([OUTSIDE, run(0), run(width - 1)]);
        }
    }

    /// How many of `cells`, which must all be floor, are joined to the outside. This uses up the forest.
    pub fn count_outside(self, cells: &Plane, cores: Cores) -> u64 {
        self.forest.add_tag(OUTSIDE, IS_OUTSIDE);
        cores.sum(self.strips(cores), |strip| {
            let mut flags = [0; 64 * (GROUP_WORDS + 2)];
            let mut found = 0;
            vectorized!(simd => for band in strip {
                for first in (0..cells.stride()).step_by(GROUP_WORDS) {
                    let words = first..cells.stride().min(first + GROUP_WORDS);
                    found += self.count_outside_in_group(simd, cells, band, words, &mut flags);
                }
            });
            found
        })
    }

    /// Looks up every run in some words of a band, and spreads the results over the runs' cells.
    #[inline(always)]
    fn count_outside_in_group<S: Simd>(
        self,
        simd: S,
        cells: &Plane,
        band: usize,
        words: Range<usize>,
        flags: &mut [u8],
    ) -> u64 {
        let top = &cells.row(2 * band)[words.clone()];
        let bottom = &cells.row(2 * band + 1)[words.clone()];
        let first_word = band * cells.stride() + words.start;
        let starts = &self.bands.starts[first_word..][..words.len()];

        // The first of these may reach in from the left.
        let first_run = self.bands.runs_before[first_word] as usize;
        let runs = 1 + bits::count(starts) as usize;
        let own_flags = &mut flags[..runs];
        self.forest.dissolve(first_run..first_run + runs, |rank, tag| {
            own_flags[rank] = (tag / IS_OUTSIDE) as u8;
        });

        let mut found = 0;
        let mut run = 0;
        for ((&starts, top), bottom) in starts.iter().zip_inline(top).zip_inline(bottom) {
            let own_flags = u8x64::from_slice(simd, &flags[run + 1..][..64]);
            let at_starts = own_flags.expand(mask8x64::from_bitmask(simd, starts));
            let mut outside = at_starts.simd_eq(1).to_bitmask();
            outside |= bits::run_up(outside, !starts, &mut (flags[run] == 1)) & !starts;
            found += u64::from((top & outside).count_ones() + (bottom & outside).count_ones());
            run += starts.count_ones() as usize;
        }
        found
    }
}
