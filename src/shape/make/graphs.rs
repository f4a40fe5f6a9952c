//! Patterns for trees and graphs, and for the ways to write one down.

use super::pattern::{Method, Pattern, pattern};
use super::sketch::Sketch;

/// It is always numbered at random.
pub static RANDOM_GRAPH: Pattern = edges("random", "a random graph", |graph| {
    if graph.promises.is_connected || graph.promises.is_forest {
        graph.tree(|graph, node| graph.rng.below(node));
    }
    graph.connect();
    graph.add_random();
    graph.add_near();
});

pub static TREES: &[Pattern] = &[
    edges("path", "a path", |graph| graph.tree(|_, node| node - 1)),
    edges("star", "a star", |graph| graph.tree(|_, _| 0)),
    edges("broom", "a path with a star at its end", |graph| {
        graph.tree(|graph, node| (node - 1).min(graph.reach(1) / 2));
    }),
    edges("caterpillar", "a path with a leaf on each node", |graph| {
        graph.tree(|_, node| (node - 1) / 2 * 2);
    }),
    edges("balanced", "a balanced tree with {n} children to a node", |graph| {
        graph.tree(|graph, node| (node - 1) / graph.number);
    })
    .with(&[2, 3, 450]),
    edges("deep", "a deep random tree", |graph| {
        graph.tree(|graph, node| node - 1 - graph.rng.below(node.min(graph.number)));
    })
    .with(&[3, 30]),
    edges("spider", "{n} paths from one node", |graph| {
        graph.tree(|graph, node| node.saturating_sub(graph.number));
    })
    .with(&[2, 3, 450]),
    edges("bushy", "a shallow random tree", |graph| {
        graph.tree(|graph, node| graph.rng.below(node))
    }),
    edges("double-star", "two stars, joined at their centres", |graph| {
        graph.tree(|_, node| usize::from(node > 1 && node % 2 == 1));
    }),
];

pub static NETWORKS: &[Pattern] = &[
    edges("strip", "a grid {n} nodes wide", |graph| grid(graph, graph.number)).with(&[10, 2, 50]),
    edges("funnel", "many ways into a hub that has many ways out", |graph| {
        let hub = (graph.nodes / 2).min(graph.room / 4 + 1);
        for node in 1..hub {
            graph.add(0, node);
            graph.add(node, hub);
        }
        for node in (hub + 1..graph.nodes).chain(1..hub) {
            graph.add(hub, node);
        }
    }),
    edges("layers", "layers of {n} nodes, each joined to all of the next", |graph| {
        let width = graph.number.min(graph.nodes);
        for node in 1..graph.reach(width) {
            let end = (node - 1) / width * width + 1;
            for before in end.saturating_sub(width)..end {
                graph.add(before, node);
            }
        }
    })
    .with(&[2, 3, 30]),
    edges("diamonds", "a chain of diamonds", |graph| {
        for top in (0..graph.nodes).step_by(3) {
            for [from, to] in [[0, 1], [0, 2], [1, 3], [2, 3]] {
                graph.add(top + from, top + to);
            }
        }
    }),
    edges("cycle", "a cycle", |graph| {
        let nodes = graph.nodes.min(graph.room);
        (0..nodes).for_each(|node| graph.add(node, (node + 1) % nodes));
    }),
    edges("grid", "a square grid", |graph| grid(graph, graph.reach(2).isqrt())),
    edges("clique", "a clique, with any other edges as a tail", |graph| {
        let members = graph.nodes.min((2 * graph.room).isqrt() + 1);
        for node in 1..members {
            (0..node).for_each(|before| graph.add(before, node));
        }
        (members..graph.nodes).for_each(|node| graph.add(node - 1, node));
    }),
    edges("bipartite", "a complete bipartite graph", |graph| {
        let side = (graph.nodes / 2).min(graph.room.isqrt());
        for from in 0..side {
            (side..2 * side).for_each(|to| graph.add(from, to));
        }
    }),
    edges("flower", "cycles through one node, with {n} more nodes each", |graph| {
        for node in 1..graph.nodes {
            let step = (node - 1) % graph.number;
            graph.add(if step == 0 { 0 } else { node - 1 }, node);
            if step + 1 == graph.number {
                graph.add(node, 0);
            }
        }
    })
    .with(&[2, 450]),
    edges("fan", "a path whose nodes all lead to a hub with many ways out", |graph| {
        let hub = (graph.nodes / 2).min(graph.room / 3 + 1);
        for node in 0..hub {
            graph.add(node, node + 1);
            graph.add(node, hub);
        }
        (hub + 1..graph.nodes).for_each(|node| graph.add(hub, node));
    }),
];

/// For a graph that need not be connected.
pub static SCATTERED: &[Pattern] = &[edges("islands", "many paths of {n} nodes", |graph| {
    for node in 1..graph.nodes {
        if node % graph.number != 0 {
            graph.add(node - 1, node);
        }
    }
})
.with(&[2, 3, 450])];

/// What is done with the edges that a shape leaves over.
pub static EXTRAS: &[Pattern] = &[
    edges("none", "", |_| {}),
    edges("near", "with more edges between near nodes", |graph| graph.add_near()),
    edges("anywhere", "with more edges at random", |graph| graph.add_random()),
    edges("again", "with its edges repeated", |graph| graph.add_repeats()),
];

pub static NUMBERINGS: &[Pattern] = &[
    pattern("forward", "numbered in order", Method::Arrange(|_, _| {})),
    pattern("shuffled", "numbered at random", Method::Arrange(|all, rng| rng.shuffle(all))),
    pattern("backward", "numbered backwards", Method::Arrange(|all, _| all.reverse())),
    pattern(
        "inside",
        "numbered at random but for the first and last node",
        Method::Arrange(|all, rng| {
            if let [_, inside @ .., _] = all {
                rng.shuffle(inside);
            }
        }),
    ),
    pattern(
        "centred",
        "numbered from the middle",
        Method::Arrange(|all, _| all.rotate_left(all.len() / 2)),
    ),
];

pub static EDGE_ORDERS: &[Pattern] = &[
    pattern("as-drawn", "", Method::Arrange(|_, _| {})),
    pattern("mixed", "listed in random order", Method::Arrange(|all, rng| rng.shuffle(all))),
    pattern("last-first", "listed from the far end", Method::Arrange(|all, _| all.reverse())),
];

pub static ARROWS: &[Pattern] = &[
    pattern("outward", "", Method::Flip(|_| false)),
    pattern("inward", "each edge turned round", Method::Flip(|_| true)),
    pattern("either", "each edge either way round", Method::Flip(|rng| rng.one_in(2))),
];

const fn edges(name: &'static str, words: &'static str, draw: fn(&mut Sketch)) -> Pattern {
    pattern(name, words, Method::Edges(draw))
}

fn grid(graph: &mut Sketch, width: usize) {
    for node in 1..graph.nodes {
        if node % width != 0 {
            graph.add(node - 1, node);
        }
        if node >= width {
            graph.add(node - width, node);
        }
    }
}
