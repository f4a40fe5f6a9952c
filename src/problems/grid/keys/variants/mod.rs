//! The variants of `keys`, apart from its reference.

mod auto;
mod byte_bfs;
mod flat_bfs;
mod runs;
mod sectors;
mod tiles;
mod waiting;

use crate::problems::grid::BuiltIn;

pub const ALL: &[&BuiltIn] = &[
    &auto::VARIANT,
    &byte_bfs::VARIANT,
    &flat_bfs::VARIANT,
    &runs::VARIANT,
    &sectors::VARIANT,
    &tiles::VARIANT,
];
