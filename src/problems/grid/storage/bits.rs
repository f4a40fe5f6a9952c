//! Tricks on raw words. Bit 0 of the first word is the leftmost cell of a row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};

#[inline(always)]
pub fn get(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 != 0
}

#[inline(always)]
pub fn set(words: &mut [u64], index: usize) {
    words[index / 64] |= 1 << (index % 64);
}

/// Clears a bit, and returns whether it was set.
#[inline(always)]
pub fn take(words: &mut [u64], index: usize) -> bool {
    let word = words[index / 64];
    words[index / 64] = word & !(1 << (index % 64));
    word >> (index % 64) & 1 != 0
}

/// A bit for each of at most 64 words that is not zero.
#[inline(always)]
pub fn occupied(words: &[u64]) -> u64 {
    let mut occupied = 0;
    for (index, &word) in words.iter().enumerate() {
        occupied |= u64::from(word != 0) << index;
    }
    occupied
}

/// The indices in `range` of the words that are not zero. They are found 64 at a time, since a test
/// for each word would often be mispredicted.
#[inline(always)]
pub fn occupied_in(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut next_group = range.start;
    let mut group = 0;
    let mut left = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while left == 0 {
                if next_group >= range.end {
                    return None;
                }
                group = next_group;
                next_group += 64;
                left = occupied(&words[group..next_group.min(range.end)]);
            }
            let index = group + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(index)
        },
    )
}

/// A byte for each bit: `value` where it is set, and zero elsewhere.
#[inline(always)]
pub fn to_bytes<S: Simd>(simd: S, word: u64, value: u8) -> u8x64<S> {
    mask8x64::from_bitmask(simd, word).select(u8x64::splat(simd, value), u8x64::splat(simd, 0))
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if word == 0 {
                return None;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(bit)
        },
    )
}

/// The positions of the set bits in a row of words.
#[inline(always)]
pub fn ones_in(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

/// Calls `take` with the position of each set bit in `count` words, in order.
///
/// Loops over each word and its bits would mispredict. So the words that are not zero are found 64
/// at a time, their bits are read four at a time into a batch, and one loop walks the batch.
#[inline(always)]
pub fn each_index(count: usize, word_at: impl Fn(usize) -> u64, mut take: impl FnMut(usize)) {
    let mut batch = [0u32; 192];
    let mut groups = (0..count).step_by(64);
    let mut group = 0;
    let mut occupied = 0u64;
    loop {
        let mut length = 0;
        while length <= batch.len() - 64 {
            if occupied != 0 {
                let at = group + occupied.trailing_zeros() as usize;
                length +=
                    read_positions(word_at(at), 64 * at as u32, &mut batch[length..length + 64]);
                occupied &= occupied - 1;
            } else if let Some(next) = groups.next() {
                group = next;
                for at in group..count.min(group + 64) {
                    occupied |= u64::from(word_at(at) != 0) << (at - group);
                }
            } else {
                break;
            }
        }
        if length == 0 {
            return;
        }
        for &index in &batch[..length] {
            take(index as usize);
        }
    }
}

/// Writes the positions of the set bits, four at a time, and returns how many there are. What it
/// writes after them means nothing.
#[inline(always)]
fn read_positions(mut word: u64, first: u32, positions: &mut [u32]) -> usize {
    let count = word.count_ones() as usize;
    for four in positions.chunks_exact_mut(4) {
        for position in four {
            *position = first + word.trailing_zeros();
            word &= word.wrapping_sub(1);
        }
        if word == 0 {
            break;
        }
    }
    count
}

/// Sets the bits from `first` to `last`, with no branch on whether they lie in one word or in two.
#[inline(always)]
pub fn set_range(row: &mut [u64], first: usize, last: usize) {
    let from_first = !below(first % 64);
    let to_last = through(last % 64);
    let apart = u64::from(first / 64 != last / 64).wrapping_neg();
    row[first / 64] |= from_first & (to_last | apart);
    row[last / 64] |= to_last & (from_first | apart);
    if last / 64 > first / 64 + 1 {
        row[first / 64 + 1..last / 64].fill(u64::MAX);
    }
}

/// The bits below `bit`, which is at most 63.
#[inline(always)]
pub fn below(bit: usize) -> u64 {
    (1 << bit) - 1
}

/// The bits up to and including `bit`.
#[inline(always)]
pub fn through(bit: usize) -> u64 {
    u64::MAX >> (63 - bit)
}

#[inline(always)]
pub fn count(words: &[u64]) -> u64 {
    let mut total = 0;
    for word in words {
        total += u64::from(word.count_ones());
    }
    total
}

/// Sends a wave from each of `starts` towards the high bits, through the bits of `open`, and
/// returns the cells that a wave enters. One carrying addition moves all of them at once.
/// `carry` takes a wave from one word of a row to the next.
#[inline(always)]
pub fn run_up(starts: u64, open: u64, carry: &mut bool) -> u64 {
    let path = open | starts;
    let (sum, overflow) = path.overflowing_add(starts);
    let (sum, carried) = sum.overflowing_add(u64::from(*carry));
    *carry = overflow | carried;
    sum ^ path ^ starts
}

/// The first 64 bytes of `text`, with zeros past its end.
#[inline(always)]
pub fn load<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    match text.first_chunk::<64>() {
        Some(bytes) => u8x64::from_slice(simd, bytes),
        None => u8x64::from_slice(simd, &padded(text)),
    }
}

#[cold]
fn padded(text: &[u8]) -> [u8; 64] {
    let mut bytes = [0; 64];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}
