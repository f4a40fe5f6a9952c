//! Turns a layout into tables, with a closer look at the lines that each step matched: are they of a
//! few kinds, lists or prose?

use std::collections::{BTreeMap, BTreeSet};

use super::steps::{LayoutStep, LineLayout, MAX_FIELDS};
use super::walk::{LineCursor, Match, Matches, Walker, fits};
use crate::shape::text::SplitText;
use crate::shape::{FieldId, Formula, Notation, ROOT, RowPart, Schema, TableId, Times, integer};

const MAX_KINDS: usize = 16;

#[derive(PartialEq)]
pub struct Guess {
    /// What the tokens are, and which lengths agree, is settled afterwards.
    pub schema: Schema,
    pub cost: f64,
    /// Whether it takes lines of numbers as they come, and so may have overlooked a count.
    pub is_loose: bool,
}

struct Compiler<'a> {
    matches: &'a Matches<'a>,
    /// Whether lines that already have a pattern are also sorted into kinds.
    is_eager: bool,
    /// Whether a hint of kinds will do, since a validator will be asked about them.
    is_bold: bool,
    schema: Schema,
    /// The fields that the layout's formulas name, in their order.
    scope: Vec<FieldId>,
    is_loose: bool,
}

/// The lines that start with `key`.
struct LineKind {
    key: Vec<u8>,
    /// How many fields they have, with the key.
    head: usize,
    /// Whether the last of those counts a list that follows.
    has_list: bool,
}

/// One reading of `layout`, or two if lines of one width may also be of several kinds.
pub fn compile<'a>(layout: &LineLayout, texts: &'a [SplitText<'a>], is_bold: bool) -> Vec<Guess> {
    let mut walker = Walker { matches: Some(Matches::new()), ..Walker::default() };
    for text in texts.iter().filter(|text| fits(&layout.steps, text)) {
        walker.steps(&layout.steps, &mut LineCursor::new(text));
    }
    let matches = &walker.matches.unwrap_or_default();
    let mut guesses = Vec::new();
    for is_eager in [true, false] {
        let mut schema = Schema::default();
        schema.add_table(ROOT, Times::Fixed(1));
        let mut compiler =
            Compiler { matches, is_eager, is_bold, schema, scope: Vec::new(), is_loose: false };
        compiler.steps(&layout.steps, ROOT);
        let Compiler { schema, is_loose, .. } = compiler;
        guesses.push(Guess { schema, cost: layout.cost, is_loose });
    }
    guesses.dedup();
    guesses
}

