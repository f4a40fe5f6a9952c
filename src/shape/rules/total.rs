//! Facts about sums: a number that is a list's total, a budget, and a length that nothing explains.

use std::collections::BTreeSet;

use super::comparison::Relation;
use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::number::MAX_VALUE;
use crate::shape::schema::{FieldId, Notation, ROOT, TableId};

/// What a field adds up to in each row of `within`, compared with a bound.
#[derive(Debug)]
pub struct Total {
    pub field: FieldId,
    pub within: TableId,
    /// If present, the total is how often this value comes up.
    pub tallied: Option<i64>,
    pub relation: Relation,
    pub bound: SumBound,
}

#[derive(Clone, Copy, Debug)]
pub enum SumBound {
    Field(FieldId),
    Constant(i64),
}

/// A hidden count rises with a number by some unknown formula, so only the pairs seen are safe.
#[derive(Debug)]
pub struct Dependent {
    pub count: FieldId,
    pub number: FieldId,
    pub pairs: BTreeSet<(i64, i64)>,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    if schema.fields[field].notation == Notation::Hidden {
        learn_dependence(learner, field);
    }
    let domain = &learner.rules.domains[field];
    for within in schema.lineage(table).skip(1) {
        if samples.spans(table, within).iter().all(|rows| rows.len() <= 1) {
            continue;
        }
        if schema.unit(field).is_some()
            && domain.low() >= 0
            && learner.rules.references[field].is_none()
        {
            learn_sum(learner, field, within);
        }
        for &value in domain.choices.iter().filter(|choices| choices.len() <= 8).flatten() {
            let bounds: Vec<_> = schema
                .fields_of(within)
                .filter(|&bound| schema.is_integer(bound) && schema.is_editable(bound))
                .collect();
            for bound in bounds {
                let bound = SumBound::Field(bound);
                learner.consider(Total {
                    field,
                    within,
                    tallied: Some(value),
                    relation: Relation::Equal,
                    bound,
                });
            }
        }
    }
}

fn learn_sum(learner: &mut Learner, field: FieldId, within: TableId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let total = |relation, bound| Total { field, within, tallied: None, relation, bound };
    let sums = total(Relation::Equal, SumBound::Constant(0)).sums(samples);
    for bound in schema.fields_of(within).filter(|&bound| schema.unit(bound) == schema.unit(field))
    {
        let pairs = sums.iter().copied().zip(samples.values[bound].iter().copied());
        let is_close =
            pairs.clone().any(|(sum, bound)| sum / 2 <= bound && bound / 2 <= sum && sum > 4);
        let is_size = learner.rules.is_size(bound);
        match Relation::of(pairs) {
            Some(Relation::Different) | None => {}
            // Any list of positive numbers adds up to its length or more.
            Some(relation) if relation.is_above() && is_size => {}
            Some(relation) if is_close || relation.is_above() => {
                learner.weigh(Prior::Common, total(relation, SumBound::Field(bound)));
            }
            Some(_) => {}
        }
    }
    let most = sums.iter().copied().max().unwrap_or(0);
    let domain = &learner.rules.domains[field];
    let longest = samples.spans_of(field, within).iter().map(|rows| rows.len()).max();
    if learner.rules.is_size(field) || domain.low() == domain.high() || most == i64::MAX {
        return;
    }
    let is_whole =
        [1, 100].map(|whole: i64| whole.checked_mul(schema.unit(field)?)).contains(&Some(most));
    let is_fixed = (sums.len() >= 3 || is_whole)
        && learner.consider(total(Relation::Equal, SumBound::Constant(most)));
    // If one value can be nearly all that a long list ever adds up to, the sum has a limit.
    if !is_fixed && most / 2 <= domain.high() && longest > Some(8) {
        learner.consider(total(Relation::AtMost, SumBound::Constant(most)));
    }
}

fn learn_dependence(learner: &mut Learner, count: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(count);
    if schema.counted_by(count).any(|table| schema.formula(table).is_some()) {
        return;
    }
    for number in schema.fields_of(table) {
        if !schema.is_integer(number) || schema.fields[number].notation == Notation::Hidden {
            continue;
        }
        let pairs: BTreeSet<_> = samples.values[number]
            .iter()
            .copied()
            .zip(samples.values[count].iter().copied())
            .collect();
        let rises = pairs
            .iter()
            .zip(pairs.iter().skip(1))
            .all(|(one, next)| one.0 < next.0 && one.1 < next.1);
        let least_evidence = if table == ROOT { 3 } else { 5 };
        if rises && pairs.len() >= least_evidence {
            learner.consider(Dependent { count, number, pairs });
        }
    }
}

impl Total {
    fn sums(&self, instance: &Instance) -> Vec<i64> {
        let term = |value: i64| self.tallied.map_or(value, |tallied| i64::from(value == tallied));
        let spans = instance.spans_of(self.field, self.within);
        let sum = |rows: std::ops::Range<usize>| {
            instance.values[self.field][rows]
                .iter()
                .fold(0_i64, |sum, &value| sum.saturating_add(term(value)))
        };
        spans.into_iter().map(sum).collect()
    }

    fn bound(&self, instance: &Instance, row: usize) -> i64 {
        match self.bound {
            SumBound::Field(field) => instance.values[field][row],
            SumBound::Constant(value) => value,
        }
    }

    /// The bound, if it is a field that can be set.
    fn free_bound(&self, instance: &Instance) -> Option<FieldId> {
        match self.bound {
            SumBound::Field(field) if instance.schema.is_editable(field) => Some(field),
            _ => None,
        }
    }
}

impl InputFact for Total {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let mut sums = self.sums(instance).into_iter().enumerate();
        sums.all(|(row, sum)| self.relation.holds(sum, self.bound(instance, row)))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let spans = instance.spans_of(self.field, self.within);
        for (row, sum) in self.sums(instance).into_iter().enumerate() {
            let bound = self.bound(instance, row);
            if self.relation.holds(sum, bound) {
                continue;
            }
            if let Some(field) = self.free_bound(instance)
                && let domain = &rules.domains[field]
                && (sum <= domain.high() || self.relation.is_above())
            {
                let value = if self.relation.is_above() { domain.draw(rng, sum - 1) } else { sum };
                instance.values[field][row] = value + i64::from(self.relation == Relation::Less);
            } else if self.tallied.is_none() {
                let list = &mut instance.values[self.field][spans[row].clone()];
                share_out(
                    list,
                    rules.domains[self.field].low(),
                    bound - i64::from(self.relation == Relation::Less),
                );
            }
        }
    }

    fn is_structural(&self) -> bool {
        self.relation == Relation::Equal
    }

    fn recompute(&self, instance: &mut Instance) {
        if let Some(field) = self.free_bound(instance)
            && self.relation == Relation::Equal
        {
            let sums = self.sums(instance).into_iter();
            instance.values[field] = sums.map(|sum| sum.clamp(0, MAX_VALUE)).collect();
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
        let mut pairs = instance.values[self.number].iter().zip(&instance.values[self.count]);
        pairs.all(|(&number, &count)| self.pairs.contains(&(number, count)))
    }
}
