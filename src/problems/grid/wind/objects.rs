//! Reads 64 cells at a time from the three planes of a room.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, u8x64};

use super::rules::RoomCell;
use crate::problems::grid::storage::{Lanes, ZipInline, bits};

/// The same word, or vector of words, of all three planes. Each cell's three bits spell its [`RoomCell`] number.
#[derive(Clone, Copy, Default)]
pub struct Objects<W = u64> {
    pub low: W,
    pub middle: W,
    pub high: W,
}

impl<W> Objects<W>
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>,
{
    #[inline(always)]
    pub fn any(self) -> W {
        self.low | self.middle | self.high
    }

    #[inline(always)]
    pub fn sources(self) -> W {
        self.low & self.high
    }

    #[inline(always)]
    pub fn slashes(self) -> W {
        self.low & self.middle
    }

    #[inline(always)]
    pub fn backslashes(self) -> W {
        self.high & !self.low
    }

    #[inline(always)]
    pub fn blockers(self) -> W {
        (self.low ^ self.middle) & !self.high
    }

    /// The cells that horizontal wind does not pass straight through.
    #[inline(always)]
    pub fn stop_horizontal(self) -> W {
        self.low | self.high
    }

    #[inline(always)]
    pub fn stop_vertical(self) -> W {
        self.middle | self.high
    }
}

impl Objects {
    /// A byte for each cell: its number, shifted left by `shift`.
    #[inline(always)]
    pub fn numbers<S: Simd>(self, simd: S, shift: u32) -> u8x64<S> {
        bits::to_bytes(simd, self.low, 1 << shift)
            | bits::to_bytes(simd, self.middle, 2 << shift)
            | bits::to_bytes(simd, self.high, 4 << shift)
    }

    #[inline(always)]
    pub fn cell(self, bit: usize) -> RoomCell {
        let bit_of = |word: u64| (word >> bit & 1) as usize;
        RoomCell::numbered(bit_of(self.low) | bit_of(self.middle) << 1 | bit_of(self.high) << 2)
    }
}

/// Some words of a room, sliced once so that a hot loop can index them cheaply.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub [&'a [u64]; 3]);

impl<'a> Words<'a> {
    #[inline(always)]
    pub fn at(self, word: usize) -> Objects {
        Objects { low: self.0[0][word], middle: self.0[1][word], high: self.0[2][word] }
    }

    #[inline(always)]
    pub fn lanes<S: Simd, W: Lanes<S>>(self, simd: S, at: usize) -> Objects<W> {
        let [low, middle, high] = self.0;
        Objects {
            low: W::read(simd, low, at),
            middle: W::read(simd, middle, at),
            high: W::read(simd, high, at),
        }
    }

    #[inline(always)]
    pub fn cell(self, index: usize) -> RoomCell {
        self.at(index / 64).cell(index % 64)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Objects> + 'a {
        self.0[0]
            .iter()
            .zip_inline(self.0[1])
            .zip_inline(self.0[2])
            .map(|((&low, &middle), &high)| Objects { low, middle, high })
    }
}
