//! Hunts for an input that breaks each program and shrinks it, or else finds its costliest inputs.
//!
//! Inputs are only bytes here. The problem's [`Search`](crate::model::Search) proposes them, and the problem judges them.

mod context;
mod corpus;
mod hunt;
mod oracle;
mod policy;
mod prepare;
mod reference;
mod resize;
mod schedule;
mod scoreboard;
#[cfg(test)]
mod tests;
mod trial;
mod witness;

use std::sync::Mutex;

use anyhow::anyhow;

pub use context::Stress;
use hunt::Hunt;
use prepare::Preparer;
use scoreboard::Scoreboard;

use crate::base::locks::lock;
use crate::base::sys::interrupt;
use crate::program::WarmExecutor;
use crate::records::hunt::{Finding, HuntRecord, Outcome};

impl Stress<'_> {
    /// Neither an error nor Ctrl-C loses what was found before it.
    pub fn run(&self) -> HuntRecord {
        let preparer = Preparer::new(self);
        let verified = preparer.verify_reference();
        let warm = WarmExecutor::new(self.executor);
        let warm_preparer = preparer.using(&warm);
        let scoreboard = Mutex::new(Scoreboard::new(self));
        let hunt = Hunt::new(self, &warm, &warm_preparer, &scoreboard);
        let mut error = verified.and_then(|()| hunt.run()).err();
        let recipes = hunt.recipes();
        let mut scoreboard = std::mem::take(&mut *lock(&scoreboard));
        let coverage = scoreboard.take_coverage(self, preparer.excused_failures(), error.is_some());
        let survivors = self.contestants_at(&scoreboard.remaining());
        if error.is_none() && !survivors.is_empty() && coverage.unchecked == coverage.inputs {
            error = preparer.silent_reference().map(Into::into);
        }

        let mut programs = Vec::new();
        for (&contestant, state) in self.contestants.iter().zip(scoreboard.programs) {
            let mut outcome = state.into_outcome(self.search);
            if let Outcome::Failed(failure) = &mut outcome
                && error.is_none()
            {
                let first = failure.witness.clone();
                error = oracle::shrink(self, &preparer, recipes, contestant, &survivors, failure)
                    .and_then(|()| witness::run_again(self, contestant, failure, first))
                    .err();
            }
            let name = contestant.program.name.clone();
            programs.push(Finding { name, limits: contestant.limits, outcome });
        }
        if coverage.inputs == 0 {
            error.get_or_insert(anyhow!("there was no valid input to try"));
        }
        let error = error.filter(|_| !interrupt::raised());
        HuntRecord { programs, coverage, warnings: preparer.warnings(), error }
    }
}
