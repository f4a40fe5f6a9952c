//! Finds the graphs, and what is true of each: connected, a tree, without cycles or loops, and so on.

use std::collections::HashSet;

use super::distinct::Distinct;
use super::evidence::{Learner, Prior};
use super::graph::{DisjointSets, Edge, EdgeStart, Graph, reached};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance};

use GraphProperty::*;

/// The parent of a node: in a random tree, twice; a path; a star; a binary tree; and a deep one.
const PARENTS: [fn(&mut Rng, usize) -> usize; 6] = [
    |rng, node| rng.below(node),
    |rng, node| rng.below(node),
    |_, node| node - 1,
    |_, _| 0,
    |_, node| (node - 1) / 2,
    |rng, node| node - 1 - rng.below(node.min(3)),
];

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

impl Rules {
    /// Each table whose indices may be edges. Two in a row are the ends of one edge, unless it is a
    /// node's own row and they `may_be_none`, as its children may.
    pub fn possible_graphs(&self, may_be_none: impl Fn(FieldId, i64) -> bool) -> Vec<Graph> {
        let schema = &self.schema;
        let mut graphs = Vec::new();
        for &size in &self.sizes {
            for table in (0..schema.tables.len()).filter(|&table| table != schema.table_of(size)) {
                let is_here = |&(field, _): &_| schema.table_of(field) == table;
                let Some((_, index)) = self.referrers(size).find(is_here) else { continue };
                let fields: Vec<_> = self.referrers(size).filter(is_here).map(|it| it.0).collect();
                let holder =
                    schema.lineage(table).find(|&outer| schema.count_of(outer) == Some(size));
                let has_none = fields.iter().any(|&field| may_be_none(field, index.base));
                let (from, targets) = match (&fields[..], holder) {
                    // A matrix of small numbers is no list of neighbours.
                    _ if schema.is_matrix(table) || schema.count_of(table).is_none() => continue,
                    (&[from, to, ..], _) if holder.is_none() || !has_none => {
                        (EdgeStart::Field(from), vec![to])
                    }
                    (_, Some(holder)) => (EdgeStart::RowOf(holder), fields),
                    (_, None) => continue,
                };
                graphs.push(Graph { size, base: index.base, from, targets });
            }
        }
        graphs
    }
}

/// The graph that a size is mainly about comes before its others, which may be queries or colours.
pub fn find_graphs(samples: &Instance, rules: &Rules) -> Vec<Graph> {
    let mut graphs = rules.possible_graphs(|field, base| rules.domains[field].low() < base);
    graphs.sort_by_cached_key(|graph| (!is_backbone(graph, samples), graph.ends().is_none()));
    graphs
}

/// Whether it is a connected list of edges, or a tree of pointers.
fn is_backbone(graph: &Graph, samples: &Instance) -> bool {
    let holds = |property| GraphFact { graph: graph.clone(), property }.holds(samples);
    holds(Connected) && (graph.ends().is_some() || holds(Forest))
}

/// Pairs that are in order, index a list and leave some of it out are ranges, and not edges.
pub fn has_edges(graph: &Graph, samples: &Instance) -> bool {
    let Some([from, to]) = graph.ends() else { return false };
    !samples.schema.is_count(graph.size)
        || samples.pairs(to, from).any(|(to, from)| to < from)
        || is_backbone(graph, samples)
}

pub fn learn(learner: &mut Learner) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let mut connected = Vec::new();
    for graph in &learner.rules.graphs {
        let edges = graph.edges(samples).concat();
        let is_pairs = graph.ends().is_some();
        let has_loops = edges.iter().any(|edge| edge.from == edge.to);
        // Pairs in order, with equal ends among them, are ranges.
        let is_ranges = is_pairs && has_loops && edges.iter().all(|edge| edge.from <= edge.to);
        // After a first list of edges come queries, and enough of those are connected by chance.
        let is_tree = is_pairs && schema.count_of(schema.table_of(graph.to())) == Some(graph.size);
        let has_edges = has_edges(graph, samples);
        let mut consider = |property| {
            let prior = match property {
                Connected if has_edges => Prior::Usual,
                Forest if has_edges && is_tree => Prior::Usual,
                Forest if is_backbone(graph, samples) => Prior::Common,
                Rooted if is_tree => Prior::Common,
                Acyclic if has_edges => Prior::Common,
                Backward | Forward => Prior::Common,
                _ => Prior::Rare,
            };
            learner.weigh(prior, GraphFact { graph: graph.clone(), property })
        };
        if !is_ranges && (is_tree || !connected.contains(&graph.size)) {
            if consider(Connected) {
                connected.push(graph.size);
                consider(Rooted);
            }
            if !consider(Forest) {
                consider(Acyclic);
                consider(Bipartite);
                consider(Symmetric);
            }
            let _ = edges.len() > 20 && [MaxDegree(2), MaxDegree(3)].into_iter().any(&mut consider);
        }
        match Distinct::edges(schema, graph, true) {
            Some(fact) => learner.weigh(if has_edges { Prior::Usual } else { Prior::Rare }, fact),
            None => [Backward, Forward, NoLoops].into_iter().any(consider),
        };
    }
}

