//! The characters of a building's doors and keys.
//!
//! Each word of the plane of letters that is not zero keeps a copy of its 64 characters. That costs
//! little when letters are rare, and when they are everywhere they can be tested 64 at a time.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::letters::NameSet;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::base::sys::cache;
use crate::problems::grid::format::Block;
use crate::problems::grid::storage::{Plane, bits, scratch};

/// About as many copies as fit in the cache of one core.
const MAX_CACHED_COPIES: u64 = 10_000;
/// So many letters of a word are read without a branch.
const FEW_LETTERS: usize = 4;

#[derive(Default)]
pub struct Names {
    copies: Vec<[u8; 64]>,
    /// For each word of the plane that has a letter, where its copy is.
    slots: Vec<u32>,
    /// Whether the copies are too many to stay in the cache.
    pub are_dense: bool,
    /// Every door and key that appears.
    pub present: NameSet,
}

/// Some rows, with their part of the storage.
struct NamedRows<'a> {
    rows: Range<usize>,
    first_slot: usize,
    copies: &'a mut [[u8; 64]],
    slots: &'a mut [u32],
}

impl Names {
    /// The characters of a word. If it has no letter, they are those of some other word.
    #[inline(always)]
    pub fn of_word(&self, word: usize) -> &[u8; 64] {
        let slot = self.slots[word] as usize;
        &self.copies[slot.min(self.copies.len() - 1)]
    }

    /// Starts to fetch the characters of a word, which may lie past the end of the building.
    #[inline(always)]
    pub fn prefetch(&self, word: usize) {
        if let Some(&slot) = self.slots.get(word) {
            cache::prefetch(&self.copies, slot as usize);
        }
    }

    /// Starts to fetch all that belongs to the first `words`.
    #[inline(always)]
    pub fn prefetch_first(&self, words: usize) {
        cache::prefetch_all(&self.slots[..words.min(self.slots.len())]);
        cache::prefetch_all(&self.copies[..words.min(self.copies.len())]);
    }

    pub fn read(&mut self, block: &Block, letters: &Plane, cores: Cores) {
        let stride = letters.stride();
        let words_of =
            |rows: &Range<usize>| &letters.words()[rows.start * stride..rows.end * stride];
        let total = cores
            .sum(cores.slices(block.size.height), |rows| count_occupied(words_of(&rows)) as u64);
        self.are_dense = total > MAX_CACHED_COPIES;
        self.present = NameSet::default();
        if total == 0 {
            return;
        }

        let mut copies = scratch::dirty(&mut self.copies, total as usize);
        let mut slots = scratch::dirty(&mut self.slots, letters.words().len());
        let parts = cores.slices(block.size.height).map(move |rows| {
            let words = words_of(&rows);
            let first_slot = total as usize - copies.len();
            let copies = copies.split_off_mut(..count_occupied(words)).expect("they were counted");
            let slots = slots.split_off_mut(..words.len()).expect("each word has a slot");
            NamedRows { rows, first_slot, copies, slots }
        });
        let present = Mutex::new(&mut self.present);
        cores.for_each(parts, |part| {
            let found = vectorized!(simd => part.copy(simd, block, letters));
            **present.lock().unwrap_or_else(PoisonError::into_inner) |= found;
        });
    }
}

fn count_occupied(words: &[u64]) -> usize {
    vectorized!(_ => {
        let mut count = 0;
        for &word in words {
            count += usize::from(word != 0);
        }
        count
    })
}

impl NamedRows<'_> {
    /// Returns the doors and keys that it saw.
    #[inline(always)]
    fn copy<S: Simd>(self, simd: S, block: &Block, letters: &Plane) -> NameSet {
        let stride = letters.stride();
        let words = &letters.words()[self.rows.start * stride..self.rows.end * stride];
        let pitch = block.pitch();
        let mut present = NameSet::default();
        for (copied, word) in bits::occupied_in(words, 0..words.len()).enumerate() {
            let (y, x) = letters.point(64 * word);
            let text = &block.text[(self.rows.start + y) * pitch + x..];
            let names = bits::load(simd, text);
            names.store_array(&mut self.copies[copied]);
            self.slots[word] = (self.first_slot + copied) as u32;
            let mut unseen = words[word];
            // Leaving out the names seen so far makes each word wait for the last, so it must pay.
            if unseen.count_ones() as usize > FEW_LETTERS {
                unseen &= !present.members(names);
                if unseen == 0 {
                    continue;
                }
            }
            let names = text.first_chunk().unwrap_or(&self.copies[copied]);
            present |= NameSet::among::<FEW_LETTERS>(names, unseen);
        }
        present
    }
}
