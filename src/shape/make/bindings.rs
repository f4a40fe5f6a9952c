//! Restates the rules that bind several fields as inequalities, with what the other facts imply.

use super::sketch::Promises;
use crate::model::BoundOrigin;
use crate::shape::rules::comparison::{FieldRelation, Relation};
use crate::shape::rules::distinct::{Distinct, DistinctWords};
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::rules::sequence::ListOrder;
use crate::shape::rules::topology::{GraphFact, GraphProperty};
use crate::shape::rules::total::{SumBound, Total};
use crate::shape::rules::{Graph, GraphLink, Rules};
use crate::shape::schema::{FieldId, ROOT, Schema, TableId};

use Expression::{Field, Number};

pub fn bind(table: TableId, left: Expression, relation: Relation, right: Expression) -> Inequality {
    let field = fields_in(&left).first().copied().unwrap_or(0);
    Inequality { table, field, left, relation, right, origin: BoundOrigin::Guessed }
}

pub fn sum(term: Expression, over: TableId) -> Expression {
    Expression::Sum { term: Box::new(term), over }
}

fn plus(expression: Expression, number: i64) -> Expression {
    Expression::binary(Operator::Add, expression, Number(number))
}

fn times(one: Expression, other: Expression) -> Expression {
    Expression::binary(Operator::Multiply, one, other)
}

/// The expression and all that is within it.
pub fn parts(expression: &Expression) -> Vec<&Expression> {
    match expression {
        Expression::Sum { term, .. } => [vec![expression], parts(term)].concat(),
        Expression::Binary(_, left, right) => [parts(left), parts(right)].concat(),
        _ => vec![expression],
    }
}

pub fn fields_in(expression: &Expression) -> Vec<FieldId> {
    let field = |part: &Expression| if let Field(field) = part { Some(*field) } else { None };
    parts(expression).into_iter().filter_map(field).collect()
}

pub fn mentions(binding: &Inequality, field: FieldId) -> bool {
    fields_in(&binding.left).contains(&field) || fields_in(&binding.right).contains(&field)
}

/// The binding as `field relation bound`, if the field is alone on one side.
pub fn solved_for(binding: &Inequality, field: FieldId) -> Option<(Relation, &Expression)> {
    match (&binding.left, &binding.right) {
        (left, right) if *left == Field(field) => Some((binding.relation, right)),
        (left, right) if *right == Field(field) => Some((binding.relation.reversed(), left)),
        _ => None,
    }
}

pub fn promises(rules: &Rules, graph: &Graph) -> Promises {
    let mut promises = Promises::default();
    let to = graph.links[0].to();
    for fact in rules.facts_of::<GraphFact>().filter(|fact| fact.graph.links[0].to() == to) {
        match fact.property {
            GraphProperty::Connected => promises.is_connected = true,
            GraphProperty::Forest => promises.is_forest = true,
            GraphProperty::Acyclic => promises.is_acyclic = true,
            GraphProperty::Bipartite => promises.is_bipartite = true,
            GraphProperty::Rooted => promises.is_rooted = true,
            GraphProperty::NoLoops => {}
            GraphProperty::Backward => promises.is_ascending = Some(false),
            GraphProperty::Forward => promises.is_ascending = Some(true),
            GraphProperty::MaxDegree(most) => promises.most_degree = Some(most),
            GraphProperty::Symmetric => continue,
        }
        promises.has_no_loops |= !matches!(
            fact.property,
            GraphProperty::Connected | GraphProperty::Rooted | GraphProperty::MaxDegree(_)
        );
    }
    promises.is_connected |= promises.is_rooted;
    let GraphLink::Pair { from, .. } = graph.links[0] else { return promises };
    for fact in rules.facts_of::<FieldRelation>() {
        let relation = fact.relation;
        if [[from, to], [to, from]].contains(&[fact.field, fact.other]) {
            promises.has_no_loops |= !relation.holds(0, 0);
            if relation.is_below() || relation.is_above() {
                promises.is_ascending = Some(relation.is_below() == (fact.field == from));
            }
        }
    }
    for fact in rules.facts_of::<Distinct>().filter(|fact| fact.fields == [from, to]) {
        promises.has_no_repeats = true;
        promises.is_undirected |= fact.is_unordered;
    }
    promises
}

pub fn gather(schema: &Schema, rules: &Rules) -> Vec<Inequality> {
    let mut all: Vec<_> = rules.facts_of::<Inequality>().cloned().collect();
    // A sum is looked for on the left.
    for binding in all.iter_mut().filter(|binding| matches!(binding.right, Expression::Sum { .. }))
    {
        std::mem::swap(&mut binding.left, &mut binding.right);
        binding.relation = binding.relation.reversed();
    }
    let mut bound = |field, relation, right| {
        all.push(bind(schema.table_of(field), Field(field), relation, right));
    };
    for (field, reference) in rules.references.iter().enumerate() {
        if let Some(reference) = reference {
            bound(field, Relation::AtMost, plus(Field(reference.size), reference.top));
        }
    }
    for fact in rules.facts_of::<FieldRelation>() {
        bound(fact.field, fact.relation, Field(fact.other));
    }
    for table in 1..schema.tables.len() {
        if let Some(count) = schema.count_of(table).filter(|_| schema.formula(table).is_some()) {
            bound(count, Relation::AtMost, Number(rules.domains[count].high()));
            bound(count, Relation::AtLeast, Number(rules.domains[count].low()));
        }
    }
    for fact in rules.facts_of::<Total>().filter(|fact| fact.tallied.is_none()) {
        let right = match fact.bound {
            SumBound::Field(field) => Field(field),
            SumBound::Constant(value) => Number(value),
        };
        let left = sum(Field(fact.field), schema.table_of(fact.field));
        all.push(bind(fact.within, left, fact.relation, right));
    }
    for graph in &rules.graphs {
        all.extend(of_graph(schema, rules, graph));
    }
    all.extend(of_distinct(schema, rules));
    all
}

