//! The rules once more, for a small building: water spreads from the outside until it stands still.
//!
//! It is quick since it has no branch for a cell. It reads the characters, and so shares neither a
//! search nor the parser with any variant.

use super::letters::{LETTERS, letter};
use crate::base::simd::vectorized;
use crate::problems::grid::SmallReference;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Size, bits};

pub const SMALL_REFERENCE: SmallReference = SmallReference { max_side: SIDE - 2, answer };

/// Room for the building, with the outside all round it.
const SIDE: usize = 32;

/// A set of cells: a word for each row, and a bit for each column.
type Cells = [u32; SIDE];

fn answer(building: &Draft) -> u64 {
    assert!(building.size().longer_side() <= SMALL_REFERENCE.max_side);
    vectorized!(_ => count_documents(building))
}

#[inline(always)]
fn count_documents(building: &Draft) -> u64 {
    let Size { height, width } = building.size();
    let mut cells_of = [[0; SIDE]; (b'z' - b'$' + 1) as usize];
    // Along a row, each change to a word would wait for the one before.
    for x in 0..width {
        for y in 0..height {
            cells_of[usize::from(building.cells[(y, x)] - b'$')][y + 1] |= 2 << x;
        }
    }
    let mut wet = [u32::MAX; SIDE];
    wet[1..=height].fill(1 | u32::MAX << (width + 1));
    let cells_of = |cell: u8| &cells_of[usize::from(cell - b'$')];
    let keys = |letter: usize| cells_of(b'a' + letter as u8);
    let doors = |letter: usize| cells_of(b'A' + letter as u8);

    let mut shut = *cells_of(b'*');
    let mut locked = 0;
    for letter in 0..LETTERS {
        toggle(&mut shut, doors(letter));
        locked |= u64::from(intersect(&shut, doors(letter))) << letter;
    }
    let mut held = 0;
    for key in building.footer.bytes().filter(u8::is_ascii_lowercase) {
        held |= 1 << letter(key);
    }
    loop {
        for letter in bits::ones(locked & held) {
            toggle(&mut shut, doors(letter));
        }
        locked &= !held;
        spread(&mut wet, &shut);
        for letter in bits::ones(locked) {
            held |= u64::from(intersect(&wet, keys(letter))) << letter;
        }
        if locked & held == 0 {
            let documents = |y: usize| u64::from((wet[y] & cells_of(b'$')[y]).count_ones());
            return (0..SIDE).map(documents).sum();
        }
    }
}

#[inline(always)]
fn toggle(set: &mut Cells, cells: &Cells) {
    for y in 0..SIDE {
        set[y] ^= cells[y];
    }
}

#[inline(always)]
fn spread(wet: &mut Cells, shut: &Cells) {
    loop {
        let mut before = [0; SIDE + 2];
        before[1..=SIDE].copy_from_slice(wet);
        let mut new = 0;
        for y in 0..SIDE {
            let (above, here, below) = (before[y], before[y + 1], before[y + 2]);
            let row = here | (above | below) & !shut[y];
            wet[y] = (row | row << 1 | row >> 1) & !shut[y];
            new |= wet[y] & !here;
        }
        if new == 0 {
            return;
        }
    }
}

#[inline(always)]
fn intersect(one: &Cells, other: &Cells) -> bool {
    let mut shared = 0;
    for y in 0..SIDE {
        shared |= one[y] & other[y];
    }
    shared != 0
}
