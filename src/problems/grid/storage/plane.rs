//! One bit for each cell.

use bitvec::prelude::BitVec;

use super::size::{Point, Size};
use super::transpose::transpose_bits;
use super::zip::ZipInline;
use super::{bits, scratch};
use crate::base::simd::vectorized;

/// Each row starts a new word and ends in at least one bit of padding, and one row of padding
/// follows the last. So a step off any edge but the top lands on padding, not on another cell.
/// A cell's flat index is its bit's position. Hot loops work on the raw words, which is several
/// times as fast as going through `bitvec`'s slices.
#[derive(Clone, Default)]
pub struct Plane {
    bits: BitVec<u64>,
    size: Size,
    stride: usize,
}

impl Plane {
    /// Words from one row to the next, in a plane of this width.
    #[inline(always)]
    pub fn stride_for(width: usize) -> usize {
        width / 64 + 1
    }

    pub fn words_for(size: Size) -> usize {
        (size.height + 1).saturating_mul(Self::stride_for(size.width))
    }

    pub fn bytes_for(size: Size) -> u64 {
        scratch::bytes::<u64>(Self::words_for(size))
    }

    /// Makes the plane all zero at a new size, keeping its memory.
    pub fn reset(&mut self, size: Size) {
        self.resize(size, scratch::zeroed);
    }

    /// As `reset`, for a caller that goes on to write every row.
    pub fn reshape(&mut self, size: Size) {
        // Fresh memory is zero. While it is untouched, it may still become huge pages.
        let is_reused = self.bits.as_raw_slice().len() >= Self::words_for(size);
        self.resize(size, scratch::dirty);
        if is_reused {
            self.row_mut(size.height).fill(0);
        }
    }

    fn resize(&mut self, size: Size, prepare: fn(&mut Vec<u64>, usize) -> &mut [u64]) {
        let mut words = std::mem::take(&mut self.bits).into_vec();
        prepare(&mut words, Self::words_for(size));
        *self = Self { bits: BitVec::from_vec(words), size, stride: Self::stride_for(size.width) };
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Words from one row to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Bits from one row to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.stride * 64
    }

    #[inline(always)]
    pub fn index(&self, (y, x): Point) -> usize {
        y * self.pitch() + x
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Point {
        // A 32-bit division is the quicker one, and every index fits.
        let index = index as u32;
        let pitch = self.pitch() as u32;
        ((index / pitch) as usize, (index % pitch) as usize)
    }

    /// The words of all rows, without the row of padding.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.bits.as_raw_slice()[..self.size.height * self.stride]
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.bits.as_raw_mut_slice()[..self.size.height * self.stride]
    }

    /// Row `y`, which may be the row of padding.
    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.bits.as_raw_slice()[y * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.bits.as_raw_mut_slice()[y * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn get(&self, (y, x): Point) -> bool {
        self.bits.as_raw_slice()[y * self.stride + x / 64] >> (x % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, (y, x): Point) {
        bits::set(self.bits.as_raw_mut_slice(), 64 * y * self.stride + x);
    }

    /// The set cells, in reading order.
    #[inline(always)]
    pub fn ones(&self) -> impl Iterator<Item = Point> {
        (0..self.size.height).flat_map(|y| bits::ones_in(self.row(y)).map(move |x| (y, x)))
    }

    /// Calls `take` with the flat index of each set cell, in order.
    #[inline(always)]
    pub fn each_index(&self, take: impl FnMut(usize)) {
        let words = self.words();
        bits::each_index(words.len(), |at| words[at], take);
    }

    /// How many cells are set. Padding does not count, whatever was written there.
    pub fn count(&self) -> u64 {
        let padding = !bits::below(self.size.width % 64);
        vectorized!(_ => {
            let mut total = bits::count(self.words());
            for row in self.words().chunks_exact(self.stride) {
                total -= u64::from((row[self.stride - 1] & padding).count_ones());
            }
            total
        })
    }

    pub fn add(&mut self, other: &Self) {
        for (word, other) in self.words_mut().iter_mut().zip_inline(other.words()) {
            *word |= other;
        }
    }

    /// Adds the cells of `other`, with rows and columns swapped.
    pub fn add_transposed(&mut self, other: &Self) {
        vectorized!(_ => for (column, rows) in other.words().chunks(64 * other.stride).enumerate() {
            for band in 0..self.size.height.div_ceil(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip_inline(rows.chunks_exact(other.stride)) {
                    *word = row[band];
                }
                self.add_square(&mut square, band, column);
            }
        });
    }

    /// Transposes 64 by 64 cells, and adds them to one column of words in a band of 64 rows.
    #[inline(always)]
    fn add_square(&mut self, square: &mut [u64; 64], band: usize, column: usize) {
        if bits::occupied(square) == 0 {
            return;
        }
        transpose_bits(square);
        let stride = self.stride;
        let rows = self.words_mut()[64 * band * stride..].chunks_exact_mut(stride);
        for (row, word) in rows.zip_inline(square) {
            row[column] |= *word;
        }
    }
}
