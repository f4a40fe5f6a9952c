//! Facts about the order of a list: sorted, evenly stepped, mirrored, or with certain ends or spelling.

use std::collections::BTreeSet;

use super::comparison::Relation;
use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, Notation, ROOT, Times};

/// How each value compares with the next.
#[derive(Debug)]
pub struct ListOrder {
    pub field: FieldId,
    pub relation: Relation,
}

/// Each value is `step` more than the one before, as with line numbers or the rows of a triangle.
#[derive(Debug)]
pub struct Stride {
    pub field: FieldId,
    pub step: i64,
}

/// Every list starts, or ends, with this value.
#[derive(Debug)]
pub struct FixedEnd {
    pub field: FieldId,
    pub is_last: bool,
    pub value: i64,
    /// Whether the value is found nowhere else, as with a 0 that ends a list.
    pub is_exclusive: bool,
}

/// The sorts of letter that follow each other in a word, where `None` stands for its edge.
///
/// This keeps a sum from having two signs in a row.
#[derive(Debug)]
pub struct Spelling {
    pub field: FieldId,
    pub pairs: BTreeSet<[Option<char>; 2]>,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    let notation = schema.fields[field].notation;
    if table == ROOT || matches!(notation, Notation::Word { .. }) {
        return;
    }
    let steps =
        samples.lists(field).flat_map(|list| list.windows(2)).map(|pair| (pair[0], pair[1]));
    let mut is_stepped = false;
    if let Some((one, next)) = steps.clone().next()
        && one != next
        && steps.clone().nth(1).is_some()
    {
        is_stepped = learner.weigh(Prior::Rare, Stride { field, step: next - one });
    }
    if learner.rules.is_size(field) && !is_stepped {
        return;
    }
    if let Some(relation) = Relation::of(steps.clone())
        && !is_stepped
        && (!schema.is_key(field) || steps.clone().nth(8).is_some())
    {
        // Whether a sorted list has ties is a matter of distinct values.
        let relation = if learner.needs_evidence { relation.with_ties() } else { relation };
        let is_sorted = relation.is_below() || relation.is_above();
        learner.weigh(
            if is_sorted { Prior::Common } else { Prior::Rare },
            ListOrder { field, relation },
        );
    }

    let is_letter = notation == Notation::Letter;
    if is_letter && !schema.is_grid(table) {
        // Words of two letters are seldom numbers or formulas.
        let is_binary = schema.alphabet.len() <= 2;
        learner.weigh(
            if is_binary { Prior::Rare } else { Prior::Usual },
            Spelling { field, pairs: spelling(samples, field) },
        );
    }
    if matches!(schema.tables[table].times, Times::Kind { .. }) {
        return;
    }
    let lists = samples.lists(field).filter(|list| !list.is_empty());
    let is_often = lists.clone().nth(2).is_some();
    for is_last in [false, true] {
        let Some(list) = lists.clone().next() else { return };
        let value = if is_last { list[list.len() - 1] } else { list[0] };
        // In a single list, only a 0 or 1 that is found nowhere else is likely to be meant.
        let is_special = value.abs() <= 1
            && !is_letter
            && list.iter().filter(|&&other| other == value).count() == 1;
        let end = |is_exclusive| FixedEnd { field, is_last, value, is_exclusive };
        let prior = if value <= 0 { Prior::Common } else { Prior::Rare };
        if (is_often || is_special) && !learner.weigh(prior, end(true)) {
            learner.weigh(prior, end(false));
        }
    }
}

impl InputFact for ListOrder {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance
            .lists(self.field)
            .all(|list| list.windows(2).all(|pair| self.relation.holds(pair[0], pair[1])))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let highs = rules.highs(instance, self.field);
        for rows in instance.groups_of(self.field) {
            let list = &mut instance.values[self.field][rows.clone()];
            if self.relation != Relation::Different {
                list.sort_unstable();
            }
            if self.relation.is_above() {
                list.reverse();
            }
            for place in 1..list.len() {
                for _ in 0..4 {
                    if self.relation == Relation::Equal {
                        list[place] = list[0];
                    } else if !self.relation.holds(list[place - 1], list[place]) {
                        list[place] =
                            rules.domains[self.field].draw(rng, highs[rows.start + place]);
                    }
                }
            }
        }
    }
}

