//! A random walk among failing inputs of one size, in search of one that is smaller.

use std::time::{Duration, Instant};

use super::shrinker::{Shrinker, text};
use crate::base::rng::Rng;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;
use crate::problems::grid::search::edit::{self, GridAxis, total_cells};

/// The walk ends after this many steps, or this much time, without getting smaller.
const MAX_STEPS: usize = 6000;
const MAX_TIME: Duration = Duration::from_secs(5);
/// How many neighbours of one input are cut, before as many are only nudged.
const CUTS: usize = 8;

/// Walks on for as long as that leads to smaller inputs.
pub fn walk(shrinker: &mut Shrinker) {
    while walk_to_smaller(shrinker) {}
}

/// Returns whether it found a smaller failing input.
fn walk_to_smaller(shrinker: &mut Shrinker) -> bool {
    let problem = shrinker.problem;
    let cells = total_cells(&shrinker.best);
    if cells <= shrinker.best.len() * problem.judge.sides.start().pow(2) {
        return false;
    }
    let palette = palette(problem, &shrinker.best);
    let start = Instant::now();
    let mut here = shrinker.best.clone();
    let mut steps = 0;
    while steps < MAX_STEPS && start.elapsed() < MAX_TIME && !shrinker.oracle.is_out_of_time() {
        let seed = shrinker.rng.word();
        // A smaller neighbour ends the walk, so those are asked about first.
        let nth = |number: usize| {
            let rng = &mut Rng::stream(seed, "neighbour", number as u64);
            neighbour(problem, rng, &here, &palette, number < CUTS)
        };
        let numbers = (0..2 * CUTS).take_while(|_| start.elapsed() < MAX_TIME);
        let mut candidates = numbers.map(|number| text(problem, &nth(number)));
        let Some(found) = shrinker.oracle.first_failing(&mut candidates) else {
            steps += 2 * CUTS;
            continue;
        };
        steps += found.place + 1;
        here = nth(found.place);
        if total_cells(&here) < cells {
            shrinker.best = here;
            return true;
        }
    }
    false
}

/// The cells that the input holds, and the plain one.
fn palette(problem: &GridProblem, cases: &[Draft]) -> Vec<u8> {
    let mut palette = vec![problem.judge.plain_cell];
    for tally in cases.iter().flat_map(edit::tallies) {
        if !palette.contains(&tally.cell) {
            palette.push(tally.cell);
        }
    }
    palette
}

fn neighbour(
    problem: &GridProblem,
    rng: &mut Rng,
    here: &[Draft],
    palette: &[u8],
    may_cut: bool,
) -> Vec<Draft> {
    let mut cases = here.to_vec();
    let case = &mut cases[rng.below(here.len())];
    if rng.one_in(6) {
        edit::turn(rng, case);
    }
    let axis = rng.pick(&GridAxis::BOTH);
    let is_cut = may_cut && axis.lines(case.size()) > *problem.judge.sides.start();
    if is_cut {
        // A seam through plain cells keeps the count of everything else.
        let wanted = rng.one_in(2).then_some(problem.judge.plain_cell);
        *case = edit::without_seam(rng, case, axis, wanted);
    }
    let min_nudges = usize::from(!is_cut);
    for _ in 0..rng.pick(&[min_nudges, min_nudges, 1, 1, 2, 3, 8]) {
        let cells = if rng.one_in(4) { problem.format.alphabet } else { palette };
        edit::nudge(rng, case, cells);
    }
    cases
}
