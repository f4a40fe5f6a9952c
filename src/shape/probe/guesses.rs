//! Every fact that the samples allow, however likely it is to be chance.
//!
//! A stronger fact comes before those that it implies, so that they can stand in when it falls.

use std::sync::Arc;

use crate::model::BoundOrigin;
use crate::shape::rules::{
    Distinct, Domain, EdgeStart, Expression, FieldBound, FieldRelation, Graph, GraphFact,
    GraphProperty, Inequality, InputFact, Learner, ListFact, ListProperty, MAX_ITEMS,
    NumberProperty, Relation, Rules,
};
use crate::shape::{FieldId, Instance, MAX_VALUE, ROOT, Schema};

const ORDERS: [Relation; 5] =
    [Relation::Equal, Relation::Less, Relation::Greater, Relation::AtMost, Relation::AtLeast];

/// A field takes only some of the numbers between its bounds.
#[derive(Debug)]
pub struct Restriction {
    pub field: FieldId,
    pub allowed: Domain,
}

impl InputFact for Restriction {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.values[self.field].iter().all(|&value| self.allowed.contains(value))
    }
}

/// Whether the field is a number, and not a length that a formula gives.
pub fn is_free_number(schema: &Schema, field: FieldId) -> bool {
    schema.unit(field).is_some() && !schema.is_computed(field)
}

pub fn all(samples: &Instance, learnt: &Rules) -> Vec<Arc<dyn InputFact>> {
    let schema = &samples.schema;
    let mut learner = Learner { samples, rules: learnt, needs_evidence: false, facts: Vec::new() };
    let numbers = schema.fields_where(|field| is_free_number(schema, field));
    for &field in &numbers {
        for &other in &numbers {
            relations(&mut learner, field, other);
        }
    }
    for &field in &numbers {
        for &size in &numbers {
            graphs(&mut learner, field, size);
        }
        lists(&mut learner, field);
        restrictions(&mut learner, field);
    }
    for fact in &learnt.facts {
        if fact.as_a::<FieldRelation>().is_none() && fact.as_a::<GraphFact>().is_none() {
            learner.facts.push(Arc::clone(fact));
        }
        learner.facts.extend(fact.weakened());
    }
    learner.facts
}

fn relations(learner: &mut Learner, field: FieldId, other: FieldId) {
    let schema = &learner.samples.schema;
    let table = schema.table_of(field);
    let is_beside = schema.table_of(other) == table;
    let rank = |field: FieldId| (!schema.is_count(field), field);
    if !schema.is_in_scope(other, table)
        || is_beside && rank(other) >= rank(field)
        || schema.unit(field) != schema.unit(other)
    {
        return;
    }
    for relation in ORDERS.into_iter().chain([Relation::Different]) {
        if is_beside || relation.is_below() {
            learner.consider(FieldRelation { field, other, relation });
        }
    }
}

/// Takes `to` for a pointer to one of `size` nodes, and for the end of an edge.
fn graphs(learner: &mut Learner, to: FieldId, size: FieldId) {
    use GraphProperty::*;

    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(to);
    let is_node = |field: FieldId| {
        let is_within = |(value, nodes)| (-1..=nodes).contains(&value);
        schema.is_beside(field, to)
            && schema.can_index(field)
            && samples.pairs(field, size).all(is_within)
    };
    let is_outer = !schema.is_beside(size, to) && schema.is_in_scope(size, table);
    let is_size = is_outer && schema.is_integer(size) && samples.total(size) <= MAX_ITEMS;
    let Some(count) = schema.tables[table].count else { return };
    if !is_size || schema.is_grid(table) || !is_node(to) {
        return;
    }
    let before = to.checked_sub(1).filter(|&from| is_node(from));
    let (from, properties): (_, &[_]) = match before {
        Some(from) => (EdgeStart::Field(from), &[Connected, Forest, Rooted, Acyclic, Bipartite]),
        None if count.field == size => {
            (EdgeStart::RowOf(table), &[Backward, Forward, Forest, NoLoops])
        }
        None => return,
    };
    let ends = || before.into_iter().chain([to]).flat_map(|end| samples.pairs(end, size));
    let base =
        i64::from(ends().all(|(end, _)| end != 0) || ends().any(|(end, nodes)| end == nodes));
    let graph = Graph { size, base, from, targets: vec![to] };
    for &property in properties {
        learner.consider(GraphFact { graph: graph.clone(), property });
    }

    if count.field != size && count.plus == 0 && schema.is_beside(count.field, size) {
        let others = Expression::Field(size).plus(-1);
        let arcs = Expression::Field(size).times(others.clone());
        let most = [arcs.clone().over(2), arcs].map(|most| (Relation::AtMost, most));
        for (relation, right) in [(Relation::AtLeast, others)].into_iter().chain(most) {
            let edges = Expression::Field(count.field);
            let limit = Inequality::new(schema.table_of(size), edges, relation, right);
            learner.consider(Inequality { origin: BoundOrigin::Probed, ..limit });
        }
    }
}

fn lists(learner: &mut Learner, field: FieldId) {
    let schema = &learner.samples.schema;
    let table = schema.table_of(field);
    if table == ROOT || !schema.is_editable(field) || schema.count_of(table).is_none() {
        return;
    }
    for relation in ORDERS {
        learner.consider(ListFact { field, property: ListProperty::Order(relation) });
    }
    let within = schema.parent_of(table);
    learner.consider(Distinct::new(&[field], within));
    let is_partner = |&other: &FieldId| {
        schema.is_beside(other, field) && schema.is_editable(other) && schema.unit(other).is_some()
    };
    if let Some(before) = field.checked_sub(1).filter(is_partner) {
        learner
            .consider(Distinct { is_unordered: true, ..Distinct::new(&[before, field], within) });
        learner.consider(Distinct::new(&[before, field], within));
    }
}

fn restrictions(learner: &mut Learner, field: FieldId) {
    use NumberProperty::{MultipleOf, NotZero, Odd, PowerOfTwo, Prime};

    let seen = &learner.rules.domains[field];
    let low = FieldBound::seen(-MAX_VALUE);
    let high = FieldBound::seen(MAX_VALUE);
    if seen.choices.as_ref().is_some_and(|choices| seen.high() - seen.low() >= choices.len() as i64)
    {
        learner.consider(Restriction { field, allowed: seen.clone() });
    }
    if learner.samples.schema.is_integer(field) {
        let signed = (seen.low() < 0).then_some(NotZero);
        for property in [PowerOfTwo, Prime, MultipleOf(2), Odd].into_iter().chain(signed) {
            let allowed = Domain { low, high, choices: None, properties: vec![property] };
            learner.consider(Restriction { field, allowed });
        }
    }
}
