//! What is believed of a problem so far: the ranges of all accepted inputs, and the facts true of all.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::guesses;
use super::guesses::Restriction;
use super::questions::{Questioner, Reply};
use crate::base::order::Order;
use crate::shape::rules::{
    Domain, FieldBound, FieldRelation, GraphFact, GraphProperty, Indexing, Inequality, InputFact,
    MAX_ITEMS, Relation, Rules,
};
use crate::shape::{FieldId, Instance, Schema, rules, text};

/// An accepted input with more values than this is too costly to edit again and again.
const MAX_EXAMPLE_VALUES: usize = 400;

pub type GuessId = usize;

/// Where the values come from that a question is not about.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    /// The samples' own, over and over, which keeps many promises that no fact describes.
    Copied,
    Random(u64),
    Highest,
}

pub struct Belief<'a> {
    pub questioner: &'a Questioner<'a>,
    pub schema: Arc<Schema>,
    /// All the samples, as one instance.
    pub samples: Instance,
    /// Small accepted inputs, the samples first.
    pub examples: Vec<Instance>,
    /// The facts that no accepted input has broken.
    pub guesses: Vec<Option<Arc<dyn InputFact>>>,
    /// The sets of guesses that some input, valid or not, broke together.
    pub breaches: BTreeSet<Vec<GuessId>>,
    /// Limits on sums and products.
    pub joint_limits: Vec<Inequality>,
    pub filling: Filling,
    /// But for the bounds and `most_rows`, they follow from the above when it is revised.
    pub rules: Rules,
}

impl<'a> Belief<'a> {
    pub fn new(samples: Instance, texts: &[&[u8]], questioner: &'a Questioner) -> Self {
        let schema = Arc::clone(&samples.schema);
        let mut rules = rules::learn(&samples);
        let guesses = guesses::all(&samples, &rules).into_iter().map(Some).collect();
        for (domain, values) in rules.domains.iter_mut().zip(&samples.values) {
            domain.low = FieldBound::seen(values.iter().copied().min().unwrap_or(0));
        }
        let mut examples: Vec<_> =
            texts.iter().filter_map(|sample| text::read(&schema, sample)).collect();
        examples.order_by_key(Instance::value_count);
        let small = examples.partition_point(|each| each.value_count() <= MAX_EXAMPLE_VALUES);
        examples.truncate(small.max(1));
        let mut belief = Self {
            questioner,
            schema,
            samples,
            examples,
            guesses,
            breaches: BTreeSet::new(),
            joint_limits: Vec::new(),
            filling: Filling::Copied,
            rules,
        };
        belief.revise();
        belief
    }

    fn standing(&self) -> impl Iterator<Item = (GuessId, &Arc<dyn InputFact>)> {
        self.guesses.iter().enumerate().filter_map(|(id, guess)| Some((id, guess.as_ref()?)))
    }

    pub fn broken_by(&self, instance: &Instance) -> Vec<GuessId> {
        self.standing().filter(|(_, guess)| !holds(&***guess, instance)).map(|(id, _)| id).collect()
    }

    pub fn accepts(&self, instance: Option<&Instance>) -> bool {
        self.questioner.ask(instance) == Reply::Accepted
    }

    /// Asks about an input, and learns from it if it is accepted.
    pub fn offer(&mut self, instance: Option<Instance>) -> Reply {
        let reply = self.questioner.ask(instance.as_ref());
        if let Some(instance) = instance.filter(|_| reply == Reply::Accepted) {
            self.absorb(instance);
        }
        reply
    }

    /// Learns from an input that the validator accepted.
    pub fn absorb(&mut self, instance: Instance) {
        for id in self.broken_by(&instance) {
            self.guesses[id] = None;
        }
        for (domain, values) in self.rules.domains.iter_mut().zip(&instance.values) {
            for &value in values {
                widen(domain, value);
            }
        }
        for (table, most) in self.rules.most_rows.iter_mut().enumerate() {
            *most = instance.rows(table).max(*most);
        }
        let is_modest = |&size: &FieldId| instance.total(size) <= MAX_EXAMPLE_VALUES as i64;
        if instance.value_count() <= MAX_EXAMPLE_VALUES && self.rules.sizes.iter().all(is_modest) {
            self.examples.push(instance);
        }
    }

    /// Works out the rules again.
    pub fn revise(&mut self) {
        self.find_indices();
        let mut needed = self.needed();
        let rules = &mut self.rules;
        for field in self.schema.fields_where(|field| self.schema.unit(field).is_some()) {
            let mut restrictions = needed.iter().filter_map(|fact| fact.as_a::<Restriction>());
            let allowed = restrictions.find(|each| each.field == field).map(|each| &each.allowed);
            rules.domains[field].properties =
                allowed.map_or(Vec::new(), |it| it.properties.clone());
            rules.domains[field].choices = allowed.and_then(|allowed| allowed.choices.clone());
        }
        needed.retain(|fact| {
            if let Some(&FieldRelation { field, other, relation }) = fact.as_a()
                && let Some(index) = &mut rules.references[field]
                && index.size == other
                && relation.is_below()
            {
                index.top = index.top.min(-i64::from(relation == Relation::Less));
                return false;
            }
            fact.as_a::<Restriction>().is_none()
        });
        // Comparisons are mended last, since that can be done within a row.
        needed.order_by_key(|fact| fact.as_a::<FieldRelation>().is_some());
        needed.extend(self.joint_limits.iter().map(|limit| Arc::new(limit.clone()) as _));
        rules.facts = needed;
        rules.graphs = rules::find_graphs(&self.samples, rules);
    }

