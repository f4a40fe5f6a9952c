//! The graphs in an input: lists of edges, and lists in which each item points to others.

use std::ops::Range;

use super::expression::Expression;
use crate::shape::{FieldId, Instance, Schema, TableId};

/// The nodes are the items of `size`. There is one graph for each value of that field.
#[derive(Clone, Debug)]
pub struct Graph {
    pub size: FieldId,
    /// The number of the first node.
    pub base: i64,
    pub from: EdgeStart,
    /// Fields of one table, each of whose values ends an edge.
    pub targets: Vec<FieldId>,
}

#[derive(Clone, Copy, Debug)]
pub enum EdgeStart {
    Field(FieldId),
    /// Each node has a row in this table, which points to its parent, its image or its neighbours.
    RowOf(TableId),
}

/// Nodes count from 0.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// In the table of the targets.
    pub row: usize,
}

impl Graph {
    pub fn to(&self) -> FieldId {
        self.targets[0]
    }

    /// The two fields of an edge, unless the graph is made of pointers.
    pub fn ends(&self) -> Option<[FieldId; 2]> {
        let EdgeStart::Field(from) = self.from else { return None };
        Some([from, self.to()])
    }

    /// Whether each node has one row, which points to one other node.
    pub fn is_function(&self, schema: &Schema) -> bool {
        let own = schema.table_of(self.to());
        self.targets.len() == 1 && matches!(self.from, EdgeStart::RowOf(table) if table == own)
    }

    /// For each graph, the rows of the table that lists its edges.
    pub fn spans(&self, instance: &Instance) -> Vec<Range<usize>> {
        instance.spans_of(self.to(), instance.schema.table_of(self.size))
    }

    /// The node that each row's edge starts from.
    pub fn starts(&self, instance: &Instance) -> Vec<i64> {
        let schema = &instance.schema;
        let (start, first) = match self.from {
            EdgeStart::Field(from) => (Expression::Field(from), self.base),
            // A list that is one short leaves out the root.
            EdgeStart::RowOf(table) => (
                Expression::RowPlace(table),
                schema.tables[table].count.map_or(0, |count| count.plus),
            ),
        };
        start.plus(-first).values(instance, schema.table_of(self.to()))
    }

    /// The edges of each graph, without those that lead nowhere.
    pub fn edges(&self, instance: &Instance) -> Vec<Vec<Edge>> {
        let spans = self.spans(instance);
        let mut graphs = vec![Vec::new(); spans.len()];
        let starts = self.starts(instance);
        for &target in &self.targets {
            for (graph, rows) in spans.iter().enumerate() {
                let nodes = 0..instance.values[self.size][graph];
                for row in rows.clone() {
                    let ends = [starts[row], instance.values[target][row] - self.base];
                    if ends.iter().all(|end| nodes.contains(end)) {
                        let [from, to] = ends.map(|end| end as usize);
                        graphs[graph].push(Edge { from, to, row });
                    }
                }
            }
        }
        graphs
    }
}

/// The nodes that `start` leads to, the nearest first.
pub fn reached(successors: &[Vec<usize>], start: usize) -> Vec<usize> {
    let mut is_reached = vec![false; successors.len()];
    is_reached[start] = true;
    let mut queue = vec![start];
    let mut done = 0;
    while let Some(&node) = queue.get(done) {
        done += 1;
        let is_new = |&&next: &&usize| !std::mem::replace(&mut is_reached[next], true);
        queue.extend(successors[node].iter().filter(is_new));
    }
    queue
}

/// Every edge there can be: the shortest first, then all of them backwards, and then the loops.
pub fn pairs_by_span(nodes: usize) -> impl Iterator<Item = [usize; 2]> {
    let pairs = (1..nodes).flat_map(move |span| (span..nodes).map(move |to| [to - span, to]));
    let backwards = pairs.clone().map(|[from, to]| [to, from]);
    pairs.chain(backwards).chain((0..nodes).map(|node| [node; 2]))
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
