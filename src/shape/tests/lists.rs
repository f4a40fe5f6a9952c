//! Test problems about lists of numbers.

use super::kit::{BILLION, ToyProblem, is_distinct, require};

pub const PROBLEMS: &[ToyProblem] = &[
    ToyProblem {
        name: "a sum that overflows",
        generate: |out| {
            let [n] = out.head([500..=900]);
            out.list(n, -BILLION..=BILLION);
        },
        judge: |input| {
            let [n] = input.head([1..=1000])?;
            let mut sum = 0;
            Some(input.list(n, -BILLION..=BILLION)?.into_iter().any(|value| {
                sum = (sum + value).max(0);
                sum >= 1 << 31
            }))
        },
        witness: "3\n1000000000 1000000000 147483648\n",
    },
    ToyProblem {
        name: "a rising list and values from it",
        generate: |out| {
            let [n, q] = out.head([100..=200, 50..=300]);
            let list: Vec<_> = (0..n).map(|place| 1 + 1000 * place + out.pick(0..=999)).collect();
            out.line(&list);
            for _ in 0..q {
                let value = out.rng.pick(&list);
                out.line([value]);
            }
        },
        judge: |input| {
            let [n, q] = input.head([1..=1000, 1..=1000])?;
            let list = input.list(n, 1..=BILLION)?;
            let asked = input.rows(q, [1..=BILLION])?;
            require(list.is_sorted() && is_distinct(&list))?;
            require(asked.iter().all(|[value]| list.contains(value)))?;
            Some(n > 2 && asked.contains(&[list[list.len() - 1]]))
        },
        witness: "3 1\n1 2 3\n3\n",
    },
    ToyProblem {
        name: "a permutation from zero",
        generate: |out| {
            let [n] = out.head([200..=400]);
            let list = out.shuffled(0..=n - 1);
            out.line(list);
        },
        judge: |input| {
            let [n] = input.head([1..=1000])?;
            let list = input.list(n, 0..=n - 1)?;
            require(is_distinct(&list))?;
            Some(list.windows(4).any(|run| run[1] < run[3] && run[3] < run[0] && run[0] < run[2]))
        },
        witness: "4\n2 0 3 1\n",
    },
    ToyProblem {
        name: "twice as many numbers",
        generate: |out| {
            let [n] = out.head([100..=200]);
            out.list(2 * n, 1..=1000);
        },
        judge: |input| {
            let [n] = input.head([1..=1000])?;
            let list = input.list(2 * n, 1..=1000)?;
            Some(list.windows(3).any(|run| run[0] > run[1] && run[1] > run[2]))
        },
        witness: "2\n3 2 1 1\n",
    },
    ToyProblem {
        name: "two to the power of n numbers",
        generate: |out| {
            let [n] = out.head([6..=9]);
            out.list(1 << n, 0..=1000);
        },
        judge: |input| {
            let [n] = input.head([1..=10])?;
            let list = input.list(1 << n, 0..=1000)?;
            Some(list.windows(3).any(|run| run[0] > run[1] && run[1] > run[2]))
        },
        witness: "2\n2 1 0 0\n",
    },
    ToyProblem {
        name: "parts of a stated total",
        generate: |out| {
            let n = out.pick(100..=200);
            let parts = out.picks(n, 1..=1000);
            out.line([n, parts.iter().sum()]);
            out.line(parts);
        },
        judge: |input| {
            let [n, total] = input.head([1..=1000, 1..=BILLION])?;
            let parts = input.list(n, 1..=1000)?;
            require(parts.iter().sum::<i64>() == total)?;
            Some(parts.windows(2).any(|pair| pair[0] > 3 * pair[1]))
        },
        witness: "2 5\n4 1\n",
    },
    ToyProblem {
        name: "distinct points with decimals",
        generate: |out| {
            for _ in 0..out.head([100..=200])[0] {
                let point = out.picks(2, -99_999..=99_999);
                out.line(point.into_iter().map(|value| format!("{:.2}", value as f64 / 100.0)));
            }
        },
        judge: |input| {
            let mut points = Vec::new();
            for _ in 0..input.head([2..=1000])?[0] {
                let (x, y) = input.line()?.split_once(' ')?;
                let hundredths = |text: &str| {
                    let (whole, fraction) = text.trim_start_matches('-').split_once('.')?;
                    require(!whole.is_empty() && fraction.len() == 2)?;
                    text.replace('.', "").parse::<i64>().ok()
                };
                points.push([hundredths(x)?, hundredths(y)?]);
            }
            require(is_distinct(&points))?;
            Some(points.iter().any(|point| point[0] < 0 && point[1] % 100 != 0))
        },
        witness: "2\n-0.01 0.01\n0.00 0.00\n",
    },
    ToyProblem {
        name: "cases that end with a marker",
        generate: |out| {
            for _ in 0..out.pick(10..=20) {
                let [n, _] = out.head([20..=40, 1..=1000]);
                out.list(n, 1..=100);
            }
            out.line([0, 0]);
        },
        judge: |input| {
            let mut lengths = Vec::new();
            while let [n @ 1..=100, limit] = input.head([0..=100, 0..=1000])? {
                require(limit > 0)?;
                lengths.push(input.list(n, 1..=100)?.len());
            }
            Some(lengths.windows(2).any(|pair| pair[0] > pair[1]))
        },
        witness: "2 1\n1 1\n1 1\n1\n0 0\n",
    },
    ToyProblem {
        name: "cases until the end, a number on each line",
        generate: |out| {
            for _ in 0..out.pick(5..=10) {
                for _ in 0..out.head([10..=30])[0] {
                    out.head([1..=1000]);
                }
            }
        },
        judge: |input| {
            input.cases_to_end(|input| {
                let [n] = input.head([1..=100])?;
                let rows = input.rows(n, [1..=1000])?;
                Some(rows.windows(3).any(|run| run[0] < run[1] && run[1] < run[2]))
            })
        },
        witness: "3\n1\n2\n3\n",
    },
    ToyProblem {
        name: "pairs until the end",
        generate: |out| {
            for _ in 0..out.pick(50..=100) {
                out.head([0..=BILLION * BILLION, 0..=BILLION * BILLION]);
            }
        },
        judge: |input| {
            input.cases_to_end(|input| {
                let [one, other] = input.head([0..=BILLION * BILLION, 0..=BILLION * BILLION])?;
                Some(other - one >= 1 << 31)
            })
        },
        witness: "0 2147483648\n",
    },
];
