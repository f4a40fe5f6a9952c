//! Gets a package's submissions ready for the runner, once the result folder is open.

use anyhow::Result;

use super::race::Race;
use super::setup::Setup;
use super::time_limit::{self, Measured};
use crate::base::display::escape::printable;
use crate::base::display::human;
use crate::base::notices::Severity;
use crate::model::Verdict;
use crate::model::expectation::{Expectation, Observation, Rule};
use crate::records::Logs;
use crate::runner::{ChunkResults, Reach, SubmissionProgress};

/// Settles the time limit, and gives each submission its progress from where an earlier start stopped.
pub fn begin(race: &mut Race, logs: &mut Logs) -> Result<Vec<Option<SubmissionProgress>>> {
    let Race { setup, programs, datasets, .. } = race;
    let Some(jury) = setup.source.jury() else { return Ok(Vec::new()) };
    let mut measured = Measured::new();
    if setup.jury_without_limit().is_some() {
        let seconds;
        (seconds, measured) = match logs.inferred_time_limit() {
            Some(seconds) => (seconds, Measured::new()),
            None => time_limit::infer(setup, jury)?,
        };
        logs.set_inferred_time_limit(seconds)?;
        let rules = setup.limit_rules(&*datasets[0].problem, Some(seconds));
        for limited in programs.iter_mut() {
            limited.limits = limited.program.limits(rules);
            if setup.expectation_of(&limited.program.name).is_some_and(deserves_extra_time) {
                limited.limits.seconds *= jury.time.extra_time;
            }
        }
    }

    let reach = if setup.plan.all_tests { Reach::AllTests } else { Reach::Needed };
    let earlier_rows = logs.results()?;
    let mut progresses = Vec::new();
    for program in programs.iter().map(|limited| &limited.program) {
        let Some(expectation) = setup.expectation_of(&program.name) else {
            // A program of the user's gets every test, but equal ones still run only once.
            let progress = SubmissionProgress::new(&Expectation::accepted(), Reach::AllTests, 1.0);
            progresses.push(Some(progress));
            continue;
        };
        let mut progress = SubmissionProgress::new(expectation, reach, jury.time.margins.above);
        progress.set_scoring(jury.scoring.clone());
        if let Some(earlier) = measured.remove(&(program.name.clone(), program.digest.clone())) {
            progress.learn_from(earlier);
        }
        for row in earlier_rows.iter().filter(|row| *row.solver == program.name) {
            // Only the verdict decides whether it runs on.
            let seconds = 0.0;
            progress.observe(Observation {
                test: &row.case,
                verdict: row.verdict,
                seconds,
                note: &row.note,
            });
        }
        progresses.push(Some(progress));
    }
    Ok(progresses)
}

/// Whether the submission is there to be wrong or to crash, and its speed is beside the point.
fn deserves_extra_time(expectation: &Expectation) -> bool {
    let is_about_time =
        |rule: &Rule| rule.time_role.is_some() || rule.required.contains(&Verdict::Tle);
    expectation.requires_failure() && !expectation.rules.iter().any(is_about_time)
}

/// Warns once of each submission that needed more than the inferred `limit`.
pub fn warn_of_extra_time(setup: &Setup, results: &ChunkResults, limit: f64) {
    for program in &results.programs {
        let finished =
            program.judgements.iter().filter(|judgement| judgement.verdict != Verdict::Tle);
        let slowest = finished.map(|judgement| judgement.cost.cpu_seconds).fold(0.0, f64::max);
        if slowest > limit && setup.expectation_of(&program.name).is_some_and(deserves_extra_time) {
            let topic = format!("{} needed extra time", printable(&program.name));
            let warning = format!(
                "{topic}: it took {}, and the limit is {}",
                human::seconds(slowest),
                human::seconds(limit)
            );
            setup.resources.notices.once(&topic, Severity::Warning, &warning);
        }
    }
}
