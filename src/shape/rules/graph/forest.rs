//! Disjoint sets of nodes.

pub struct Forest {
    parents: Vec<usize>,
}

impl Forest {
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
