//! Test problems with several parts, or with parts within parts.

use super::kit::{ToyProblem, is_distinct, is_simple_and_connected, number, require};

pub const PROBLEMS: &[ToyProblem] = &[
    ToyProblem {
        name: "a bipartite graph",
        generate: |out| {
            let [left, right, m] = out.head([30..=60, 30..=60, 100..=200]);
            for pair in out.shuffled(0..=left * right - 1).into_iter().take(m as usize) {
                out.line([1 + pair / right, 1 + pair % right]);
            }
        },
        judge: |input| {
            let [left, right, m] = input.head([1..=100, 1..=100, 1..=1000])?;
            let edges = input.rows(m, [1..=left, 1..=right])?;
            require(is_distinct(&edges))?;
            let forks = |side: usize, edge: &[i64; 2]| {
                edges.iter().filter(|other| other[side] == edge[side]).count() > 1
            };
            Some(edges.iter().any(|edge| forks(0, edge) && forks(1, edge)))
        },
        witness: "2 2 3\n1 1\n1 2\n2 1\n",
    },
    ToyProblem {
        name: "a graph and some distinct nodes",
        generate: |out| {
            let [n, m, k] = out.head([50..=80, 100..=150, 5..=20]);
            let nodes = out.shuffled(1..=n);
            out.line(&nodes[..k as usize]);
            for edge in out.edges(n, m) {
                out.line(edge);
            }
        },
        judge: |input| {
            let [n, m, k] = input.head([2..=100, 1..=1000, 1..=100])?;
            let marked = input.list(k, 1..=n)?;
            let edges = input.rows(m, [1..=n, 1..=n])?;
            require(is_distinct(&marked) && is_simple_and_connected(n, &edges))?;
            Some(m >= n && edges.iter().any(|edge| edge.iter().all(|node| marked.contains(node))))
        },
        witness: "3 3 2\n1 2\n1 2\n2 3\n1 3\n",
    },
    ToyProblem {
        name: "weights within a capacity",
        generate: |out| {
            let [n, capacity] = out.head([50..=100, 500..=1000]);
            for _ in 0..n {
                out.head([1..=capacity, 1..=1_000_000_000]);
            }
        },
        judge: |input| {
            let [n, capacity] = input.head([1..=100, 1..=1000])?;
            let items = input.rows(n, [1..=capacity, 1..=1_000_000_000])?;
            let mut weights = items.windows(2).map(|pair| (pair[0][0], pair[1][0]));
            Some(weights.any(|(one, next)| one + next == capacity || one == capacity - 1))
        },
        witness: "2 2\n1 1\n1 1\n",
    },
    ToyProblem {
        name: "two matrices to multiply",
        generate: |out| {
            let [height, inner, width] = out.head([5..=20, 5..=20, 5..=20]);
            out.matrix(height, inner, -100..=100);
            out.matrix(inner, width, -100..=100);
        },
        judge: |input| {
            let [height, inner, width] = input.head([1..=20, 1..=20, 1..=20])?;
            let one = input.each(height, |input| input.list(inner, -100..=100))?;
            let other = input.each(inner, |input| input.list(width, -100..=100))?;
            Some(inner > width && one[0][0] * other[0][0] < 0)
        },
        witness: "2 3 2\n-1 0 0\n0 0 0\n1 0\n0 0\n0 0\n",
    },
    ToyProblem {
        name: "cases with shops that list their goods",
        generate: |out| {
            for _ in 0..out.head([3..=6])[0] {
                for _ in 0..out.head([3..=8])[0] {
                    let [count] = out.head([2..=9]);
                    for _ in 0..count {
                        let name = out.letters(6, "abcdefgh");
                        let price = out.pick(1..=1000);
                        out.line([name, price.to_string()]);
                    }
                }
            }
        },
        judge: |input| {
            let mut fails = false;
            for _ in 0..input.head([1..=10])?[0] {
                for shop in 0..input.head([1..=10])?[0] {
                    for _ in 0..input.head([1..=10])?[0] {
                        let (name, price) = input.line()?.split_once(' ')?;
                        require(!name.is_empty())?;
                        fails |= number(price).filter(|price| *price > 0)? > 500 && shop > 0;
                    }
                }
            }
            Some(fails)
        },
        witness: "1\n2\n1\naaaaaa 1\n1\naaaaaa 501\n",
    },
    ToyProblem {
        name: "boards of a fixed size, each after a blank line",
        generate: |out| {
            for _ in 0..out.head([5..=15])[0] {
                out.line([""]);
                out.grid(4, 4, "..xo");
            }
        },
        judge: |input| {
            input.cases(20, |input| {
                require(input.line()?.is_empty())?;
                Some(input.grid(4, 4, ".xo")?.iter().any(|row| row.contains("xox")))
            })
        },
        witness: "1\n\nxox.\n....\n....\n....\n",
    },
    ToyProblem {
        name: "grids that end with a marker",
        generate: |out| {
            for _ in 0..out.pick(4..=9) {
                let [width, height] = out.head([5..=15, 5..=15]);
                out.matrix(height, width, 0..=1);
            }
            out.line([0, 0]);
        },
        judge: |input| {
            let mut fails = false;
            while let [width @ 1..=20, height] = input.head([0..=20, 0..=20])? {
                let rows = input.each(height, |input| input.list(width, 0..=1))?;
                require(height > 0)?;
                fails |= rows
                    .windows(2)
                    .any(|pair| pair[0].starts_with(&[1, 0]) && pair[1].starts_with(&[0, 1]));
            }
            Some(fails)
        },
        witness: "2 2\n1 0\n0 1\n0 0\n",
    },
    ToyProblem {
        name: "a tree with its number of edges",
        generate: |out| {
            let n = out.pick(100..=200);
            out.line([n, n - 1]);
            for [from, to] in out.edges(n, n - 1) {
                out.head([from..=from, to..=to, 1..=100]);
            }
        },
        judge: |input| {
            let [n, m] = input.head([2..=200, 1..=200])?;
            let edges = input.rows(m, [1..=n, 1..=n, 1..=100])?;
            require(m == n - 1 && is_simple_and_connected(n, &edges))?;
            Some(edges.iter().map(|edge| edge[2]).sum::<i64>() > 255)
        },
        witness: "4 3\n1 2 99\n1 3 99\n1 4 58\n",
    },
];
