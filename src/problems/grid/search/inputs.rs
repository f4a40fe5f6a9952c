//! Makes the input files that a hunt tries, anew or from a costly one, all within the judge's limits.

use std::ops::RangeInclusive;

use super::edit;
use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};
use crate::problems::grid::{Family, GridProblem, Spec};

/// Small cases may be one cell longer after this many files.
const FILES_FOR_EACH_SIDE: usize = 40;
/// The longest side of a crowded case: room for a few hundred things of one kind.
const MAX_CROWDED_SIDE: usize = 24;

/// Tiny cases, which grow a little as `number` does, in files that grow too.
pub fn small(problem: &GridProblem, rng: &mut Rng, number: usize) -> Vec<Draft> {
    let shortest = *problem.judge.sides.start();
    let cap = if rng.one_in(4) { 16 } else { 8 };
    let longest = cap.min(3 + number / FILES_FOR_EACH_SIDE);
    let wanted = rng.pick(&[1, 2, 10, usize::MAX, usize::MAX]);
    let count = wanted.min(number + 1).min(problem.judge.cases_in_file);
    let is_crowded = number >= FILES_FOR_EACH_SIDE && rng.one_in(8);

    let mut cases = Vec::new();
    for _ in 0..count {
        let sides = shortest..=if is_crowded { MAX_CROWDED_SIDE } else { longest };
        let size = Size::new(rng.within(sides.clone()), rng.within(sides));
        let spec = Spec { size, steps: Some(rng.within(1..=longest) as u64) };
        let case = make(problem, any_family(problem, rng), rng, spec);
        cases.push(if is_crowded { crowd(problem, rng, case) } else { case });
    }
    cases
}

/// Any family, with each side, K and the number of cases often at or next to a limit.
pub fn extreme(problem: &GridProblem, rng: &mut Rng) -> Vec<Draft> {
    let are_alike = rng.one_in(2);
    let mut family = any_family(problem, rng);
    let mut spec = extreme_spec(problem, rng);
    let mut cases = Vec::new();
    for _ in 0..near_limits(rng, 1..=problem.judge.cases_in_file) {
        cases.push(make(problem, family, rng, spec));
        if !are_alike {
            family = any_family(problem, rng);
            spec = extreme_spec(problem, rng);
        }
    }
    cases
}

/// One case at the judge's largest size and K.
pub fn largest(problem: &GridProblem, rng: &mut Rng) -> Draft {
    let side = *problem.judge.sides.end();
    let steps = problem.judge.steps.as_ref().map(|steps| *steps.end());
    make(problem, any_family(problem, rng), rng, Spec { size: Size::new(side, side), steps })
}

/// The first family is `random`, and gets a third of the turns.
fn any_family(problem: &GridProblem, rng: &mut Rng) -> &'static Family {
    let place = if rng.one_in(3) { 0 } else { rng.below(problem.families.len()) };
    &problem.families[place]
}

/// A family's case, turned any way, since a mistake is often on one side only.
pub fn make(problem: &GridProblem, family: &Family, rng: &mut Rng, spec: Spec) -> Draft {
    let mut case = (family.make)(rng, spec);
    if rng.one_in(3) {
        case.cells.cells_mut().reverse();
    }
    if rng.one_in(4) {
        case.cells = case.cells.transposed();
    }
    problem.judge.confine(case)
}

/// Adds many more of one of a case's cells, for the mistakes that need a high count.
fn crowd(problem: &GridProblem, rng: &mut Rng, mut case: Draft) -> Draft {
    let cell = rng.pick(&super::edit::tallies(&case)).cell;
    let count = rng.within(1..=2 * case.size().cells());
    case.cells.scatter(rng, cell, count);
    problem.judge.confine(case)
}

fn extreme_spec(problem: &GridProblem, rng: &mut Rng) -> Spec {
    let height = near_limits(rng, problem.judge.sides.clone());
    let width = near_limits(rng, problem.judge.sides.clone());
    let steps = problem.judge.steps.as_ref().map(|allowed| {
        near_limits(rng, *allowed.start() as usize..=*allowed.end() as usize) as u64
    });
    Spec { size: Size::new(height, width), steps }
}

/// Often an end of the range or close to a power of two, where arrays and counters run out.
fn near_limits(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    let (min, max) = range.into_inner();
    let power_of_two = 1 << rng.below(max.ilog2() as usize + 1);
    let choices = [
        min,
        min + rng.below(3),
        max,
        max,
        max - 1,
        power_of_two + rng.below(3) - 1,
        rng.within(power_of_two..=2 * power_of_two),
        rng.within(min..=max),
    ];
    rng.pick(&choices).clamp(min, max)
}

/// Changes a costly input at random, in the hope of a costlier one.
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
        1 => case.footer = largest(problem, rng).footer,
        2 => edit::turn(rng, &mut case),
        3 => graft(&largest(problem, rng), rng, &mut case),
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
