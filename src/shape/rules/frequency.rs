//! How often a value comes up: one start in a maze, no more pops than pushes, brackets that balance.

use super::domain::tally;
use super::evidence::{Learner, Prior};
use super::sequence::{ListFact, ListProperty};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, Notation, ROOT, TableId};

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
    let parent = schema.parent_of(table);
    let within = if schema.is_grid(table) { schema.parent_of(parent) } else { parent };
    learn_tallies(learner, field, within, &values);
    if !schema.is_grid(table) && values.len() <= 2 * MAX_PAIRED && table != ROOT {
        learn_balances(learner, field, &values);
    }
}

fn learn_tallies(learner: &mut Learner, field: FieldId, within: TableId, values: &[i64]) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let spans = samples.spans_of(field, within);
    let longest = samples.longest(schema.table_of(field), within);
    for &value in values {
        let column = &samples.values[field];
        let tallies: Vec<_> =
            spans.iter().map(|rows| tally(&column[rows.clone()], value)).collect();
        let least = tallies.iter().copied().min().unwrap_or(0);
        let most = tallies.iter().copied().max().unwrap_or(0);
        let is_rare = |tally: usize| 2 * values.len().max(2) * tally <= longest;
        let is_exact = least == most
            && longest > most
            && (spans.len() >= 4 || is_rare(most) && most <= 2 && values.len() <= MAX_PAIRED);
        let is_scarce = 3 * values.len() * tallies.iter().sum::<usize>() <= column.len();
        let is_needed =
            least > 0 && is_scarce && values.len() <= MAX_PAIRED && !schema.is_key(field);
        let is_limited = most <= 2 && is_rare(most);
        if is_exact {
            learner.consider(Frequency { field, within, value, least, most });
        } else if is_needed || is_limited {
            let most = if is_limited { most } else { usize::MAX };
            let least = usize::from(is_needed);
            learner.weigh(Prior::Rare, Frequency { field, within, value, least, most });
        }
    }
}

fn learn_balances(learner: &mut Learner, field: FieldId, values: &[i64]) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let is_letter = schema.notation(field) == Notation::Letter;
    for &closer in values {
        let is_frequent = tally(&samples.values[field], closer) >= 10;
        for &opener in values.iter().filter(|&&opener| opener != closer) {
            let letters = || [opener, closer].map(|letter| schema.alphabet[letter as usize]);
            let are_brackets =
                is_letter && matches!(letters(), ['(', ')'] | ['[', ']'] | ['{', '}'] | ['<', '>']);
            let is_telling = are_brackets || is_frequent && values.len() <= MAX_PAIRED;
            let balance = |is_closed| ListProperty::Balance { opener, closer, is_closed };
            if is_telling && !learner.consider(ListFact { field, property: balance(true) }) {
                learner.consider(ListFact { field, property: balance(false) });
            }
        }
    }
}

impl InputFact for Frequency {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let spans = instance.spans_of(self.field, self.within).into_iter();
        let mut tallies = spans.map(|rows| tally(&instance.values[self.field][rows], self.value));
        tallies.all(|tally| (self.least..=self.most).contains(&tally))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        let spans = instance.spans_of(self.field, self.within);
        for rows in spans.into_iter().filter(|rows| !rows.is_empty()) {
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
