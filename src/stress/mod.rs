//! Hunts for an input that breaks each program and shrinks it, or else finds its costliest inputs.
//!
//! Inputs are only bytes here. The problem's [`Search`] proposes them, and the problem judges them.

mod costliest;
mod findings;
mod hunt;
mod oracle;
mod patience;
mod prepare;
mod reference;
mod schedule;
mod tally;
mod witness;

use std::time::Duration;

use anyhow::anyhow;

pub use findings::{
    Attempt, Coverage, Failure, Finding, Findings, NamedSize, Outcome, Reruns, Shrinking, Survival,
};

use crate::base::sys::interrupt;
use crate::base::workers::Workers;
use crate::model::{Problem, Search};
use crate::program::Executor;
use crate::runner::Contestant;
use hunt::Hunt;
use prepare::Preparer;

pub struct Stress<'a> {
    pub problem: &'a dyn Problem,
    pub search: &'a dyn Search,
    pub contestants: &'a [Contestant<'a>],
    /// The contestant that is also the problem's reference, as in a contest package.
    pub hunted_reference: Option<&'a str>,
    pub executor: &'a dyn Executor,
    pub workers: &'a Workers,
    pub seed: u64,
    /// For all the programs together.
    pub hunt_time: Duration,
    /// For each program that fails.
    pub shrink_time: Duration,
    /// Is told what is going on, a few words at a time.
    pub status: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Stress<'a> {
    /// Neither an error nor Ctrl-C loses what was found before it.
    pub fn run(&self) -> Findings {
        let preparer = Preparer::new(self);
        let verified = preparer.verify_reference();
        let hunt = Hunt::new(self, &preparer);
        let mut error = verified.and_then(|()| hunt.run()).err();
        let tally = hunt.into_tally();
        let coverage = tally.coverage(self, preparer.excused_failures(), error.is_some());
        let survivors = self.contestants_at(&tally.remaining());
        if error.is_none() && !survivors.is_empty() && coverage.unchecked == coverage.inputs {
            error = preparer.silent_reference().map(Into::into);
        }

        let mut programs = Vec::new();
        for (&contestant, standing) in self.contestants.iter().zip(tally.standings) {
            let mut outcome = standing.into_outcome(self.search);
            if let Outcome::Failed(failure) = &mut outcome
                && error.is_none()
            {
                let first = failure.witness.clone();
                error = oracle::shrink(self, &preparer, contestant, &survivors, failure)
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
        Findings { programs, coverage, warnings: preparer.into_warnings(), error }
    }

    fn contestants_at(&self, programs: &[usize]) -> Vec<Contestant<'a>> {
        programs.iter().map(|&program| self.contestants[program]).collect()
    }
}
