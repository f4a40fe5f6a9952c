//! Reads a block, which is eight tiles side by side, from the building's planes.

use fearless_simd::Simd;

use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet};
use crate::problems::grid::storage::{Plane, ZipInline, bits};

/// The names in a block are listed one by one only if it has at most this many letters.
const FEW_LETTERS: u64 = 8;

/// One word of the planes, in eight rows.
#[derive(Clone, Copy)]
pub struct TileBlock<'a> {
    pub building: &'a Building,
    /// The word in its top row.
    pub first_word: usize,
}

impl<'a> TileBlock<'a> {
    /// A block by its number in the strip that starts at `first_row` of tiles, after its margin.
    #[inline(always)]
    pub fn numbered(building: &'a Building, first_row: usize, number: usize) -> Self {
        let stride = building.open.stride();
        let row = (number as u32 / stride as u32) as usize;
        let column = number - row * stride;
        Self { building, first_word: 8 * (first_row + row - 1) * stride + column }
    }

    #[inline(always)]
    fn word(self, row: usize) -> usize {
        self.first_word + row * self.building.open.stride()
    }

    /// Rows past the end of the building are zero.
    #[inline(always)]
    pub fn rows(self, plane: &Plane) -> [u64; 8] {
        let words = plane.words();
        let mut rows = [0; 8];
        for (row, cells) in rows.iter_mut().enumerate() {
            *cells = words.get(self.word(row)).copied().unwrap_or(0);
        }
        rows
    }

    /// For each row, the cells from which a way leads both sideways and down, be it through doors.
    #[inline(always)]
    pub fn bends(self) -> [u64; 8] {
        let (open, letters) = (self.rows(&self.building.open), self.rows(&self.building.letters));
        let mut bends = [0; 8];
        for row in 0..7 {
            let (here, below) = (open[row] | letters[row], open[row + 1] | letters[row + 1]);
            bends[row] = here & (here << 1 | here >> 1) & below;
        }
        bends
    }

    /// Starts to fetch the block's names, which lie far from those of the blocks above and below.
    #[inline(always)]
    pub fn prefetch_names(self) {
        for row in 0..8 {
            self.building.names.prefetch(self.word(row));
        }
    }

    /// For each row, the cells that hold one of `wanted`.
    #[inline(always)]
    pub fn find<S: Simd>(self, simd: S, wanted: NameSet) -> [u64; 8] {
        let mut rows = [0; 8];
        for (row, cells) in rows.iter_mut().enumerate() {
            if self.word(row) < self.building.letters.words().len() {
                *cells = self.building.find(simd, self.word(row), wanted);
            }
        }
        rows
    }

    /// Those of the `wanted` keys that lie on one of `cells`, which are given row by row.
    #[inline(always)]
    pub fn keys_among<S: Simd>(self, simd: S, cells: [u64; 8], wanted: Keyring) -> Keyring {
        let keys = self.find(simd, NameSet::of_keys(wanted));
        let mut found = NameSet::default();
        for row in 0..8 {
            for bit in bits::ones(keys[row] & cells[row]) {
                found |= NameSet::of(self.building.names.of_word(self.word(row))[bit]);
            }
        }
        found.keys()
    }

    /// Every door and key in the block, and perhaps others.
    #[inline(always)]
    pub fn possible_names(self) -> NameSet {
        let rows = self.rows(&self.building.letters);
        let mut names = NameSet::default();
        match bits::count(&rows) {
            0 => return names,
            1..=FEW_LETTERS => {}
            _ => return self.building.names.present,
        }
        for row in bits::ones(bits::occupied(&rows)) {
            for bit in bits::ones(rows[row]) {
                names |= NameSet::of(self.building.names.of_word(self.word(row))[bit]);
            }
        }
        names
    }

    /// Whether any door is not among `passable`, which is given row by row.
    #[inline(always)]
    pub fn has_door_outside(self, passable: [u64; 8]) -> bool {
        let mut doors = 0;
        for (passable, letters) in passable.iter().zip_inline(self.rows(&self.building.letters)) {
            doors |= letters & !passable;
        }
        doors != 0
    }

    #[inline(always)]
    pub fn has_key<S: Simd>(self, simd: S, letters: Keyring) -> bool {
        let open = self.rows(&self.building.open);
        let mut keys = 0;
        for (open, letters) in open.iter().zip_inline(self.rows(&self.building.letters)) {
            keys |= open & letters;
        }
        keys != 0 && self.find(simd, NameSet::of_keys(letters)) != [0; 8]
    }
}
