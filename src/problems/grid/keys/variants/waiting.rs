//! The doors that a search has met and cannot open yet, as one linked list for each letter.

use crate::problems::grid::keys::letters::{Keyring, LETTERS, letter};
use crate::problems::grid::storage::{Queue, scratch};

#[derive(Default)]
pub struct Waiting {
    entries: Vec<WaitingDoor>,
    /// For each letter, one more than the place of its newest entry, or 0 if it has none.
    newest: [u32; LETTERS],
}

struct WaitingDoor {
    door: u32,
    /// The entry before this one with the same letter, numbered as in `newest`.
    older: u32,
}

impl Waiting {
    pub fn bytes_for(doors: usize) -> u64 {
        scratch::bytes::<WaitingDoor>(doors)
    }

    /// Empties the lists, and makes room for this many doors.
    pub fn reset(&mut self, doors: usize) {
        scratch::emptied(&mut self.entries, doors);
        self.newest = [0; LETTERS];
    }

    /// Each door may be added once.
    #[inline(always)]
    pub fn add(&mut self, letter: usize, door: usize) {
        self.entries.push(WaitingDoor { door: door as u32, older: self.newest[letter] });
        self.newest[letter] = self.entries.len() as u32;
    }

    /// A search has come to the door or key `name` at `place`. Returns false if it must wait there.
    /// A new key joins `held`, and its waiting doors join the queue.
    #[inline(always)]
    pub fn pass(&mut self, name: u8, place: usize, held: &mut Keyring, queue: &mut Queue) -> bool {
        if *held >> letter(name) & 1 != 0 {
            return true;
        }
        if name.is_ascii_uppercase() {
            self.add(letter(name), place);
            return false;
        }
        *held |= 1 << letter(name);
        while let Some(door) = self.take(letter(name)) {
            queue.push(door);
        }
        true
    }

    /// Removes and returns one of the doors of a letter.
    #[inline(always)]
    pub fn take(&mut self, letter: usize) -> Option<usize> {
        let entry = &self.entries[self.newest[letter].checked_sub(1)? as usize];
        self.newest[letter] = entry.older;
        Some(entry.door as usize)
    }
}
