//! Hunts that start from two samples, or from known limits.

use std::collections::HashSet;

use super::kit::{Judge, StrictReader, is_distinct, is_simple_and_connected, judged, require};
use super::{assert_none, shown};
use crate::base::rng::Rng;
use crate::model::BoundOrigin;
use crate::shape::rules::{Expression, Inequality, Relation, Rules};
use crate::shape::{ROOT, Scale, Shape, infer, shrink};

const BIG: i64 = 1_000_000_000;

fn list(input: &mut StrictReader, low: i64) -> Option<Vec<i64>> {
    let [length] = input.head([1..=BIG])?;
    input.list(length, low..=BIG)
}

fn list_and_amount(input: &mut StrictReader) -> Option<(Vec<i64>, i64)> {
    let [length, amount] = input.head([1..=BIG, 1..=BIG])?;
    require(amount <= length)?;
    Some((input.list(length, 1..=BIG)?, amount))
}

fn ranges(input: &mut StrictReader) -> Option<Vec<[i64; 2]>> {
    let [length, count] = input.head([1..=BIG, 1..=BIG])?;
    input.list(length, 1..=BIG)?;
    let ranges = input.rows(count, [1..=length, 1..=length])?;
    ranges.iter().all(|[left, right]| left <= right).then_some(ranges)
}

fn graph(input: &mut StrictReader) -> Option<(i64, Vec<[i64; 2]>)> {
    let [nodes, count] = input.head([1..=BIG, 0..=BIG])?;
    let edges = input.rows(count, [1..=nodes, 1..=nodes])?;
    require(edges.iter().all(|[from, to]| from != to))?;
    require(is_distinct(edges.iter().map(|&[from, to]| [from.min(to), from.max(to)])))?;
    Some((nodes, edges))
}

fn tree(input: &mut StrictReader) -> Option<Vec<[i64; 2]>> {
    let [nodes] = input.head([1..=BIG])?;
    let edges = input.rows(nodes - 1, [1..=nodes, 1..=nodes])?;
    is_simple_and_connected(nodes, &edges).then_some(edges)
}

fn permutation(input: &mut StrictReader, base: i64) -> Option<Vec<i64>> {
    let [length] = input.head([1..=BIG])?;
    input.list(length, base..=length - 1 + base).filter(|list| is_distinct(list))
}

const RANGES: [&str; 2] = ["5 3\n4 8 15 16 2\n1 3\n2 5\n1 5\n", "4 2\n7 3 9 12\n1 2\n3 4\n"];
const LISTS: [&str; 2] = ["5\n3 9 4 7 2\n", "3\n10 6 8\n"];
const SIGNED: [&str; 2] = ["5\n3 -2 4 -7 1\n", "4\n-1 6 8 -3\n"];
const AMOUNTS: [&str; 2] = ["5 2\n3 9 4 7 12\n", "4 3\n10 6 8 1\n"];
const TREES: [&str; 2] = ["5\n1 2\n1 3\n3 4\n3 5\n", "3\n1 2\n2 3\n"];

