//! Works out the rules that requirements amount to: the sizes, the indices and the graphs.

use std::sync::Arc;

use anyhow::Result;

use super::claims::Promise;
use super::meaning::{Required, Requirement};
use super::ranges::{ROUNDS, domains};
use crate::base::order::Order;
use crate::shape::rules::{
    Distinct, Expression, FieldRelation, Graph, GraphFact, Indexing, Inequality, InputFact,
    MAX_ITEMS, OPEN, Relation, Rules,
};
use crate::shape::{Count, FieldId, Instance, Schema};

/// All but the facts about graphs.
pub fn rules(schema: &Arc<Schema>, required: &Required, samples: &[Instance]) -> Result<Rules> {
    let mut rules = Rules {
        schema: Arc::clone(schema),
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
                match (refer(&mut rules, limit), &limit.left, limit.relation, &limit.right) {
                    (true, ..) => {}
                    (_, Expression::Field(_), relation, Expression::Number(_))
                        if relation != Relation::Different => {}
                    (_, left, Relation::Equal, right) if left == right => {}
                    (_, &Expression::Field(field), relation, &Expression::Field(other)) => {
                        pairs.push(FieldRelation { field, other, relation })
                    }
                    _ => comparisons.push(limit.clone()),
                }
            }
            _ => {}
        }
    }
    // In `l <= r <= n`, both are indices.
    for &FieldRelation { field, other, relation } in pairs.iter().cycle().take(ROUNDS * pairs.len())
    {
        let (lower, upper) = if relation.is_below() { (field, other) } else { (other, field) };
        if relation != Relation::Different
            && let (None, Some(reference)) = (rules.references[lower], rules.references[upper])
            && can_index(&rules, lower, reference.size)
        {
            rules.references[lower] = Some(reference);
        }
    }
    rules.find_sizes();
    rules.graphs = graphs(&rules);
    rules.facts.extend(pairs.into_iter().map(|pair| Arc::new(pair) as _));
    rules.facts.extend(comparisons.into_iter().map(|limit| Arc::new(limit) as _));
    Ok(rules)
}

fn can_index(rules: &Rules, field: FieldId, size: FieldId) -> bool {
    let Rules { schema, domains, .. } = rules;
    let is_outer = !schema.is_beside(size, field) && domains[size].high() <= MAX_ITEMS;
    let is_size =
        (schema.is_count(size) || is_outer) && schema.is_in_scope(size, schema.table_of(field));
    is_size && schema.can_index(field) && domains[field].low() >= -1
}

/// Records the index that `limit` makes of its field, if any. True if that is all that it says.
fn refer(rules: &mut Rules, limit: &Inequality) -> bool {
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
        Expression::RowPlace(table) => match rules.schema.tables[table].count {
            Some(count) => (count.field, plus.saturating_add(count.plus - 1)),
            None => return false,
        },
        _ => return false,
    };
    let is_new =
        relation.is_below() && rules.references[field].is_none() && (-2..=2).contains(&top);
    if !is_new || !can_index(rules, field, size) {
        return false;
    }
    let top = top - i64::from(relation == Relation::Less);
    let base = i64::from(top >= 0 || rules.domains[field].low() > 0);
    rules.references[field] = Some(Indexing { size, base, top });
    matches!(bound, Expression::Field(_))
}

fn graphs(rules: &Rules) -> Vec<Graph> {
    let schema = &rules.schema;
    // Only a list of edges or of parents is surely what a promise about a graph means.
    let mut graphs = rules.possible_graphs(|_, _| false);
    graphs.retain(|graph| graph.ends().is_some() || graph.is_function(schema));
    graphs.order_by_key(|graph| (!has_edges_of_tree(schema, graph), graph.ends().is_none()));
    graphs
}

fn has_edges_of_tree(schema: &Schema, graph: &Graph) -> bool {
    schema.counts_around(graph.to()).next() == Some(Count { field: graph.size, plus: -1 })
}

/// A statement often says "tree" only in its story, which is not pasted.
pub fn has_unstated_tree(rules: &Rules) -> bool {
    let is_bare = |graph: &Graph| graph.ends().is_some() && has_edges_of_tree(&rules.schema, graph);
    rules.graphs.iter().any(is_bare) && rules.facts_of::<GraphFact>().next().is_none()
}

/// What a promise asks of the edges whose `ends` it names, or else of every tree or the first list.
pub fn of_graph(
    rules: &Rules,
    promise: &Promise,
    ends: &[FieldId],
    is_directed: bool,
) -> Option<Vec<Arc<dyn InputFact>>> {
    let trees = rules.graphs.iter().filter(|graph| has_edges_of_tree(&rules.schema, graph)).count();
    let mut graphs = rules.graphs.clone();
    graphs.retain(|graph| ends.contains(&graph.to()));
    let mut all: Vec<Arc<dyn InputFact>> = Vec::new();
    for graph in if graphs.is_empty() { rules.graphs.get(..trees.max(1))? } else { &graphs } {
        all.push(match *promise {
            Promise::Graph(property) => Arc::new(GraphFact { graph: graph.clone(), property }),
            _ => Arc::new(Distinct::edges(&rules.schema, graph, !is_directed)?),
        });
    }
    Some(all)
}
