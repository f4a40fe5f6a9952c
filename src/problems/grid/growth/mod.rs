//! `growth`: how many cells are alive after K steps of spreading (BOJ 14271).

mod case;
mod diamonds;
mod draw;
mod generate;
mod life;
mod outside;
mod reference;
mod shrink;
mod variants;

use crate::problems::grid::format::{Footer, Format};
use crate::problems::grid::{GridProblem, Judge};
use crate::program::Limits;

pub static PROBLEM: GridProblem = GridProblem {
    name: "growth",
    summary: "How many cells are alive after life has spread to its neighbours K times.",
    format: Format {
        counted: false,
        spaced: false,
        alphabet: b".o",
        alphabet_in_words: "`o` or `.`",
        aliases: &[(b'O', b'o')],
        footer: Footer::Steps,
    },
    judge: Judge {
        sides: 1..=50,
        cases_in_file: 1,
        limits: Limits { seconds: 2.0, megabytes: 512 },
        steps: Some(1..=1500),
        cell_limit: None,
        plain_cell: b'.',
    },
    blank: || Box::<case::Colony>::default(),
    reference: reference::VARIANT,
    other_variants: variants::ALL,
    families: generate::FAMILIES,
    foreign: &[life::RLE, life::PLAINTEXT],
    shrink: shrink::SHRINK,
    draw: draw::draw,
};