/// The mistakes that two natural samples do not show.
const MISTAKES: &[(&str, [&str; 2], Judge)] = &[
    ("a tie for the most", LISTS, |input| {
        let list = list(input, 1)?;
        Some(list.iter().filter(|&value| Some(value) == list.iter().max()).count() > 1)
    }),
    ("one item", LISTS, |input| Some(list(input, 1)?.len() == 1)),
    ("the value 1", LISTS, |input| Some(list(input, 1)?.contains(&1))),
    ("a longer list", LISTS, |input| Some(list(input, 1)?.len() == 7)),
    ("all equal", LISTS, |input| {
        let list = list(input, 1)?;
        Some(list.len() > 2 && list.iter().all(|&value| value == list[0]))
    }),
    ("an even value", ["3\n7 3 9\n", "4\n5 11 3 15\n"], |input| {
        Some(list(input, 1)?.iter().any(|value| value % 2 == 0))
    }),
    ("zero", SIGNED, |input| Some(list(input, -BIG)?.contains(&0))),
    ("all negative", SIGNED, |input| Some(list(input, -BIG)?.iter().all(|&value| value < 0))),
    ("repeats in a sorted list", ["5\n1 3 4 8 12\n", "3\n2 5 9\n"], |input| {
        Some(!is_distinct(list(input, 1).filter(|list| list.is_sorted())?))
    }),
    ("k = n", AMOUNTS, |input| {
        let (list, amount) = list_and_amount(input)?;
        Some(amount > 1 && amount == list.len() as i64)
    }),
    ("k = 1", AMOUNTS, |input| Some(list_and_amount(input)?.1 == 1)),
    ("l = r", RANGES, |input| Some(ranges(input)?.iter().any(|[left, right]| left == right))),
    ("a repeated query", RANGES, |input| Some(!is_distinct(ranges(input)?))),
    ("one letter", ["abacaba\n", "hello\n"], |input| Some(input.line()?.len() == 1)),
    ("one letter many times", ["6\nabcabd\n", "3\ncab\n"], |input| {
        let [length] = input.head([1..=BIG])?;
        let word = input.word(length..=length, "abcd")?.as_bytes();
        Some(length > 2 && word.iter().all(|&letter| letter == word[0]))
    }),
    ("an isolated node", ["5 3\n1 2\n2 3\n4 5\n", "4 4\n1 2\n2 3\n3 4\n4 1\n"], |input| {
        let (nodes, edges) = graph(input)?;
        Some((1..=nodes).any(|node| !edges.as_flattened().contains(&node)))
    }),
    ("a star", TREES, |input| {
        let edges = tree(input)?;
        Some(edges.len() > 3 && edges.iter().all(|edge| edge.contains(&1)))
    }),
    ("a case after a longer one", ["2\n3\n4 9 2\n4\n5 1 8 7\n", "1\n2\n6 3\n"], |input| {
        let [cases] = input.head([1..=BIG])?;
        let lists = input.each(cases, |input| list(input, 1))?;
        Some(lists.windows(2).any(|pair| pair[1].len() == 1 && pair[0].contains(&pair[1][0])))
    }),
    ("one row", ["3 4\n..#.\n#...\n.#.#\n", "2 3\n#..\n.#.\n"], |input| {
        let [height, width] = input.head([1..=BIG, 1..=BIG])?;
        input.grid(height, width, ".#")?;
        Some(height == 1)
    }),
    ("equal numbers", ["3 7\n", "12 20\n"], |input| {
        let [low, high] = input.head([1..=BIG, 1..=BIG])?;
        (low <= high).then_some(low == high)
    }),
];

/// Says whether an input keeps what its statement promises.
type Promise = fn(&mut StrictReader) -> Option<()>;

