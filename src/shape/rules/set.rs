//! All that is known of a problem's inputs, wherever it was learnt: their layout, what each field
//! may be, and the facts that tie values together.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::domain::{Domain, Interval};
use super::graph::Graph;
use super::reference::{Indexing, MAX_ITEMS};
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, Schema, TableId, text};

/// Mending one fact can break another, so it is done this many times at most.
const MENDING_ROUNDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub schema: Arc<Schema>,
    /// For each field.
    pub domains: Vec<Domain>,
    /// For each field, what its values are the indices of, if anything.
    pub references: Vec<Option<Indexing>>,
    /// The fields that say how many there are of something, the outermost first.
    pub sizes: Vec<FieldId>,
    pub graphs: Vec<Graph>,
    /// For each table, the most rows that it may have in one input.
    pub most_rows: Vec<usize>,
    /// In the order in which they are mended.
    pub facts: Vec<Arc<dyn InputFact>>,
}

/// Something that may be true of an input.
pub trait InputFact: Any + Debug + Send + Sync {
    /// The field that it is mainly about, and that mending changes.
    fn field(&self) -> FieldId;

    fn holds(&self, instance: &Instance) -> bool;

    /// Whether it is about edges, ranges or a total, where chance is an unlikely cause.
    fn is_structural(&self, _rules: &Rules) -> bool {
        false
    }

    /// A weaker fact that it implies, and that may stand when it falls.
    fn weakened(&self) -> Option<Arc<dyn InputFact>> {
        None
    }

    /// Tries to make it true of values that were made up.
    fn mend(&self, _instance: &mut Instance, _rules: &Rules, _rng: &mut Rng) {}

    /// Works out again any value that follows from others.
    fn recompute(&self, _instance: &mut Instance) {}

    /// The rows of the field's table without which it would hold, if rows can be blamed.
    fn offenders(&self, _instance: &Instance) -> Option<Vec<bool>> {
        None
    }
}

impl dyn InputFact {
    pub fn as_a<Fact: InputFact>(&self) -> Option<&Fact> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Rules {
    /// `None` if the text has another layout, or sizes too large to edit.
    pub fn read(&self, bytes: &[u8]) -> Option<Instance> {
        let instance = text::read(&self.schema, bytes)?;
        let is_modest = |&size: &usize| instance.total(size) <= MAX_ITEMS + bytes.len() as i64;
        self.sizes.iter().all(is_modest).then_some(instance)
    }

    pub fn admits(&self, bytes: &[u8]) -> bool {
        self.read(bytes).is_some_and(|instance| self.hold(&instance))
    }

    pub fn hold(&self, instance: &Instance) -> bool {
        let mut rows = self.most_rows.iter().enumerate();
        rows.all(|(table, &most)| instance.rows(table) <= most)
            && self.breaches(instance).next().is_none()
    }

    /// The field of each domain and fact that does not hold.
    pub fn breaches(&self, instance: &Instance) -> impl Iterator<Item = FieldId> {
        let fields = (0..self.domains.len()).filter(|&field| !self.is_in_range(instance, field));
        let facts = self.facts.iter().filter(|fact| !fact.holds(instance));
        fields.chain(facts.map(|fact| fact.field()))
    }

    fn is_in_range(&self, instance: &Instance, field: FieldId) -> bool {
        instance.values[field].iter().all(|&value| self.domains[field].contains(value))
            && self.references[field].is_none_or(|reference| reference.holds(instance, field))
    }

    /// Mends the facts about `table`. Those about its counts and kinds are skipped if they are settled.
    pub fn mend(&self, instance: &mut Instance, rng: &mut Rng, table: TableId, is_settled: bool) {
        for _ in 0..MENDING_ROUNDS {
            let mut is_whole = true;
            for fact in &self.facts {
                let schema = &instance.schema;
                let is_free = !is_settled || schema.is_editable(fact.field());
                if schema.table_of(fact.field()) == table && is_free && !fact.holds(instance) {
                    fact.mend(instance, self, rng);
                    is_whole = false;
                }
            }
            if is_whole {
                return;
            }
        }
    }

    /// Lists the counts, and what the references refer to.
    pub fn find_sizes(&mut self) {
        let schema = &self.schema;
        let is_referred_to = |field| self.referrers(field).next().is_some();
        self.sizes = schema.fields_where(|field| schema.is_count(field) || is_referred_to(field));
        self.sizes.order_by_key(|&size| schema.lineage(schema.table_of(size)).count());
    }

    /// The facts of one kind.
    pub fn facts_of<Fact: InputFact>(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter_map(|fact| fact.as_a())
    }

    pub fn is_size(&self, field: FieldId) -> bool {
        self.sizes.contains(&field)
    }

    /// Whether the field is a size, or part of the formula for one.
    pub fn sets_size(&self, field: FieldId) -> bool {
        self.is_size(field) || self.schema.gives_length(field)
    }

    /// Whether the field can change while every size stays as it is.
    pub fn is_open(&self, field: FieldId) -> bool {
        self.schema.is_editable(field) && !self.sets_size(field)
    }

    /// The size that the field is an index into.
    pub fn size_of(&self, field: FieldId) -> Option<FieldId> {
        self.references[field].map(|reference| reference.size)
    }

    pub fn referrers(&self, size: FieldId) -> impl Iterator<Item = (FieldId, Indexing)> {
        let all =
            self.schema.field_ids().filter_map(|field| Some((field, self.references[field]?)));
        all.filter(move |(_, reference)| reference.size == size)
    }

    pub fn ranges(&self) -> Vec<Interval> {
        self.domains.iter().map(Domain::range).collect()
    }

    /// The largest value that each row may have.
    pub fn highs(&self, instance: &Instance, field: FieldId) -> Vec<i64> {
        let table = instance.schema.table_of(field);
        let high = self.domains[field].high();
        let Some(reference) = self.references[field] else {
            return vec![high; instance.rows(table)];
        };
        let sizes = instance.seen_from(table, reference.size);
        sizes.into_iter().map(|size| (size + reference.top).min(high)).collect()
    }

    /// For edits that a validator has the last word on: with every number free to fall to 1 or 0,
    /// and only the facts that keep an edit consistent.
    pub fn lax(&self) -> Self {
        let schema = &self.schema;
        let mut lax = self.clone();
        for (field, domain) in lax.domains.iter_mut().enumerate() {
            if let Some(unit) = schema.unit(field) {
                let low = match self.references[field] {
                    Some(reference) => reference.base,
                    None if domain.low() > unit || self.is_size(field) => unit,
                    None => 0,
                };
                *domain = domain.moved_to(domain.low().min(low), domain.high());
            }
        }
        // The weights of edges may lie within the number of nodes by chance.
        for [_, to] in self.graphs.iter().filter_map(Graph::ends) {
            for field in schema.fields_of(schema.table_of(to)).filter(|&field| field > to) {
                lax.references[field] = None;
            }
        }
        for reference in lax.references.iter_mut().flatten() {
            reference.top = reference.top.max(reference.base - 1);
        }
        lax.facts.retain(|fact| fact.is_structural(self));
        lax
    }
}
