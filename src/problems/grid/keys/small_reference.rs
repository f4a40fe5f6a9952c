//! The rules once more, for a small building: water spreads from the outside until it stands still.
//!
//! It is quick since it has no branch for a cell. It reads the characters, and so shares neither a
//! search nor the parser with any variant.

use super::letters::{LETTERS, letter};
use crate::problems::grid::SmallReference;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::bits;

pub const SMALL_REFERENCE: SmallReference = SmallReference { max_side: SIDE - 2, answer };

/// Room for the building, with the outside all round it.
const SIDE: usize = 32;

/// A set of cells: a word for each row, and a bit for each column.
type Cells = [u32; SIDE];

fn answer(building: &Draft) -> u64 {
    assert!(building.size().longer_side() <= SMALL_REFERENCE.max_side);
    let mut cells_of = [[0; SIDE]; (b'z' - b'$' + 1) as usize];
    let mut wet = [u32::MAX; SIDE];
    for (y, row) in building.cells.rows().enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            cells_of[usize::from(cell - b'$')][y + 1] |= 2 << x;
        }
        wet[y + 1] = 1 | u32::MAX << (row.len() + 1);
    }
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

fn toggle(set: &mut Cells, cells: &Cells) {
    for y in 0..SIDE {
        set[y] ^= cells[y];
    }
}

fn spread(wet: &mut Cells, shut: &Cells) {
    loop {
        let before = *wet;
        let mut new = 0;
        for y in 1..SIDE - 1 {
            let from_above_or_below = (before[y - 1] | before[y + 1]) & !shut[y];
            let row = before[y] | from_above_or_below;
            wet[y] = (row | row << 1 | row >> 1) & !shut[y];
            new |= wet[y] & !before[y];
        }
        if new == 0 {
            return;
        }
    }
}

fn intersect(one: &Cells, other: &Cells) -> bool {
    (0..SIDE).fold(0, |shared, y| shared | one[y] & other[y]) != 0
}
