//! What held in every sample. With no validator, an input counts as valid only if all of it holds.
//!
//! Some of it is chance, and keeping that only makes a witness a little larger than it need be.

pub mod among;
mod bounds;
pub mod comparison;
pub mod distinct;
pub mod domain;
pub mod frequency;
mod graph;
pub mod grid;
pub mod inequality;
mod reference;
pub mod sequence;
mod set;
pub mod topology;
pub mod total;
mod widen;
mod wiring;

use super::instance::Instance;
use super::schema::ROOT;
use set::Learner;

pub use domain::{Domain, draw_between};
pub use graph::{DisjointSets, Graph, GraphLink};
pub use reference::{Indexing, MAX_ITEMS};
pub use set::{InputFact, Rules};

pub fn learn(samples: &Instance) -> Rules {
    let schema = &samples.schema;
    let fields = 0..schema.fields.len();
    let mut rules = Rules { references: reference::learn(samples), ..Rules::default() };
    let is_referred_to = |field| rules.references.iter().flatten().any(|to| to.size == field);
    rules.sizes =
        fields.clone().filter(|&field| schema.is_count(field) || is_referred_to(field)).collect();
    rules.sizes.sort_by_key(|&size| schema.lineage(schema.table_of(size)).count());
    rules.domains = fields.clone().map(|field| bounds::learn(samples, &rules, field)).collect();
    rules.graphs = topology::find_graphs(samples, &rules);
    for table in 0..schema.tables.len() {
        let rows = samples.spans(table, ROOT).into_iter().map(|rows| rows.len());
        rules.most_rows.push(rows.max().unwrap_or(0));
    }

    // Mending goes in this order, so what is easily undone comes late.
    let mut learner = Learner { samples, rules: &rules, facts: Vec::new() };
    topology::learn(&mut learner);
    for field in fields {
        among::learn(&mut learner, field);
        distinct::learn(&mut learner, field);
        sequence::learn(&mut learner, field);
        sequence::learn_palindrome(&mut learner, field);
        grid::learn(&mut learner, field);
        frequency::learn(&mut learner, field);
        total::learn(&mut learner, field);
    }
    // Comparisons come last, since they can be mended within a row.
    let equal_sizes = comparison::learn(&mut learner);
    let facts = learner.facts;
    Rules { equal_sizes, facts, ..rules }
}