impl InputFact for Stride {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance
            .lists(self.field)
            .all(|list| list.windows(2).all(|pair| pair[1] - pair[0] == self.step))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        for rows in instance.groups_of(self.field) {
            for row in rows.clone() {
                let place = if self.step > 0 { row - rows.start } else { rows.end - 1 - row };
                let value =
                    domain.low().saturating_add(self.step.abs().saturating_mul(place as i64));
                instance.values[self.field][row] = value.min(domain.high());
            }
        }
    }
}

impl InputFact for FixedEnd {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let end =
            |list: &[i64]| if self.is_last { list.last().copied() } else { list.first().copied() };
        let is_repeated =
            |list: &[i64]| list.iter().filter(|&&value| value == self.value).count() > 1;
        let mut lists = instance.lists(self.field);
        lists.all(|list| {
            end(list).is_none_or(|value| value == self.value)
                && !(self.is_exclusive && is_repeated(list))
        })
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        for rows in instance.groups_of(self.field) {
            let list = &mut instance.values[self.field][rows];
            let Some(last) = list.len().checked_sub(1) else { continue };
            let end = if self.is_last { last } else { 0 };
            // A swap keeps the values distinct.
            match list.iter().position(|&value| value == self.value) {
                Some(place) if place != last - end => list.swap(place, end),
                _ => list[end] = self.value,
            }
            for (place, value) in list.iter_mut().enumerate() {
                if self.is_exclusive && place != end && *value == self.value {
                    *value = rules.domains[self.field].other_than(self.value);
                }
            }
        }
    }
}

fn sort_of(letter: char) -> char {
    match letter {
        '1'..='9' => '1',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        _ if letter.is_alphabetic() => 'é',
        other => other,
    }
}

fn spelling(instance: &Instance, field: FieldId) -> BTreeSet<[Option<char>; 2]> {
    let mut pairs = BTreeSet::new();
    for word in instance.lists(field) {
        let sorts =
            word.iter().map(|&letter| Some(sort_of(instance.schema.alphabet[letter as usize])));
        let mut latest = [None; 2];
        for (place, sort) in sorts.chain([None]).enumerate() {
            let pair = [latest[1], sort];
            if pair != latest || place == 0 {
                pairs.insert(pair);
            }
            latest = pair;
        }
    }
    pairs
}

impl InputFact for Spelling {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        spelling(instance, self.field).is_subset(&self.pairs)
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        let schema = std::sync::Arc::clone(&instance.schema);
        for rows in instance.groups_of(self.field) {
            let mut before = None;
            for row in rows.clone() {
                let letter = &mut instance.values[self.field][row];
                for _ in 0..20 {
                    let sort = Some(sort_of(schema.alphabet[*letter as usize]));
                    if self.pairs.contains(&[before, sort])
                        && (row + 1 < rows.end || self.pairs.contains(&[sort, None]))
                    {
                        break;
                    }
                    *letter = domain.draw(rng, domain.high());
                }
                before = Some(sort_of(schema.alphabet[*letter as usize]));
            }
        }
    }
}

/// A list or word that reads the same backwards.
#[derive(Debug)]
pub struct Palindrome {
    pub field: FieldId,
}

pub fn learn_palindrome(learner: &mut Learner, field: FieldId) {
    if learner.is_listed(field) && learner.samples.lists(field).any(|list| list.len() > 3) {
        learner.consider(Palindrome { field });
    }
}

impl InputFact for Palindrome {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.lists(self.field).all(|list| list.iter().eq(list.iter().rev()))
    }

    fn mend(&self, instance: &mut Instance, _rules: &Rules, _rng: &mut Rng) {
        for rows in instance.groups_of(self.field) {
            let list = &mut instance.values[self.field][rows];
            for place in 0..list.len() / 2 {
                list[list.len() - 1 - place] = list[place];
            }
        }
    }
}
