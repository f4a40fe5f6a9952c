//! The variants of `wind`, apart from its reference.

mod auto;
mod flat_bfs;
mod headings;
mod jumps;
mod links;
mod lockstep;
mod rays;
mod squares;
mod sweeps;

use crate::problems::grid::BuiltIn;

pub const ALL: &[&BuiltIn] = &[
    &auto::VARIANT,
    &flat_bfs::VARIANT,
    &headings::VARIANT,
    &jumps::VARIANT,
    &links::VARIANT,
    &lockstep::VARIANT,
    &rays::VARIANT,
    &squares::VARIANT,
    &sweeps::VARIANT,
];
