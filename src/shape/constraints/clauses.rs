//! Cuts a text into clauses, and tells the rows of the format from limits, headings and prose.

use winnow::prelude::*;

use super::claims::{self, Promise, Stipulation};
use super::format::{self, FormatRow};
use super::plain::{Clause, PlainText};
use super::sentences::{self, FILLERS};
use super::terms::phrase;

/// The grammar calls itself for each bracket, so these bound its depth.
const MAX_CLAUSE_BYTES: usize = 800;
const MAX_OPENINGS: usize = 60;

const HEADINGS: &str = "input|inputs|input format|format|constraints|limits|입력|제한|入力|制約|\
    input is given from standard input in the following format|\
    the input is given from standard input in the following format|\
    each test case is given in the following format|each case is given in the following format|\
    each test case is in the following format|each case is in the following format|\
    each query is given in the following format|each query is in the following format|\
    each query is in one of the following formats|each test contains multiple test cases|\
    the description of the test cases follows|description of the test cases follows";
/// Prose with one of these words tells how the input is laid out.
const LAYOUT_WORDS: [&str; 4] = ["line", "follow", "줄에", "주어진다"];
/// Prose with one of these may hold a limit.
const LIMIT_WORDS: &str = "no|not|never|guaranteed|such|most|least|exactly|exceed|exceeds|than|\
    between|only|always|must|without|except|sum|total|<|>|=|보다|이하|이상|않|없|넘|만";

#[derive(Default)]
pub struct Clauses {
    pub rows: Vec<(Clause, FormatRow)>,
    pub limits: Vec<(Clause, Vec<Stipulation>)>,
    /// Prose that only tells what the lines hold.
    pub descriptions: Vec<Clause>,
    pub unknown: Vec<Clause>,
    pub is_directed: bool,
}

pub fn read(source: &str) -> Clauses {
    let plain = PlainText::new(source);
    let words: Vec<_> = plain.text.split(|sign: char| !sign.is_ascii_alphabetic()).collect();
    let is_directed = words.iter().any(|word| ["directed", "DAG"].contains(word));
    let mut clauses = Clauses { is_directed, ..Clauses::default() };
    for piece in pieces(&plain.text) {
        let clause = |part: &str| {
            let origin = plain.origin(part);
            let line = 1 + source[..origin.start].matches('\n').count();
            Clause { line, text: source[origin].into() }
        };
        let openings = piece.matches(['(', '{', '[', '|']).count()
            + ["sum", "total"]
                .map(|word| piece.to_lowercase().matches(word).count())
                .iter()
                .sum::<usize>();
        if piece.len() > MAX_CLAUSE_BYTES || openings > MAX_OPENINGS {
            clauses.unknown.push(clause(piece));
        } else if phrase(HEADINGS).parse(piece.trim_end_matches(':')).is_err() {
            clauses.add(piece, clause, &words);
        }
    }
    clauses
}

impl Clauses {
    fn add(&mut self, piece: &str, clause: impl Fn(&str) -> Clause, words: &[&str]) {
        let mut rest = piece.to_owned();
        let mut inner = Vec::new();
        for (start, bracket) in brackets(piece) {
            let content = &bracket[1..bracket.len() - 1];
            if let Ok(limits) = claims::chains.parse(content) {
                inner.push((clause(content), limits));
                rest.replace_range(start..start + bracket.len(), &" ".repeat(bracket.len()));
            }
        }
        let rest = rest.trim();
        // A word that no limit mentions is likelier English than the name of a value.
        let is_name = |name: &str| {
            let is_mentioned = words.iter().filter(|word| **word == name).nth(1).is_some();
            let is_english = phrase(FILLERS).parse(name).is_ok()
                || name != rest && sentences::read(name, false).is_some();
            !is_english && (name.len() <= 3 || is_mentioned)
        };
        if let Ok(mut limits) = claims::chains.parse(rest) {
            // What follows a limit in brackets says where it holds.
            limits.extend(inner.drain(..).flat_map(|(_, limits)| limits));
            self.limits.push((clause(piece), limits));
        } else if rest.is_empty() {
            // BOJ puts the limits in brackets after the sentence.
        } else if let Some(row) = format::row(rest, is_name) {
            self.rows.push((clause(piece), row));
        } else if let Some(limits) = sentences::read(rest, false) {
            self.limits.push((clause(piece), limits));
        } else if let Some(limits) = description(rest) {
            self.descriptions.push(clause(piece));
            self.limits.append(&mut inner);
            self.limits.push((clause(piece), limits));
        } else {
            self.unknown.push(clause(piece));
        }
        self.limits.append(&mut inner);
    }
}

/// The promises in prose that tells what a line holds.
fn description(text: &str) -> Option<Vec<Stipulation>> {
    // After a dash comes what the values mean, where "different" may be about anything.
    let (values, purpose) = text.split_once('—').or(text.split_once(" - ")).unwrap_or((text, ""));
    let is_idle = |limit: &Stipulation| {
        matches!(limit, Stipulation::Promise(_, Promise::Text | Promise::Tree))
    };
    let is_plain = is_description(text) && sentences::read(purpose, true)?.iter().all(is_idle);
    sentences::read(values, true).filter(|_| is_plain)
}

fn is_description(text: &str) -> bool {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|sign: char| !sign.is_alphabetic()).collect();
    let is_there = |word: &str| {
        if word.starts_with(|first: char| first.is_ascii_alphabetic()) {
            words.contains(&word)
        } else {
            text.contains(word)
        }
    };
    LAYOUT_WORDS.iter().any(|word| text.contains(word)) && !LIMIT_WORDS.split('|').any(is_there)
}

/// The outermost round brackets, each with its place.
fn brackets(text: &str) -> Vec<(usize, &str)> {
    let mut open = Vec::new();
    let mut all = Vec::new();
    for (at, sign) in text.char_indices() {
        if sign == '(' {
            open.push(at);
        } else if sign == ')'
            && let Some(start) = open.pop().filter(|_| open.is_empty())
        {
            all.push((start, &text[start..=at]));
        }
    }
    all
}

/// The lines, cut at each `;` outside brackets and at the end of each sentence.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for line in text.lines() {
        let brackets = brackets(line);
        let mut start = 0;
        for (at, sign) in line.match_indices([';', '.']) {
            let is_end = sign == ";"
                || !line[..at].ends_with([' ', '.'])
                    && line[at + 1..].chars().next().is_none_or(|next| next == ' ');
            if is_end && !brackets.iter().any(|(open, all)| (*open..open + all.len()).contains(&at))
            {
                pieces.push(&line[start..at]);
                start = at + 1;
            }
        }
        pieces.push(&line[start..]);
    }
    let is_rule = |piece: &str| piece.chars().all(|sign| "-=".contains(sign));
    pieces.into_iter().map(str::trim).filter(|piece| !is_rule(piece)).collect()
}
