//! The blocks that have been cut and may hold a key that is still missing, or a locked door.

use fearless_simd::Simd;

use super::block::TileBlock;
use crate::base::simd::vectorized;
use crate::problems::grid::keys::letters::{Keyring, NameSet};
use crate::problems::grid::storage::{ZipInline, scratch, transpose_bytes};

/// How likely the doors of a block are to lead to another key, likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    NearAKey,
    Untried,
    /// Doors were tried here before, and let the flood go nowhere.
    TriedInVain,
    /// Doors here have let the flood through before, so they are probably just everywhere.
    Passed,
}

impl Urgency {
    pub const ALL: [Self; 4] = [Self::NearAKey, Self::Untried, Self::TriedInVain, Self::Passed];

    /// The urgency of a block after some of its doors have been opened.
    pub fn after_trial(self, has_passed: bool) -> Self {
        match self {
            Self::NearAKey => self,
            _ if has_passed => Self::Passed,
            _ => self.max(Self::TriedInVain),
        }
    }
}

#[derive(Default)]
pub struct Watchlist {
    pub with_keys: Vec<Watched>,
    /// For each block of the strip, the letters of the locked doors that it may hold.
    locked: Vec<Keyring>,
    pub urgencies: Vec<Urgency>,
}

pub struct Watched {
    /// The block's number in the strip.
    pub number: u32,
    /// The letters of the keys that it may hold.
    pub letters: Keyring,
}

impl Watchlist {
    pub fn bytes_for(blocks: usize) -> u64 {
        let blocks = blocks.next_multiple_of(64);
        scratch::bytes::<Watched>(blocks)
            + scratch::bytes::<Keyring>(blocks)
            + scratch::bytes::<Urgency>(blocks)
    }

    pub fn reset(&mut self, blocks: usize) {
        let blocks = blocks.next_multiple_of(64);
        scratch::emptied(&mut self.with_keys, blocks);
        scratch::emptied(&mut self.locked, blocks).resize(blocks, 0);
        scratch::emptied(&mut self.urgencies, blocks).resize(blocks, Urgency::Untried);
    }

    /// How many blocks of each urgency may have a locked door of a key that is held.
    pub fn count_due(&self, held: Keyring, counts: &mut [usize; Urgency::ALL.len()]) {
        vectorized!(_ => for (count, wanted) in counts.iter_mut().zip_inline(Urgency::ALL) {
            let mut due = 0u32;
            for (locked, &urgency) in self.locked.iter().zip_inline(&self.urgencies) {
                due += u32::from((locked & held != 0) & (urgency == wanted));
            }
            *count += due as usize;
        });
    }

    /// A bit for each of a group of 64 blocks that may have a locked door of a key that is held, and
    /// is at least as urgent as `last`.
    #[inline(always)]
    pub fn due(&self, group: usize, held: Keyring, last: Urgency) -> u64 {
        let locked = &self.locked.as_chunks::<64>().0[group];
        let urgencies = &self.urgencies.as_chunks::<64>().0[group];
        let mut due = 0;
        for bit in 0..64 {
            let is_urgent = urgencies[bit] as u8 <= last as u8;
            due |= u64::from((locked[bit] & held != 0) & is_urgent) << bit;
        }
        due
    }

    /// Returns the tiles of a block's doors that `held` opens, and no longer watches those.
    #[inline(always)]
    pub fn unlock<S: Simd>(
        &mut self,
        simd: S,
        block: TileBlock,
        number: usize,
        held: Keyring,
    ) -> [u64; 8] {
        let locked = &mut self.locked[number];
        let doors = block.find(simd, NameSet::of_doors(*locked & held));
        *locked &= !held;
        if *locked != 0 && block.find(simd, NameSet::of_doors(*locked)) == [0; 8] {
            *locked = 0;
        }
        transpose_bytes(simd, doors)
    }

    /// Returns the tiles of the cells that can be entered with `held`, and watches the block if that
    /// may change, or if it has a missing key.
    #[inline(always)]
    pub fn cut<S: Simd>(
        &mut self,
        simd: S,
        block: TileBlock,
        number: usize,
        held: Keyring,
    ) -> [u64; 8] {
        let building = block.building;
        let mut rows = block.rows(&building.open);
        let missing = building.missing_keys(held);
        if building.names.present.doors() & (held | missing) == 0 {
            return transpose_bytes(simd, rows);
        }
        let names = block.possible_names();
        if names.doors() & held != 0 {
            for (cells, doors) in
                rows.iter_mut().zip_inline(block.find(simd, NameSet::of_doors(held)))
            {
                *cells |= doors;
            }
        }
        if names.doors() & missing != 0 && block.has_door_outside(rows) {
            self.locked[number] = names.doors() & missing;
        }
        if names.keys() & missing != 0 && block.has_key(simd, missing) {
            self.with_keys.push(Watched { number: number as u32, letters: names.keys() & missing });
            let stride = building.open.stride();
            for centre in [number - stride, number, number + stride] {
                let end = self.urgencies.len().min(centre + 2);
                self.urgencies[centre.saturating_sub(1)..end].fill(Urgency::NearAKey);
            }
        }
        transpose_bytes(simd, rows)
    }
}
