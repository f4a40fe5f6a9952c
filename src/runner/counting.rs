//! Runs a program once more on each test, to count its instructions.

use anyhow::Result;

use super::contestant::Contestant;
use crate::base::workers::Workers;
use crate::model::{Measurement, Metric, Test, ToolFailure};
use crate::program::{Counter, Ending, Profile};

/// Adds the count to a round. No load changes a count, so the tests run side by side.
pub fn count(
    workers: &Workers,
    counter: &Counter,
    contestant: Contestant,
    tests: &[Test],
    round: &mut Measurement,
) -> Result<Profile> {
    let mut whole = Profile::new();
    let mut seconds = 0.0;
    // An interpreter's profile is large, so only a few are held at a time.
    for tests in tests.chunks(4 * workers.count()) {
        for (profile, took) in workers.map(tests, |test| count_one(counter, contestant, test))? {
            seconds += took;
            for (line, instructions) in profile {
                *whole.entry(line).or_default() += instructions;
            }
        }
    }
    round.set(Metric::Instructions, whole.values().sum::<u64>() as f64);
    round.set(Metric::COUNTING, seconds);
    Ok(whole)
}

/// The profile of one run, and its wall time. Only a run that gets the right answer counts.
fn count_one(counter: &Counter, contestant: Contestant, test: &Test) -> Result<(Profile, f64)> {
    let counted = counter.wrap(contestant.program, contestant.limits)?;
    let run = Contestant { program: &counted.program, limits: counted.limits, ..contestant };
    let judgement = run.judge(test)?;
    let profile = counted.profile()?;
    let fault = if !judgement.is_right() {
        format!(
            "it is right alone, but gets {} while it is counted ({}); valgrind lacks some \
             instructions that -march=native may bring",
            judgement.verdict, judgement.note
        )
    } else if profile.values().all(|&instructions| instructions == 0) {
        "the counter gave no count".into()
    } else {
        return Ok((profile, judgement.cost.wall_seconds));
    };
    let name = &contestant.program.name;
    let message = format!("cannot count the instructions of {name} on {}: {fault}", test.name);
    let errors = judgement.errors;
    Err(ToolFailure { message, ending: Ending::Exited(0), input: Vec::new(), errors }.into())
}
