//! Runs a failing input again, alone, so that a failure that comes and goes is known as one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::context::Stress;
use crate::model::Verdict;
use crate::records::hunt::{Attempt, Failure, Reruns};
use crate::runner::Contestant;

/// A witness runs at least this often, and on to the larger number while that is cheap.
const MIN_RUNS: usize = 3;
const MAX_RUNS: usize = 20;
const CHEAP: Duration = Duration::from_secs(2);

/// `first` is the failure before it was shrunk.
pub fn run_again(
    stress: &Stress,
    contestant: Contestant,
    failure: &mut Failure,
    mut first: Attempt,
) -> Result<()> {
    (stress.status)(&format!("running {} again on the smallest input", contestant.program.name));
    failure.reruns = rerun(contestant, &mut failure.witness)?;
    if failure.reruns.failures > 0 || Arc::ptr_eq(&first.test, &failure.witness.test) {
        return Ok(());
    }
    // Shrinking followed a fluke. The input that it started from may be a better witness.
    let reruns = rerun(contestant, &mut first)?;
    if reruns.failures > 0 {
        failure.witness = first;
        failure.size = failure.first.size;
        failure.reruns = reruns;
    }
    Ok(())
}

/// The attempt keeps its last judgement that has the same verdict.
fn rerun(contestant: Contestant, attempt: &mut Attempt) -> Result<Reruns> {
    let start = Instant::now();
    let mut reruns = Reruns::default();
    while reruns.runs < MIN_RUNS || reruns.runs < MAX_RUNS && start.elapsed() < CHEAP {
        let judgement = contestant.judge(&attempt.test)?;
        reruns.runs += 1;
        reruns.failures += usize::from(judgement.verdict.is_failure());
        // These runs are stopped sooner than the hunt's, so a timeout that they stop tells less.
        let tells_less = judgement.verdict == Verdict::Tle && judgement.is_clear;
        if judgement.verdict == attempt.judgement.verdict && !tells_less {
            attempt.judgement = judgement;
        }
    }
    Ok(reruns)
}