impl Compiler<'_> {
    fn steps(&mut self, steps: &[LayoutStep], table: TableId) {
        let in_scope = self.scope.len();
        let is_repeated_alone = table != ROOT && steps.len() == 1;
        for step in steps {
            let lines = self.matches.get(&std::ptr::from_ref(step)).map_or(&[][..], Vec::as_slice);
            let is_prose = *step == LayoutStep::Prose;
            if is_repeated_alone
                && (is_prose || self.is_eager && starts_with_command(lines, self.is_bold))
                && let Some(kinds) = kinds(lines)
            {
                self.kinds(kinds, table);
            } else {
                self.step(step, lines, table);
            }
            if !matches!(step, LayoutStep::Repeat { .. }) {
                self.schema.tables[table].items.push(RowPart::LineEnd);
            }
        }
        self.scope.truncate(in_scope);
    }

    fn step(&mut self, step: &LayoutStep, lines: &[Match], table: TableId) {
        match *step {
            LayoutStep::Fields(width) => self.head(width, table),
            LayoutStep::List { head, length, group } => {
                self.head(head, table);
                self.list(self.given(length), group, table);
            }
            LayoutStep::Wrapped { length, width } => {
                let list = self.list(self.given(length), 1, table);
                self.schema.tables[list].wrap = Some(width);
            }
            LayoutStep::Prose => self.prose(lines, table),
            LayoutStep::Repeat { ref times, ref body } => {
                let times = match times {
                    Times::Given(formula) => self.given(*formula),
                    other => other.clone(),
                };
                let inner = self.schema.add_rows(table, times);
                self.steps(body, inner);
            }
        }
    }

    fn kinds(&mut self, kinds: Vec<LineKind>, table: TableId) {
        let field = self.schema.add_token(table);
        for LineKind { key, head, has_list } in kinds {
            let inner = self.schema.add_rows(table, Times::Kind { field, key });
            self.head(head - 1, inner);
            if has_list {
                self.list(self.given(Formula::itself(self.scope.len() - 1)), 1, inner);
            }
        }
    }

    /// Lines that have no pattern are kept whole, or else are lists of as many tokens as they have.
    fn prose(&mut self, lines: &[Match], table: TableId) {
        let is_to_end =
            |outer: TableId| matches!(self.schema.tables[outer].times, Times::ToEnd { .. });
        let is_ragged = lines.windows(2).any(|pair| pair[0].tokens.len() != pair[1].tokens.len());
        let has_numbers =
            lines.iter().any(|found| found.line.is_numeric && !found.tokens.is_empty());
        self.is_loose |= self.schema.lineage(table).any(is_to_end) && has_numbers && is_ragged;
        let is_numeric = lines.iter().all(|found| found.line.is_numeric);
        let is_measured = lines.iter().all(|found| found.is_measured);
        if lines.iter().any(|found| found.line.is_spaced) || is_measured && !is_numeric {
            let field = self.schema.add_field(table, Notation::Symbol);
            self.schema.tables[table].items.push(RowPart::Prose(field));
        } else {
            self.list(Times::RestOfLine, 1, table);
        }
    }

    fn head(&mut self, width: usize, table: TableId) {
        self.scope.extend((0..width).map(|_| self.schema.add_token(table)));
    }

    fn list(&mut self, times: Times, group: usize, table: TableId) -> TableId {
        let list = self.schema.add_rows(table, times);
        for _ in 0..group {
            self.schema.add_token(list);
        }
        list
    }

    fn given(&self, formula: Formula) -> Times {
        Times::Given(formula.renamed(|place| self.scope[place]))
    }
}

/// Whether the first token looks like the name or number of a query, and not like its data.
fn starts_with_command(lines: &[Match], is_bold: bool) -> bool {
    let mut keys = BTreeSet::new();
    let mut widths = BTreeSet::new();
    let mut largest = 0;
    for found in lines {
        let [key, second, ..] = found.tokens else { return false };
        keys.insert(*key);
        widths.insert(found.tokens.len());
        largest = largest.max(integer(second).unwrap_or(i64::MAX));
        if keys.len() > 6 || found.tokens.len() > 6 || integer(key).is_some_and(|key| key > 6) {
            return false;
        }
    }
    let largest_key = keys.iter().filter_map(|key| integer(key)).max().unwrap_or(0);
    let is_unlike_data = largest > 2 * largest_key || widths.len() > 1;
    let is_hinted = largest_key <= 4 && lines.len() > keys.len();
    keys.len() > 1 && (is_bold && is_hinted || lines.len() >= 3 * keys.len() && is_unlike_data)
}

fn kinds(lines: &[Match]) -> Option<Vec<LineKind>> {
    let mut by_key: BTreeMap<&[u8], Vec<&[&[u8]]>> = BTreeMap::new();
    for found in lines {
        by_key.entry(found.tokens.first()?).or_default().push(found.tokens);
        if by_key.len() > MAX_KINDS || found.line.is_spaced {
            return None;
        }
    }
    let is_terse = by_key.len() <= 4 && lines.iter().all(|found| found.tokens.len() <= 5);
    if by_key.is_empty() || lines.len() < 2 * by_key.len() && !is_terse {
        return None;
    }
    by_key.iter().map(|(key, all)| kind(key.to_vec(), all)).collect()
}

/// Fixed fields, or a list after its length.
fn kind(key: Vec<u8>, lines: &[&[&[u8]]]) -> Option<LineKind> {
    let width = lines[0].len();
    if width <= MAX_FIELDS && lines.iter().all(|tokens| tokens.len() == width) {
        return Some(LineKind { key, head: width, has_list: false });
    }
    let is_counted = |tokens: &[&[u8]], head: usize| {
        tokens.len() >= head && integer(tokens[head - 1]) == Some((tokens.len() - head) as i64)
    };
    let head = (2..=4).find(|&head| lines.iter().all(|tokens| is_counted(tokens, head)))?;
    Some(LineKind { key, head, has_list: true })
}
