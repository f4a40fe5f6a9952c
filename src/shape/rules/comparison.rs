//! Relations between two numbers, such as `l ≤ r`, `k ≤ n` and `u ≠ v`.

use super::domain::draw_between;
use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use super::topology::lists_edges;
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, Notation, ROOT};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Different,
}

impl Relation {
    /// The strictest relation that all the pairs have, if there are any.
    pub fn of(pairs: impl Iterator<Item = (i64, i64)>) -> Option<Self> {
        let mut seen = [false; 3];
        for (one, other) in pairs {
            seen[(one.cmp(&other) as isize + 1) as usize] = true;
            if seen == [true; 3] {
                break;
            }
        }
        match seen {
            [false, true, false] => Some(Self::Equal),
            [true, false, false] => Some(Self::Less),
            [false, false, true] => Some(Self::Greater),
            [true, true, false] => Some(Self::AtMost),
            [false, true, true] => Some(Self::AtLeast),
            [true, false, true] => Some(Self::Different),
            _ => None,
        }
    }

    pub fn holds(self, one: i64, other: i64) -> bool {
        match self {
            Self::Equal => one == other,
            Self::Less => one < other,
            Self::Greater => one > other,
            Self::AtMost => one <= other,
            Self::AtLeast => one >= other,
            Self::Different => one != other,
        }
    }

    /// Its order, with ties allowed.
    pub fn with_ties(self) -> Self {
        match self {
            Self::Less => Self::AtMost,
            Self::Greater => Self::AtLeast,
            other => other,
        }
    }

    /// The same relation, with the two sides exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Different => self,
        }
    }

    pub fn is_below(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn is_above(self) -> bool {
        matches!(self, Self::Greater | Self::AtLeast)
    }

    /// A value in this relation to `other`, between `low` and `high` if there is room.
    pub fn draw(self, rng: &mut Rng, other: i64, low: i64, high: i64) -> i64 {
        let mut between = |from: i64, to: i64| draw_between(rng, from.max(low), to.min(high));
        match self {
            Self::Equal => other,
            Self::Less => between(low, other - 1),
            Self::Greater => between(other + 1, high),
            Self::AtMost => between(low, other),
            Self::AtLeast => between(other, high),
            Self::Different if other <= low => between(other + 1, high),
            Self::Different => match between(low, high - 1) {
                value if value >= other => value + 1,
                value => value,
            },
        }
    }
}

/// `other` is in the same row as `field`, or in one around it.
#[derive(Clone, Copy, Debug)]
pub struct FieldRelation {
    pub field: FieldId,
    pub other: FieldId,
    pub relation: Relation,
    /// Whether both are indices, as the ends of an edge or a range are.
    pub is_of_indices: bool,
}

/// Returns the pairs of sizes that are equal.
pub fn learn(learner: &mut Learner) -> Vec<[FieldId; 2]> {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    let mut equal_sizes = Vec::new();
    for field in 0..schema.fields.len() {
        let table = schema.table_of(field);
        // Within a row, the one to mend is the later, but a size only as a last resort.
        let rank = |field: FieldId| (!rules.is_size(field), field);
        for other in 0..schema.fields.len() {
            let is_outer = schema.table_of(other) != table || rank(other) < rank(field);
            if !is_outer
                || !schema.is_in_scope(other, table)
                || !are_alike(samples, rules, field, other)
            {
                continue;
            }
            let Some(relation) = Relation::of(samples.pairs(field, other)) else { continue };
            let is_of_indices = rules.references[field].and(rules.references[other]).is_some();
            let comparison = FieldRelation { field, other, relation, is_of_indices };
            let is_kept = comparison.is_plausible(samples, rules) && comparison.weigh(learner);
            if is_kept
                && relation == Relation::Equal
                && rules.is_size(field)
                && rules.is_size(other)
            {
                equal_sizes.push([field, other]);
            }
        }
    }
    equal_sizes
}

/// Whether it makes sense to compare the two.
fn are_alike(samples: &Instance, rules: &Rules, field: FieldId, other: FieldId) -> bool {
    let schema = &samples.schema;
    let is_symbol =
        |field: FieldId| schema.fields[field].notation == Notation::Symbol && !schema.is_key(field);
    if is_symbol(field) && is_symbol(other) {
        return true;
    }
    let is_same_table = schema.table_of(field) == schema.table_of(other);
    let goes_with = match (rules.references[field], rules.references[other]) {
        (Some(one), Some(other)) => one.size == other.size,
        (Some(one), None) => one.size == other || is_same_table && rules.is_size(other),
        (None, Some(_)) => false,
        (None, None) => true,
    };
    // One end of a range may look like an index by chance, or fail to.
    let is_pair =
        field == other + 1 && schema.fields_of(schema.table_of(field)).next() == Some(other);
    (goes_with || is_pair)
        && schema.unit(field).is_some()
        && schema.unit(field) == schema.unit(other)
}

