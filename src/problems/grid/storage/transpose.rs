//! Swaps the rows and columns of small squares of bits and of bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64, u64x8};

/// Swaps the rows and columns of 64 by 64 bits, by swapping ever smaller corners.
#[inline(always)]
pub fn transpose_bits(block: &mut [u64; 64]) {
    swap_corners::<32>(block, 0x0000_0000_ffff_ffff);
    swap_corners::<16>(block, 0x0000_ffff_0000_ffff);
    swap_corners::<8>(block, 0x00ff_00ff_00ff_00ff);
    swap_corners::<4>(block, 0x0f0f_0f0f_0f0f_0f0f);
    swap_corners::<2>(block, 0x3333_3333_3333_3333);
    swap_corners::<1>(block, 0x5555_5555_5555_5555);
}

/// In each square with a side of `2 * SIDE`, swaps the top right quarter with the bottom left one.
#[inline(always)]
fn swap_corners<const SIDE: usize>(block: &mut [u64; 64], left_half: u64) {
    for square in block.chunks_exact_mut(2 * SIDE) {
        for row in 0..SIDE {
            let differing = (square[row] >> SIDE ^ square[row + SIDE]) & left_half;
            square[row] ^= differing << SIDE;
            square[row + SIDE] ^= differing;
        }
    }
}

/// Swaps the rows and columns of 8 by 8 bytes: byte `i` of word `j` becomes byte `j` of word `i`.
#[inline(always)]
pub fn transpose_bytes<S: Simd>(simd: S, words: [u64; 8]) -> [u64; 8] {
    let mut bytes: u8x64<S> = u64x8::load_array(simd, words).bitcast();
    for _ in 0..3 {
        let (low, high) = bytes.split();
        let (low, high) = low.interleave(high);
        bytes = low.combine(high);
    }
    bytes.bitcast::<u64x8<S>>().to_array()
}