impl InputFact for GraphFact {
    fn field(&self) -> FieldId {
        self.graph.to()
    }

    fn holds(&self, instance: &Instance) -> bool {
        let sizes = &instance.values[self.graph.size];
        let holds =
            |(edges, &nodes): (Vec<_>, &i64)| self.property.holds(nodes.max(0) as usize, &edges);
        self.graph.edges(instance).into_iter().zip(sizes).all(holds)
    }

    fn is_structural(&self, _rules: &Rules) -> bool {
        matches!(self.property, Forest | Backward | NoLoops)
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        match (self.property, self.graph.ends()) {
            // Edges that lead from the lower node to the higher make no cycle.
            (Acyclic, Some([from, to])) => {
                let pairs: Vec<_> = instance.pairs(from, to).collect();
                let sorted = pairs.into_iter().map(|(one, other)| (one.min(other), one.max(other)));
                (instance.values[from], instance.values[to]) = sorted.unzip();
            }
            (Acyclic | Symmetric | NoLoops, _) => {}
            _ => plant_tree(&self.graph, instance, rules, rng),
        }
    }

    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        if self.property != NoLoops {
            return None;
        }
        let mut offenders = vec![false; instance.values[self.field()].len()];
        for edge in self.graph.edges(instance).concat() {
            offenders[edge.row] |= edge.from == edge.to;
        }
        Some(offenders)
    }
}

/// Makes the first edges of each graph a tree, as far as they reach.
fn plant_tree(graph: &Graph, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
    let starts = graph.starts(instance);
    for (place, rows) in graph.spans(instance).into_iter().enumerate() {
        let parent = rng.pick(&PARENTS);
        let Some([from, to]) = graph.ends() else {
            for row in rows {
                instance.values[graph.to()][row] = match starts[row] {
                    ..=0 => rules.domains[graph.to()].low(),
                    node => graph.base + parent(rng, node as usize) as i64,
                };
            }
            continue;
        };
        let mut names = Vec::from_iter(graph.base..graph.base + instance.values[graph.size][place]);
        if rng.one_in(2) {
            rng.shuffle(&mut names);
        }
        let [upper, lower] = if rng.one_in(3) { [to, from] } else { [from, to] };
        for (node, row) in (1..names.len()).zip(rows) {
            instance.values[upper][row] = names[parent(rng, node)];
            instance.values[lower][row] = names[node];
        }
    }
}

impl GraphProperty {
    fn holds(self, nodes: usize, edges: &[Edge]) -> bool {
        match self {
            Self::Connected => edges.len() + 1 >= nodes && joining_edges(nodes, edges) + 1 >= nodes,
            Self::Forest => joining_edges(nodes, edges) == edges.len(),
            Self::Acyclic => is_acyclic(nodes, edges),
            Self::Bipartite => is_bipartite(nodes, edges),
            Self::Rooted => nodes == 0 || reached(&successors(nodes, edges), 0).len() == nodes,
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

/// Each node has a twin on the other side. An odd cycle joins some node to its own twin.
fn is_bipartite(nodes: usize, edges: &[Edge]) -> bool {
    let mut forest = DisjointSets::new(2 * nodes);
    for edge in edges {
        forest.join(edge.from, nodes + edge.to);
        forest.join(edge.to, nodes + edge.from);
    }
    (0..nodes).all(|node| forest.root(node) != forest.root(nodes + node))
}
