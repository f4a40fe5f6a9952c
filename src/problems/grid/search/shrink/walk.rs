//! A random walk among failing inputs of one size, in search of one that is smaller.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Shrinker;
use crate::base::rng::Rng;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;
use crate::problems::grid::search::edit::{self, Axis};
use crate::problems::grid::search::total_cells;

/// The walk ends after this many steps, or this much time, without getting smaller.
const MAX_STEPS: usize = 6000;
const MAX_TIME: Duration = Duration::from_secs(5);

/// Walks on for as long as that leads to smaller inputs.
pub fn walk(shrinker: &mut Shrinker) -> Result<()> {
    while walk_to_smaller(shrinker)? {}
    Ok(())
}

/// Returns whether it found a smaller failing input.
fn walk_to_smaller(shrinker: &mut Shrinker) -> Result<bool> {
    let problem = shrinker.problem;
    let cells = total_cells(&shrinker.best);
    if cells <= shrinker.best.len() * problem.judge.sides.start().pow(2) {
        return Ok(false);
    }
    let palette = palette(problem, &shrinker.best);
    let start = Instant::now();
    let mut here = shrinker.best.clone();
    let mut steps = 0;
    while steps < MAX_STEPS && start.elapsed() < MAX_TIME && !shrinker.oracle.is_out_of_time() {
        let mut batch = Vec::new();
        while !shrinker.is_full(&batch) {
            batch.push(neighbour(problem, &mut shrinker.rng, &here, &palette));
        }
        // A smaller neighbour ends the walk, so those are asked about first.
        batch.sort_by_key(|cases| total_cells(cases));
        let Some(found) = shrinker.first_failing(&batch)? else {
            steps += batch.len();
            continue;
        };
        steps += found + 1;
        here = batch.swap_remove(found);
        if total_cells(&here) < cells {
            shrinker.best = here;
            return Ok(true);
        }
    }
    Ok(false)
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

fn neighbour(problem: &GridProblem, rng: &mut Rng, here: &[Draft], palette: &[u8]) -> Vec<Draft> {
    let mut cases = here.to_vec();
    let case = &mut cases[rng.below(here.len())];
    if rng.one_in(6) {
        edit::turn(rng, case);
    }
    let axis = rng.pick(&Axis::BOTH);
    let is_cut = rng.one_in(2) && axis.lines(case.size()) > *problem.judge.sides.start();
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