const PROMISES: &[(&str, [&str; 2], Promise)] = &[
    ("a permutation", ["4\n2 4 1 3\n", "3\n3 1 2\n"], |input| permutation(input, 1).map(drop)),
    ("a tiny permutation", ["3\n2 3 1\n", "2\n1 2\n"], |input| permutation(input, 1).map(drop)),
    ("from zero", ["4\n2 0 1 3\n", "3\n1 2 0\n"], |input| permutation(input, 0).map(drop)),
    ("a tree", TREES, |input| tree(input).map(drop)),
    ("a tree in any order", ["4\n2 1\n2 3\n4 2\n", "2\n1 2\n"], |input| tree(input).map(drop)),
    ("parents", ["5\n1 1 2 2\n", "4\n1 2 3\n"], |input| {
        let [nodes] = input.head([1..=BIG])?;
        require(input.list(nodes - 1, 1..=nodes)?.into_iter().zip(2..).all(|(up, node)| up < node))
    }),
    ("a connected graph", ["4 4\n1 2\n2 3\n3 4\n4 1\n", "3 2\n1 3\n3 2\n"], |input| {
        let (nodes, edges) = graph(input)?;
        require(is_simple_and_connected(nodes, &edges))
    }),
    ("one range", ["5 1\n4 8 15 16 2\n2 4\n", "3 1\n7 3 9\n1 3\n"], |input| {
        ranges(input).map(drop)
    }),
    (
        "ranges that start early",
        ["4 2\n5 1 3 8\n1 3\n2 4\n", "5 3\n2 7 1 9 4\n1 2\n2 5\n3 4\n"],
        |input| ranges(input).map(drop),
    ),
    ("parents with a root", ["5\n0 1 1 2 2\n", "3\n0 1 2\n"], |input| {
        let mut parents = list(input, 0)?.into_iter().zip(1..);
        require(parents.all(|(up, node)| up < node && (up == 0) == (node == 1)))
    }),
    (
        "updates and queries",
        ["5 4\n1 2 3 4 5\n1 2 7\n2 1 3\n2 2 5\n1 4 9\n", "3 2\n8 1 6\n2 1 2\n1 3 4\n"],
        |input| {
            let [length, count] = input.head([1..=BIG, 1..=BIG])?;
            input.list(length, 1..=BIG)?;
            let rows = input.rows(count, [1..=2, 1..=length, 1..=BIG])?;
            let mut queries = rows.iter().filter(|row| row[0] != 1);
            require(queries.all(|&[_, left, right]| (left..=length).contains(&right)))
        },
    ),
    ("a short sorted list", ["3\n2 5 9\n", "2\n4 7\n"], |input| {
        require(list(input, 1)?.is_sorted())
    }),
    ("a falling list", ["4\n9 7 7 2\n", "3\n8 5 1\n"], |input| {
        require(list(input, 1)?.iter().rev().is_sorted())
    }),
    ("intervals", ["3\n1 4\n2 9\n10 12\n", "2\n5 8\n3 6\n"], |input| {
        let [count] = input.head([1..=BIG])?;
        require(input.rows(count, [1..=BIG, 1..=BIG])?.iter().all(|[start, end]| start <= end))
    }),
    ("points", ["3\n0 0\n4 1\n2 5\n", "4\n1 1\n-3 2\n5 -2\n0 3\n"], |input| {
        let [count] = input.head([1..=BIG])?;
        require(is_distinct(input.rows(count, [-BIG..=BIG, -BIG..=BIG])?))
    }),
    ("brackets", ["(()())\n", "()(())()\n"], |input| {
        let step =
            |depth: u32, letter| if letter == '(' { Some(depth + 1) } else { depth.checked_sub(1) };
        require(input.word(1..=BIG, "()")?.chars().try_fold(0, step)? == 0)
    }),
    ("a maze", ["3 4\nS.#.\n..#.\n...E\n", "3 3\n.#E\n...\n#S.\n"], |input| {
        let [height, width] = input.head([1..=BIG, 1..=BIG])?;
        let squares = input.grid(height, width, ".#SE")?.concat();
        require(squares.matches('S').count() == 1 && squares.matches('E').count() == 1)
    }),
];

fn relaxed_inputs(name: &str, samples: [&str; 2]) -> Vec<Vec<u8>> {
    let shape = Shape::learn(&samples.map(str::as_bytes), false);
    let rng = &mut Rng::stream(6, name, 0);
    (0..300).filter_map(|number| shape.make(rng, Scale::Relaxed(1 + number % 10))).collect()
}

#[test]
fn two_samples_are_enough_to_find_small_mistakes_on_valid_inputs() {
    let mut shortfalls = Vec::new();
    for &(name, samples, judge) in MISTAKES {
        let inputs = relaxed_inputs(name, samples);
        if let Some(invalid) = inputs.iter().find(|input| judged(judge, input).is_none()) {
            shortfalls.push(format!("{name}: made {}", shown(invalid)));
        }
        let mut fails = |input: &[u8]| judged(judge, input) != Some(false);
        let Some(input) = inputs.iter().find(|input| fails(input)) else {
            shortfalls.push(format!("{name}: not found"));
            continue;
        };
        let smallest = shrink(input, &samples.map(str::as_bytes), None, false, &mut fails).unwrap();
        if judged(judge, &smallest).is_none() {
            shortfalls.push(format!("{name}: shrank to {}", shown(&smallest)));
        }
    }
    assert_none(&shortfalls);
}