impl FieldRelation {
    /// An order and the lack of ties need evidence each of their own.
    fn weigh(self, learner: &mut Learner) -> bool {
        if !learner.needs_evidence {
            return learner.consider(self);
        }
        let schema = &learner.samples.schema;
        let table = schema.table_of(self.field);
        let is_beside = table == schema.table_of(self.other);
        let is_pair = is_beside && self.field == self.other + 1;
        let is_edge =
            is_pair && self.is_of_indices && lists_edges(learner.samples, learner.rules, table);
        let relation = self.relation.with_ties();
        if relation != self.relation {
            let prior = if is_edge { Prior::Usual } else { Prior::Rare };
            learner.weigh(prior, Self { relation: Relation::Different, ..self });
        }
        // Such as `k ≤ n` and `l ≤ r`.
        let is_usual = match relation {
            Relation::AtMost => learner.rules.is_size(self.other) || is_pair && table == ROOT,
            Relation::AtLeast => is_pair && !learner.rules.is_size(self.other),
            Relation::Different => is_edge,
            _ => is_beside && learner.rules.is_size(self.field),
        };
        learner.weigh(if is_usual { Prior::Usual } else { Prior::Rare }, Self { relation, ..self })
    }

    /// Large samples put many numbers in order by chance, and a size that must stay above a value cannot shrink.
    fn is_plausible(&self, samples: &Instance, rules: &Rules) -> bool {
        let schema = &samples.schema;
        let is_same_table = schema.table_of(self.field) == schema.table_of(self.other);
        let is_hidden_formula =
            |size| schema.counted_by(size).any(|table| schema.formula(table).is_some());
        if is_hidden_formula(self.field) || is_hidden_formula(self.other) {
            return false;
        }
        match (rules.is_size(self.field), rules.is_size(self.other)) {
            _ if self.relation == Relation::Equal => true,
            (false, false) => true,
            (false, true) => match rules.references[self.field] {
                Some(reference) => {
                    reference.size != self.other
                        && self.relation.is_below()
                        && self.is_close(samples)
                }
                None if is_same_table => self.relation != Relation::Different,
                None => false,
            },
            (true, true) if is_same_table && self.relation.is_above() => {
                // Edges and queries outnumber what they refer to by choice.
                let refers =
                    rules.references.iter().flatten().any(|reference| reference.size == self.other);
                !refers || self.is_close(samples)
            }
            (true, true) => {
                let is_cases = schema.counted_by(self.other).any(|table| schema.is_block(table));
                self.relation.is_below() && !is_cases && (is_same_table || self.is_close(samples))
            }
            (true, false) => self.relation.is_below(),
        }
    }

    /// Whether the two ever come within an eighth of each other.
    fn is_close(&self, samples: &Instance) -> bool {
        samples
            .pairs(self.field, self.other)
            .any(|(value, other)| (value - other).abs() <= 1 + other / 8)
    }
}

impl InputFact for FieldRelation {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance
            .pairs(self.field, self.other)
            .all(|(value, other)| self.relation.holds(value, other))
    }

    fn is_structural(&self) -> bool {
        self.is_of_indices
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let table = instance.schema.table_of(self.field);
        let domain = &rules.domains[self.field];
        let can_swap = table == instance.schema.table_of(self.other) && !rules.is_size(self.other);
        let highs = rules.highs(instance, self.field);
        for (row, other) in instance.seen_from(table, self.other).into_iter().enumerate() {
            let value = instance.values[self.field][row];
            if self.relation.holds(value, other) {
                continue;
            }
            if can_swap
                && self.relation.holds(other, value)
                && domain.contains(other)
                && rules.domains[self.other].contains(value)
            {
                instance.values[self.field][row] = other;
                instance.values[self.other][row] = value;
                continue;
            }
            // A size that jumped to its highest value would make a small input large.
            let high = if rules.is_size(self.field) {
                highs[row].min(other.saturating_add(2))
            } else {
                highs[row]
            };
            instance.values[self.field][row] =
                domain.near(self.relation.draw(rng, other, domain.low(), high), high);
        }
    }

    /// Contracting an edge leaves a loop, which may as well go.
    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        let is_strict =
            matches!(self.relation, Relation::Less | Relation::Greater | Relation::Different);
        is_strict.then(|| {
            instance.pairs(self.field, self.other).map(|(value, other)| value == other).collect()
        })
    }
}
