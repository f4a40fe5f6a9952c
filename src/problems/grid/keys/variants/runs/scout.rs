//! Finds the keys in a building whose long corridors are made of doors.
//!
//! A flood would crawl along them, and no labelling can be trusted before the keys are known. But
//! whoever enters a piece with all its letters in hand gets everywhere in it, and finds no new key. So
//! the scout jumps from there to all the ports of the piece, and walks only through the other pieces.

use fearless_simd::Simd;

use super::pieces::{
    BOTTOM, LEFT, Pieces, RIGHT, SIDE, TOP, port_number, port_numbers, port_place, unwalled,
};
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::base::sys::cache;
use crate::problems::grid::Case;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet};
use crate::problems::grid::storage::{Plane, Size, bits, scratch};

#[derive(Default)]
pub struct Scout {
    /// A port's bit is cleared when the scout steps out of it or into it.
    pieces: Pieces,
    /// The ports that it has stepped into. They are taken in order, so that each can be fetched early.
    entered: Vec<u32>,
    /// For each word, the cells that it has walked to, locked doors included.
    reached: Vec<u64>,
    /// Those of them that it has not yet gone on from, and those that are locked doors.
    fresh: Vec<u64>,
    locked: Vec<u64>,
    /// The words that have such cells.
    fresh_words: Vec<u32>,
    locked_words: Vec<u32>,
    held: Keyring,
}

impl Scout {
    pub fn bytes_for(size: Size) -> u64 {
        Pieces::bytes_for(size)
            + scratch::bytes::<u32>(port_numbers(size) / 2)
            + 3 * Plane::bytes_for(size)
            + scratch::bytes::<u32>(2 * Plane::words_for(size))
    }

    /// Adds to `held` every key within reach that has a door. The error has those found when it gave
    /// up, after `max_steps` steps on foot. The building must have a letter somewhere.
    pub fn find_keys(
        &mut self,
        building: &Building,
        held: Keyring,
        max_steps: usize,
        cores: Cores,
    ) -> Result<Keyring, Keyring> {
        let size = building.size();
        self.pieces.survey(building, cores);
        scratch::emptied(&mut self.entered, port_numbers(size) / 2);
        for cells in [&mut self.reached, &mut self.fresh, &mut self.locked] {
            scratch::zeroed(cells, Plane::words_for(size));
        }
        for words in [&mut self.fresh_words, &mut self.locked_words] {
            scratch::emptied(words, Plane::words_for(size));
        }
        self.held = held;

        let stride = building.open.stride();
        for word in 0..stride {
            self.reach(building, word, u64::MAX);
            self.reach(building, (size.height - 1) * stride + word, u64::MAX);
        }
        for y in 0..size.height {
            for x in [0, size.width - 1] {
                self.reach(building, y * stride + x / 64, 1 << (x % 64));
            }
        }
        vectorized!(simd => self.search(simd, building, max_steps))
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        building: &Building,
        max_steps: usize,
    ) -> Result<Keyring, Keyring> {
        let mut tried = self.held;
        let mut steps = 0;
        let mut ports_done = 0;
        while building.missing_keys(self.held) != 0 {
            if let Some(&port) = self.entered.get(ports_done) {
                ports_done += 1;
                self.enter(building, port as usize);
            } else if let Some(word) = self.fresh_words.pop() {
                if steps == max_steps {
                    return Err(self.held);
                }
                self.walk(simd, building, word as usize);
                steps += 1;
            } else if tried != self.held {
                tried = self.held;
                std::mem::swap(&mut self.fresh, &mut self.locked);
                std::mem::swap(&mut self.fresh_words, &mut self.locked_words);
            } else {
                break;
            }
        }
        Ok(self.held)
    }

    #[inline(always)]
    fn enter(&mut self, building: &Building, mut port: usize) {
        let stride = building.open.stride();
        let (region, _, (y, x)) = port_place(port);
        if self.pieces.letters[port] & building.names.present.doors() & !self.held != 0 {
            let word = (region / stride * SIDE + y) * stride + region % stride;
            return self.reach(building, word, 1 << x);
        }
        // The ring is undone on the way, since the piece may be entered by other ports too.
        loop {
            self.step_out(stride, port);
            let next = std::mem::replace(&mut self.pieces.next[port], port as u8);
            if next == port as u8 {
                return;
            }
            port = port_number(region, 0, next.into());
        }
    }

    #[inline(always)]
    fn step_out(&mut self, stride: usize, port: usize) {
        if bits::take(&mut self.pieces.ports, port) {
            let (region, edge, _) = port_place(port);
            let beyond = region.wrapping_add([stride.wrapping_neg(), stride, usize::MAX, 1][edge]);
            let facing = port_number(beyond, edge ^ 1, port % SIDE);
            bits::take(&mut self.pieces.ports, facing);
            cache::prefetch(&self.pieces.letters, facing);
            cache::prefetch(&self.pieces.next, facing);
            self.entered.push(facing as u32);
        }
    }

