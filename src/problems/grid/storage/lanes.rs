//! One word, or a vector of words, behind one interface, so that a loop over a row can take the words
//! that do not fill a vector with the same code.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x4};

pub trait Lanes<S: Simd>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn filled(simd: S, word: u64) -> Self;
    fn read(simd: S, words: &[u64], at: usize) -> Self;
    fn write(self, words: &mut [u64], at: usize);
    /// Adds word by word, and drops the carries.
    fn plus(self, other: Self) -> Self;
}

impl<S: Simd> Lanes<S> for u64 {
    #[inline(always)]
    fn filled(_: S, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn read(_: S, words: &[u64], at: usize) -> Self {
        words[at]
    }

    #[inline(always)]
    fn write(self, words: &mut [u64], at: usize) {
        words[at] = self;
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl<S: Simd> Lanes<S> for u64x4<S> {
    #[inline(always)]
    fn filled(simd: S, word: u64) -> Self {
        Self::splat(simd, word)
    }

    #[inline(always)]
    fn read(simd: S, words: &[u64], at: usize) -> Self {
        Self::from_slice(simd, &words[at..at + 4])
    }

    #[inline(always)]
    fn write(self, words: &mut [u64], at: usize) {
        self.store_slice(&mut words[at..at + 4]);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}
