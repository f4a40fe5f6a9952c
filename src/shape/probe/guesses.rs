//! Every fact that the samples allow, however likely it is to be chance.
//!
//! A stronger fact comes before those that it implies, so that they can stand in when it falls.

use std::any::Any;
use std::sync::Arc;

use crate::model::BoundOrigin;
use crate::shape::instance::Instance;
use crate::shape::number::MAX_VALUE;
use crate::shape::rules::comparison::{FieldRelation, Relation};
use crate::shape::rules::distinct::Distinct;
use crate::shape::rules::domain::{FieldBound, NumberProperty};
use crate::shape::rules::frequency::Balance;
use crate::shape::rules::grid::Filled;
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::rules::sequence::{FixedEnd, ListOrder};
use crate::shape::rules::topology::{GraphFact, GraphProperty};
use crate::shape::rules::{Domain, Graph, GraphLink, InputFact, Learner, MAX_ITEMS, Rules};
use crate::shape::schema::{FieldId, Notation, ROOT, Schema};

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

pub fn as_a<Fact: InputFact>(fact: &Arc<dyn InputFact>) -> Option<&Fact> {
    (&**fact as &dyn Any).downcast_ref()
}

/// Whether the field is a number, and not a length that a formula gives.
pub fn is_free_number(schema: &Schema, field: FieldId) -> bool {
    schema.unit(field).is_some()
        && (schema.fields[field].notation != Notation::Hidden
            || schema.counted_by(field).all(|table| schema.formula(table).is_none()))
}

pub fn all(samples: &Instance, learnt: &Rules) -> Vec<Arc<dyn InputFact>> {
    let schema = &samples.schema;
    let mut learner = Learner { samples, rules: learnt, needs_evidence: false, facts: Vec::new() };
    let numbers: Vec<_> =
        (0..schema.fields.len()).filter(|&field| is_free_number(schema, field)).collect();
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
        if as_a::<FieldRelation>(fact).is_none() && as_a::<GraphFact>(fact).is_none() {
            learner.facts.push(Arc::clone(fact));
        }
        if let Some(filled @ Filled { is_exclusive: true, .. }) = as_a(fact) {
            learner.consider(Filled { is_exclusive: false, ..*filled });
        } else if let Some(end @ FixedEnd { is_exclusive: true, .. }) = as_a(fact) {
            learner.consider(FixedEnd { is_exclusive: false, ..*end });
        } else if let Some(balance @ Balance { is_closed: true, .. }) = as_a(fact) {
            learner.consider(Balance { is_closed: false, ..*balance });
        }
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
            learner.consider(FieldRelation { field, other, relation, is_of_indices: false });
        }
    }
}

/// Takes `to` for a pointer to one of `size` nodes, and for the end of an edge.
fn graphs(learner: &mut Learner, to: FieldId, size: FieldId) {
    use GraphProperty::{Acyclic, Backward, Bipartite, Connected, Forest, Forward};
    use GraphProperty::{NoLoops, Rooted};

    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(to);
    let is_node = |field: FieldId| {
        schema.table_of(field) == table
            && schema.is_integer(field)
            && schema.is_editable(field)
            && samples.pairs(field, size).all(|(value, nodes)| (-1..=nodes).contains(&value))
    };
    let is_size = schema.table_of(size) != table
        && schema.is_in_scope(size, table)
        && schema.is_integer(size)
        && samples.total(size) <= MAX_ITEMS;
    let Some(count) = schema.tables[table].count else { return };
    if !is_size || schema.is_grid(table) || !is_node(to) {
        return;
    }
    let mut consider = |link, ends: &[FieldId], properties: &[GraphProperty]| {
        let has_zero = ends.iter().any(|&end| samples.values[end].contains(&0));
        let reaches =
            |&end: &FieldId| samples.pairs(end, size).any(|(value, nodes)| value == nodes);
        let base = i64::from(!has_zero || ends.iter().any(reaches));
        for &property in properties {
            learner
                .consider(GraphFact { graph: Graph { size, base, links: vec![link] }, property });
        }
    };
    let Some(from) = to.checked_sub(1).filter(|&from| is_node(from)) else {
        if count.field == size {
            let link = GraphLink::Pointer { holder: table, to };
            consider(link, &[to], &[Backward, Forward, Forest, NoLoops]);
        }
        return;
    };
    let properties = [Connected, Forest, Rooted, Acyclic, Bipartite];
    consider(GraphLink::Pair { from, to }, &[from, to], &properties);

    if count.field != size
        && count.plus == 0
        && schema.table_of(count.field) == schema.table_of(size)
    {
        let nodes = Expression::Field(size);
        let others = Expression::binary(Operator::Subtract, nodes.clone(), Expression::Number(1));
        let arcs = Expression::binary(Operator::Multiply, nodes, others.clone());
        let pairs = Expression::binary(Operator::Divide, arcs.clone(), Expression::Number(2));
        for (relation, right) in
            [(Relation::AtLeast, others), (Relation::AtMost, pairs), (Relation::AtMost, arcs)]
        {
            learner.consider(Inequality {
                table: schema.table_of(size),
                field: count.field,
                left: Expression::Field(count.field),
                relation,
                right,
                origin: BoundOrigin::Probed,
            });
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
        learner.consider(ListOrder { field, relation });
    }
    let within = schema.tables[table].parent;
    let mut consider = |fields, is_unordered| {
        learner.consider(Distinct { fields, within, is_unordered, most: 1, lowest: i64::MIN });
    };
    consider(vec![field], false);
    let is_partner = |&other: &FieldId| {
        schema.table_of(other) == table && schema.is_editable(other) && schema.unit(other).is_some()
    };
    if let Some(before) = field.checked_sub(1).filter(is_partner) {
        consider(vec![before, field], true);
        consider(vec![before, field], false);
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
            let allowed = Domain { low, high, choices: None, property: Some(property) };
            learner.consider(Restriction { field, allowed });
        }
    }
}
