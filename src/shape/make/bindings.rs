//! Restates the rules that bind several fields as inequalities, with what the other facts imply.

use super::sketch::Promises;
use crate::shape::rules::{
    Distinct, DistinctWords, EdgeStart, Expression, FieldRelation, Graph, GraphFact, GraphProperty,
    Inequality, Operator, Relation, Rules, Summand, Total,
};
use crate::shape::{FieldId, ROOT, Schema, TableId};

use Expression::{Field, Number};
use GraphProperty::*;
use Relation::{AtLeast, AtMost};

pub fn promises(rules: &Rules, graph: &Graph) -> Promises {
    let mut promises = Promises::default();
    for fact in rules.facts_of::<GraphFact>().filter(|fact| fact.graph.to() == graph.to()) {
        match fact.property {
            Connected => promises.is_connected = true,
            Forest => promises.is_forest = true,
            Acyclic => promises.is_acyclic = true,
            Bipartite => promises.is_bipartite = true,
            Rooted => promises.is_rooted = true,
            NoLoops => {}
            Backward => promises.is_ascending = Some(false),
            Forward => promises.is_ascending = Some(true),
            MaxDegree(most) => promises.most_degree = Some(most),
            Symmetric => continue,
        }
        promises.has_no_loops |= !matches!(fact.property, Connected | Rooted | MaxDegree(_));
    }
    promises.is_connected |= promises.is_rooted;
    let Some([from, to]) = graph.ends() else { return promises };
    for fact in rules.facts_of::<FieldRelation>() {
        let relation = fact.relation;
        if [[from, to], [to, from]].contains(&[fact.field, fact.other]) {
            promises.has_no_loops |= !relation.holds(0, 0);
            if relation.is_order() {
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

pub fn gather(rules: &Rules) -> Vec<Inequality> {
    let schema = &rules.schema;
    let mut all: Vec<_> = rules.facts_of::<Inequality>().cloned().collect();
    // A sum is looked for on the left.
    for limit in all.iter_mut().filter(|limit| matches!(limit.right, Expression::Sum { .. })) {
        std::mem::swap(&mut limit.left, &mut limit.right);
        limit.relation = limit.relation.reversed();
    }
    all.extend(rules.comparisons());
    for count in schema.fields_where(|field| schema.is_computed(field)) {
        let [low, high] = rules.domains[count].range().map(Number);
        all.push(Inequality::new(schema.table_of(count), Field(count), AtMost, high));
        all.push(Inequality::new(schema.table_of(count), Field(count), AtLeast, low));
    }
    for fact in rules.facts_of::<Total>().filter(|fact| fact.summand == Summand::Itself) {
        let sum = Field(fact.field).sum(schema.table_of(fact.field));
        all.push(Inequality::new(fact.within, sum, fact.relation, fact.bound.clone()));
    }
    all.extend(rules.graphs.iter().flat_map(|graph| of_graph(rules, graph)));
    all.extend(of_distinct(rules));
    all
}

/// A bound on the rows of `table` in each row of `within`.
fn rows(schema: &Schema, tables: [TableId; 2], relation: Relation, to: Expression) -> Inequality {
    let [table, within] = tables;
    let is_plain = schema.parent_of(table) == within && schema.formula(table).is_none();
    match schema.tables[table].count {
        Some(count) if is_plain && schema.table_of(count.field) == within => {
            Inequality::new(within, Field(count.field), relation, to.plus(-count.plus))
        }
        _ => Inequality::new(within, Number(1).sum(table), relation, to),
    }
}

fn of_graph(rules: &Rules, graph: &Graph) -> Vec<Inequality> {
    let schema = &rules.schema;
    let promises = promises(rules, graph);
    let table = schema.table_of(graph.to());
    if let EdgeStart::RowOf(holder) = graph.from {
        let first = graph.base - schema.tables[holder].count.map_or(0, |count| count.plus);
        let relation = match promises.is_ascending {
            Some(false) => Relation::Less,
            None if promises.has_no_loops && !promises.is_forest => Relation::Different,
            _ => return Vec::new(),
        };
        let own = Expression::RowPlace(holder).plus(first);
        return vec![Inequality::new(table, Field(graph.to()), relation, own)];
    }
    let nodes = || Field(graph.size);
    let mut bounds = Vec::from_iter(promises.is_connected.then(|| (AtLeast, nodes().plus(-1))));
    if promises.is_forest {
        bounds.push((AtMost, nodes().plus(-1)));
    } else if promises.has_no_repeats {
        let loops = i64::from(!promises.has_no_loops);
        let pairs = match promises.is_one_way() {
            true if promises.is_bipartite => nodes().times(nodes()).over(4),
            true => nodes().times(nodes().plus(2 * loops - 1)).over(2),
            false => nodes().times(nodes().plus(loops - 1)),
        };
        bounds.push((AtMost, pairs));
    } else if promises.has_no_loops {
        // One node can have no edge.
        bounds.push((AtMost, nodes().plus(-1).times(Number(i64::MAX))));
    }
    let by_degree = |most: usize| (AtMost, nodes().times(Number(most as i64)).over(2));
    bounds.extend(promises.most_degree.map(by_degree));
    let tables = [table, schema.table_of(graph.size)];
    bounds.into_iter().map(|(relation, bound)| rows(schema, tables, relation, bound)).collect()
}

/// No list of different things is longer than there are such things.
fn of_distinct(rules: &Rules) -> Vec<Inequality> {
    let schema = &rules.schema;
    let values = |field: FieldId, within| {
        let domain = &rules.domains[field];
        match (&domain.choices, rules.references[field]) {
            (Some(choices), _) => Number(choices.len() as i64),
            (_, Some(index)) if schema.is_in_scope(index.size, within) => {
                Field(index.size).plus(index.top - domain.low() + 1)
            }
            _ => Number(domain.high() - domain.low() + 1),
        }
    };
    let at_most =
        |field, within, bound| rows(schema, [schema.table_of(field), within], AtMost, bound);
    let mut all = Vec::new();
    for fact in rules.facts_of::<Distinct>() {
        if rules.domains[fact.fields[0]].low() >= fact.lowest {
            let each = fact.fields.iter().map(|&field| values(field, fact.within));
            let bound = each.fold(Number(fact.most as i64), Expression::times);
            all.push(at_most(fact.fields[0], fact.within, bound));
        }
    }
    for field in schema.fields_where(|field| rules.orders(field).any(Relation::is_strict)) {
        let parent = schema.parent_of(schema.table_of(field));
        all.push(at_most(field, parent, values(field, parent)));
    }
    for &DistinctWords { letters } in rules.facts_of() {
        let table = schema.table_of(letters);
        let list = schema.parent_of(table);
        if let Some((length, count)) = schema.count_of(table).zip(schema.count_of(list)) {
            let words = Expression::binary(Operator::Power, values(letters, ROOT), Field(length));
            all.push(Inequality::new(list, Field(count), AtMost, words));
        }
    }
    all
}
