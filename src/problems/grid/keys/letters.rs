//! Sets of doors and keys, and finding their members among 64 characters at once.

use std::ops::{BitOr, BitOrAssign};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64, u16x32, u64x8};

pub const LETTERS: usize = 26;

/// A set of letters, one bit each.
pub type Keyring = u32;

/// 0 for `a` or `A`, up to 25.
#[inline(always)]
pub fn letter(name: u8) -> usize {
    usize::from(name & 31) - 1
}

/// A set of the 52 characters of doors and keys. A character's low six bits are its bit's position.
#[derive(Clone, Copy, Default)]
pub struct NameSet(u64);

impl NameSet {
    #[inline(always)]
    pub fn of(name: u8) -> Self {
        Self(1 << (name % 64))
    }

    /// The set of those of `names` that `cells` has a bit for. A loop over the bits would often be
    /// mispredicted, so they are taken `GROUP` at a time.
    #[inline(always)]
    pub fn among<const GROUP: usize>(names: &[u8; 64], mut cells: u64) -> Self {
        let mut set = 0;
        loop {
            for _ in 0..GROUP {
                let name = names[cells.trailing_zeros() as usize % 64];
                set |= u64::from(cells != 0) << (name % 64);
                cells &= cells.wrapping_sub(1);
            }
            if cells == 0 {
                return Self(set);
            }
        }
    }

    #[inline(always)]
    pub fn of_doors(letters: Keyring) -> Self {
        Self(u64::from(letters) << (b'A' % 64))
    }

    #[inline(always)]
    pub fn of_keys(letters: Keyring) -> Self {
        Self(u64::from(letters) << (b'a' % 64))
    }

    #[inline(always)]
    pub fn doors(self) -> Keyring {
        self.0 as Keyring >> (b'A' % 64)
    }

    #[inline(always)]
    pub fn keys(self) -> Keyring {
        (self.0 >> (b'a' % 64)) as Keyring
    }

    /// A bit for each of `names` that is in the set. The bit of any other character than a letter
    /// means nothing. One byte shuffle picks a name's byte of the set, and another its bit.
    #[inline(always)]
    pub fn members<S: Simd>(self, names: u8x64<S>) -> u64 {
        let set: u8x64<S> = u64x8::splat(names.simd, self.0).bitcast();
        let powers: u8x64<S> = u64x8::splat(names.simd, 0x8040_2010_0804_0201).bitcast();
        let eighths: u8x64<S> = (names.bitcast::<u16x32<S>>() >> 3).bitcast();
        let bytes = set.swizzle_dyn_within_blocks(eighths & 7);
        let bits = powers.swizzle_dyn_within_blocks(names & 7);
        (bytes & bits).simd_eq(bits).to_bitmask()
    }
}

impl BitOr for NameSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for NameSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
