//! How a run ended, which decides its exit code.

use super::contents::Records;
use super::rows::SolverRow;
use super::run::Status;
use super::tally::Tally;
use crate::model::expectation::Fulfilment;
use crate::model::{Decision, Kind, Shard, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunResult {
    /// Every solver was right, or did what its package expects of it.
    Held,
    /// A solver failed, fell behind the baseline, or did not do what was expected of it.
    Found,
    /// Not all that was asked for was judged.
    Incomplete,
}

impl Records {
    pub fn ending(&self) -> RunResult {
        if self.run.bad_files > 0 || self.lacks_a_program() {
            RunResult::Incomplete
        } else if self.has_finding() {
            RunResult::Found
        } else if self.run.status == Status::Partial || self.has_idle_gate() {
            RunResult::Incomplete
        } else {
            RunResult::Held
        }
    }

    fn has_finding(&self) -> bool {
        let mut fulfilments = self.expectations.fulfilments.values();
        let is_unexpected = |tally: &Tally| {
            tally.failures() > 0
                && self.solver_of(tally).is_none_or(|solver| solver.expectation.is_none())
        };
        fulfilments.any(|fulfilment| matches!(fulfilment, Fulfilment::Broken(_)))
            || self.tallies.iter().any(is_unexpected)
            || self.gate_results().iter().any(|result| result.decision == Decision::Slower)
    }

    /// A gate that compared nothing has not passed. A shard may just have had no tests.
    fn has_idle_gate(&self) -> bool {
        self.run.baseline.is_some()
            && self.run.shard == Shard::WHOLE
            && self.gate_results().is_empty()
    }

    /// A package may hold languages that this machine lacks, as long as something could be run.
    /// A program that the user named must be run.
    fn lacks_a_program(&self) -> bool {
        let is_anything_run =
            self.tallies.iter().any(|tally| tally.count(Verdict::Skip) < tally.results());
        let is_needed = |solver: &SolverRow| {
            solver.kind == Kind::Program && (solver.expectation.is_none() || !is_anything_run)
        };
        let mut skipped = self.tallies.iter().filter(|tally| tally.count(Verdict::Skip) > 0);
        skipped.any(|tally| self.solver_of(tally).is_some_and(is_needed))
    }

    fn solver_of(&self, tally: &Tally) -> Option<&SolverRow> {
        Some(&self.solvers[self.order.solver(&tally.problem, &tally.solver)?])
    }
}
