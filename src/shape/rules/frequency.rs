//! How often a value comes up: one start in a maze, no more pops than pushes, brackets that balance.

use std::ops::Range;

use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, Notation, ROOT, TableId};

/// Values are tallied in a field that has at most this many.
const MAX_TALLIED: usize = 64;
/// Pairs of values are looked at in a field that has at most this many.
const MAX_PAIRED: usize = 8;

/// In each row of `within`, `value` comes up from `least` to `most` times.
#[derive(Debug)]
pub struct Frequency {
    pub field: FieldId,
    pub within: TableId,
    pub value: i64,
    pub least: usize,
    pub most: usize,
}

/// No beginning of a list has more of `closer` than of `opener`.
#[derive(Debug)]
pub struct Balance {
    pub field: FieldId,
    pub opener: i64,
    pub closer: i64,
    /// Whether a whole list has as many of each.
    pub is_closed: bool,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let schema = &learner.samples.schema;
    let table = schema.table_of(field);
    if !learner.is_listed(field) && !schema.is_key(field) {
        return;
    }
    let domain = &learner.rules.domains[field];
    let values = match (&domain.choices, learner.rules.references[field]) {
        (Some(choices), _) if choices.len() <= MAX_TALLIED => choices.clone(),
        // The value that means "none" marks the one root of a tree.
        (None, Some(reference)) if domain.low() < reference.base => vec![domain.low()],
        _ => return,
    };
    let parent = schema.tables[table].parent;
    let within = if schema.is_grid(table) { schema.tables[parent].parent } else { parent };
    learn_tallies(learner, field, within, &values);
    if !schema.is_grid(table) && values.len() <= 2 * MAX_PAIRED && table != ROOT {
        learn_balances(learner, field, &values);
    }
}

fn learn_tallies(learner: &mut Learner, field: FieldId, within: TableId, values: &[i64]) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let spans = samples.spans_of(field, within);
    let longest = spans.iter().map(Range::len).max().unwrap_or(0);
    let tallies = tallies(&samples.values[field], &spans, values);
    for (&value, tallies) in values.iter().zip(tallies) {
        let least = tallies.iter().copied().min().unwrap_or(0);
        let most = tallies.iter().copied().max().unwrap_or(0);
        let is_rare = |tally: usize| 2 * values.len().max(2) * tally <= longest;
        let is_exact = least == most
            && longest > most
            && (spans.len() >= 4 || is_rare(most) && most <= 2 && values.len() <= MAX_PAIRED);
        let is_scarce =
            3 * values.len() * tallies.iter().sum::<usize>() <= samples.values[field].len();
        let is_needed =
            least > 0 && is_scarce && values.len() <= MAX_PAIRED && !schema.is_key(field);
        let is_limited = most <= 2 && is_rare(most);
        if is_exact {
            learner.consider(Frequency { field, within, value, least, most });
        } else if is_needed || is_limited {
            let most = if is_limited { most } else { usize::MAX };
            learner.weigh(
                Prior::Rare,
                Frequency { field, within, value, least: usize::from(is_needed), most },
            );
        }
    }
}

/// For each of the sorted `values`, how often it comes up in each span.
fn tallies(column: &[i64], spans: &[Range<usize>], values: &[i64]) -> Vec<Vec<usize>> {
    let mut tallies = vec![vec![0; spans.len()]; values.len()];
    for (span, rows) in spans.iter().enumerate() {
        for place in
            column[rows.clone()].iter().filter_map(|value| values.binary_search(value).ok())
        {
            tallies[place][span] += 1;
        }
    }
    tallies
}

fn learn_balances(learner: &mut Learner, field: FieldId, values: &[i64]) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let is_letter = schema.fields[field].notation == Notation::Letter;
    for &closer in values {
        let is_frequent =
            samples.values[field].iter().filter(|&&value| value == closer).nth(9).is_some();
        for &opener in values.iter().filter(|&&opener| opener != closer) {
            let letters = || [opener, closer].map(|letter| schema.alphabet[letter as usize]);
            let are_brackets =
                is_letter && matches!(letters(), ['(', ')'] | ['[', ']'] | ['{', '}'] | ['<', '>']);
            let is_telling = are_brackets || is_frequent && values.len() <= MAX_PAIRED;
            if is_telling && !learner.consider(Balance { field, opener, closer, is_closed: true }) {
                learner.consider(Balance { field, opener, closer, is_closed: false });
            }
        }
    }
}

impl InputFact for Frequency {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.spans_of(self.field, self.within).into_iter().all(|rows| {
            let tally = instance.values[self.field][rows]
                .iter()
                .filter(|&&value| value == self.value)
                .count();
            (self.least..=self.most).contains(&tally)
        })
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        for rows in
            instance.spans_of(self.field, self.within).into_iter().filter(|rows| !rows.is_empty())
        {
            let column = &mut instance.values[self.field];
            let mut found: Vec<_> = rows.clone().filter(|&row| column[row] == self.value).collect();
            rng.shuffle(&mut found);
            for &row in found.iter().skip(self.most) {
                // The plainest value is the least likely to have a tally of its own.
                column[row] = domain.other_than(self.value);
            }
            for _ in found.len()..self.least {
                column[rows.start + rng.below(rows.len())] = self.value;
            }
        }
    }
}

impl InputFact for Balance {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.lists(self.field).all(|list| {
            let mut depth = 0;
            for &value in list {
                depth += i64::from(value == self.opener) - i64::from(value == self.closer);
                if depth < 0 {
                    return false;
                }
            }
            depth == 0 || !self.is_closed
        })
    }

    fn mend(&self, instance: &mut Instance, _rules: &Rules, _rng: &mut Rng) {
        for rows in instance.groups_of(self.field) {
            let list = &mut instance.values[self.field][rows];
            let is_either = |value: i64| value == self.opener || value == self.closer;
            let mut left = list.iter().filter(|&&value| is_either(value)).count();
            let mut depth = 0;
            for value in list.iter_mut().filter(|value| is_either(**value)) {
                if depth == 0 {
                    *value = self.opener;
                } else if self.is_closed && left <= depth {
                    *value = self.closer;
                }
                depth = if *value == self.opener { depth + 1 } else { depth - 1 };
                left -= 1;
            }
        }
    }
}
