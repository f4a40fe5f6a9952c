//! Takes a closer look at the lines that each step matched: are they of a few kinds, lists or prose?

use std::collections::{BTreeMap, BTreeSet};

use super::steps::{LayoutStep, LineLayout, LinePattern, MAX_FIELDS};
use super::walk::{LineCursor, Match, Walker, fits};
use crate::shape::text::SplitText;
use crate::shape::{Formula, Times, integer};

const MAX_KINDS: usize = 16;

struct Refiner<'a> {
    matches: BTreeMap<*const LinePattern, Vec<Match<'a>>>,
    /// Whether lines that already have a pattern are also sorted into kinds.
    is_eager: bool,
    /// Whether a hint of kinds will do, since a validator will be asked about them.
    is_bold: bool,
    is_loose: bool,
}

/// What surrounds a step.
#[derive(Clone, Copy, Default)]
struct StepContext {
    fields_in_scope: usize,
    is_repeated_alone: bool,
    is_open_ended: bool,
}

/// One reading of `layout`, or two if lines of one width may also be of several kinds.
pub fn refine<'a>(
    layout: &LineLayout,
    texts: &'a [SplitText<'a>],
    is_bold: bool,
) -> Vec<LineLayout> {
    let mut walker = Walker { matches: Some(BTreeMap::new()), ..Walker::default() };
    for text in texts.iter().filter(|text| fits(&layout.steps, text)) {
        walker.steps(&layout.steps, &mut LineCursor::new(text));
    }
    let matches = walker.matches.unwrap_or_default();
    let mut refiner = Refiner { matches, is_eager: true, is_bold, is_loose: false };
    let mut readings = vec![refiner.steps(&layout.steps, StepContext::default())];
    refiner.is_eager = false;
    readings.push(refiner.steps(&layout.steps, StepContext::default()));
    readings.dedup();
    let is_loose = refiner.is_loose;
    readings.into_iter().map(|steps| LineLayout { steps, cost: layout.cost, is_loose }).collect()
}

impl Refiner<'_> {
    fn steps(&mut self, steps: &[LayoutStep], mut place: StepContext) -> Vec<LayoutStep> {
        let mut refined = Vec::new();
        for step in steps {
            match step {
                LayoutStep::Line(pattern) => {
                    refined.push(LayoutStep::Line(self.pattern(pattern, place)));
                    if let LinePattern::Fields(head) | LinePattern::List { head, .. } = pattern {
                        place.fields_in_scope += head;
                    }
                }
                LayoutStep::Repeat { times, body } => {
                    let is_open_ended = place.is_open_ended || matches!(times, Times::ToEnd { .. });
                    let inside =
                        StepContext { is_repeated_alone: body.len() == 1, is_open_ended, ..place };
                    let body = self.steps(body, inside);
                    refined.push(LayoutStep::Repeat { times: times.clone(), body });
                }
            }
        }
        refined
    }

    fn pattern(&mut self, pattern: &LinePattern, place: StepContext) -> LinePattern {
        let lines = self.matches.get(&std::ptr::from_ref(pattern)).map_or(&[][..], Vec::as_slice);
        let is_prose = *pattern == LinePattern::Prose;
        if place.is_repeated_alone
            && (is_prose || self.is_eager && starts_with_command(lines, self.is_bold))
            && let Some(kinds) = kinds(lines, place.fields_in_scope)
        {
            return kinds;
        }
        if !is_prose {
            return pattern.clone();
        }
        let is_ragged =
            lines.windows(2).filter(|pair| pair[0].tokens.len() != pair[1].tokens.len());
        let has_numbers =
            lines.iter().any(|found| found.line.is_numeric && !found.tokens.is_empty());
        self.is_loose |= place.is_open_ended && has_numbers && is_ragged.count() > 0;
        let is_numeric = lines.iter().all(|found| found.line.is_numeric);
        let is_measured = lines.iter().all(|found| found.is_measured);
        if lines.iter().any(|found| found.line.is_spaced) || is_measured && !is_numeric {
            return LinePattern::Prose;
        }
        LinePattern::List { head: 0, length: None, group: 1 }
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

fn kinds(lines: &[Match], fields_in_scope: usize) -> Option<LinePattern> {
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
    let kinds =
        by_key.iter().map(|(key, all)| Some((key.to_vec(), kind_pattern(all, fields_in_scope)?)));
    kinds.collect::<Option<_>>().map(LinePattern::Kinds)
}

/// Fixed fields, or a list after its length.
fn kind_pattern(lines: &[&[&[u8]]], fields_in_scope: usize) -> Option<LinePattern> {
    let width = lines[0].len();
    if width <= MAX_FIELDS && lines.iter().all(|tokens| tokens.len() == width) {
        return Some(LinePattern::Fields(width));
    }
    for head in 2..=4 {
        let is_counted = |tokens: &&[&[u8]]| {
            tokens.len() >= head && integer(tokens[head - 1]) == Some((tokens.len() - head) as i64)
        };
        if lines.iter().all(is_counted) {
            let length = Some(Formula::itself(fields_in_scope + head - 1));
            return Some(LinePattern::List { head, length, group: 1 });
        }
    }
    None
}
