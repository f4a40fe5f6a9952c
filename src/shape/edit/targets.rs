//! Works out what each index becomes when some of the items are dropped.

use crate::shape::rules::{DisjointSets, Rules};
use crate::shape::{FieldId, Instance, TableId};

/// What happens to an index whose item is dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Redirect {
    /// Its edge or query goes too.
    Remove,
    /// It follows the graph to an item that stays, which contracts edges and shortens cycles.
    Follow,
    /// It moves to the nearest item, which suits the ends of ranges.
    Nearest,
    /// The values of a list that indexes itself keep their order, which suits permutations.
    Rank,
    /// Nothing is renumbered, in case the values are no indices after all.
    Leave,
}

impl Redirect {
    /// The ways that make a difference for `size`, the most promising first.
    pub fn suited_to(rules: &Rules, size: FieldId) -> Vec<Self> {
        let schema = &rules.schema;
        if rules.referrers(size).next().is_none() {
            return vec![Self::Nearest];
        }
        let mut ways = Vec::new();
        if rules.graphs.iter().any(|graph| graph.size == size) {
            ways.push(Self::Follow);
        }
        let is_own = |(field, _)| schema.count_of(schema.table_of(field)) == Some(size);
        if rules.referrers(size).any(is_own) {
            ways.push(Self::Rank);
        }
        ways.extend([Self::Remove, Self::Nearest, Self::Leave]);
        ways
    }
}

/// The items of all the values of one size, laid end to end.
pub struct Targets {
    starts: Vec<usize>,
    pub gone: Vec<bool>,
    /// For each item, the one that takes its place.
    heirs: Vec<usize>,
    /// For each item, how many before it stay.
    kept_before: Vec<usize>,
    /// A list of edges, and those of its rows that were contracted.
    pub contracted: Option<(TableId, Vec<bool>)>,
}

/// Where the items of each row of the size's table start, and where the last end.
pub fn starts(instance: &Instance, size: FieldId) -> Vec<usize> {
    running_sums(instance.values[size].iter().map(|&items| items.max(0) as usize))
}

fn running_sums(terms: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sums = vec![0];
    terms.for_each(|term| sums.push(sums[sums.len() - 1] + term));
    sums
}

impl Targets {
    pub fn new(instance: &Instance, size: FieldId, gone: Vec<bool>) -> Self {
        let kept_before = running_sums(gone.iter().map(|&gone| usize::from(!gone)));
        let heirs = (0..gone.len()).collect();
        Self { starts: starts(instance, size), gone, heirs, kept_before, contracted: None }
    }

    pub fn items(&self, row: usize) -> usize {
        self.starts[row + 1] - self.starts[row]
    }

    pub fn kept(&self, row: usize) -> usize {
        self.kept_before[self.starts[row + 1]] - self.kept_before[self.starts[row]]
    }

    pub fn is_gone(&self, row: usize, item: i64) -> bool {
        (0..self.items(row) as i64).contains(&item) && self.gone[self.starts[row] + item as usize]
    }

    /// The new index of the item, of its heir, or else of the nearest item before it.
    pub fn index(&self, row: usize, item: usize) -> usize {
        let heir = self.heirs[self.starts[row] + item];
        (self.kept_before[heir + 1] - self.kept_before[self.starts[row]]).saturating_sub(1)
    }

    /// Finds heirs along the first graph over `size`.
    pub fn follow(&mut self, instance: &Instance, rules: &Rules, size: FieldId) {
        let Some(graph) = rules.graphs.iter().find(|graph| graph.size == size) else { return };
        let table = instance.schema.table_of(graph.to());
        let mut forest = DisjointSets::new(self.gone.len());
        let mut contracted = vec![false; instance.rows(table)];
        for (row, edges) in graph.edges(instance).into_iter().enumerate() {
            for edge in edges {
                let from = forest.root(self.starts[row] + edge.from);
                let to = forest.root(self.starts[row] + edge.to);
                // A set's root is its one item that stays, if it has one. A node that points to
                // just one other can only be replaced by that one.
                if self.gone[from] {
                    contracted[edge.row] = forest.join(from, to);
                } else if self.gone[to] && !graph.is_function(&rules.schema) {
                    contracted[edge.row] = forest.join(to, from);
                }
            }
        }
        self.heirs = (0..self.gone.len()).map(|item| forest.root(item)).collect();
        self.contracted = graph.ends().map(|_| (table, contracted));
    }
}
