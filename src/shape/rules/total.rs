//! Facts about sums: a number that is a list's total, a budget, and a length that nothing explains.

use std::collections::BTreeSet;

use super::evidence::{Learner, Prior};
use super::expression::Expression;
use super::relation::Relation;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, MAX_VALUE, Notation, ROOT, TableId};

/// What a field adds up to in each row of `within`, compared with a bound.
#[derive(Debug)]
pub struct Total {
    pub field: FieldId,
    pub within: TableId,
    pub summand: Summand,
    pub relation: Relation,
    /// A field of `within`, or a number.
    pub bound: Expression,
}

/// What each value adds to a total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summand {
    Itself,
    /// One, if it is this value.
    Tally(i64),
    /// The bytes that the letter takes.
    Bytes,
}

/// A hidden count rises with a number by some unknown formula, so only the pairs seen are safe.
#[derive(Debug)]
pub struct Dependent {
    pub count: FieldId,
    pub number: FieldId,
    pub pairs: BTreeSet<(i64, i64)>,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    if schema.is_hidden(field) && !schema.is_computed(field) {
        learn_dependence(learner, field);
    }
    let domain = &rules.domains[field];
    let few = domain.choices.iter().filter(|choices| choices.len() <= 8).flatten();
    let mut summands: Vec<_> = few.map(|&value| Summand::Tally(value)).collect();
    if schema.notation(field) == Notation::Letter && !schema.alphabet.iter().all(char::is_ascii) {
        summands.push(Summand::Bytes);
    }
    for within in schema.lineage(table).skip(1).filter(|&outer| samples.longest(table, outer) > 1) {
        if schema.unit(field).is_some() && domain.low() >= 0 && rules.references[field].is_none() {
            learn_sum(learner, field, within);
        }
        for &summand in &summands {
            for bound in schema.fields_of(within).filter(|&bound| schema.can_index(bound)) {
                let relation = Relation::Equal;
                let bound = Expression::Field(bound);
                learner.consider(Total { field, within, summand, relation, bound });
            }
        }
    }
}

fn learn_sum(learner: &mut Learner, field: FieldId, within: TableId) {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    let unit = schema.unit(field);
    let total =
        |relation, bound| Total { field, within, summand: Summand::Itself, relation, bound };
    let sums = Expression::Field(field).sum(schema.table_of(field)).values(samples, within);
    for bound in schema.fields_of(within).filter(|&bound| schema.unit(bound) == unit) {
        let mut pairs = sums.iter().copied().zip(samples.values[bound].iter().copied());
        let Some(relation) = Relation::of(pairs.clone()) else { continue };
        let is_close = pairs.any(|(sum, bound)| sum / 2 <= bound && bound / 2 <= sum && sum > 4);
        // Any list of positive numbers adds up to its length or more.
        let is_telling = if relation.is_above() { !rules.is_size(bound) } else { is_close };
        if is_telling && relation != Relation::Different {
            learner.weigh(Prior::Common, total(relation, Expression::Field(bound)));
        }
    }
    let most = sums.iter().copied().max().unwrap_or(0);
    let [low, high] = rules.domains[field].range();
    if rules.is_size(field) || low == high || most == i64::MAX {
        return;
    }
    let is_whole = [1, 100].map(|whole: i64| whole.checked_mul(unit?)).contains(&Some(most));
    let is_fixed = (sums.len() >= 3 || is_whole)
        && learner.consider(total(Relation::Equal, Expression::Number(most)));
    // If one value can be nearly all that a long list ever adds up to, the sum has a limit.
    if !is_fixed && most / 2 <= high && samples.longest(schema.table_of(field), within) > 8 {
        learner.consider(total(Relation::AtMost, Expression::Number(most)));
    }
}

fn learn_dependence(learner: &mut Learner, count: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(count);
    let is_written = |&number: &FieldId| schema.is_integer(number) && !schema.is_hidden(number);
    for number in schema.fields_of(table).filter(is_written) {
        let pairs: BTreeSet<_> = samples.pairs(number, count).collect();
        let rises = pairs.iter().is_sorted_by(|one, next| one.0 < next.0 && one.1 < next.1);
        let least_evidence = if table == ROOT { 3 } else { 5 };
        if rises && pairs.len() >= least_evidence {
            learner.consider(Dependent { count, number, pairs });
        }
    }
}

impl Total {
    /// Each sum, with its bound.
    fn sums(&self, instance: &Instance) -> Vec<(i64, i64)> {
        let term = |&value: &i64| match self.summand {
            Summand::Itself => value,
            Summand::Tally(tallied) => i64::from(value == tallied),
            Summand::Bytes => instance.schema.alphabet[value as usize].len_utf8() as i64,
        };
        let spans = instance.spans_of(self.field, self.within).into_iter();
        let lists = spans.map(|rows| &instance.values[self.field][rows]);
        let sums = lists.map(|list| list.iter().map(term).fold(0, i64::saturating_add));
        sums.zip(self.bound.values(instance, self.within)).collect()
    }

    /// The bound, if it is a field that can be set.
    fn free_bound(&self, instance: &Instance) -> Option<FieldId> {
        match self.bound {
            Expression::Field(field) if instance.schema.is_editable(field) => Some(field),
            _ => None,
        }
    }
}

impl InputFact for Total {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        self.sums(instance).into_iter().all(|(sum, bound)| self.relation.holds(sum, bound))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let spans = instance.spans_of(self.field, self.within);
        let gap = i64::from(self.relation == Relation::Less);
        for (row, (sum, bound)) in self.sums(instance).into_iter().enumerate() {
            if self.relation.holds(sum, bound) {
                continue;
            }
            if let Some(field) = self.free_bound(instance)
                && let domain = &rules.domains[field]
                && (sum <= domain.high() || self.relation.is_above())
            {
                let value = if self.relation.is_above() { domain.draw(rng, sum - 1) } else { sum };
                instance.values[field][row] = value + gap;
            } else if self.summand == Summand::Itself {
                let list = &mut instance.values[self.field][spans[row].clone()];
                share_out(list, rules.domains[self.field].low(), bound - gap);
            }
        }
    }

    fn is_structural(&self, _rules: &Rules) -> bool {
        self.relation == Relation::Equal
    }

    fn recompute(&self, instance: &mut Instance) {
        if let Some(field) = self.free_bound(instance)
            && self.relation == Relation::Equal
        {
            let sums = self.sums(instance).into_iter();
            instance.values[field] = sums.map(|(sum, _)| sum.clamp(0, MAX_VALUE)).collect();
        }
    }
}

/// Scales what the values have above `low`, so that they add up to `total`.
fn share_out(list: &mut [i64], low: i64, total: i64) {
    let spare = (i128::from(total) - i128::from(low) * list.len() as i128).max(0);
    let excess = |value: i64| i128::from((value - low).max(0));
    let whole = list.iter().map(|&value| excess(value)).sum::<i128>().max(1);
    let mut left = spare;
    for value in list.iter_mut() {
        let share = excess(*value) * spare / whole;
        *value = low + share as i64;
        left -= share;
    }
    if let Some(last) = list.last_mut() {
        *last += left as i64;
    }
}

impl InputFact for Dependent {
    fn field(&self) -> FieldId {
        self.count
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.pairs(self.number, self.count).all(|pair| self.pairs.contains(&pair))
    }
}
