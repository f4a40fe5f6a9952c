//! Works out what each index becomes when some of the items are dropped.

use crate::shape::instance::Instance;
use crate::shape::rules::{DisjointSets, Graph, GraphLink, Rules};
use crate::shape::schema::{FieldId, Schema, TableId};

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
    pub fn suited_to(schema: &Schema, rules: &Rules, size: FieldId) -> Vec<Self> {
        let refers = |field: &FieldId| {
            rules.references[*field].is_some_and(|reference| reference.size == size)
        };
        let referrers: Vec<_> = (0..schema.fields.len()).filter(refers).collect();
        if referrers.is_empty() {
            return vec![Self::Nearest];
        }
        let mut ways = Vec::new();
        if rules.graphs.iter().any(|graph| graph.size == size) {
            ways.push(Self::Follow);
        }
        if referrers.iter().any(|&field| schema.count_of(schema.table_of(field)) == Some(size)) {
            ways.push(Self::Rank);
        }
        ways.extend([Self::Remove, Self::Nearest, Self::Leave]);
        ways
    }
}

/// The items of all the values of one size, laid end to end.
pub struct Targets {
    /// Where the items of each row of the size's table start, and where the last end.
    pub starts: Vec<usize>,
    pub gone: Vec<bool>,
    /// For each item, the one that takes its place.
    heirs: Vec<usize>,
    /// For each item, how many before it stay.
    kept_before: Vec<usize>,
    /// A list of edges, and those of its rows that were contracted.
    pub contracted: Option<(TableId, Vec<bool>)>,
}

pub fn starts(instance: &Instance, size: FieldId) -> Vec<usize> {
    let mut starts = vec![0];
    for &items in &instance.values[size] {
        starts.push(starts[starts.len() - 1] + items.max(0) as usize);
    }
    starts
}

impl Targets {
    pub fn new(instance: &Instance, size: FieldId, gone: Vec<bool>) -> Self {
        let mut kept_before = vec![0];
        for &gone in &gone {
            kept_before.push(kept_before[kept_before.len() - 1] + usize::from(!gone));
        }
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
        let table = instance.schema.table_of(graph.links[0].to());
        let mut forest = DisjointSets::new(self.gone.len());
        let mut contracted = vec![false; instance.rows(table)];
        for (row, edges) in graph.edges(instance).into_iter().enumerate() {
            for edge in edges {
                let from = forest.root(self.starts[row] + edge.from);
                let to = forest.root(self.starts[row] + edge.to);
                // A set's root is its one item that stays, if it has one.
                if self.gone[from] {
                    contracted[edge.row] = forest.join(from, to);
                } else if self.gone[to] && !is_function(graph, table) {
                    contracted[edge.row] = forest.join(to, from);
                }
            }
        }
        self.heirs = (0..self.gone.len()).map(|item| forest.root(item)).collect();
        if matches!(graph.links[0], GraphLink::Pair { .. }) {
            self.contracted = Some((table, contracted));
        }
    }
}

/// Whether each node points to one other. It can then only be replaced by that one.
fn is_function(graph: &Graph, table: TableId) -> bool {
    matches!(graph.links[..], [GraphLink::Pointer { holder, .. }] if holder == table)
}
