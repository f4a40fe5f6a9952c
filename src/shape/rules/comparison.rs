//! Relations between two numbers, such as `l ≤ r`, `k ≤ n` and `u ≠ v`.

use super::evidence::{Learner, Prior};
use super::expression::Expression;
use super::graph::Graph;
use super::inequality::Inequality;
use super::relation::Relation;
use super::set::{InputFact, Rules};
use super::topology::has_edges;
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, ROOT};

/// `other` is in the same row as `field`, or in one around it.
#[derive(Clone, Copy, Debug)]
pub struct FieldRelation {
    pub field: FieldId,
    pub other: FieldId,
    pub relation: Relation,
}

pub fn learn(learner: &mut Learner) {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    // Within a row, the one to mend is the later, but a size only as a last resort.
    let rank = |field: FieldId| (!rules.is_size(field), field);
    for field in schema.field_ids() {
        for other in schema.fields_where(|other| schema.is_in_scope(other, schema.table_of(field)))
        {
            if (!schema.is_beside(field, other) || rank(other) < rank(field))
                && are_alike(rules, field, other)
                && let Some(relation) = Relation::of(samples.pairs(field, other))
                && let comparison = (FieldRelation { field, other, relation })
                && comparison.is_plausible(samples, rules)
            {
                comparison.weigh(learner);
            }
        }
    }
}

impl Rules {
    /// `size`, and the sizes beside it that always equal it.
    pub fn twins(&self, size: FieldId) -> Vec<FieldId> {
        let pairs =
            self.facts_of::<FieldRelation>().filter(|pair| pair.relation == Relation::Equal);
        let pairs = pairs.filter(|pair| pair.field == size || pair.other == size);
        let others = pairs.map(|pair| pair.field + pair.other - size);
        [size].into_iter().chain(others.filter(|&other| self.is_size(other))).collect()
    }

    /// The indices and the relations between two numbers, as inequalities.
    pub fn comparisons(&self) -> Vec<Inequality> {
        let compare = |field, relation, right| {
            Inequality::new(self.schema.table_of(field), Expression::Field(field), relation, right)
        };
        let indices = self.schema.field_ids().filter_map(|field| {
            let index = self.references[field]?;
            Some(compare(field, Relation::AtMost, Expression::Field(index.size).plus(index.top)))
        });
        let pairs = self.facts_of::<FieldRelation>();
        let pairs =
            pairs.map(|pair| compare(pair.field, pair.relation, Expression::Field(pair.other)));
        indices.chain(pairs).collect()
    }
}

/// Whether it makes sense to compare the two.
fn are_alike(rules: &Rules, field: FieldId, other: FieldId) -> bool {
    let schema = &rules.schema;
    let goes_with = match (rules.size_of(field), rules.size_of(other)) {
        (Some(size), None) => {
            size == other || schema.is_beside(field, other) && rules.is_size(other)
        }
        (one, other) => one == other,
    };
    // One end of a range may look like an index by chance, or fail to.
    let is_pair =
        field == other + 1 && schema.fields_of(schema.table_of(field)).next() == Some(other);
    let are_numbers = schema.unit(field).is_some() && schema.unit(field) == schema.unit(other);
    let is_name = |field: FieldId| schema.is_symbol(field) && !schema.is_key(field);
    are_numbers && (goes_with || is_pair) || is_name(field) && is_name(other)
}

impl FieldRelation {
    /// An order and the lack of ties need evidence each of their own.
    fn weigh(self, learner: &mut Learner) -> bool {
        let Learner { samples, rules, needs_evidence, .. } = *learner;
        if !needs_evidence {
            return learner.consider(self);
        }
        let table = samples.schema.table_of(self.field);
        let is_beside = samples.schema.is_beside(self.field, self.other);
        let is_pair = is_beside && self.field == self.other + 1;
        let is_here = |graph: &&Graph| samples.schema.is_beside(graph.to(), self.field);
        let is_edge = is_pair
            && self.is_structural(rules)
            && rules.graphs.iter().filter(is_here).any(|graph| has_edges(graph, samples));
        let relation = self.relation.with_ties();
        if relation != self.relation {
            let prior = if is_edge { Prior::Usual } else { Prior::Rare };
            learner.weigh(prior, Self { relation: Relation::Different, ..self });
        }
        // Such as `k ≤ n` and `l ≤ r`.
        let is_usual = match relation {
            Relation::AtMost => rules.is_size(self.other) || is_pair && table == ROOT,
            Relation::AtLeast => is_pair && !rules.is_size(self.other),
            Relation::Different => is_edge,
            _ => is_beside && rules.is_size(self.field),
        };
        learner.weigh(if is_usual { Prior::Usual } else { Prior::Rare }, Self { relation, ..self })
    }

    /// Large samples put many numbers in order by chance, and a size that must stay above a value cannot shrink.
    fn is_plausible(&self, samples: &Instance, rules: &Rules) -> bool {
        let schema = &samples.schema;
        let is_same_table = schema.is_beside(self.field, self.other);
        match (rules.is_size(self.field), rules.is_size(self.other)) {
            _ if schema.is_computed(self.field) || schema.is_computed(self.other) => false,
            _ if self.relation == Relation::Equal => true,
            (false, false) => true,
            (false, true) => match rules.size_of(self.field) {
                Some(size) => {
                    size != self.other && self.relation.is_below() && self.is_close(samples)
                }
                None => is_same_table && self.relation != Relation::Different,
            },
            (true, true) if is_same_table && self.relation.is_above() => {
                // Edges and queries outnumber what they refer to by choice.
                rules.referrers(self.other).next().is_none() || self.is_close(samples)
            }
            (true, true) => {
                let is_cases = schema.is_cases(self.other);
                self.relation.is_below() && !is_cases && (is_same_table || self.is_close(samples))
            }
            (true, false) => self.relation.is_below(),
        }
    }

    /// Whether the two ever come within an eighth of each other.
    fn is_close(&self, samples: &Instance) -> bool {
        self.pairs(samples).any(|(value, other)| (value - other).abs() <= 1 + other / 8)
    }

    fn pairs(&self, instance: &Instance) -> impl Iterator<Item = (i64, i64)> {
        instance.pairs(self.field, self.other)
    }
}

impl InputFact for FieldRelation {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        self.pairs(instance).all(|(value, other)| self.relation.holds(value, other))
    }

    /// Both are indices, as the ends of an edge or a range are.
    fn is_structural(&self, rules: &Rules) -> bool {
        rules.references[self.field].and(rules.references[self.other]).is_some()
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let Self { field, other, relation } = *self;
        let domain = &rules.domains[field];
        let can_swap = rules.schema.is_beside(field, other) && !rules.is_size(other);
        let highs = rules.highs(instance, field);
        for (row, (value, bound)) in Vec::from_iter(self.pairs(instance)).into_iter().enumerate() {
            if relation.holds(value, bound) {
                continue;
            }
            let fits_swapped = domain.contains(bound) && rules.domains[other].contains(value);
            if can_swap && fits_swapped && relation.holds(bound, value) {
                instance.values[field][row] = bound;
                instance.values[other][row] = value;
                continue;
            }
            // A size that jumped to its highest value would make a small input large.
            let high = if rules.is_size(field) { highs[row].min(bound + 2) } else { highs[row] };
            let drawn = relation.draw(rng, bound, domain.low(), high);
            instance.values[field][row] = domain.near(drawn, high);
        }
    }

    /// Contracting an edge leaves a loop, which may as well go.
    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        let loops = self.pairs(instance).map(|(value, other)| value == other);
        (!self.relation.holds(0, 0)).then(|| loops.collect())
    }
}
