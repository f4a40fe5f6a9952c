//! Cuts a text into clauses, and tells the rows of the format from limits, headings and prose.

use std::ops::Range;

use winnow::prelude::*;

use super::claims::{Promise, Stipulation};
use super::format::FormatRow;
use super::plain::{Clause, PlainText};
use super::prose::RowList;
use super::sentences::FILLERS;
use super::terms::{mentions, phrase};
use super::{claims, format, prose, sentences};
use crate::shape::rules::{GraphProperty, Relation};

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
const LAYOUT_WORDS: &str = "line|lines|follow|follows|followed|input consists of|case contains|case consists of|줄|주어진다";
/// Prose with one of these may hold a limit.
const LIMIT_WORDS: &str = "no|not|never|guaranteed|such|most|least|exactly|exceed|exceeds|than|\
    between|only|always|must|without|except|sum|total|same|equal|either|both|all|any|until|\
    terminated|terminates|ends|sorted by|ordered|chronological|clockwise|counterclockwise|convex|\
    coprime|palindrome|divisible|reachable|valid|decimal|rooted|, which is a|, which is an|, which are|\
    collinear|disjoint|overlap|intersect|if|unless|otherwise|or -|whose|one of which|some|product|\
    order of|comma|commas|소수|배수|경우|<|>|=|보다|이하|이상|않|없|넘|만|끝난다";
/// These hold such a word, but no limit.
const IDIOMS: [&str; 3] = ["only line", "edge between", "road between"];
/// What follows one of these tells what the values mean, where "different" may be about anything.
const PURPOSES: [&str; 10] = [
    "—",
    " - ",
    " where ",
    ", the ",
    " denoting ",
    " representing ",
    " indicating ",
    " meaning ",
    " describing ",
    " giving ",
];
/// Prose may have a chain with no brackets after one of these.
const CHAIN_OPENERS: [&str; 7] =
    [", ", "integer ", "integers ", "where ", "with ", "such that ", "satisfying "];

#[derive(Default)]
pub struct Clauses {
    pub format: RowList,
    pub limits: Vec<(Clause, Vec<Stipulation>)>,
    /// Prose that only tells what the lines hold.
    pub descriptions: Vec<Clause>,
    pub unknown: Vec<Clause>,
    pub is_directed: bool,
}

pub fn read(source: &str) -> Clauses {
    let plain = PlainText::new(source);
    let words: Vec<_> = plain.text.split(|sign: char| !sign.is_ascii_alphabetic()).collect();
    let clause = |part: &str| {
        let origin = plain.origin(part);
        let line = 1 + source[..origin.start].matches('\n').count();
        Clause { line, text: source[origin].into() }
    };
    let is_directed = mentions(&plain.text, "directed|dag|one-way|unidirectional|oriented|단방향");
    let mut clauses = Clauses { is_directed, ..Clauses::default() };
    let mut layout = Vec::new();
    for piece in pieces(&plain.text).into_iter().flat_map(kinds_of_line) {
        let sums = ["sum", "total"].map(|word| piece.to_lowercase().matches(word).count());
        let openings = piece.matches(['(', '{', '[', '|']).count() + sums[0] + sums[1];
        if piece.len() > MAX_CLAUSE_BYTES || openings > MAX_OPENINGS {
            clauses.unknown.push(clause(piece));
        } else if phrase(HEADINGS).parse(piece.trim_end_matches(':')).is_ok() {
            layout.push((clause(piece), LayoutClause::Heading(piece)));
        } else if let Some(other) = clauses.add(piece, clause, &words) {
            layout.push((clause(piece), other));
        }
    }
    restore_keys(source, &mut layout);
    clauses.lay_out(layout);
    if mentions(&plain.text, "undirected") && !is_directed {
        for limit in clauses.limits.iter_mut().flat_map(|(_, limits)| limits) {
            if let Stipulation::Promise(_, Promise::Graph(property @ GraphProperty::Acyclic)) =
                limit
            {
                *property = GraphProperty::Forest;
            }
        }
    }
    clauses
}

