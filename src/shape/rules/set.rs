//! The rules of an input: what each field may be, and the facts that tie values together.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::domain::Domain;
use super::graph::Graph;
use super::reference::Indexing;
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, Schema, TableId};

/// Mending one fact can break another, so it is done this many times at most.
const MENDING_ROUNDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// For each field.
    pub domains: Vec<Domain>,
    /// For each field, what its values are the indices of, if anything.
    pub references: Vec<Option<Indexing>>,
    /// The fields that say how many there are of something, the outermost first.
    pub sizes: Vec<FieldId>,
    pub graphs: Vec<Graph>,
    /// For each table, the most rows that it may have in one input.
    pub most_rows: Vec<usize>,
    /// Pairs of sizes that are always equal.
    pub equal_sizes: Vec<[FieldId; 2]>,
    /// In the order in which they are mended.
    pub facts: Vec<Arc<dyn InputFact>>,
}

/// Something that may be true of an input.
pub trait InputFact: Any + Debug + Send + Sync {
    /// The field that it is mainly about, and that mending changes.
    fn field(&self) -> FieldId;

    fn holds(&self, instance: &Instance) -> bool;

    /// Whether it is about edges, ranges or a total, where chance is an unlikely cause.
    fn is_structural(&self) -> bool {
        false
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

impl Rules {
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
    pub fn find_sizes(&mut self, schema: &Schema) {
        let is_referred_to = |field| self.references.iter().flatten().any(|to| to.size == field);
        let fields = 0..schema.fields.len();
        self.sizes =
            fields.filter(|&field| schema.is_count(field) || is_referred_to(field)).collect();
        self.sizes.sort_by_key(|&size| schema.lineage(schema.table_of(size)).count());
    }

    /// The facts of one kind.
    pub fn facts_of<Fact: InputFact>(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter_map(|fact| (&**fact as &dyn Any).downcast_ref())
    }

    pub fn is_size(&self, field: FieldId) -> bool {
        self.sizes.contains(&field)
    }

    /// `size`, and the sizes beside it that always equal it.
    pub fn twins(&self, size: FieldId) -> Vec<FieldId> {
        let pairs = self.equal_sizes.iter().filter(|pair| pair.contains(&size));
        [size].into_iter().chain(pairs.map(|[one, other]| one + other - size)).collect()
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
}
