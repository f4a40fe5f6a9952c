//! Gets a package's submissions ready for the runner, once the result folder is open.

use std::collections::HashSet;

use anyhow::Result;

use super::setup::Setup;
use crate::base::display::escape::printable;
use crate::base::display::human;
use crate::base::notices::Notices;
use crate::model::Verdict;
use crate::model::expectation::{Expectation, Observation, Rule};
use crate::records::Logs;
use crate::runner::{ChunkResults, Reach, SubmissionProgress};

/// Settles the time limit, and gives each submission its progress from where an earlier start stopped.
pub fn begin(
    setup: &mut Setup,
    logs: &mut Logs,
    notices: &Notices,
) -> Result<Vec<Option<SubmissionProgress>>> {
    let Some(contest) = setup.subject.contest() else { return Ok(Vec::new()) };
    let options = setup.options;
    if let Some(seconds) = logs.inferred_time_limit() {
        contest.inferred_seconds.get_or_init(|| seconds);
    }
    if setup.subject.unlimited_package(options.limits).is_some() {
        notices.status("inferring the time limit");
    }

    let mut measured = setup.subject.settle_time_limit(
        &setup.workers,
        &setup.executor,
        options.limits,
        notices,
    )?;

    if let Some(&seconds) = contest.inferred_seconds.get() {
        logs.set_inferred_time_limit(seconds)?;
        let rules = options.limits.laid_over(&*setup.datasets[0].problem);
        for limited in &mut setup.programs {
            limited.limits = limited.program.limits(rules);
            let expectation =
                setup.subject.expectation_of(&options.programs, &limited.program.name);
            if expectation.is_some_and(deserves_extra_time) {
                limited.limits.seconds *= contest.time.extra_time;
            }
        }
    }

    let reach = if options.all_tests { Reach::AllTests } else { Reach::Needed };
    let earlier_rows = logs.results()?;
    let mut progresses = Vec::new();
    for program in setup.programs.iter().map(|limited| &limited.program) {
        let Some(expectation) = setup.subject.expectation_of(&options.programs, &program.name)
        else {
            progresses.push(None);
            continue;
        };
        let mut progress = SubmissionProgress::new(expectation, reach, contest.time.margins.above);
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

/// A warning for each submission that needed its extra time, unless it is among the `warned`.
pub fn extra_time_warnings(
    setup: &Setup,
    results: &ChunkResults,
    warned: &mut HashSet<String>,
) -> Vec<String> {
    let Some(contest) = setup.subject.contest() else { return Vec::new() };
    let Some(&limit) = contest.inferred_seconds.get() else { return Vec::new() };
    let mut warnings = Vec::new();
    for program in &results.programs {
        let expectation = setup.subject.expectation_of(&setup.options.programs, &program.name);
        let finished =
            program.judgements.iter().filter(|judgement| judgement.verdict != Verdict::Tle);
        let slowest = finished.map(|judgement| judgement.cost.cpu_seconds).fold(0.0, f64::max);
        if slowest > limit
            && expectation.is_some_and(deserves_extra_time)
            && warned.insert(program.name.clone())
        {
            warnings.push(format!(
                "{} needed extra time: it took {}, and the limit is {}",
                printable(&program.name),
                human::seconds(slowest),
                human::seconds(limit)
            ));
        }
    }
    warnings
}