/// A clause that may tell how the input is laid out.
enum LayoutClause<'a> {
    Heading(&'a str),
    Row(FormatRow),
    Prose { whole: &'a str, without_limits: String },
}

/// Cuts a row such as `1 l r or 2 x`, and leaves any other piece whole.
fn kinds_of_line(piece: &str) -> Vec<&str> {
    let parts = Vec::from_iter(piece.split(" or ").map(str::trim));
    let is_kind = |part: &&str| {
        let row = format::row(part, |name| name.len() <= 3);
        row.is_some_and(|row| row.key.is_some() && !row.cells.is_empty())
    };
    if piece.len() <= MAX_CLAUSE_BYTES && parts.len() > 1 && parts.iter().all(is_kind) {
        parts
    } else {
        vec![piece]
    }
}

/// The sign of `+ x` was taken for a bullet. It is one only if every row has it.
fn restore_keys(source: &str, layout: &mut [(Clause, LayoutClause)]) {
    let sign = |clause: &Clause| {
        let line = source.lines().nth(clause.line - 1)?.trim_start();
        ["+ ", "- "].into_iter().find(|sign| line.starts_with(sign)).map(str::trim_end)
    };
    let rows = layout.iter_mut().filter_map(|(clause, kind)| match kind {
        LayoutClause::Row(row) => Some((sign(clause), row)),
        _ => None,
    });
    let rows: Vec<_> = rows.collect();
    if rows.iter().any(|row| row.0 != rows[0].0) {
        for (sign, row) in rows {
            row.key = row.key.take().or(sign.map(str::to_owned));
        }
    }
}

impl Clauses {
    /// Takes the limits of a piece, and returns what else it may be.
    fn add<'a>(
        &mut self,
        piece: &'a str,
        clause: impl Fn(&str) -> Clause,
        words: &[&str],
    ) -> Option<LayoutClause<'a>> {
        let mut rest = piece.to_owned();
        let mut inner = Vec::new();
        for (start, bracket) in brackets(piece) {
            let content = &bracket[1..bracket.len() - 1];
            if let Some(limits) = limits(content) {
                inner.push((clause(content), limits));
                rest.replace_range(start..start + bracket.len(), &" ".repeat(bracket.len()));
            }
        }
        let is_prose = mentions(piece, LAYOUT_WORDS);
        while is_prose && let Some((place, limits)) = bare_chain(&rest) {
            inner.push((clause(&piece[place.clone()]), limits));
            rest.replace_range(place.clone(), &" ".repeat(place.len()));
        }
        let rest = rest.trim();
        // A word that no limit mentions is likelier English than the name of a value.
        let is_name = |name: &str| {
            let is_mentioned = words.iter().filter(|word| **word == name).nth(1).is_some();
            let is_english = phrase(FILLERS).parse(name).is_ok()
                || phrase(LAYOUT_WORDS).parse(name).is_ok()
                || name != rest && sentences::read(name, false).is_some();
            !is_english && (name.len() <= 3 || is_mentioned)
        };
        let mut layout = None;
        if let Some(mut limits) = limits(rest) {
            // What follows a limit in brackets says where it holds.
            limits.extend(inner.drain(..).flat_map(|(_, limits)| limits));
            self.limits.push((clause(piece), limits));
        } else if rest.is_empty() {
            // BOJ puts the limits in brackets after the sentence.
        } else if let Some(row) = format::row(rest, is_name) {
            layout = Some(LayoutClause::Row(row));
        } else if let Some(limits) = sentences::read(rest, false).filter(|_| !is_prose) {
            self.limits.push((clause(piece), limits));
        } else {
            let goes_on = mentions(rest, "of them contains|each contains|each of them");
            if let Some(limits) = description(rest).filter(|_| is_prose || goes_on) {
                self.descriptions.push(clause(piece));
                self.limits.append(&mut inner);
                self.limits.push((clause(piece), limits));
            } else {
                self.unknown.push(clause(piece));
            }
            let prose = LayoutClause::Prose { whole: piece, without_limits: rest.into() };
            layout = (is_prose || goes_on).then_some(prose);
        }
        self.limits.append(&mut inner);
        layout
    }

    fn lay_out(&mut self, layout: Vec<(Clause, LayoutClause)>) {
        for (_, kind) in &layout {
            if let LayoutClause::Row(row) = kind {
                self.format.written.extend(row.names().into_iter().map(str::to_owned));
            }
        }
        for (clause, kind) in layout {
            match kind {
                LayoutClause::Heading(text) => self.format.look_for_cases(&clause, text),
                LayoutClause::Row(row) => self.format.add_row(clause, row),
                LayoutClause::Prose { whole, without_limits } => {
                    let (values, _) = split_purpose(&without_limits);
                    self.format.look_for_cases(&clause, values);
                    self.format.add_prose(clause, [values, &without_limits, whole]);
                }
            }
        }
        self.format.close();
    }
}

