//! Simpler cells and fewer held keys.

use crate::problems::grid::Shrink;

pub const SHRINK: Shrink = Shrink { cell, footer };

fn cell(cell: u8) -> &'static [u8] {
    match cell {
        b'.' => b"",
        b'*' => b".",
        b'$' => b".*",
        _ => b".*$",
    }
}

fn footer(held: &str) -> Vec<String> {
    let without = |dropped: usize| format!("{}{}", &held[..dropped], &held[dropped + 1..]);
    let fewer = (0..held.len()).map(without).filter(|held| !held.is_empty());
    ["0".into()].into_iter().chain(fewer).filter(|simpler| simpler != held).collect()
}
