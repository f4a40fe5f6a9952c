//! Test problems with queries.

use super::kit::{BILLION, ToyProblem, number, require};

pub const PROBLEMS: &[ToyProblem] = &[
    ToyProblem {
        name: "ranges of a list",
        generate: |out| {
            let [n] = out.head([100..=200]);
            out.list(n, 1..=BILLION);
            let [q] = out.head([200..=300]);
            for _ in 0..q {
                let left = out.pick(1..=n);
                out.head([left..=left, left..=n]);
            }
        },
        judge: |input| {
            let [n] = input.head([1..=1000])?;
            let list = input.list(n, 1..=BILLION)?;
            let [q] = input.head([1..=1000])?;
            let ranges = input.rows(q, [1..=n, 1..=n])?;
            require(ranges.iter().all(|[left, right]| left <= right))?;
            let peaks_last = |part: &[i64]| {
                part.len() > 2
                    && part[..part.len() - 1].iter().all(|value| *value < part[part.len() - 1])
            };
            let part = |&[left, right]: &[i64; 2]| &list[left as usize - 1..right as usize];
            Some(ranges.iter().map(part).any(peaks_last))
        },
        witness: "3\n1 1 2\n1\n1 3\n",
    },
    ToyProblem {
        name: "numbered queries",
        generate: |out| {
            let [n, q] = out.head([50..=90, 200..=300]);
            out.list(n, 0..=BILLION);
            for _ in 0..q {
                let place = out.pick(1..=n);
                let kind = out.pick(1..=2);
                let last = if kind == 1 { 0..=BILLION } else { place..=n };
                out.head([kind..=kind, place..=place, last]);
            }
        },
        judge: |input| {
            let [n, q] = input.head([1..=1000, 1..=1000])?;
            input.list(n, 0..=BILLION)?;
            let queries = input.rows(q, [1..=2, 1..=n, 0..=BILLION])?;
            require(
                queries.iter().all(|&[kind, left, right]| kind == 1 || (left..=n).contains(&right)),
            )?;
            Some(queries.windows(3).any(|run| {
                run[0][0] == 1 && run[1][0] == 1 && run[2][0] == 2 && run[2][1] < run[2][2]
            }))
        },
        witness: "2 3\n0 0\n1 1 0\n1 1 0\n2 1 2\n",
    },
    ToyProblem {
        name: "a stack that is never popped when empty",
        generate: |out| {
            let [q] = out.head([200..=300]);
            let mut depth = 0;
            for _ in 0..q {
                let value = out.pick(1..=1000);
                let is_pop = depth > 0 && out.rng.one_in(2);
                depth += if is_pop { -1 } else { 1 };
                out.line([if is_pop { "pop".to_owned() } else { format!("push {value}") }]);
            }
        },
        judge: |input| {
            let mut stack = Vec::new();
            let mut fails = false;
            for _ in 0..input.head([1..=1000])?[0] {
                match input.line()? {
                    "pop" => fails |= stack.pop()? < stack.last().copied().unwrap_or(0),
                    line => {
                        stack.push(number(line.strip_prefix("push ")?).filter(|value| *value > 0)?)
                    }
                }
            }
            Some(fails)
        },
        witness: "3\npush 2\npush 1\npop\n",
    },
];
