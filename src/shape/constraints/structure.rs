//! Works out the rules that requirements amount to: the sizes, the indices and the graphs.

use std::sync::Arc;

use anyhow::Result;

use super::claims::Promise;
use super::meaning::Requirement;
use super::plain::Clause;
use super::ranges::{OPEN, ROUNDS, domains};
use crate::shape::instance::Instance;
use crate::shape::rules::comparison::{FieldRelation, Relation};
use crate::shape::rules::distinct::Distinct;
use crate::shape::rules::inequality::{Expression, Inequality};
use crate::shape::rules::topology::{GraphFact, GraphProperty};
use crate::shape::rules::{Graph, GraphLink, Indexing, InputFact, MAX_ITEMS, Rules};
use crate::shape::schema::{FieldId, Schema};

/// All but the facts about graphs.
pub fn rules(
    schema: &Schema,
    required: &[(Clause, Requirement)],
    samples: &[Instance],
) -> Result<Rules> {
    let mut rules = Rules {
        domains: domains(schema, required, samples)?,
        references: vec![None; schema.fields.len()],
        most_rows: vec![OPEN as usize; schema.tables.len()],
        ..Rules::default()
    };
    let mut pairs = Vec::new();
    let mut comparisons = Vec::new();
    for (_, requirement) in required {
        match requirement {
            Requirement::Fact(fact) => rules.facts.push(Arc::clone(fact)),
            Requirement::Comparison(limit) => {
                let is_index = refer(schema, &mut rules, limit);
                match (&limit.left, &limit.right) {
                    (Expression::Field(_), Expression::Number(_))
                        if limit.relation != Relation::Different => {}
                    (left, right)
                        if is_index || left == right && limit.relation == Relation::Equal => {}
                    (&Expression::Field(field), &Expression::Field(other)) => {
                        pairs.push((field, limit.relation, other))
                    }
                    _ => comparisons.push(limit.clone()),
                }
            }
            _ => {}
        }
    }
    // In `l <= r <= n`, both are indices.
    for &(field, relation, other) in pairs.iter().cycle().take(ROUNDS * pairs.len()) {
        let (lower, upper) = if relation.is_below() { (field, other) } else { (other, field) };
        if relation != Relation::Different
            && let (None, Some(reference)) = (rules.references[lower], rules.references[upper])
            && can_index(schema, &rules, lower, reference.size)
        {
            rules.references[lower] = Some(reference);
        }
    }
    rules.find_sizes(schema);
    rules.graphs = graphs(schema, &rules);
    for (field, relation, other) in pairs {
        let is_of_indices = rules.references[field].and(rules.references[other]).is_some();
        rules.facts.push(Arc::new(FieldRelation { field, other, relation, is_of_indices }));
        if relation == Relation::Equal && rules.is_size(field) && rules.is_size(other) {
            rules.equal_sizes.push([field, other]);
        }
    }
    rules.facts.extend(comparisons.into_iter().map(|limit| Arc::new(limit) as _));
    Ok(rules)
}

fn can_index(schema: &Schema, rules: &Rules, field: FieldId, size: FieldId) -> bool {
    let table = schema.table_of(field);
    let is_outer = schema.table_of(size) != table && rules.domains[size].high() <= MAX_ITEMS;
    (schema.is_count(size) || is_outer)
        && schema.is_in_scope(size, table)
        && schema.is_integer(field)
        && schema.is_editable(field)
        && rules.domains[field].low() >= -1
}

