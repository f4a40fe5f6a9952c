//! Shrinks against mistakes that are closures, so no process runs.

use super::*;
use crate::base::cores::Cores;
use crate::problems::grid::format::{Block, clean};
use crate::problems::grid::search::inputs;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{Spec, catalog};

fn problem(name: &str) -> &'static GridProblem {
    catalog::ALL.iter().find(|problem| problem.name == name).unwrap()
}

fn answer(problem: &GridProblem, case: &Draft) -> u64 {
    (problem.fastest().solver)().solve(&*problem.case(case), Cores::ONE)
}

fn count(case: &Draft, wanted: u8) -> usize {
    case.cells.cells().iter().filter(|&&cell| cell == wanted).count()
}

/// Shrinks, and demands that every candidate is valid and that the result fails and is no larger.
fn shrunk(
    problem: &GridProblem,
    start: Vec<Draft>,
    fails: impl Fn(&[Draft]) -> bool,
) -> Vec<Draft> {
    assert!(fails(&start));
    let cells_before = total_cells(&start);
    let mut oracle = |input: &[u8]| {
        let blocks = clean::scan(input, &problem.format).unwrap();
        let cases: Vec<_> = blocks.iter().map(Block::draft).collect();
        assert_eq!(problem.judge.objection_to_count(cases.len()), None);
        for case in &cases {
            assert_eq!(problem.judge.objection(case), None);
            assert!(problem.load(&case.block()).is_some());
        }
        fails(&cases)
    };
    let result = shrink(problem, 1, start, &mut oracle);
    assert!(oracle(&problem.format.print(&result)));
    assert!(total_cells(&result) <= cells_before);
    result
}

/// The first case of a family and a size that `fails`, as a whole input.
fn failing(
    problem: &GridProblem,
    family: &str,
    side: usize,
    fails: impl Fn(&[Draft]) -> bool,
) -> Vec<Draft> {
    let spec = Spec { size: Size::new(side, side), steps: Some(7) };
    let family = problem.family(family).unwrap();
    let mut inputs = (0..200).map(|index| vec![problem.judge.confine(family.case(spec, 1, index))]);
    inputs.find(|cases| fails(cases)).unwrap()
}

fn shrunk_cells(name: &str, family: &str, side: usize, fails: impl Fn(&Draft) -> bool) -> usize {
    let problem = problem(name);
    let any_fails = |cases: &[Draft]| cases.iter().any(&fails);
    total_cells(&shrunk(problem, failing(problem, family, side, any_fails), any_fails))
}

#[test]
fn the_result_is_valid_still_fails_and_is_no_larger() {
    for problem in catalog::ALL {
        for seed in 0..4 {
            let start = inputs::small(problem, &mut Rng::stream(seed, "start", 0), 300);
            let checksum = |cases: &[Draft]| {
                let total: u64 = cases.iter().map(|case| answer(problem, case)).sum();
                total % (seed + 5)
            };
            let wanted = checksum(&start);
            shrunk(problem, start, |cases| checksum(cases) == wanted);
        }
    }
}

#[test]
fn an_input_that_alone_fails_is_kept_as_it_is() {
    for problem in catalog::ALL {
        let start = failing(problem, "random", 6, |_| true);
        assert_eq!(shrunk(problem, start.clone(), |cases| cases == start), start);
    }
}

#[test]
fn a_count_of_reached_things_is_packed_tightly() {
    let keys = problem("keys");
    assert!(shrunk_cells("keys", "random", 100, |case| answer(keys, case) > 127) <= 132);
}

#[test]
fn a_count_of_things_that_need_room_is_packed_with_room() {
    let wind = problem("wind");
    let fails = |case: &Draft| count(case, b'9') >= 40 && answer(wind, case) > 60;
    assert!(shrunk_cells("wind", "crowd", 300, fails) <= 70);
}

#[test]
fn counts_of_two_kinds_are_packed_together() {
    let fails = |case: &Draft| count(case, b'3') >= 100 && count(case, b'4') >= 150;
    assert!(shrunk_cells("wind", "random", 200, fails) <= 275);
    assert!(shrunk_cells("growth", "random", 50, |case| count(case, b'o') > 16) <= 18);
}

#[test]
fn a_count_of_cases_keeps_that_many_blank_ones() {
    let keys = problem("keys");
    let start = vec![failing(keys, "random", 20, |_| true).remove(0); 100];
    let result = shrunk(keys, start, |cases| cases.len() > 64);
    assert_eq!(
        keys.format.print(&result),
        format!("65\n{}", "2 2\n..\n..\n0\n".repeat(65)).as_bytes()
    );
}

#[test]
fn a_number_of_steps_stops_at_its_threshold() {
    let growth = problem("growth");
    let start = vec![inputs::largest(growth, &mut Rng::stream(1, "start", 0))];
    let result = shrunk(growth, start, |cases| cases[0].footer.parse::<u64>().unwrap() > 1234);
    assert_eq!(growth.format.print(&result), b"1 1\n.\n1235\n");
}
