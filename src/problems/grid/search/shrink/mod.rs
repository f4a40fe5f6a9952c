//! Makes a failing input small and plain, within the judge's limits.
//!
//! Greedy passes come first: they cut cases and lines, and simplify cells. When those are stuck,
//! two searches follow. One packs the same things into a smaller grid. The other walks among
//! failing inputs of the same size until it meets one that can be cut again.

mod cut;
mod pack;
mod simplify;
mod walk;

use anyhow::Result;

use super::total_cells;
use crate::base::rng::Rng;
use crate::model::Oracle;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;

/// Above this many cells, cutting line by line is slow enough that packing goes before it.
const MANY_CELLS: usize = 1000;
/// Small candidates go to the oracle in long batches, so that no core waits for another.
const BATCH_BYTES: usize = 1 << 16;
const MAX_BATCH_FOR_EACH_CORE: usize = 8;

struct Shrinker<'a> {
    problem: &'a GridProblem,
    oracle: &'a mut dyn Oracle,
    rng: Rng,
    /// The smallest input that is known to fail.
    best: Vec<Draft>,
}

pub fn shrink(
    problem: &GridProblem,
    seed: u64,
    cases: Vec<Draft>,
    oracle: &mut dyn Oracle,
) -> Result<Vec<Draft>> {
    let rng = Rng::stream(seed, "shrink", 0);
    let mut shrinker = Shrinker { problem, oracle, rng, best: cases };
    shrinker.settle()?;
    loop {
        walk::walk(&mut shrinker)?;
        let cells = total_cells(&shrinker.best);
        shrinker.settle()?;
        if total_cells(&shrinker.best) == cells {
            return Ok(shrinker.best);
        }
    }
}

impl Shrinker<'_> {
    /// Cuts, simplifies and packs until none of that helps.
    fn settle(&mut self) -> Result<()> {
        while self.greedy_round()? || pack::pack(self)? {}
        Ok(())
    }

    /// Runs each greedy pass once, the boldest first. Returns whether any of them helped.
    fn greedy_round(&mut self) -> Result<bool> {
        let before = self.best.clone();
        cut::cases(self)?;
        cut::large_pieces(self)?;
        simplify::footers(self)?;
        if total_cells(&self.best) > MANY_CELLS {
            simplify::whole_kinds(self)?;
            cut::plain_lines(self)?;
            pack::pack(self)?;
        }
        cut::all_pieces(self)?;
        simplify::cells(self)?;
        Ok(self.best != before)
    }

    /// Adopts the first edit whose result still fails, and returns its place.
    ///
    /// `apply` makes a candidate from the best input, or `None` if the edit does not fit it.
    fn try_first<Edit>(
        &mut self,
        edits: &[Edit],
        apply: impl Fn(&[Draft], &Edit) -> Option<Vec<Draft>>,
    ) -> Result<Option<usize>> {
        let mut next = 0;
        while next < edits.len() && !self.oracle.is_out_of_time() {
            let mut places = Vec::new();
            let mut batch = Vec::new();
            while next < edits.len() && !self.is_full(&batch) {
                if let Some(candidate) = apply(&self.best, &edits[next]) {
                    places.push(next);
                    batch.push(candidate);
                }
                next += 1;
            }
            if let Some(found) = self.first_failing(&batch)? {
                self.best = batch.swap_remove(found);
                return Ok(Some(places[found]));
            }
        }
        Ok(None)
    }

    /// Goes through the edits once, and adopts each one whose result still fails.
    fn try_each<Edit>(
        &mut self,
        mut edits: &[Edit],
        apply: impl Fn(&[Draft], &Edit) -> Option<Vec<Draft>>,
    ) -> Result<bool> {
        let mut has_helped = false;
        while let Some(place) = self.try_first(edits, &apply)? {
            edits = &edits[place + 1..];
            has_helped = true;
        }
        Ok(has_helped)
    }

    fn is_full(&self, batch: &[Vec<Draft>]) -> bool {
        let width = self.oracle.width();
        let cells: usize = batch.iter().map(|cases| total_cells(cases)).sum();
        batch.len() >= width * MAX_BATCH_FOR_EACH_CORE
            || batch.len() >= width && cells >= BATCH_BYTES
    }

    /// The place of the first candidate that the judge could send, and that fails.
    fn first_failing(&mut self, candidates: &[Vec<Draft>]) -> Result<Option<usize>> {
        let judge = &self.problem.judge;
        let mut places = Vec::new();
        let mut inputs = Vec::new();
        for (place, cases) in candidates.iter().enumerate() {
            if !cases.is_empty() && cases.iter().all(|case| judge.objection(case).is_none()) {
                places.push(place);
                inputs.push(self.problem.format.print(cases));
            }
        }
        Ok(self.oracle.first_failing(&inputs)?.map(|found| places[found]))
    }
}

/// The same cases, with another one at `place`.
fn with_case(cases: &[Draft], place: usize, case: Draft) -> Vec<Draft> {
    let mut changed = cases[..place].to_vec();
    changed.push(case);
    changed.extend_from_slice(&cases[place + 1..]);
    changed
}

#[cfg(test)]
mod tests;