/// Chains, which a promise may follow, as in `1 <= n <= 9, n is even`.
fn limits(text: &str) -> Option<Vec<Stipulation>> {
    claims::chains.parse(text).ok().or_else(|| {
        text.rmatch_indices([',', ';']).find_map(|(at, _)| {
            let chains = claims::chains.parse(&text[..at]).ok()?;
            Some([chains, sentences::read(&text[at + 1..], false)?].concat())
        })
    })
}

/// The first chain in prose such as "an integer n, 1 <= n <= 9, the number of days".
fn bare_chain(text: &str) -> Option<(Range<usize>, Vec<Stipulation>)> {
    let sign = text.find(['<', '>'])?;
    let starts =
        CHAIN_OPENERS.iter().filter_map(|opener| Some(text[..sign].rfind(opener)? + opener.len()));
    // In "n, m <= 9" the chain would start before the comma.
    let start = starts.max().filter(|&start| {
        !text[..start].ends_with(", ") || !text[start..].starts_with(char::is_alphabetic)
    })?;
    let commas = text[sign..].rmatch_indices([',', '—']).map(|(at, _)| sign + at);
    let mut ends = [text.len()].into_iter().chain(commas);
    ends.find_map(|end| Some((start..end, claims::chains.parse(&text[start..end]).ok()?)))
}

fn split_purpose(text: &str) -> (&str, &str) {
    let starts = PURPOSES.iter().filter_map(|mark| text.find(mark));
    // "The next m lines, the i-th of which contains" has yet to name its values.
    let is_purpose = |&at: &usize| !mentions(&text[at..], "contains|containing|line");
    text.split_at(starts.filter(is_purpose).min().unwrap_or(text.len()))
}

/// The promises in prose that tells what a line holds. `None` if it may hold others.
fn description(text: &str) -> Option<Vec<Stipulation>> {
    let text = IDIOMS.iter().fold(text.to_owned(), |text, idiom| text.replace(idiom, "line"));
    let (values, purpose) = split_purpose(&text);
    let mut promises = sentences::read(values, true).filter(|_| !has_unknown_adjective(values))?;
    let is_of_tree = mentions(purpose, "tree|trees|트리");
    for limit in sentences::read(purpose, true)? {
        let Stipulation::Promise(_, promise) = limit else { return None };
        match promise {
            Promise::Graph(GraphProperty::Connected | GraphProperty::Forest) if is_of_tree => {
                if mentions(&text, "edge|edges") {
                    promises.push(Stipulation::Promise(Vec::new(), promise));
                }
            }
            Promise::Text => {}
            _ => return None,
        }
    }
    // "Between" and "only" are understood where they make a promise.
    let is_read = |word: &str| {
        promises.iter().any(|limit| match limit {
            Stipulation::Promise(_, Promise::Letters(_)) => word == "only",
            Stipulation::Promise(_, Promise::Bound(Relation::AtMost, _)) => word == "between",
            _ => false,
        })
    };
    LIMIT_WORDS.split('|').all(|word| is_read(word) || !has(&text, word)).then_some(promises)
}

/// As in "n square-free integers".
fn has_unknown_adjective(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_known = |word: &str| {
        !word.chars().all(|sign| sign.is_ascii_alphabetic() || sign == '-')
            || word.len() <= 3
            || word.ends_with("-th")
            || prose::is_plain_adjective(word)
            || phrase(FILLERS).parse(word).is_ok()
            || sentences::read(word, false).is_some()
    };
    let is_value = |word| {
        phrase("integer|integers|numbers|string|strings|sequence|array").parse_peek(word).is_ok()
    };
    words.windows(2).any(|pair| is_value(pair[1]) && !is_known(pair[0]))
}

fn has(text: &str, word: &'static str) -> bool {
    if word.starts_with(char::is_lowercase) { mentions(text, word) } else { text.contains(word) }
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