    #[inline(always)]
    fn reach(&mut self, building: &Building, word: usize, cells: u64) {
        let new = cells & unwalled(building, word) & !self.reached[word];
        if new != 0 {
            self.reached[word] |= new;
            add(&mut self.fresh, &mut self.fresh_words, word, new);
        }
    }

    /// Goes on from the fresh cells of a word: along their row, and then one step in every direction.
    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, building: &Building, word: usize) {
        let open = building.open.words()[word];
        let letters = building.letters.words()[word];
        let passable = open | building.find(simd, word, NameSet::of_doors(self.held));
        let fresh = std::mem::take(&mut self.fresh[word]);
        let walked = run_along(fresh & passable, passable);
        let locked = (fresh | walked << 1 | walked >> 1) & letters & !passable;
        self.reached[word] |= walked | locked;
        if locked != 0 {
            add(&mut self.locked, &mut self.locked_words, word, locked);
        }
        if walked & open & letters != 0 {
            let names = building.names.of_word(word);
            self.held |= NameSet::among::<1>(names, walked & open & letters).keys();
        }

        let stride = building.open.stride();
        let (y, x) = building.open.point(64 * word);
        let region = y / SIDE * stride + x / SIDE;
        let is_bottom = y % SIDE == SIDE - 1 || y == building.size().height - 1;
        for (edge, is_on_it, beyond) in
            [(TOP, y % SIDE == 0, word.wrapping_sub(stride)), (BOTTOM, is_bottom, word + stride)]
        {
            if is_on_it {
                for x in bits::ones(walked) {
                    self.step_out(stride, port_number(region, edge, x));
                }
            } else {
                self.reach(building, beyond, walked);
            }
        }
        for (edge, x) in [(LEFT, 0), (RIGHT, SIDE - 1)] {
            if walked >> x & 1 != 0 {
                self.step_out(stride, port_number(region, edge, y % SIDE));
            }
        }
    }
}

/// Adds cells to a set whose words that are not zero are listed in `words`.
#[inline(always)]
fn add(set: &mut [u64], words: &mut Vec<u32>, word: usize, cells: u64) {
    if set[word] == 0 {
        words.push(word as u32);
    }
    set[word] |= cells;
}

/// The cells of `passable` that are joined to `cells` within the word.
#[inline(always)]
fn run_along(cells: u64, passable: u64) -> u64 {
    let rightwards = passable & !passable.wrapping_add(cells);
    let mut leftwards = cells;
    let mut open = passable;
    for reach in [1, 2, 4, 8, 16, 32] {
        leftwards |= leftwards >> reach & open;
        open &= open >> reach;
    }
    rightwards | leftwards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::base::simd::on_every_level;
    use crate::base::sys::allocator::{Usage, metered};
    use crate::problems::grid::keys::PROBLEM;
    use crate::problems::grid::keys::letters::LETTERS;
    use crate::problems::grid::keys::reference::Reference;
    use crate::problems::grid::{Algorithm, Spec};

    /// A few more doors and keys make chains of keys in any family, and leave some out of reach.
    #[test]
    fn the_scout_finds_the_keys_that_the_reference_finds() {
        let mut scout = Scout::default();
        let mut endings = [0; 2];
        for (index, family) in (0..12).flat_map(|_| PROBLEM.families).enumerate() {
            let rng = &mut Rng::stream(1, "scout", index as u64);
            let mut side = || rng.pick(&[1, 5, 63, 64, 65, 127, 128, 129, 200, 321]);
            let size = Size::new(side(), side());
            let mut draft = family.case(Spec { size, steps: None }, 1, index as u64);
            for letter in 0..rng.within(1..=LETTERS) as u8 {
                for (cell, most) in [(b'A' + letter, 6), (b'a' + letter, 2)] {
                    let copies = rng.within(1..=most);
                    draft.cells.scatter(rng, cell, copies);
                }
            }
            let mut building = Building::default();
            building.load_draft(&draft);
            if building.missing_keys(building.held) == 0 {
                continue;
            }
            let mut reference = Reference::default();
            reference.solve(&building, Cores::ONE);
            let found = (0..LETTERS).map(|letter| Keyring::from(reference.held[letter]) << letter);
            let out_of_reach = building.missing_keys(found.sum());
            endings[usize::from(out_of_reach == 0)] += 1;

            let mut usage = Usage::default();
            let fresh_search =
                || Scout::default().find_keys(&building, building.held, usize::MAX, Cores::ONE);
            assert!(metered(&mut usage, fresh_search).is_ok());
            assert!(usage.peak as u64 <= Scout::bytes_for(building.size()), "{size}");

            on_every_level(|| {
                for steps in [40, usize::MAX] {
                    let cores = Cores::exactly(1 + index % 3);
                    let is_right = match scout.find_keys(&building, building.held, steps, cores) {
                        Ok(all) => building.missing_keys(all) == out_of_reach,
                        Err(some) => steps == 40 && some & out_of_reach == 0,
                    };
                    assert!(is_right, "{} {size} within {steps} steps", family.name);
                }
            });
        }
        assert!(endings.iter().all(|&count| count > 30), "{endings:?}");
    }
}
