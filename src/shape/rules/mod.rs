//! What held in every sample. With no validator, an input counts as valid only if all of it holds.
//!
//! In a few small samples much of it is chance, which would hide mistakes. `relax` leaves that out.

pub mod among;
mod bounds;
pub mod comparison;
pub mod distinct;
pub mod domain;
mod evidence;
pub mod frequency;
mod graph;
pub mod grid;
pub mod inequality;
mod reference;
mod row_bound;
pub mod sequence;
mod set;
pub mod topology;
pub mod total;
mod widen;
mod wiring;
pub mod words;

use super::instance::Instance;
use super::schema::ROOT;

pub use domain::{Domain, draw_between};
pub use evidence::Learner;
pub use graph::{DisjointSets, Graph, GraphLink};
pub use reference::{Indexing, MAX_ITEMS};
pub use set::{InputFact, Rules};

pub fn learn(samples: &Instance) -> Rules {
    let schema = &samples.schema;
    let fields = 0..schema.fields.len();
    let mut rules = Rules { references: reference::learn(samples), ..Rules::default() };
    topology::pair_ends(samples, &mut rules.references);
    rules.find_sizes(schema);
    rules.domains = fields.map(|field| bounds::learn(samples, &rules, field)).collect();
    rules.graphs = topology::find_graphs(samples, &rules);
    for table in 0..schema.tables.len() {
        let rows = samples.spans(table, ROOT).into_iter().map(|rows| rows.len());
        rules.most_rows.push(rows.max().unwrap_or(0));
    }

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
    for field in 0..samples.schema.fields.len() {
        among::learn(&mut learner, field);
        distinct::learn(&mut learner, field);
        sequence::learn(&mut learner, field);
        sequence::learn_palindrome(&mut learner, field);
        grid::learn(&mut learner, field);
        frequency::learn(&mut learner, field);
        total::learn(&mut learner, field);
        row_bound::learn(&mut learner, field);
    }
    for field in 0..samples.schema.fields.len() {
        words::learn(&mut learner, field);
    }
    // Comparisons come last, since they can be mended within a row.
    let equal_sizes = comparison::learn(&mut learner);
    let facts = learner.facts;
    Rules { equal_sizes, facts, ..rules }
}
