//! `keys`: how many documents can be reached in a building of doors and keys (BOJ 9328).

mod case;
mod draw;
mod generate;
mod letters;
mod moving_ai;
mod names;
mod pocket;
mod reference;
mod small_reference;
mod sweeps;
mod variants;

use super::algorithm::as_case;
use super::format::{Footer, Format};
use super::{GridProblem, Judge, Shrink};
use crate::program::Limits;

pub static PROBLEM: GridProblem = GridProblem {
    name: "keys",
    summary: "How many documents can be reached in a building of walls, doors and keys.",
    format: Format {
        counted: true,
        spaced: false,
        alphabet: b".*$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
        alphabet_in_words: "`.`, `*`, `$` or a letter",
        aliases: &[],
        footer: Footer::Letters,
    },
    judge: Judge {
        sides: 2..=100,
        cases_in_file: 100,
        limits: Limits { seconds: 1.0, megabytes: 256 },
        steps: None,
        cell_limit: None,
        plain_cell: b'.',
    },
    blank: || Box::<case::Building>::default(),
    as_case: as_case::<case::Building>,
    reference: reference::VARIANT,
    small_reference: Some(small_reference::SMALL_REFERENCE),
    other_variants: variants::ALL,
    families: generate::FAMILIES,
    foreign: &[moving_ai::MAP],
    shrink: Shrink { cell: simpler_cells, footer: fewer_keys },
    draw: draw::draw,
};

fn simpler_cells(cell: u8) -> &'static [u8] {
    match cell {
        b'.' => b"",
        b'*' => b".",
        b'$' => b".*",
        _ => b".*$",
    }
}

fn fewer_keys(held: &str) -> Vec<String> {
    let without = |dropped: usize| format!("{}{}", &held[..dropped], &held[dropped + 1..]);
    let fewer = (0..held.len()).map(without).filter(|held| !held.is_empty());
    ["0".into()].into_iter().chain(fewer).filter(|simpler| simpler != held).collect()
}
