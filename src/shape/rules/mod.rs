//! What held in every sample. With no validator, an input counts as valid only if all of it holds.
//!
//! Some of it is chance, and keeping that only makes a witness a little larger than it need be.

mod among;
mod comparison;
mod distinct;
mod domain;
mod graph;
mod grid;
mod reference;
mod sequence;
mod symmetry;
mod tally;
mod total;
mod widen;

use std::fmt::Debug;
use std::sync::Arc;

use super::document::Document;
use super::schema::{FieldId, ROOT, TableId};
use crate::base::rng::Rng;
use comparison::{Comparison, Relation};

pub use domain::{Domain, draw_between};
pub use graph::{Forest, Graph, Link};
pub use reference::{MAX_ITEMS, Reference};

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// For each field.
    pub domains: Vec<Domain>,
    /// For each field, what its values are the indices of, if anything.
    pub references: Vec<Option<Reference>>,
    /// The fields that say how many there are of something, the outermost first.
    pub sizes: Vec<FieldId>,
    pub graphs: Vec<Graph>,
    /// For each table, the most rows that it had in one input.
    pub most_rows: Vec<usize>,
    comparisons: Vec<Comparison>,
    facts: Vec<Arc<dyn Fact>>,
}

/// Something that may be true of an input.
pub trait Fact: Debug + Send + Sync {
    /// The field that it is mainly about, and that mending changes.
    fn field(&self) -> FieldId;

    fn holds(&self, document: &Document) -> bool;

    /// Whether it is about the edges of a graph or about a total, where chance is an unlikely cause.
    fn is_structural(&self) -> bool {
        false
    }

    /// Tries to make it true of values that were made up.
    fn mend(&self, _document: &mut Document, _rules: &Rules, _rng: &mut Rng) {}

    /// Works out again any value that follows from others.
    fn recompute(&self, _document: &mut Document) {}

    /// The rows of the field's table without which it would hold, if rows can be blamed.
    fn offenders(&self, _document: &Document) -> Option<Vec<bool>> {
        None
    }
}

/// Gathers the facts that are true of the samples.
struct Learner<'a> {
    samples: &'a Document,
    rules: &'a Rules,
    facts: Vec<Arc<dyn Fact>>,
}

impl Learner<'_> {
    /// Keeps `fact` if it holds, and says whether it does.
    fn consider(&mut self, fact: impl Fact + 'static) -> bool {
        let holds = fact.holds(self.samples);
        if holds {
            self.facts.push(Arc::new(fact));
        }
        holds
    }

    /// Whether the field is a value of its own, in a table that repeats.
    fn is_listed(&self, field: FieldId) -> bool {
        let schema = &self.samples.schema;
        schema.table_of(field) != ROOT && schema.is_editable(field) && !self.rules.is_size(field)
    }
}

impl Rules {
    pub fn learn(samples: &Document) -> Self {
        let schema = &samples.schema;
        let fields = 0..schema.fields.len();
        let mut rules = Self { references: reference::learn(samples), ..Self::default() };
        let is_referred_to = |field| rules.references.iter().flatten().any(|to| to.size == field);
        rules.sizes = fields
            .clone()
            .filter(|&field| schema.is_count(field) || is_referred_to(field))
            .collect();
        rules.sizes.sort_by_key(|&size| schema.lineage(schema.table_of(size)).count());
        rules.domains = fields.clone().map(|field| Domain::learn(samples, &rules, field)).collect();
        rules.graphs = graph::find(samples, &rules);
        rules.comparisons = comparison::learn(samples, &rules);
        for table in 0..schema.tables.len() {
            let rows = samples.spans(table, ROOT).into_iter().map(|rows| rows.len());
            rules.most_rows.push(rows.max().unwrap_or(0));
        }

        // Mending goes in this order, so what is easily undone comes late.
        let mut learner = Learner { samples, rules: &rules, facts: Vec::new() };
        graph::learn(&mut learner);
        for field in fields {
            among::learn(&mut learner, field);
            distinct::learn(&mut learner, field);
            sequence::learn(&mut learner, field);
            symmetry::learn(&mut learner, field);
            grid::learn(&mut learner, field);
            tally::learn(&mut learner, field);
            total::learn(&mut learner, field);
        }
        rules.facts = learner.facts;
        rules
    }

    pub fn hold(&self, document: &Document) -> bool {
        let mut rows = self.most_rows.iter().enumerate();
        rows.all(|(table, &most)| document.rows(table) <= most)
            && (0..self.domains.len()).all(|field| self.is_in_range(document, field))
            && self.facts().all(|fact| fact.holds(document))
    }

    fn is_in_range(&self, document: &Document, field: FieldId) -> bool {
        document.values[field].iter().all(|&value| self.domains[field].contains(value))
            && self.references[field].is_none_or(|reference| reference.holds(document, field))
    }

    /// Comparisons come last, since they can be mended within a row.
    pub fn facts(&self) -> impl Iterator<Item = &dyn Fact> {
        let comparisons = self.comparisons.iter().map(|comparison| comparison as &dyn Fact);
        self.facts.iter().map(Arc::as_ref).chain(comparisons)
    }

    pub fn is_size(&self, field: FieldId) -> bool {
        self.sizes.contains(&field)
    }

    /// `size`, and the sizes beside it that always equal it.
    pub fn twins(&self, size: FieldId) -> Vec<FieldId> {
        let mut twins = vec![size];
        for &Comparison { field, other, relation } in &self.comparisons {
            if relation == Relation::Equal && (field == size || other == size) {
                twins.push(field + other - size);
            }
        }
        twins.retain(|&twin| self.is_size(twin));
        twins
    }

    /// The largest value that each row may have.
    pub fn highs(&self, document: &Document, field: FieldId) -> Vec<i64> {
        let table: TableId = document.schema.table_of(field);
        let high = self.domains[field].high;
        let Some(reference) = self.references[field] else {
            return vec![high; document.rows(table)];
        };
        let sizes = document.seen_from(table, reference.size);
        sizes.into_iter().map(|size| (size + reference.top).min(high)).collect()
    }
}
