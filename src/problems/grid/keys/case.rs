//! A building as three bit planes, with the names of its letters on the side.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::letters::{Keyring, NameSet, letter};
use super::names::Names;
use crate::base::cores::Cores;
use crate::problems::grid::Case;
use crate::problems::grid::format::Block;
use crate::problems::grid::format::pack::{Alphabet, Classified, pack};
use crate::problems::grid::storage::{Plane, Point, Size, bits};

#[derive(Default)]
pub struct Building {
    /// Cells that need no key: floor, documents and keys.
    pub open: Plane,
    pub documents: Plane,
    /// Keys, which are open, and doors, which are not.
    pub letters: Plane,
    pub names: Names,
    /// The keys held at the start.
    pub held: Keyring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildingCell {
    Floor,
    Wall,
    Document,
    Key(usize),
    Door(usize),
}

impl Building {
    pub fn letter_count(&self) -> usize {
        self.letters.count() as usize
    }

    /// The character of the door or key at a flat index.
    #[inline(always)]
    pub fn name_at(&self, index: usize) -> u8 {
        self.names.of_word(index / 64)[index % 64]
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> BuildingCell {
        let letter = || letter(self.name_at(self.letters.index(point)));
        match (self.open.get(point), self.letters.get(point)) {
            (true, true) => BuildingCell::Key(letter()),
            (false, true) => BuildingCell::Door(letter()),
            (false, false) => BuildingCell::Wall,
            (true, false) if self.documents.get(point) => BuildingCell::Document,
            (true, false) => BuildingCell::Floor,
        }
    }

    /// The cells of one word that hold one of `wanted`. The building must have a letter somewhere.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, word: usize, wanted: NameSet) -> u64 {
        let names = u8x64::load_array_ref(simd, self.names.of_word(word));
        self.letters.words()[word] & wanted.members(names)
    }

    /// The letters that are worth finding, besides `held`: those that have both a key and a door.
    #[inline(always)]
    pub fn missing_keys(&self, held: Keyring) -> Keyring {
        self.names.present.keys() & self.names.present.doors() & !held
    }
}

impl Alphabet<3> for Building {
    #[inline(always)]
    fn classify<S: Simd>(cells: u8x64<S>) -> Classified<3> {
        // Each is zero where its test holds. Joining the tests as masks compiles to far worse code.
        let letter = ((cells | 0x20) - b'a').saturating_sub(25);
        let open = (cells ^ b'.').min(cells ^ b'$').min((cells - b'a').saturating_sub(25));
        let legal = open.min(letter).min(cells ^ b'*');
        let words = [
            open.simd_eq(0).to_bitmask(),
            cells.simd_eq(b'$').to_bitmask(),
            letter.simd_eq(0).to_bitmask(),
        ];
        Classified { words, legal: legal.simd_eq(0).to_bitmask() }
    }
}

impl Case for Building {
    fn load(&mut self, block: &Block, cores: Cores) -> bool {
        let planes = [&mut self.open, &mut self.documents, &mut self.letters];
        if !pack::<Self, 3>(block, planes, cores) {
            return false;
        }
        self.names.read(block, &self.letters, cores);
        self.held = 0;
        for &name in block.footer.iter().filter(|name| name.is_ascii_lowercase()) {
            self.held |= 1 << letter(name);
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> Size {
        self.open.size()
    }

    fn character(&self, point: Point) -> u8 {
        match self.cell(point) {
            BuildingCell::Floor => b'.',
            BuildingCell::Wall => b'*',
            BuildingCell::Document => b'$',
            BuildingCell::Key(_) | BuildingCell::Door(_) => self.name_at(self.letters.index(point)),
        }
    }

    fn footer(&self) -> String {
        if self.held == 0 {
            return "0".into();
        }
        bits::ones(self.held.into()).map(|letter| char::from(b'a' + letter as u8)).collect()
    }
}
