//! Finds the graphs, and what is true of each: connected, a tree, without cycles or loops, and so on.

use std::collections::HashSet;

use super::distinct::Distinct;
use super::evidence::{Learner, Prior};
use super::graph::{DisjointSets, Edge, Graph, GraphLink};
use super::reference::Indexing;
use super::set::{InputFact, Rules};
use super::wiring;
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, TableId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphProperty {
    Connected,
    /// No cycle, whatever the directions of the edges.
    Forest,
    /// No cycle that follows the edges.
    Acyclic,
    Bipartite,
    /// Every node can be reached from the first, along the edges.
    Rooted,
    NoLoops,
    /// Each edge leads to an earlier node.
    Backward,
    Forward,
    /// Each edge is also listed the other way round.
    Symmetric,
    MaxDegree(usize),
}

#[derive(Debug)]
pub struct GraphFact {
    pub graph: Graph,
    pub property: GraphProperty,
}

/// One end of an edge or a range may stay within the number of rows by chance. It indexes what the
/// other end does.
pub fn pair_ends(samples: &Instance, references: &mut [Option<Indexing>]) {
    let schema = &samples.schema;
    for second in 1..references.len() {
        for (end, other) in [(second - 1, second), (second, second - 1)] {
            let table = schema.table_of(end);
            if let (Some(own), Some(shared)) = (references[end], references[other])
                && schema.table_of(other) == table
                && schema.count_of(table) == Some(own.size)
                && shared.size != own.size
                && shared.holds(samples, end)
            {
                references[end] = Some(shared);
            }
        }
    }
}

/// The graph that a size is mainly about comes before its others, which may be queries or colours.
pub fn find_graphs(samples: &Instance, rules: &Rules) -> Vec<Graph> {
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
            let has_none = fields.iter().any(|&field| rules.domains[field].low() < base);
            let links = match (&fields[..], holder) {
                // A matrix of small numbers is no list of neighbours.
                _ if schema.is_grid(table) || schema.count_of(table).is_none() => continue,
                (&[from, to, ..], _) if holder.is_none() || !has_none => {
                    vec![GraphLink::Pair { from, to }]
                }
                ([_, ..], Some(holder)) => {
                    fields.iter().map(|&to| GraphLink::Pointer { holder, to }).collect()
                }
                _ => continue,
            };
            graphs.push(Graph { size, base, links });
        }
    }
    graphs.sort_by_cached_key(|graph| {
        let is_pairs = matches!(graph.links[0], GraphLink::Pair { .. });
        (!is_backbone(graph, samples), !is_pairs)
    });
    graphs
}

/// Whether it is a connected list of edges, or a tree of pointers.
fn is_backbone(graph: &Graph, samples: &Instance) -> bool {
    let holds = |property| GraphFact { graph: graph.clone(), property }.holds(samples);
    holds(GraphProperty::Connected)
        && (matches!(graph.links[0], GraphLink::Pair { .. }) || holds(GraphProperty::Forest))
}

impl Graph {
    /// Pairs that are in order, index a list and leave some of it out are ranges, and not edges.
    fn has_edges(&self, samples: &Instance) -> bool {
        let GraphLink::Pair { from, to } = self.links[0] else { return false };
        !samples.schema.is_count(self.size)
            || samples.pairs(to, from).any(|(to, from)| to < from)
            || is_backbone(self, samples)
    }
}

/// Whether the table's pairs of indices are edges.
pub fn lists_edges(samples: &Instance, rules: &Rules, table: TableId) -> bool {
    let is_here = |graph: &&Graph| samples.schema.table_of(graph.links[0].to()) == table;
    rules.graphs.iter().filter(is_here).any(|graph| graph.has_edges(samples))
}

pub fn learn(learner: &mut Learner) {
    let samples = learner.samples;
    let mut connected = Vec::new();
    for graph in &learner.rules.graphs {
        let edges = graph.edges(samples).concat();
        let is_pairs = matches!(graph.links[0], GraphLink::Pair { .. });
        let has_loops = edges.iter().any(|edge| edge.from == edge.to);

        // Pairs in order, with equal ends among them, are ranges.
        let is_ranges = is_pairs && has_loops && edges.iter().all(|edge| edge.from <= edge.to);
        // After a first list of edges come queries, and enough of those are connected by chance.
        let is_tree = is_pairs
            && samples.schema.count_of(samples.schema.table_of(graph.links[0].to()))
                == Some(graph.size);
        let has_edges = graph.has_edges(samples);
        let mut consider = |property| {
            let prior = match property {
                GraphProperty::Connected if has_edges => Prior::Usual,
                GraphProperty::Forest if has_edges && is_tree => Prior::Usual,
                GraphProperty::Forest if is_backbone(graph, samples) => Prior::Common,
                GraphProperty::Rooted if is_tree => Prior::Common,
                GraphProperty::Acyclic if has_edges => Prior::Common,
                GraphProperty::Backward | GraphProperty::Forward => Prior::Common,
                _ => Prior::Rare,
            };
            learner.weigh(prior, GraphFact { graph: graph.clone(), property })
        };
        if !is_ranges && (is_tree || !connected.contains(&graph.size)) {
            if consider(GraphProperty::Connected) {
                connected.push(graph.size);
                consider(GraphProperty::Rooted);
            }
            if !consider(GraphProperty::Forest) {
                consider(GraphProperty::Acyclic);
                consider(GraphProperty::Bipartite);
                consider(GraphProperty::Symmetric);
            }
            if edges.len() > 20 {
                let _ =
                    consider(GraphProperty::MaxDegree(2)) || consider(GraphProperty::MaxDegree(3));
            }
        }
        if let GraphLink::Pair { from, to } = graph.links[0] {
            let within = samples.schema.table_of(graph.size);
            learner.weigh(
                if has_edges { Prior::Usual } else { Prior::Rare },
                Distinct {
                    fields: vec![from, to],
                    within,
                    is_unordered: true,
                    most: 1,
                    lowest: graph.base,
                },
            );
        } else {
            let _ = consider(GraphProperty::Backward)
                || consider(GraphProperty::Forward)
                || consider(GraphProperty::NoLoops);
        }
    }
}

