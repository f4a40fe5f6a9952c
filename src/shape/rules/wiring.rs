//! Gives made-up edges the structure that chance would not.

use super::graph::{Graph, GraphLink};
use super::set::Rules;
use crate::base::rng::Rng;
use crate::shape::instance::Instance;

#[derive(Clone, Copy)]
enum Tree {
    Random,
    Path,
    Star,
    Binary,
    /// A path with short branches.
    Deep,
}

impl Tree {
    fn parent(self, rng: &mut Rng, node: usize) -> usize {
        match self {
            Self::Random => rng.below(node),
            Self::Path => node - 1,
            Self::Star => 0,
            Self::Binary => (node - 1) / 2,
            Self::Deep => node - 1 - rng.below(node.min(3)),
        }
    }
}

/// Makes the first edges of each graph a tree, as far as they reach.
pub fn plant_tree(graph: &Graph, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
    let link = graph.links[0];
    let starts = graph.starts(instance, link);
    for (place, rows) in graph.spans(instance).into_iter().enumerate() {
        let tree = rng.pick(&[
            Tree::Random,
            Tree::Random,
            Tree::Path,
            Tree::Star,
            Tree::Binary,
            Tree::Deep,
        ]);
        let GraphLink::Pair { from, to } = link else {
            for row in rows {
                let value = &mut instance.values[link.to()][row];
                *value = match starts[row] {
                    ..=0 => rules.domains[link.to()].low(),
                    node => graph.base + tree.parent(rng, node as usize) as i64,
                };
            }
            continue;
        };
        let mut names: Vec<_> =
            (0..instance.values[graph.size][place]).map(|node| graph.base + node).collect();
        if rng.one_in(2) {
            rng.shuffle(&mut names);
        }
        let is_downward = !rng.one_in(3);
        for (node, row) in (1..names.len()).zip(rows) {
            let parent = names[tree.parent(rng, node)];
            instance.values[from][row] = if is_downward { parent } else { names[node] };
            instance.values[to][row] = if is_downward { names[node] } else { parent };
        }
    }
}

/// Turns each edge from the lower node to the higher, which leaves no cycle.
pub fn point_forward(graph: &Graph, instance: &mut Instance) {
    let GraphLink::Pair { from, to } = graph.links[0] else { return };
    for row in 0..instance.values[to].len() {
        let one = instance.values[from][row];
        let other = instance.values[to][row];
        instance.values[from][row] = one.min(other);
        instance.values[to][row] = one.max(other);
    }
}