/// Records the index that `limit` makes of its field, if any. True if that is all that it says.
fn refer(schema: &Schema, rules: &mut Rules, limit: &Inequality) -> bool {
    let (field, bound, relation) = match (&limit.left, &limit.right) {
        (&Expression::Field(size), &Expression::Field(field)) if limit.relation.is_above() => {
            (field, &Expression::Field(size), limit.relation.reversed())
        }
        (&Expression::Field(field), bound) => (field, bound, limit.relation),
        _ => return false,
    };
    let (bound, plus) = bound.offset();
    let (size, top) = match *bound {
        Expression::Field(size) => (size, plus),
        Expression::RowPlace(table) => match schema.tables[table].count {
            Some(count) => (count.field, plus.saturating_add(count.plus - 1)),
            None => return false,
        },
        _ => return false,
    };
    let is_new =
        relation.is_below() && rules.references[field].is_none() && (-2..=2).contains(&top);
    if !is_new || !can_index(schema, rules, field, size) {
        return false;
    }
    let top = top - i64::from(relation == Relation::Less);
    let base = i64::from(top >= 0 || rules.domains[field].low() > 0);
    rules.references[field] = Some(Indexing { size, base, top });
    matches!(bound, Expression::Field(_))
}

fn graphs(schema: &Schema, rules: &Rules) -> Vec<Graph> {
    let mut graphs = Vec::new();
    for &size in &rules.sizes {
        for table in (0..schema.tables.len()).filter(|&table| table != schema.table_of(size)) {
            let indices =
                schema.fields_of(table).filter_map(|field| Some((field, rules.references[field]?)));
            let indices: Vec<_> = indices.filter(|(_, index)| index.size == size).collect();
            let link = match indices[..] {
                _ if schema.count_of(table).is_none()
                    || schema.is_grid(table) && !schema.is_block(schema.tables[table].parent) =>
                {
                    continue;
                }
                [(from, _), (to, _), ..] => GraphLink::Pair { from, to },
                [(to, _)] if schema.count_of(table) == Some(size) => {
                    GraphLink::Pointer { holder: table, to }
                }
                _ => continue,
            };
            graphs.push(Graph { size, base: indices[0].1.base, links: vec![link] });
        }
    }
    graphs.sort_by_key(|graph| {
        (!has_edges_of_tree(schema, graph), matches!(graph.links[0], GraphLink::Pointer { .. }))
    });
    graphs
}

fn has_edges_of_tree(schema: &Schema, graph: &Graph) -> bool {
    let count = schema.tables[schema.table_of(graph.links[0].to())].count;
    count.is_some_and(|count| count.field == graph.size && count.plus == -1)
}

/// A statement often says "tree" only in its story, which is not pasted.
pub fn has_unstated_tree(schema: &Schema, rules: &Rules) -> bool {
    let is_bare = |graph: &Graph| {
        matches!(graph.links[0], GraphLink::Pair { .. }) && has_edges_of_tree(schema, graph)
    };
    rules.graphs.iter().any(is_bare) && rules.facts_of::<GraphFact>().next().is_none()
}

/// What a promise asks of the edges whose `ends` it names, or else of every tree or the first list.
pub fn of_graph(
    schema: &Schema,
    rules: &Rules,
    promise: &Promise,
    ends: &[FieldId],
    is_directed: bool,
) -> Option<Vec<Arc<dyn InputFact>>> {
    let trees = rules.graphs.iter().filter(|graph| has_edges_of_tree(schema, graph)).count();
    let mut all = Vec::new();
    let mut graphs = rules.graphs.clone();
    graphs.retain(|graph| ends.contains(&graph.links[0].to()));
    for graph in if graphs.is_empty() { rules.graphs.get(..trees.max(1))? } else { &graphs } {
        let has =
            |property| Arc::new(GraphFact { graph: graph.clone(), property }) as Arc<dyn InputFact>;
        let no_repeats = || {
            let GraphLink::Pair { from, to } = graph.links[0] else { return None };
            let within = schema.table_of(graph.size);
            Some(Arc::new(Distinct {
                fields: vec![from, to],
                within,
                is_unordered: !is_directed,
                most: 1,
                lowest: graph.base,
            }) as Arc<dyn InputFact>)
        };
        all.extend(match promise {
            Promise::Tree => vec![has(GraphProperty::Connected), has(GraphProperty::Forest)],
            Promise::Graph(property) => vec![has(*property)],
            Promise::SimpleGraph => vec![has(GraphProperty::NoLoops), no_repeats()?],
            _ => vec![no_repeats()?],
        });
    }
    Some(all)
}