impl InputFact for GraphFact {
    fn field(&self) -> FieldId {
        self.graph.links[0].to()
    }

    fn holds(&self, instance: &Instance) -> bool {
        let mut graphs =
            self.graph.edges(instance).into_iter().zip(&instance.values[self.graph.size]);
        graphs.all(|(edges, &nodes)| self.property.holds(nodes.max(0) as usize, &edges))
    }

    fn is_structural(&self) -> bool {
        matches!(
            self.property,
            GraphProperty::Forest | GraphProperty::Backward | GraphProperty::NoLoops
        )
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        match self.property {
            GraphProperty::Acyclic => wiring::point_forward(&self.graph, instance),
            GraphProperty::Symmetric | GraphProperty::NoLoops => {}
            _ => wiring::plant_tree(&self.graph, instance, rules, rng),
        }
    }

    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        if self.property != GraphProperty::NoLoops {
            return None;
        }
        let mut offenders = vec![false; instance.values[self.field()].len()];
        for edge in self.graph.edges(instance).concat() {
            offenders[edge.row] |= edge.from == edge.to;
        }
        Some(offenders)
    }
}

impl GraphProperty {
    fn holds(self, nodes: usize, edges: &[Edge]) -> bool {
        match self {
            Self::Connected => edges.len() + 1 >= nodes && joining_edges(nodes, edges) + 1 >= nodes,
            Self::Forest => joining_edges(nodes, edges) == edges.len(),
            Self::Acyclic => is_acyclic(nodes, edges),
            Self::Bipartite => is_bipartite(nodes, edges),
            Self::Rooted => is_rooted(nodes, edges),
            Self::NoLoops => edges.iter().all(|edge| edge.from != edge.to),
            Self::Backward => edges.iter().all(|edge| edge.to < edge.from),
            Self::Forward => edges.iter().all(|edge| edge.to > edge.from),
            Self::Symmetric => {
                let all: HashSet<_> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
                edges.iter().all(|edge| all.contains(&(edge.to, edge.from)))
            }
            Self::MaxDegree(most) => {
                let mut degrees = vec![0; nodes];
                for edge in edges {
                    degrees[edge.from] += 1;
                    degrees[edge.to] += 1;
                }
                degrees.into_iter().all(|degree| degree <= most)
            }
        }
    }
}

/// The number of edges in a spanning forest.
fn joining_edges(nodes: usize, edges: &[Edge]) -> usize {
    let mut forest = DisjointSets::new(nodes);
    edges.iter().filter(|edge| forest.join(edge.from, edge.to)).count()
}

fn successors(nodes: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); nodes];
    for edge in edges {
        successors[edge.from].push(edge.to);
    }
    successors
}

fn is_acyclic(nodes: usize, edges: &[Edge]) -> bool {
    let successors = successors(nodes, edges);
    let mut waiting = vec![0; nodes];
    for edge in edges {
        waiting[edge.to] += 1;
    }
    let mut ready: Vec<_> = (0..nodes).filter(|&node| waiting[node] == 0).collect();
    while let Some(node) = ready.pop() {
        for &next in &successors[node] {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                ready.push(next);
            }
        }
    }
    waiting.into_iter().all(|count| count == 0)
}

fn is_rooted(nodes: usize, edges: &[Edge]) -> bool {
    let mut successors = successors(nodes, edges);
    let mut is_reached = vec![false; nodes];
    let mut stack: Vec<_> = (0..nodes.min(1)).collect();
    while let Some(node) = stack.pop() {
        is_reached[node] = true;
        stack.append(&mut successors[node]);
    }
    !is_reached.contains(&false)
}

/// Each node has a twin on the other side. An odd cycle joins some node to its own twin.
fn is_bipartite(nodes: usize, edges: &[Edge]) -> bool {
    let mut forest = DisjointSets::new(2 * nodes);
    for edge in edges {
        forest.join(edge.from, nodes + edge.to);
        forest.join(edge.to, nodes + edge.from);
    }
    (0..nodes).all(|node| forest.root(node) != forest.root(nodes + node))
}
