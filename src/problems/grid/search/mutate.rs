//! Changes a costly input at random, in the hope of a costlier one.

use super::{edit, inputs};
use crate::base::rng::Rng;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};

pub fn mutate(problem: &GridProblem, rng: &mut Rng, parent: &[Draft]) -> Vec<Draft> {
    let max_cases = problem.judge.cases_in_file;
    // A file's time is the sum of its cases' times, so the way up is to fill it with one slow case.
    if max_cases > 1 && rng.one_in(2) {
        let mut case = parent[rng.below(parent.len())].clone();
        if !rng.one_in(4) {
            case = mutate_case(problem, rng, case);
        }
        return vec![case; max_cases];
    }
    // Every case gets the same change, so that its effect adds up and can be measured.
    let change = rng.word();
    let mut cases = Vec::new();
    for case in parent {
        cases.push(mutate_case(problem, &mut Rng::stream(change, "mutation", 0), case.clone()));
    }
    cases
}

fn mutate_case(problem: &GridProblem, rng: &mut Rng, mut case: Draft) -> Draft {
    match rng.below(6) {
        0 => tile(&mut case, *problem.judge.sides.end()),
        1 => case.footer = inputs::largest(problem, rng).footer,
        2 => edit::turn(rng, &mut case),
        3 => graft(&inputs::largest(problem, rng), rng, &mut case),
        _ => sprinkle(problem, rng, &mut case),
    }
    problem.judge.confine(case)
}

/// Repeats the grid until it fills a square.
fn tile(case: &mut Draft, side: usize) {
    let Size { height, width } = case.size();
    case.cells = Grid::from_fn(Size::new(side, side), |(y, x)| case.cells[(y % height, x % width)]);
}

/// Copies a rectangle from another case.
fn graft(donor: &Draft, rng: &mut Rng, case: &mut Draft) {
    let (top, left) = case.cells.random_point(rng);
    let height = rng.within(1..=case.size().height - top);
    let width = rng.within(1..=case.size().width - left);
    for (y, x) in Size::new(height, width).points() {
        let point = (top + y, left + x);
        if donor.size().contains(point) {
            case.cells[point] = donor.cells[point];
        }
    }
}

/// Scatters a few or very many cells of one kind.
fn sprinkle(problem: &GridProblem, rng: &mut Rng, case: &mut Draft) {
    let present = case.cells[case.cells.random_point(rng)];
    let any = rng.pick(problem.format.alphabet);
    let cell = rng.pick(&[present, problem.judge.plain_cell, any]);
    let count = 1 << rng.below(case.size().cells().ilog2() as usize + 1);
    case.cells.scatter(rng, cell, count);
}
