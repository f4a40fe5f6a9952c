//! The variants of `growth`, apart from its reference.

mod auto;
mod byte_bfs;
mod canvas;
mod dilation;
mod distance;
mod flat_bfs;

use crate::problems::grid::BuiltIn;

pub const ALL: &[&BuiltIn] = &[
    &auto::VARIANT,
    &byte_bfs::VARIANT,
    &canvas::VARIANT,
    &dilation::VARIANT,
    &distance::VARIANT,
    &flat_bfs::VARIANT,
];
