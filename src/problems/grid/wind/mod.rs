//! `wind`: how many cells the wind touches in a room of mirrors and blockers (BOJ 21922).

mod case;
mod draw;
mod generate;
mod objects;
mod reference;
mod rules;
mod variants;

use super::algorithm::as_case;
use super::format::{Footer, Format};
use super::{CellLimit, GridProblem, Judge, Shrink};
use crate::program::Limits;

pub static PROBLEM: GridProblem = GridProblem {
    name: "wind",
    summary: "How many cells the wind touches in a room of sources, mirrors and blockers.",
    format: Format {
        counted: false,
        spaced: true,
        alphabet: b"012349",
        alphabet_in_words: "0, 1, 2, 3, 4 or 9",
        aliases: &[],
        footer: Footer::None,
    },
    judge: Judge {
        sides: 1..=2000,
        cases_in_file: 1,
        limits: Limits { seconds: 1.0, megabytes: 512 },
        steps: None,
        cell_limit: Some(CellLimit { cell: b'9', max: 50, name: "sources" }),
        plain_cell: b'0',
    },
    blank: || Box::<case::Room>::default(),
    as_case: as_case::<case::Room>,
    reference: reference::VARIANT,
    small_reference: None,
    other_variants: variants::ALL,
    families: generate::FAMILIES,
    foreign: &[],
    shrink: SHRINK,
    draw: draw::draw,
};

/// Any object can become an empty cell.
const SHRINK: Shrink =
    Shrink { cell: |cell| if cell == b'0' { b"" } else { b"0" }, footer: |_| Vec::new() };
