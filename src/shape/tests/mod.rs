//! Seeded properties of shrinking and making inputs, over problems of many shapes.

mod blocks;
mod graphs;
mod kit;
mod lists;
mod queries;
mod scant;
mod texts;
mod well_formed;

use std::collections::{HashMap, HashSet};

use super::{Scale, Shape, infer, shrink};
use crate::base::rng::Rng;
use kit::ToyProblem;

fn problems() -> impl Iterator<Item = &'static ToyProblem> {
    [blocks::PROBLEMS, lists::PROBLEMS, queries::PROBLEMS, graphs::PROBLEMS, texts::PROBLEMS]
        .into_iter()
        .flatten()
}

fn samples(problem: &ToyProblem, seed: u64, count: u64) -> Vec<Vec<u8>> {
    (0..count).map(|number| problem.input(1000 * seed + number)).collect()
}

fn slices(samples: &[Vec<u8>]) -> Vec<&[u8]> {
    samples.iter().map(Vec::as_slice).collect()
}

fn shown(input: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&input[..input.len().min(150)]))
}

/// Shrinks a failing input of each problem, and lists what went wrong.
fn shortfalls(has_validator: bool, sample_count: u64, seed: u64) -> Vec<String> {
    let mut shortfalls = Vec::new();
    for problem in problems() {
        let samples = samples(problem, seed, sample_count);
        let mut inputs = (1000 * seed..).map(|number| problem.input(number));
        let input = inputs.find(|input| problem.fails(input).expect(problem.name)).unwrap();
        let mut invalid = None;
        let mut verdicts = HashMap::new();
        let mut oracle = |candidate: &[u8]| {
            let verdict =
                *verdicts.entry(candidate.to_vec()).or_insert_with(|| problem.fails(candidate));
            if verdict.is_none() && !has_validator {
                invalid = Some(shown(candidate));
            }
            verdict == Some(true)
        };
        let smallest = shrink(&input, &slices(&samples), None, has_validator, &mut oracle).unwrap();
        assert_eq!(problem.fails(&smallest), Some(true), "{}", problem.name);

        if let Some(invalid) = invalid {
            shortfalls.push(format!("{}: offered {invalid}", problem.name));
        }
        // With no validator, sizes stay at two and some chance facts are kept.
        let most = if has_validator {
            problem.witness.len() * 3 / 2 + 4
        } else {
            problem.witness.len() * 2 + 4
        };
        if smallest.len() > most {
            shortfalls.push(format!("{}: stopped at {}", problem.name, shown(&smallest)));
        }
        let calls = verdicts.len();
        if calls > 3000 {
            shortfalls.push(format!("{}: took {calls} calls", problem.name));
        }
    }
    shortfalls
}

fn assert_none(shortfalls: &[String]) {
    assert!(shortfalls.is_empty(), "{}", shortfalls.join("\n"));
}

#[test]
fn the_witnesses_fail() {
    for problem in problems() {
        assert_eq!(problem.fails(problem.witness.as_bytes()), Some(true), "{}", problem.name);
    }
}

#[test]
fn with_a_validator_one_input_is_enough() {
    assert_none(&shortfalls(true, 0, 1));
}

#[test]
fn with_a_validator_the_result_is_small() {
    assert_none(&shortfalls(true, 12, 2));
}

#[test]
fn with_no_validator_every_candidate_is_valid_and_the_result_is_small() {
    assert_none(&shortfalls(false, 12, 3));
}

#[test]
fn with_no_validator_new_inputs_are_valid_and_varied() {
    let mut shortfalls = Vec::new();
    for problem in problems() {
        let samples = samples(problem, 4, 12);
        let shape = Shape::learn(&slices(&samples), false);
        let rng = &mut Rng::stream(4, problem.name, 0);
        let small: HashSet<_> = (0..40).filter_map(|_| shape.make(rng, Scale::UpTo(6))).collect();
        let extreme: HashSet<_> = (0..10).filter_map(|_| shape.make(rng, Scale::Extreme)).collect();
        let mutants: HashSet<_> =
            samples.iter().filter_map(|sample| shape.mutate(rng, sample)).collect();
        if let Some(invalid) = small
            .iter()
            .chain(&extreme)
            .chain(&mutants)
            .find(|input| problem.fails(input).is_none())
        {
            shortfalls.push(format!("{}: made {}", problem.name, shown(invalid)));
        }
        let counts = [
            small.iter().filter(|input| input.len() < 600).count(),
            extreme.iter().filter(|input| 2 * input.len() > samples[0].len()).count(),
            mutants.len(),
        ];
        if counts[0] < 10 || counts[1] < 2 || counts[2] < 6 {
            shortfalls.push(format!("{}: only {counts:?} small, large and mutated", problem.name));
        }
    }
    assert_none(&shortfalls);
}

#[test]
fn inference_names_each_field_and_says_where_its_bounds_came_from() {
    let samples: [&[u8]; 3] = [b"6\n9 1 40 7 7 2\n", b"4\n30 5 1 8\n", b"5\n12 3 25 3 6\n"];
    let rules = infer::rivals(&samples, false).remove(0);
    let fields = rules.schema.fields.iter().zip(&rules.domains);
    let described: Vec<_> = fields
        .map(|(field, domain)| {
            let [low, high] = [domain.low, domain.high]
                .map(|bound| format!("{} ({:?})", bound.value, bound.origin));
            format!("{}: {low} to {high}", field.name)
        })
        .collect();
    assert_eq!(described, ["x1: 2 (Guessed) to 6 (Seen)", "x2: 1 (Seen) to 40 (Seen)"]);
}

#[test]
fn a_specification_is_enough_to_make_inputs() {
    let problem = &lists::PROBLEMS[0];
    let rivals = infer::rivals(&slices(&samples(problem, 5, 12)), false);
    let shape = Shape::new(rivals, &[], false);
    let rng = &mut Rng::stream(5, problem.name, 0);
    let made: HashSet<_> = (0..20).filter_map(|_| shape.make(rng, Scale::UpTo(6))).collect();
    assert!(made.len() >= 10);
    assert!(made.iter().all(|input| problem.fails(input).is_some()));
}

#[test]
fn junk_causes_no_panic() {
    let pieces = [
        "0",
        "1",
        "2",
        "3",
        "7",
        "-1",
        "4000000000000000000",
        "1.5",
        "a",
        "ab",
        "(",
        "\u{e9}",
        "",
        "\t",
        "\r",
    ];
    for seed in 0..60 {
        let rng = &mut Rng::stream(seed, "junk", 0);
        let variety = rng.within(2..=pieces.len());
        let mut junk = String::new();
        for _ in 0..rng.below(30) {
            junk += rng.pick(&pieces[..variety]);
            junk += rng.pick(&[" ", " ", "\n", "\n", "\n", "\0"][..5 + usize::from(seed % 8 == 0)]);
        }
        super::exercise(junk.as_bytes());
    }
}
