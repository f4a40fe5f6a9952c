//! What all the families of `keys` are made of.

use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Grid;

pub fn key(letter: usize) -> u8 {
    b'a' + letter as u8
}

pub fn door(letter: usize) -> u8 {
    b'A' + letter as u8
}

pub fn empty_handed(cells: Grid<u8>) -> Draft {
    Draft { cells, footer: "0".into() }
}
