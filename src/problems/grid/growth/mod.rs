//! `growth`: how many cells are alive after K steps of spreading (BOJ 14271).

mod case;
mod diamonds;
mod draw;
mod generate;
mod life;
mod outside;
mod reference;
mod variants;

use super::algorithm::as_case;
use super::format::{Footer, Format};
use super::{GridProblem, Judge, Shrink};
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
    as_case: as_case::<case::Colony>,
    reference: reference::VARIANT,
    small_reference: None,
    other_variants: variants::ALL,
    families: generate::FAMILIES,
    foreign: &[life::RLE, life::PLAINTEXT],
    shrink: Shrink { cell: |cell| if cell == b'o' { b"." } else { b"" }, footer: fewer_steps },
    draw: draw::draw,
};

/// 1, then half as many steps, then ever closer to the present number.
fn fewer_steps(steps: &str) -> Vec<String> {
    let steps: u64 = steps.parse().unwrap_or(0);
    let cuts =
        std::iter::successors(Some(steps / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let fewer = [1].into_iter().chain(cuts.map(|cut| steps - cut));
    fewer.filter(|&fewer| fewer < steps).map(|fewer| fewer.to_string()).collect()
}