/// A bound on the rows of `table` in each row of `within`.
fn rows(
    schema: &Schema,
    tables: [TableId; 2],
    relation: Relation,
    bound: Expression,
) -> Inequality {
    let [table, within] = tables;
    let is_plain = schema.tables[table].parent == within && schema.formula(table).is_none();
    match schema.tables[table].count {
        Some(count) if is_plain && schema.table_of(count.field) == within => {
            bind(within, Field(count.field), relation, plus(bound, -count.plus))
        }
        _ => bind(within, sum(Number(1), table), relation, bound),
    }
}

fn of_graph(schema: &Schema, rules: &Rules, graph: &Graph) -> Vec<Inequality> {
    let promises = promises(rules, graph);
    let to = graph.links[0].to();
    let table = schema.table_of(to);
    if let GraphLink::Pointer { holder, .. } = graph.links[0] {
        let first = graph.base - schema.tables[holder].count.map_or(0, |count| count.plus);
        let own = plus(Expression::RowPlace(holder), first);
        return match promises.is_ascending {
            Some(false) => vec![bind(table, Field(to), Relation::Less, own)],
            None if promises.has_no_loops && !promises.is_forest => {
                vec![bind(table, Field(to), Relation::Different, own)]
            }
            _ => Vec::new(),
        };
    }
    let nodes = || Field(graph.size);
    let divided = |whole, by| Expression::binary(Operator::Divide, whole, Number(by));
    let mut bounds = Vec::new();
    if promises.is_connected {
        bounds.push((Relation::AtLeast, plus(nodes(), -1)));
    }
    if promises.is_forest {
        bounds.push((Relation::AtMost, plus(nodes(), -1)));
    } else if promises.has_no_repeats {
        let loops = i64::from(!promises.has_no_loops);
        let pairs = match promises.is_one_way() {
            true if promises.is_bipartite => divided(times(nodes(), nodes()), 4),
            true => divided(times(nodes(), plus(nodes(), 2 * loops - 1)), 2),
            false => times(nodes(), plus(nodes(), loops - 1)),
        };
        bounds.push((Relation::AtMost, pairs));
    } else if promises.has_no_loops {
        // One node can have no edge.
        bounds.push((Relation::AtMost, times(plus(nodes(), -1), Number(i64::MAX))));
    }
    if let Some(most) = promises.most_degree {
        bounds.push((Relation::AtMost, divided(times(nodes(), Number(most as i64)), 2)));
    }
    let tables = [table, schema.table_of(graph.size)];
    bounds.into_iter().map(|(relation, bound)| rows(schema, tables, relation, bound)).collect()
}

/// No list of different things is longer than there are such things.
fn of_distinct(schema: &Schema, rules: &Rules) -> Vec<Inequality> {
    let values = |field: FieldId, within| {
        let domain = &rules.domains[field];
        match (&domain.choices, rules.references[field]) {
            (Some(choices), _) => Number(choices.len() as i64),
            (_, Some(reference)) if schema.is_in_scope(reference.size, within) => {
                plus(Field(reference.size), reference.top - domain.low() + 1)
            }
            _ => Number(domain.high() - domain.low() + 1),
        }
    };
    let at_most = |table, within, bound| rows(schema, [table, within], Relation::AtMost, bound);
    let parent = |table: TableId| schema.tables[table].parent;
    let mut all = Vec::new();
    for fact in rules.facts_of::<Distinct>() {
        if rules.domains[fact.fields[0]].low() >= fact.lowest {
            let each = fact.fields.iter().map(|&field| values(field, fact.within));
            let bound = each.fold(Number(fact.most as i64), times);
            all.push(at_most(schema.table_of(fact.fields[0]), fact.within, bound));
        }
    }
    for fact in rules.facts_of::<ListOrder>() {
        let table = schema.table_of(fact.field);
        if matches!(fact.relation, Relation::Less | Relation::Greater) {
            all.push(at_most(table, parent(table), values(fact.field, parent(table))));
        }
    }
    for fact in rules.facts_of::<DistinctWords>() {
        let table = schema.table_of(fact.letters);
        if let Some(length) = schema.count_of(table).filter(|_| parent(table) != ROOT) {
            let words =
                Expression::binary(Operator::Power, values(fact.letters, ROOT), Field(length));
            let list = parent(table);
            if let Some(count) = schema.count_of(list) {
                all.push(bind(list, Field(count), Relation::AtMost, words));
            }
        }
    }
    all
}
