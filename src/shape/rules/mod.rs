//! What held in every sample. With no validator, an input counts as valid only if all of it holds.
//!
//! In a few small samples much of it is chance, which would hide mistakes. `relax` leaves that out.

mod among;
mod bounds;
mod comparison;
mod distinct;
mod domain;
mod evidence;
mod expression;
mod frequency;
mod graph;
mod grid;
mod inequality;
mod reference;
mod relation;
mod row_bound;
mod sequence;
mod set;
mod topology;
mod total;

use std::sync::Arc;

use super::{Instance, ROOT};

pub use comparison::FieldRelation;
pub use distinct::{Distinct, DistinctWords};
pub use domain::{Domain, FieldBound, Interval, NumberProperty, draw_between, is_prime, tally};
pub use evidence::Learner;
pub use expression::{Expression, Operator};
pub use frequency::Frequency;
pub use graph::{DisjointSets, EdgeStart, Graph, pairs_by_span, reached};
pub use grid::{GridFact, GridProperty, Region};
pub use inequality::{Inequality, Intervals, OPEN};
pub use reference::{Indexing, MAX_ITEMS};
pub use relation::Relation;
pub use sequence::{ListFact, ListProperty};
pub use set::{InputFact, Rules};
pub use topology::{GraphFact, GraphProperty, find_graphs};
pub use total::{Summand, Total};

pub fn learn(samples: &Instance) -> Rules {
    let schema = &samples.schema;
    let references = reference::learn(samples);
    let mut rules = Rules { schema: Arc::clone(schema), references, ..Rules::default() };
    rules.find_sizes();
    rules.domains = schema.field_ids().map(|field| bounds::learn(samples, &rules, field)).collect();
    rules.graphs = topology::find_graphs(samples, &rules);
    rules.most_rows = (0..schema.tables.len()).map(|table| samples.longest(table, ROOT)).collect();
    with_facts(samples, rules, false)
}

/// What is left of `rules` without what may have held by chance.
pub fn relax(samples: &Instance, rules: &Rules) -> Rules {
    with_facts(samples, evidence::relax_domains(samples, rules), true)
}

fn with_facts(samples: &Instance, rules: Rules, needs_evidence: bool) -> Rules {
    // Mending goes in this order, so what is easily undone comes late.
    let mut learner = Learner { samples, rules: &rules, needs_evidence, facts: Vec::new() };
    topology::learn(&mut learner);
    for field in samples.schema.field_ids() {
        among::learn(&mut learner, field);
        distinct::learn(&mut learner, field);
        sequence::learn(&mut learner, field);
        grid::learn(&mut learner, field);
        frequency::learn(&mut learner, field);
        total::learn(&mut learner, field);
        row_bound::learn(&mut learner, field);
    }
    // Comparisons come last, since they can be mended within a row.
    comparison::learn(&mut learner);
    let facts = learner.facts;
    Rules { facts, ..rules }
}