    fn is_standing(&self, field: FieldId, relation: Relation, other: FieldId) -> bool {
        let mut pairs = self.standing().filter_map(|(_, guess)| guess.as_a::<FieldRelation>());
        pairs.any(|pair| (pair.field, pair.relation, pair.other) == (field, relation, other))
    }

    /// A whole number that stays within a size is an index. A number that a list stays within is a size.
    fn find_indices(&mut self) {
        let schema = &self.schema;
        let domains = &self.rules.domains;
        let tightest = |field: FieldId, is_size: &dyn Fn(FieldId) -> bool| {
            let can_index = schema.can_index(field) && domains[field].low() >= -1;
            let is_above = |size| can_index && self.is_standing(field, Relation::AtMost, size);
            // The ends of an edge are nodes, even if they stay within the number of edges too.
            let is_own = |size| schema.counts_around(field).any(|count| count.field == size);
            let sizes = schema.fields_where(|size| is_size(size) && is_above(size));
            sizes.into_iter().min_by_key(|&size| (is_own(size), self.samples.total(size)))
        };
        let mut sizes = schema.fields_where(|field| schema.is_count(field));
        for field in schema.field_ids() {
            let is_modest = |size| schema.is_count(size) || domains[size].high() <= MAX_ITEMS;
            sizes
                .extend(tightest(field, &|size| !schema.is_beside(size, field) && is_modest(size)));
        }
        sizes.order_by_key(|&size| (schema.lineage(schema.table_of(size)).count(), size));
        sizes.dedup();
        let indexing = |field: FieldId| {
            let size = tightest(field, &|size| sizes.contains(&size) && !sizes.contains(&field))?;
            let is_below = |field| self.is_standing(field, Relation::Less, size);
            let has_zero = |other: FieldId| domains[other].low() <= 0 && is_below(other);
            let is_from_zero =
                is_below(field) && schema.fields_of(schema.table_of(field)).any(has_zero);
            Some(Indexing { size, base: i64::from(!is_from_zero), top: -i64::from(is_from_zero) })
        };
        self.rules.references = schema.field_ids().map(indexing).collect();
        self.rules.sizes = sizes;
    }

    /// The standing guesses, without those that never broke unless another did.
    fn needed(&self) -> Vec<Arc<dyn InputFact>> {
        let size_of = |field| self.rules.size_of(field);
        let is_off_nodes = |GraphFact { graph, .. }: &GraphFact| {
            graph.ends().unwrap_or([graph.to(); 2]).map(size_of) != [Some(graph.size); 2]
        };
        let mut needed = self.guesses.clone();
        for guess in &mut needed {
            guess.take_if(|guess| guess.as_a().is_some_and(is_off_nodes));
        }
        for id in (0..needed.len()).rev().filter(|_| !self.breaches.is_empty()) {
            let Some(guess) = &needed[id] else { continue };
            // The maker of inputs goes by these, so they stay even where others imply them.
            let is_index = guess.as_a::<FieldRelation>().is_some_and(|pair| {
                pair.relation == Relation::AtMost && size_of(pair.field) == Some(pair.other)
            });
            let is_shape = guess.as_a::<GraphFact>().is_some_and(|fact| {
                fact.graph.ends().is_some()
                    && matches!(fact.property, GraphProperty::Connected | GraphProperty::Forest)
            });
            let is_limit = |fact: &Arc<dyn InputFact>| fact.as_a::<Inequality>().is_some();
            let stands_in = |&other: &GuessId| {
                let other = needed[other].as_ref().filter(|_| other != id);
                other.is_some_and(|other| is_limit(other) || !is_limit(guess))
            };
            let mut breaches = self.breaches.iter().filter(|breach| breach.contains(&id));
            if !is_index && !is_shape && breaches.all(|breach| breach.iter().any(stands_in)) {
                needed[id] = None;
            }
        }
        needed.into_iter().flatten().collect()
    }
}

/// A graph with too many nodes to look at counts as breaking its facts.
pub fn holds(fact: &dyn InputFact, instance: &Instance) -> bool {
    fact.as_a::<GraphFact>().is_none_or(|fact| instance.total(fact.graph.size) <= MAX_ITEMS)
        && fact.holds(instance)
}

pub fn widen(domain: &mut Domain, value: i64) {
    if value < domain.low() {
        domain.low = FieldBound::seen(value);
    }
    if value > domain.high() {
        domain.high = FieldBound::seen(value);
    }
    if let Some(choices) = &mut domain.choices
        && let Err(place) = choices.binary_search(&value)
    {
        choices.insert(place, value);
    }
}
