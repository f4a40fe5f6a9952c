//! What is believed of a problem so far: the ranges of all accepted inputs, and the facts true of all.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::guesses::{self, Restriction, as_a};
use crate::shape::instance::Instance;
use crate::shape::rules::comparison::{FieldRelation, Relation};
use crate::shape::rules::domain::FieldBound;
use crate::shape::rules::inequality::Inequality;
use crate::shape::rules::topology::{self, GraphFact, GraphProperty};
use crate::shape::rules::{self, Domain, GraphLink, Indexing, InputFact, MAX_ITEMS, Rules};
use crate::shape::schema::{FieldId, Schema};
use crate::shape::text;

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

pub struct Belief {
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

impl Belief {
    pub fn new(samples: Instance, texts: &[&[u8]]) -> Self {
        let schema = Arc::clone(&samples.schema);
        let mut rules = rules::learn(&samples);
        let guesses = guesses::all(&samples, &rules).into_iter().map(Some).collect();
        for (domain, values) in rules.domains.iter_mut().zip(&samples.values) {
            domain.low = FieldBound::seen(values.iter().copied().min().unwrap_or(0));
        }
        let mut examples: Vec<_> =
            texts.iter().filter_map(|sample| text::read(&schema, sample)).collect();
        examples.sort_by_key(value_count);
        let small = examples.partition_point(|each| value_count(each) <= MAX_EXAMPLE_VALUES);
        examples.truncate(small.max(1));
        let mut belief = Self {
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
        self.standing().filter(|(_, guess)| !holds(guess, instance)).map(|(id, _)| id).collect()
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
        if value_count(&instance) <= MAX_EXAMPLE_VALUES && self.rules.sizes.iter().all(is_modest) {
            self.examples.push(instance);
        }
    }

    /// Works out the rules again.
    pub fn revise(&mut self) {
        let schema = Arc::clone(&self.schema);
        let fields = 0..schema.fields.len();
        self.find_indices();
        let needed = self.needed();
        let rules = &mut self.rules;
        for field in fields.filter(|&field| schema.unit(field).is_some()) {
            let mut restrictions = needed.iter().filter_map(as_a::<Restriction>);
            let allowed = restrictions.find(|each| each.field == field).map(|each| &each.allowed);
            rules.domains[field].property = allowed.and_then(|allowed| allowed.property);
            rules.domains[field].choices = allowed.and_then(|allowed| allowed.choices.clone());
        }
        rules.facts.clear();
        rules.equal_sizes.clear();
        let mut relations: Vec<Arc<dyn InputFact>> = Vec::new();
        for fact in needed.into_iter().filter(|fact| as_a::<Restriction>(fact).is_none()) {
            let Some(&pair @ FieldRelation { field, other, relation, .. }) = as_a(&fact) else {
                rules.facts.push(fact);
                continue;
            };
            if let Some(index) = &mut rules.references[field]
                && index.size == other
                && relation.is_below()
            {
                index.top = index.top.min(-i64::from(relation == Relation::Less));
                continue;
            }
            if relation == Relation::Equal && rules.is_size(field) && rules.is_size(other) {
                rules.equal_sizes.push([field, other]);
            }
            let is_of_indices = rules.references[field].and(rules.references[other]).is_some();
            relations.push(Arc::new(FieldRelation { is_of_indices, ..pair }));
        }
        // Comparisons are mended last, since that can be done within a row.
        rules.facts.append(&mut relations);
        for limit in &self.joint_limits {
            rules.facts.push(Arc::new(limit.clone()));
        }
        rules.graphs = topology::find_graphs(&self.samples, rules);
    }

    fn is_standing(&self, field: FieldId, relation: Relation, other: FieldId) -> bool {
        let mut pairs = self.standing().filter_map(|(_, guess)| as_a::<FieldRelation>(guess));
        pairs.any(|pair| (pair.field, pair.relation, pair.other) == (field, relation, other))
    }

    /// A whole number that stays within a size is an index. A number that a list stays within is a size.
    fn find_indices(&mut self) {
        let schema = &self.schema;
        let domains = &self.rules.domains;
        let fields = 0..schema.fields.len();
        let tightest = |field: FieldId, is_size: &dyn Fn(FieldId) -> bool| {
            let can_index =
                schema.is_integer(field) && schema.is_editable(field) && domains[field].low() >= -1;
            let sizes = fields.clone().filter(|&size| {
                can_index && is_size(size) && self.is_standing(field, Relation::AtMost, size)
            });
            // The ends of an edge are nodes, even if they stay within the number of edges too.
            let is_own = |size| {
                schema
                    .lineage(schema.table_of(field))
                    .any(|table| schema.count_of(table) == Some(size))
            };
            sizes.min_by_key(|&size| (is_own(size), self.samples.total(size)))
        };
        let mut sizes: Vec<_> = fields.clone().filter(|&field| schema.is_count(field)).collect();
        for field in fields.clone() {
            sizes.extend(tightest(field, &|size| {
                schema.table_of(size) != schema.table_of(field)
                    && (schema.is_count(size) || domains[size].high() <= MAX_ITEMS)
            }));
        }
        sizes.sort_by_key(|&size| (schema.lineage(schema.table_of(size)).count(), size));
        sizes.dedup();
        let indexing = |field: FieldId| {
            let size = tightest(field, &|size| sizes.contains(&size) && !sizes.contains(&field))?;
            let is_below = self.is_standing(field, Relation::Less, size);
            let has_zero = |other: FieldId| {
                schema.table_of(other) == schema.table_of(field)
                    && domains[other].low() <= 0
                    && self.is_standing(other, Relation::Less, size)
            };
            let is_from_zero = is_below && fields.clone().any(has_zero);
            Some(Indexing { size, base: i64::from(!is_from_zero), top: -i64::from(is_from_zero) })
        };
        self.rules.references = fields.clone().map(indexing).collect();
        self.rules.sizes = sizes;
    }

    /// The standing guesses, without those that never broke unless another did.
    fn needed(&self) -> Vec<Arc<dyn InputFact>> {
        let size_of = |field: FieldId| self.rules.references[field].map(|index| index.size);
        let mut needed = self.guesses.clone();
        for guess in &mut needed {
            guess.take_if(|guess| {
                as_a::<GraphFact>(guess).is_some_and(|GraphFact { graph, .. }| {
                    let (GraphLink::Pair { from: end, .. } | GraphLink::Pointer { to: end, .. }) =
                        graph.links[0];
                    [end, graph.links[0].to()].map(size_of) != [Some(graph.size); 2]
                })
            });
        }
        for id in (0..needed.len()).rev().filter(|_| !self.breaches.is_empty()) {
            let Some(guess) = &needed[id] else { continue };
            // The maker of inputs goes by these, so they stay even where others imply them.
            let is_index = as_a::<FieldRelation>(guess).is_some_and(|pair| {
                pair.relation == Relation::AtMost && size_of(pair.field) == Some(pair.other)
            });
            let is_shape = as_a::<GraphFact>(guess).is_some_and(|fact| {
                matches!(fact.graph.links[0], GraphLink::Pair { .. })
                    && matches!(fact.property, GraphProperty::Connected | GraphProperty::Forest)
            });
            let is_limit = |fact: &Arc<dyn InputFact>| as_a::<Inequality>(fact).is_some();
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
pub fn holds(fact: &Arc<dyn InputFact>, instance: &Instance) -> bool {
    as_a::<GraphFact>(fact).is_none_or(|fact| instance.total(fact.graph.size) <= MAX_ITEMS)
        && fact.holds(instance)
}

pub fn value_count(instance: &Instance) -> usize {
    instance.values.iter().map(Vec::len).sum()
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
