//! Test problems about trees and other graphs.

use super::kit::{ToyProblem, is_distinct, is_simple_and_connected, require};

fn has_two_forks(nodes: i64, edges: &[[i64; 2]]) -> bool {
    let mut degrees = vec![0; nodes as usize + 1];
    for &node in edges.as_flattened() {
        degrees[node as usize] += 1;
    }
    degrees.into_iter().filter(|&degree| degree > 2).count() > 1
}

pub const PROBLEMS: &[ToyProblem] = &[
    ToyProblem {
        name: "a tree with colours",
        generate: |out| {
            let [n] = out.head([200..=300]);
            out.list(n, 1..=n);
            for edge in out.edges(n, n - 1) {
                out.line(edge);
            }
        },
        judge: |input| {
            let [n] = input.head([2..=1000])?;
            input.list(n, 1..=n)?;
            let edges = input.rows(n - 1, [1..=n, 1..=n])?;
            require(is_simple_and_connected(n, &edges))?;
            Some(has_two_forks(n, &edges))
        },
        witness: "6\n1 1 1 1 1 1\n1 2\n1 3\n1 4\n2 5\n2 6\n",
    },
    ToyProblem {
        name: "cases with a tree and queries",
        generate: |out| {
            for _ in 0..out.head([3..=6])[0] {
                let [n, q] = out.head([30..=60, 10..=80]);
                for edge in out.edges(n, n - 1) {
                    out.line(edge);
                }
                for _ in 0..q {
                    out.head([1..=n, 1..=n]);
                }
            }
        },
        judge: |input| {
            input.cases(10, |input| {
                let [n, q] = input.head([2..=1000, 1..=1000])?;
                let edges = input.rows(n - 1, [1..=n, 1..=n])?;
                require(is_simple_and_connected(n, &edges))?;
                let queries = input.rows(q, [1..=n, 1..=n])?;
                Some(n > 3 && queries.iter().any(|query| edges.contains(query)))
            })
        },
        witness: "1\n4 1\n1 2\n1 3\n1 4\n1 2\n",
    },
    ToyProblem {
        name: "the parents of all but the root",
        generate: |out| {
            let [n] = out.head([200..=300]);
            let parents: Vec<_> = (1..n).map(|last| out.pick(1..=last)).collect();
            out.line(parents);
        },
        judge: |input| {
            let [n] = input.head([2..=1000])?;
            let mut depths = vec![0, 0];
            for parent in input.list(n - 1, 1..=n)? {
                depths.push(depths.get(parent as usize)? + 1);
            }
            Some(depths.iter().filter(|&&depth| depth == 3).count() > 1)
        },
        witness: "6\n1 2 3 3 1\n",
    },
    ToyProblem {
        name: "parents in any order, and 0 for the root",
        generate: |out| {
            let [n] = out.head([100..=200]);
            let names = out.shuffled(1..=n);
            let mut parents = vec![0; n as usize];
            for node in 1..names.len() {
                parents[names[node] as usize - 1] = names[out.rng.below(node)];
            }
            out.line(parents);
        },
        judge: |input| {
            let [n] = input.head([1..=1000])?;
            let parents = input.list(n, 0..=n)?;
            let edges: Vec<_> =
                (1..).zip(parents).filter(|edge| edge.1 > 0).map(<[i64; 2]>::from).collect();
            require(edges.len() as i64 == n - 1 && is_simple_and_connected(n, &edges))?;
            Some(has_two_forks(n, &edges))
        },
        witness: "6\n0 1 1 1 2 2\n",
    },
    ToyProblem {
        name: "a connected graph with weights and two of its nodes",
        generate: |out| {
            let [n, m] = out.head([60..=90, 250..=300]);
            for [from, to] in out.edges(n, m) {
                out.head([from..=from, to..=to, 1..=1_000_000]);
            }
            let ends = out.shuffled(1..=n);
            out.line(&ends[..2]);
        },
        judge: |input| {
            let [n, m] = input.head([2..=1000, 1..=1000])?;
            let edges = input.rows(m, [1..=n, 1..=n, 1..=1_000_000])?;
            let [start, goal] = input.head([1..=n, 1..=n])?;
            require(start != goal && is_simple_and_connected(n, &edges))?;
            let has_shortcut = |one: &[i64; 3], next: &[i64; 3]| {
                let mut direct = edges.iter().filter(|edge| edge[..2] == [one[0], next[1]]);
                one[1] == next[0] && direct.any(|edge| edge[2] > one[2] + next[2])
            };
            Some(edges.iter().any(|one| edges.iter().any(|next| has_shortcut(one, next))))
        },
        witness: "3 3\n1 2 1\n2 3 1\n1 3 3\n1 3\n",
    },
    ToyProblem {
        name: "a graph without cycles, from zero",
        generate: |out| {
            let [n, m] = out.head([40..=60, 100..=150]);
            let names = out.shuffled(0..=n - 1);
            for [one, other] in out.edges(n, m) {
                out.line([one.min(other), one.max(other)].map(|node| names[node as usize - 1]));
            }
        },
        judge: |input| {
            let [n, m] = input.head([2..=100, 1..=1000])?;
            let edges = input.rows(m, [0..=n - 1, 0..=n - 1])?;
            let mut depths = vec![0; n as usize];
            for &[from, to] in edges.iter().cycle().take((n * m) as usize) {
                depths[to as usize] = depths[to as usize].max(depths[from as usize] + 1);
            }
            require(is_distinct(&edges))?;
            require(edges.iter().all(|&[from, to]| depths[from as usize] < depths[to as usize]))?;
            Some(depths.contains(&3))
        },
        witness: "4 3\n0 1\n1 2\n2 3\n",
    },
    ToyProblem {
        name: "lists of neighbours",
        generate: |out| {
            let [n] = out.head([30..=50]);
            for node in 1..=n {
                let mut others = out.shuffled(1..=n);
                others.retain(|&other| other != node);
                others.truncate(out.rng.below(9));
                out.line([others.len() as i64].into_iter().chain(others));
            }
        },
        judge: |input| {
            let [n] = input.head([1..=100])?;
            let mut edges = Vec::new();
            for node in 1..=n {
                let line = input.numbers()?;
                let (&count, others) = line.split_first()?;
                require(count == others.len() as i64)?;
                require(others.iter().all(|&other| (1..=n).contains(&other) && other != node))?;
                edges.extend(others.iter().map(|&other| [node, other]));
            }
            require(is_distinct(&edges))?;
            Some(edges.iter().any(|&[from, to]| edges.contains(&[to, from])))
        },
        witness: "2\n1 2\n1 1\n",
    },
    ToyProblem {
        name: "pairs of names from a list",
        generate: |out| {
            let [n, m] = out.head([20..=26, 40..=60]);
            let mut names = Vec::new();
            for place in 0..n {
                let initial = char::from(b'a' + place as u8);
                names.push(format!("{initial}{}", out.letters(2 + place % 5, "aeimn")));
            }
            for name in &names {
                out.line([name]);
            }
            for edge in out.edges(n, m) {
                out.line(edge.map(|node| &names[node as usize - 1]));
            }
        },
        judge: |input| {
            let [n, m] = input.head([2..=100, 1..=100])?;
            let names = input.each(n, |input| input.line().filter(|name| !name.is_empty()))?;
            let pairs = input.each(m, |input| input.line()?.split_once(' '))?;
            require(is_distinct(&names) && pairs.iter().all(|(one, other)| one != other))?;
            require(pairs.iter().all(|(one, other)| names.contains(one) && names.contains(other)))?;
            Some(pairs.iter().any(|one| pairs.iter().any(|next| one.1 == next.0)))
        },
        witness: "3 2\nabc\nabd\nabe\nabc abd\nabd abe\n",
    },
];
