//! The graphs in an input: lists of edges, and lists in which each item points to others.

use std::ops::Range;

use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, TableId};

/// The nodes are the items of `size`. There is one graph for each value of that field.
#[derive(Clone, Debug)]
pub struct Graph {
    pub size: FieldId,
    /// The number of the first node.
    pub base: i64,
    pub links: Vec<GraphLink>,
}

#[derive(Clone, Copy, Debug)]
pub enum GraphLink {
    /// Each row is an edge.
    Pair { from: FieldId, to: FieldId },
    /// Each node has a row in `holder`, which points to its parent, its image or its neighbours.
    Pointer { holder: TableId, to: FieldId },
}

/// Nodes count from 0.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// In the table of the link's `to`.
    pub row: usize,
}

impl GraphLink {
    pub fn to(self) -> FieldId {
        match self {
            Self::Pair { to, .. } | Self::Pointer { to, .. } => to,
        }
    }
}

impl Graph {
    /// For each graph, the rows of the table that lists its edges.
    pub fn spans(&self, instance: &Instance) -> Vec<Range<usize>> {
        instance.spans_of(self.links[0].to(), instance.schema.table_of(self.size))
    }

    /// The node that each row's edge starts from.
    pub fn starts(&self, instance: &Instance, link: GraphLink) -> Vec<i64> {
        let schema = &instance.schema;
        match link {
            GraphLink::Pair { from, .. } => {
                instance.values[from].iter().map(|value| value - self.base).collect()
            }
            GraphLink::Pointer { holder, to } => {
                // A list that is one short leaves out the root.
                let first = schema.tables[holder].count.map_or(0, |count| -count.plus);
                let nodes: Vec<_> = instance
                    .nesting
                    .groups(holder)
                    .flat_map(|rows| (first..).take(rows.len()))
                    .collect();
                instance
                    .owners(schema.table_of(to), holder)
                    .into_iter()
                    .map(|row| nodes[row])
                    .collect()
            }
        }
    }

    /// The edges of each graph, without those that lead nowhere.
    pub fn edges(&self, instance: &Instance) -> Vec<Vec<Edge>> {
        let spans = self.spans(instance);
        let mut graphs = vec![Vec::new(); spans.len()];
        for &link in &self.links {
            let starts = self.starts(instance, link);
            for (graph, rows) in spans.iter().enumerate() {
                let nodes = 0..instance.values[self.size][graph];
                for row in rows.clone() {
                    let to = instance.values[link.to()][row] - self.base;
                    if nodes.contains(&starts[row]) && nodes.contains(&to) {
                        graphs[graph].push(Edge {
                            from: starts[row] as usize,
                            to: to as usize,
                            row,
                        });
                    }
                }
            }
        }
        graphs
    }
}

pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    pub fn new(nodes: usize) -> Self {
        Self { parents: (0..nodes).collect() }
    }

    pub fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// Puts the set of `node` under the root of `other`. Says whether they were apart.
    pub fn join(&mut self, node: usize, other: usize) -> bool {
        let root = self.root(node);
        let new_root = self.root(other);
        self.parents[root] = new_root;
        root != new_root
    }
}
