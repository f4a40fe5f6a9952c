//! Problems whose validators are closures. The limits are small, so that the tests are quick.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::probe;
use crate::model::BoundOrigin;
use crate::shape::rules::{
    DisjointSets, Distinct, Expression, GraphFact, GraphProperty, Inequality, Operator, Relation,
    Rules,
};

const BILLION: i64 = 1_000_000_000;
const MAX_QUESTIONS: usize = 150;

struct Tokens<'a>(std::str::SplitAsciiWhitespace<'a>);

impl<'a> Tokens<'a> {
    fn number(&mut self, range: RangeInclusive<i64>) -> Option<i64> {
        self.0.next()?.parse().ok().filter(|number| range.contains(number))
    }

    fn list(&mut self, length: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        (0..length).map(|_| self.number(range.clone())).collect()
    }

    fn word(&mut self, letters: RangeInclusive<char>) -> Option<&'a str> {
        self.0.next().filter(|word| word.chars().all(|letter| letters.contains(&letter)))
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn far_off() -> Instant {
    Instant::now() + Duration::from_secs(3600)
}

fn probed(samples: &[&str], read: fn(&mut Tokens) -> Option<()>) -> Rules {
    let questions = AtomicUsize::new(0);
    let accepts = |bytes: &[u8]| {
        questions.fetch_add(1, Ordering::Relaxed);
        let mut tokens = Tokens(str::from_utf8(bytes)?.split_ascii_whitespace());
        Ok(read(&mut tokens).is_some() && tokens.0.next().is_none())
    };
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    let rules = probe(&samples, &accepts, far_off()).unwrap().unwrap();
    assert!(questions.into_inner() <= MAX_QUESTIONS);
    assert!(samples.iter().all(|sample| rules.admits(sample)));
    rules
}

/// The bounds of the numbers, which must all have been probed.
fn ranges(rules: &Rules) -> Vec<RangeInclusive<i64>> {
    let schema = &rules.schema;
    let numbers = schema.field_ids().filter(|&field| schema.unit(field).is_some());
    let range = |field: usize| {
        let domain = &rules.domains[field];
        assert_eq!([domain.low.origin, domain.high.origin], [BoundOrigin::Probed; 2], "{field}");
        domain.low()..=domain.high()
    };
    numbers.map(range).collect()
}

fn joint_limit(rules: &Rules) -> (&Expression, &Expression) {
    let limit = rules.facts_of::<Inequality>().last().unwrap();
    (&limit.left, &limit.right)
}

#[test]
fn facts_that_hold_by_chance_are_dropped() {
    let found = probed(&["5 3\n1 3 3 5 5\n", "3 1\n1 1 3\n"], |input| {
        let n = input.number(1..=2500)?;
        input.number(0..=n)?;
        input.list(n, -BILLION..=BILLION + 6).map(drop)
    });
    assert_eq!(ranges(&found), [1..=2500, 0..=2500, -BILLION..=BILLION + 6]);
    assert!(found.facts.is_empty());
    assert!(found.references[1].is_some() && found.references[2].is_none());
}

#[test]
fn a_rising_list_and_a_permutation_are_kept() {
    let found = probed(&["4\n2 5 9 30\n3 1 4 2\n", "2\n7 8\n1 2\n"], |input| {
        let n = input.number(2..=1024)?;
        require(input.list(n, 0..=65535)?.is_sorted_by(|one, next| one < next))?;
        require(HashSet::<i64>::from_iter(input.list(n, 1..=n)?).len() as i64 == n)
    });
    assert_eq!(ranges(&found), [2..=1024, 0..=65535, 1..=1024]);
    assert!(found.orders(1).any(|order| order == Relation::Less));
    assert!(found.facts_of::<Distinct>().any(|distinct| distinct.fields == [2]));
}

#[test]
fn queries_of_different_lengths_are_not_taken_for_lists() {
    let samples = [
        "6 5\n2 3 1 1 5 3\n2 3 5\n1 2 4 7\n2 1 6\n1 4 6 2\n2 3 4\n",
        "3 2\n40 15 90\n1 1 1 8\n2 1 2\n",
    ];
    let found = probed(&samples, |input| {
        let [n, q] = [input.number(1..=300)?, input.number(1..=200)?];
        input.list(n, 1..=100)?;
        (0..q).try_for_each(|_| {
            let [kind, left] = [input.number(1..=2)?, input.number(1..=n)?];
            input.number(left..=n)?;
            input.list(2 - kind, 1..=100).map(drop)
        })
    });
    assert_eq!([0, 1].map(|field| found.domains[field].high()), [300, 200]);
}

#[test]
fn a_count_that_can_hardly_change_is_no_known_limit() {
    let found = probed(&["3\n4 9 2\n", "1\n7\n"], |input| {
        let n = input.number(1..=5)?;
        input.list(n, 1..=100).map(drop)
    });
    assert_eq!(found.domains[0].high.origin, BoundOrigin::Seen);
}

#[test]
fn a_tree_may_count_from_zero() {
    let found = probed(&["4\n0 1\n1 2\n1 3\n", "2\n0 1\n"], |input| {
        let n = input.number(2..=500)?;
        let mut sets = DisjointSets::new(n as usize);
        let ends = input.list(2 * (n - 1), 0..=n - 1)?;
        require(ends.chunks(2).all(|edge| sets.join(edge[0] as usize, edge[1] as usize)))
    });
    assert_eq!(ranges(&found), [2..=500, 0..=499, 0..=499]);
    let properties = found.facts_of::<GraphFact>().map(|fact| fact.property);
    assert!(properties.eq([GraphProperty::Connected, GraphProperty::Forest]));
    assert_eq!(found.graphs[0].base, 0);
}

#[test]
fn a_simple_connected_graph_limits_its_edges() {
    let samples = ["4 4\n1 2 3\n2 3 1\n4 3 2\n1 4 2\n", "3 2\n1 2 1\n3 2 2\n"];
    let found = probed(&samples, |input| {
        let n = input.number(2..=40)?;
        let mut sets = DisjointSets::new(n as usize + 1);
        let mut edges = HashSet::new();
        let mut parts = n;
        for _ in 0..input.number(1..=BILLION)? {
            let [u, v] = [input.number(1..=n)?, input.number(1..=n)?];
            input.number(1..=10_000)?;
            require(u != v && edges.insert((u.min(v), u.max(v))))?;
            parts -= i64::from(sets.join(u as usize, v as usize));
        }
        require(parts == 1)
    });
    assert_eq!(ranges(&found), [2..=40, 1..=780, 1..=40, 1..=40, 1..=10_000]);
    assert!(!found.admits(b"4 3\n1 2 1\n2 3 1\n1 3 1\n"));
    assert!(!found.admits(b"2 2\n1 2 1\n2 1 1\n"));
}

#[test]
fn each_kind_of_query_has_its_own_limits() {
    let samples = ["5 4\n1 2 7\n2 1 4\n3\n2 2 5\n", "3 3\n1 3 40\n2 1 1\n1 1 9\n"];
    let found = probed(&samples, |input| {
        let n = input.number(1..=300)?;
        for _ in 0..input.number(1..=200)? {
            match input.number(1..=3)? {
                1 => input.number(1..=n).and_then(|_| input.number(0..=1000))?,
                2 => input.number(1..=n).and_then(|left| input.number(left..=n))?,
                _ => 0,
            };
        }
        Some(())
    });
    assert_eq!(ranges(&found), [1..=300, 1..=200, 1..=300, 0..=1000, 1..=300, 1..=300]);
}

#[test]
fn the_sum_over_the_cases_is_found() {
    let found = probed(&["2\n3\n1 2 1\n1\n9\n", "1\n2\n50 4\n"], |input| {
        let mut total = 0;
        for _ in 0..input.number(1..=100)? {
            let n = input.number(1..=1000)?;
            total += input.list(n, 1..=100)?.len();
        }
        require(total <= 3000)
    });
    assert_eq!(ranges(&found), [1..=100, 1..=1000, 1..=100]);
    assert!(matches!(joint_limit(&found), (Expression::Sum { .. }, Expression::Number(3000))));
}

#[test]
fn a_product_is_told_from_a_sum() {
    let grid = probed(&["2 3\nabc\ncab\n", "3 2\nba\nbb\nac\n"], |input| {
        let height = input.number(1..=2000)?;
        let width = input.number(1..=2000 / height)?;
        (0..height).try_for_each(|_| require(input.word('a'..='k')?.len() as i64 == width))
    });
    let (left, right) = joint_limit(&grid);
    assert!(matches!(left, Expression::Binary(Operator::Multiply, ..)));
    assert_eq!(right, &Expression::Number(2000));
    assert!(grid.admits(b"1 2\nke\n") && !grid.admits(b"1 2\nal\n") && !grid.admits(b"1 1\nA\n"));

    let lists = probed(&["2 3\n10 20\n9 30 7\n", "4 1\n8 6 9 9\n12\n"], |input| {
        let n = input.number(1..=999)?;
        let m = input.number(1..=1000 - n)?;
        input.list(n + m, 1..=100).map(drop)
    });
    let (left, right) = joint_limit(&lists);
    assert!(matches!(left, Expression::Binary(Operator::Add, ..)));
    assert_eq!(right, &Expression::Number(1000));
}

#[test]
fn a_square_sample_does_not_fix_which_side_is_which() {
    let found = probed(&["2 2\nab\nba\n"], |input| {
        let width = input.number(1..=50)?;
        (0..input.number(1..=20)?)
            .try_for_each(|_| require(input.word('a'..='z')?.len() as i64 == width))
    });
    assert_eq!(ranges(&found), [1..=50, 1..=20]);
}

#[test]
fn an_even_size_stays_even_and_a_number_with_no_limit_is_a_guess() {
    let found = probed(&["4 7\n5 1 8 2\n", "2 30\n6 3\n"], |input| {
        let n = input.number(2..=2000).filter(|n| n % 2 == 0)?;
        input.number(1..=i64::MAX)?;
        input.list(n, 1..=359).map(drop)
    });
    let domains = &found.domains;
    assert!(domains[0].contains(2000) && !domains[0].contains(7) && !domains[0].contains(2002));
    assert_eq!(domains[1].high.origin, BoundOrigin::Guessed);
    assert_eq!(domains[2].high(), 359);
}

#[test]
fn a_promise_that_no_fact_describes_leaves_the_size_only_seen() {
    let found = probed(&["3\n4 9 8\n", "4\n1 2 6 5\n"], |input| {
        let n = input.number(1..=1000)?;
        require(input.list(n, 1..=100)?.iter().sum::<i64>() % 7 == 0)
    });
    assert_eq!(found.domains[0].high.origin, BoundOrigin::Seen);
}

#[test]
fn nothing_is_found_without_a_new_accepted_input() {
    let sample: &[u8] = b"3\n4 9 8\n";
    assert!(probe(&[sample], &|bytes| Ok(bytes == sample), far_off()).unwrap().is_none());
    assert!(probe(&[sample], &|_| panic!("too late"), Instant::now()).unwrap().is_none());
    assert!(probe(&[sample], &|_| anyhow::bail!("no validator"), far_off()).is_err());
}

#[test]
fn the_same_questions_are_asked_each_time() {
    let questions = || {
        let asked = std::sync::Mutex::new(HashSet::new());
        let accepts = |bytes: &[u8]| {
            asked.lock().unwrap().insert(bytes.to_vec());
            Ok(bytes.len() < 300 && !bytes.contains(&b'-'))
        };
        probe(&[b"3 2\n1 2 5\n2 3 4\n"], &accepts, far_off()).unwrap();
        asked.into_inner().unwrap()
    };
    assert_eq!(questions(), questions());
}

#[test]
fn kinds_of_the_same_width_are_told_apart() {
    let samples = ["4 3\n1 2 3\n2 1 4\n1 4 1\n", "3 2\n2 2 3\n1 3 2\n"];
    let found = probed(&samples, |input| {
        let n = input.number(1..=300)?;
        for _ in 0..input.number(1..=200)? {
            let kind = input.number(1..=2)?;
            let place = input.number(1..=n)?;
            input.number(if kind == 1 { -50..=50 } else { place..=n })?;
        }
        Some(())
    });
    assert_eq!(ranges(&found), [1..=300, 1..=200, 1..=300, -50..=50, 1..=300, 1..=300]);
}

#[test]
fn edges_need_room_though_one_node_is_allowed() {
    let found = probed(&["4 3\n1 2\n1 4\n2 3\n", "2 3\n1 2\n2 1\n1 2\n"], |input| {
        let n = input.number(1..=15)?;
        let edges = input.number(0..=1000)?;
        require(input.list(2 * edges, 1..=n)?.chunks(2).all(|edge| edge[0] != edge[1]))
    });
    assert_eq!(ranges(&found), [1..=15, 0..=1000, 1..=15, 1..=15]);
}

#[test]
fn a_value_that_fits_a_length_by_chance_is_no_count() {
    let samples = ["5 3\n1 1 3 3\n4 5\n2 5\n1 4\n", "7 2\n1 2 1 2 4 3\n7 5\n6 6\n"];
    let found = probed(&samples, |input| {
        let [n, q] = [input.number(2..=300)?, input.number(1..=200)?];
        (1..n).try_for_each(|before| input.number(1..=before).map(drop))?;
        input.list(2 * q, 1..=n).map(drop)
    });
    assert_eq!(ranges(&found)[..2], [2..=300, 1..=200]);
}
