//! Makes a failing input small and plain, within the judge's limits.
//!
//! Greedy passes come first: they cut cases and lines, and simplify cells. When those are stuck,
//! two searches follow. One packs the same things into a smaller grid. The other walks among
//! failing inputs of the same size until it meets one that can be cut again.

mod cut;
mod pack;
mod shrinker;
mod simplify;
mod walk;

use shrinker::Shrinker;

use super::edit::total_cells;
use crate::base::rng::Rng;
use crate::model::Oracle;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;

/// Above this many cells, cutting line by line is slow enough that packing goes before it.
const MANY_CELLS: usize = 1000;

pub fn shrink(
    problem: &GridProblem,
    seed: u64,
    cases: Vec<Draft>,
    oracle: &mut dyn Oracle,
) -> Vec<Draft> {
    let rng = Rng::stream(seed, "shrink", 0);
    let mut shrinker = Shrinker { problem, oracle, rng, best: cases };
    settle(&mut shrinker);
    loop {
        walk::walk(&mut shrinker);
        let cells = total_cells(&shrinker.best);
        settle(&mut shrinker);
        if total_cells(&shrinker.best) == cells {
            return shrinker.best;
        }
    }
}

/// Cuts, simplifies and packs until none of that helps.
fn settle(shrinker: &mut Shrinker) {
    while greedy_round(shrinker) || pack::pack(shrinker) {}
}

/// Runs each greedy pass once, the boldest first. Returns whether any of them helped.
fn greedy_round(shrinker: &mut Shrinker) -> bool {
    let before = shrinker.best.clone();
    cut::cases(shrinker);
    cut::large_pieces(shrinker);
    simplify::footers(shrinker);
    if total_cells(&shrinker.best) > MANY_CELLS {
        simplify::whole_kinds(shrinker);
        cut::plain_lines(shrinker);
        pack::pack(shrinker);
    }
    cut::all_pieces(shrinker);
    simplify::cells(shrinker);
    shrinker.best != before
}

#[cfg(test)]
mod tests;
