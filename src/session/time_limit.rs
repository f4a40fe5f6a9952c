//! Infers the time limit of a package that states none, from the submissions that must be within it.

use std::collections::HashMap;

use anyhow::Result;

use super::setup::Setup;
use super::share;
use crate::base::display::human;
use crate::base::notices::Notices;
use crate::model::expectation::{Expectation, TimeRole};
use crate::model::{Jury, Verdict};
use crate::problems::own::USUAL_LIMITS;
use crate::program::{self, Program};
use crate::runner::{self, Contestant, Participant, Reach, SubmissionProgress};

/// The limit while it is being inferred. A submission that takes longer is out of time at any limit.
const MEASURING_SECONDS: f64 = 20.0;

/// The runs that were made to infer the limit, by the programs' names and digests.
pub type Measured = HashMap<(String, String), SubmissionProgress>;

/// The limit in seconds, and the runs that it took to find it.
pub fn infer(setup: &Setup, jury: &Jury) -> Result<(f64, Measured)> {
    let notices = &setup.resources.notices;
    notices.status("inferring the time limit");
    let mut submissions: Vec<_> = jury.submissions.iter().collect();
    submissions.retain(|submission| bounds_limit(&submission.expectation));
    let sources: Vec<_> = submissions.iter().map(|it| it.source.clone()).collect();
    let programs = program::build_all(&sources, &Notices::default())?;
    let expectations = submissions.iter().map(|submission| &submission.expectation);
    let mut timed: Vec<_> = programs.into_iter().zip(expectations).collect();
    timed.retain(|(program, _)| program.obstacle.is_none());
    let mut progresses: Vec<_> = timed
        .iter()
        .map(|(_, expectation)| SubmissionProgress::new(expectation, Reach::Timed, 1.0))
        .collect();
    let slowest = slowest(setup, &timed, &mut progresses)?;
    let seconds = match slowest {
        Some(slowest) => jury.time.margins.least_limit(slowest, jury.time.resolution),
        None => {
            notices.note(format!(
                "the package states no time limit, and no accepted submission ran to infer one \
                 from, so it is {}",
                human::seconds(USUAL_LIMITS.seconds)
            ));
            USUAL_LIMITS.seconds
        }
    };
    let keys = timed.into_iter().map(|(program, _)| (program.name, program.digest));
    Ok((seconds, keys.zip(progresses).collect()))
}

fn bounds_limit(expectation: &Expectation) -> bool {
    expectation.rules.iter().any(|rule| rule.time_role == Some(TimeRole::LowerBound))
}

/// The most CPU time that any of them takes on a test which it must finish. Every shard measures all
/// of the package's own tests, so that they come to the same limit.
fn slowest(
    setup: &Setup,
    timed: &[(Program, &Expectation)],
    progresses: &mut [SubmissionProgress],
) -> Result<Option<f64>> {
    let Some(dataset) = &setup.source.jury_tests() else { return Ok(None) };
    let problem = &*dataset.problem;
    let executor = &*setup.resources.executor;
    let mut rules = setup.limit_rules(problem, None);
    rules.exact.seconds = Some(MEASURING_SECONDS);

    let mut participants = Vec::new();
    for ((program, _), progress) in timed.iter().zip(progresses) {
        let limits = program.limits(rules);
        let contestant = Contestant { executor, problem, program, limits };
        participants.push(Participant { contestant, progress: Some(progress) });
    }
    let mut slowest: Option<f64> = None;
    share::each_chunk(dataset, &setup.resources, |_, tests| {
        let judged = runner::judge(&setup.resources.workers, &mut participants, tests)?;
        for ((_, expectation), results) in timed.iter().zip(judged) {
            for (place, judgement) in results.places.into_iter().zip(results.judgements) {
                let bounds = expectation.has_role(TimeRole::LowerBound, &tests[place].name);
                if bounds && judgement.verdict != Verdict::Tle {
                    slowest = Some(judgement.cost.cpu_seconds.max(slowest.unwrap_or(0.0)));
                }
            }
        }
        Ok(())
    })?;
    Ok(slowest)
}