#[test]
fn two_samples_are_enough_to_keep_a_promise() {
    let mut shortfalls = Vec::new();
    for &(name, samples, promise) in PROMISES {
        let inputs = relaxed_inputs(name, samples);
        if let Some(invalid) = inputs.iter().find(|input| judged(promise, input).is_none()) {
            shortfalls.push(format!("{name}: made {}", shown(invalid)));
        }
        if inputs.iter().collect::<HashSet<_>>().len() < 10 {
            shortfalls.push(format!("{name}: too few inputs"));
        }
    }
    assert_none(&shortfalls);
}

#[test]
fn a_witness_breaks_no_more_than_it_must() {
    let samples = LISTS.map(str::as_bytes);
    let mut fails = |input: &[u8]| judged(|input| list(input, 1), input).unwrap().len() == 4;
    let smallest = shrink(b"4\n1 1 1 1\n", &samples, None, false, &mut fails).unwrap();
    assert!(infer::rivals(&samples, false)[0].admits(&smallest), "{}", shown(&smallest));
}

/// A count from 1 to `longest`, and a list of values from `low` to `high`.
fn stated_list(longest: i64, low: i64, high: i64) -> Rules {
    let mut rules = infer::rivals(&LISTS.map(str::as_bytes), false).remove(0);
    for (domain, (low, high)) in rules.domains.iter_mut().zip([(1, longest), (low, high)]) {
        *domain = domain.moved_to(low, high);
        domain.low.origin = BoundOrigin::Stated;
        domain.high.origin = BoundOrigin::Stated;
    }
    rules.facts.clear();
    rules.most_rows.fill(usize::MAX);
    rules
}

#[test]
fn every_input_is_listed_when_there_are_few() {
    let shape = Shape::new(vec![stated_list(3, -1, 2)], &[], false);
    let all = shape.every_input(100);
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 4 + 16 + 64);
    assert_eq!(shape.every_input(83).len(), 83);
}

#[test]
fn the_tiniest_inputs_are_listed_when_there_are_many() {
    let list = Shape::new(vec![stated_list(BIG, 1, BIG)], &[], false).every_input(50);
    assert_eq!(list.len(), 50);
    assert_eq!(list[..3], [&b"1\n1\n"[..], b"1\n2\n", b"2\n1 1\n"]);
}

#[test]
fn a_list_within_what_was_only_seen_is_valid() {
    let samples = ["3\n2 3 1\n", "2\n1 2\n"].map(str::as_bytes);
    let list = Shape::learn(&samples, false).every_input(100);
    assert!(list.len() >= 3);
    assert!(list.iter().all(|input| judged(|input| permutation(input, 1), input).is_some()));
}

#[test]
fn small_inputs_reach_the_ends_of_a_range_and_have_ties() {
    let shape = Shape::new(vec![stated_list(BIG, -BIG, BIG * BIG)], &[], false);
    let rng = &mut Rng::stream(7, "ends", 0);
    let read = |input: Vec<u8>| shape.readings[0].read(&input).unwrap().values.remove(1);
    let lists: Vec<_> =
        (0..100).filter_map(|_| shape.make(rng, Scale::UpTo(5))).map(read).collect();
    assert!(lists.iter().all(|list| list.len() <= 5));
    for value in [-BIG, -1, 0, 1, BIG * BIG] {
        assert!(lists.iter().any(|list| list.contains(&value) && !is_distinct(list)), "{value}");
    }
}

#[test]
fn shrinking_keeps_a_known_inequality() {
    let mut known = stated_list(BIG, 1, BIG);
    let squared = Expression::Field(0).times(Expression::Field(0));
    let limit = Inequality::new(ROOT, Expression::Field(1).sum(1), Relation::AtLeast, squared);
    known.facts.push(std::sync::Arc::new(Inequality {
        field: 1,
        origin: BoundOrigin::Stated,
        ..limit
    }));
    let length = 5000;
    let input = format!("{length}\n{}\n", vec!["7654321"; length].join(" "));
    let mut fails = |input: &[u8]| {
        assert!(known.admits(input));
        known.read(input).unwrap().rows(1) >= 3
    };
    let smallest = shrink(input.as_bytes(), &[], Some(&known), false, &mut fails).unwrap();
    assert_eq!(smallest.len(), "3\n3 3 3\n".len());
}
