//! A graph that is being drawn. It takes only the edges that keep its promises.

use std::collections::HashSet;

use crate::base::rng::Rng;
use crate::shape::rules::{DisjointSets, pairs_by_span};

#[derive(Clone, Copy, Default)]
pub struct Promises {
    pub is_connected: bool,
    pub is_forest: bool,
    pub is_acyclic: bool,
    pub is_bipartite: bool,
    pub is_rooted: bool,
    pub has_no_loops: bool,
    pub has_no_repeats: bool,
    /// Whether an edge the other way round counts as a repeat.
    pub is_undirected: bool,
    /// Whether the lower end is written first, if that is fixed.
    pub is_ascending: Option<bool>,
    pub most_degree: Option<usize>,
}

/// Nodes count from 0, and the first is the root or the source.
pub struct Sketch<'a> {
    pub rng: &'a mut Rng,
    pub promises: Promises,
    pub nodes: usize,
    /// The most edges that it may have.
    pub room: usize,
    pub number: usize,
    pub edges: Vec<[usize; 2]>,
    seen: HashSet<[usize; 2]>,
    parts: DisjointSets,
    /// Each node has a twin on the other side, if the graph is bipartite.
    sides: DisjointSets,
    degrees: Vec<usize>,
    /// How many edges must be kept back to connect it.
    owed: usize,
}

impl Promises {
    /// Whether the pairs can only be edges, and not ranges or queries.
    pub fn is_structural(self) -> bool {
        self.is_connected
            || self.is_forest
            || self.is_acyclic
            || self.is_bipartite
            || self.has_no_repeats
            || self.most_degree.is_some()
    }

    /// Whether two nodes can be joined in only one direction.
    pub fn is_one_way(self) -> bool {
        self.is_undirected || self.is_acyclic || self.is_ascending.is_some()
    }
}

impl<'a> Sketch<'a> {
    pub fn new(rng: &'a mut Rng, promises: Promises, nodes: usize, room: usize) -> Self {
        let nodes_if = |is_needed: bool| if is_needed { nodes } else { 0 };
        Self {
            rng,
            promises,
            nodes,
            room,
            number: 0,
            edges: Vec::with_capacity(room),
            seen: HashSet::new(),
            parts: DisjointSets::new(nodes),
            sides: DisjointSets::new(2 * nodes_if(promises.is_bipartite)),
            degrees: vec![0; nodes],
            owed: nodes_if(promises.is_connected).saturating_sub(1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.edges.len() >= self.room
    }

    /// Adds the edge, unless it would break a promise or there is no room.
    pub fn add(&mut self, from: usize, to: usize) {
        let Self { promises, nodes, .. } = *self;
        if self.is_full() || from.max(to) >= nodes || from == to && promises.has_no_loops {
            return;
        }
        let sorted = [from.min(to), from.max(to)];
        let joins = self.parts.root(from) != self.parts.root(to);
        let is_spare = !promises.is_forest && self.edges.len() + self.owed < self.room;
        let degree = self.degrees[from].max(self.degrees[to]) + usize::from(from == to);
        let key = if promises.is_one_way() { sorted } else { [from, to] };
        if !joins && !is_spare
            || promises.most_degree.is_some_and(|most| degree >= most)
            || promises.is_bipartite && self.sides.root(from) == self.sides.root(to)
            || promises.has_no_repeats && !promises.is_forest && !self.seen.insert(key)
        {
            return;
        }
        if promises.is_bipartite {
            self.sides.join(from, nodes + to);
            self.sides.join(to, nodes + from);
        }
        self.parts.join(to, from);
        self.owed = self.owed.saturating_sub(usize::from(joins));
        self.degrees[from] += 1;
        self.degrees[to] += 1;
        self.edges.push(if promises.is_acyclic { sorted } else { [from, to] });
    }

    /// Hangs each node but the first from an earlier one.
    pub fn tree(&mut self, parent: impl Fn(&mut Self, usize) -> usize) {
        for node in 1..self.nodes {
            let parent = parent(self, node);
            self.add(parent, node);
        }
    }

    /// How many nodes a shape with so many edges for each can use.
    pub fn reach(&self, edges_each: usize) -> usize {
        self.nodes.min(self.room / edges_each + 1)
    }

    /// Chains up whatever is still apart, if the graph must be connected.
    pub fn connect(&mut self) {
        for node in 1..self.nodes {
            if self.owed > 0 && self.parts.root(node - 1) != self.parts.root(node) {
                self.add(node - 1, node);
            }
        }
    }

    pub fn add_random(&mut self) {
        for _ in 0..4 * self.room {
            if self.is_full() {
                return;
            }
            let from = self.rng.below(self.nodes);
            let to = self.rng.below(self.nodes);
            self.add(from, to);
        }
    }

    /// Fills the room with the edges of shortest span, which leave a deep graph deep.
    pub fn add_near(&mut self) {
        for [from, to] in pairs_by_span(self.nodes).take(8 * (self.room + self.nodes)) {
            if self.is_full() {
                return;
            }
            self.add(from, to);
        }
    }

    pub fn add_repeats(&mut self) {
        for place in 0..self.room {
            if let Some(&[from, to]) = self.edges.get(place) {
                self.add(from, to);
            }
        }
    }
}
