//! Finds the graphs in an input: lists of edges, and lists in which each item points to others.

mod facts;
mod forest;
mod wiring;

use std::ops::Range;

use super::Rules;
use crate::shape::document::Document;
use crate::shape::schema::{FieldId, TableId};

pub use facts::learn;
pub use forest::Forest;

/// The nodes are the items of `size`. There is one graph for each value of that field.
#[derive(Clone, Debug)]
pub struct Graph {
    pub size: FieldId,
    /// The number of the first node.
    pub base: i64,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
pub enum Link {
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

/// The graph that a size is mainly about comes before its others, which may be queries or colours.
pub fn find(samples: &Document, rules: &Rules) -> Vec<Graph> {
    let schema = &samples.schema;
    let mut graphs = Vec::new();
    for &size in &rules.sizes {
        let refers =
            |field: FieldId| rules.references[field].filter(|reference| reference.size == size);
        let Some(base) = (0..schema.fields.len()).find_map(refers).map(|reference| reference.base)
        else {
            continue;
        };
        for table in (0..schema.tables.len()).filter(|&table| table != schema.table_of(size)) {
            let fields: Vec<_> =
                schema.fields_of(table).filter(|&field| refers(field).is_some()).collect();
            let holder = schema.lineage(table).find(|&outer| schema.count_of(outer) == Some(size));
            let has_none = fields.iter().any(|&field| rules.domains[field].low < base);
            let links = match (&fields[..], holder) {
                // A matrix of small numbers is no list of neighbours.
                _ if schema.is_grid(table) || schema.count_of(table).is_none() => continue,
                (&[from, to, ..], _) if holder.is_none() || !has_none => {
                    vec![Link::Pair { from, to }]
                }
                ([_, ..], Some(holder)) => {
                    fields.iter().map(|&to| Link::Pointer { holder, to }).collect()
                }
                _ => continue,
            };
            graphs.push(Graph { size, base, links });
        }
    }
    graphs.sort_by_cached_key(|graph| {
        let is_pairs = matches!(graph.links[0], Link::Pair { .. });
        (!facts::is_backbone(graph, samples), !is_pairs)
    });
    graphs
}

impl Link {
    pub fn to(self) -> FieldId {
        match self {
            Self::Pair { to, .. } | Self::Pointer { to, .. } => to,
        }
    }
}

impl Graph {
    /// For each graph, the rows of the table that lists its edges.
    fn spans(&self, document: &Document) -> Vec<Range<usize>> {
        let schema = &document.schema;
        document.spans(schema.table_of(self.links[0].to()), schema.table_of(self.size))
    }

    /// The node that each row's edge starts from.
    fn starts(&self, document: &Document, link: Link) -> Vec<i64> {
        let schema = &document.schema;
        match link {
            Link::Pair { from, .. } => {
                document.values[from].iter().map(|value| value - self.base).collect()
            }
            Link::Pointer { holder, to } => {
                // A list that is one short leaves out the root.
                let first = schema.tables[holder].count.map_or(0, |count| -count.plus);
                let nodes: Vec<_> = document
                    .nesting
                    .groups(holder)
                    .flat_map(|rows| (first..).take(rows.len()))
                    .collect();
                document
                    .owners(schema.table_of(to), holder)
                    .into_iter()
                    .map(|row| nodes[row])
                    .collect()
            }
        }
    }

    /// The edges of each graph, without those that lead nowhere.
    pub fn edges(&self, document: &Document) -> Vec<Vec<Edge>> {
        let spans = self.spans(document);
        let mut graphs = vec![Vec::new(); spans.len()];
        for &link in &self.links {
            let starts = self.starts(document, link);
            for (graph, rows) in spans.iter().enumerate() {
                let nodes = 0..document.values[self.size][graph];
                for row in rows.clone() {
                    let to = document.values[link.to()][row] - self.base;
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
