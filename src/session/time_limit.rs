//! Infers the time limit of a package that states none, from the submissions that must be within it.

use std::collections::HashMap;

use anyhow::Result;

use super::setup::Setup;
use super::share;
use crate::base::display::human;
use crate::base::notices::Notices;
use crate::model::expectation::{Expectation, TimeRole};
use crate::model::{Dataset, Jury, Verdict};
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
    let mut timed: Vec<_> = submissions
        .iter()
        .zip(programs)
        .map(|(submission, program)| TimedSubmission::new(program, &submission.expectation))
        .collect();
    timed.retain(|submission| submission.program.obstacle.is_none());

    let tests = setup.source.jury_tests();
    let slowest = tests.map(|tests| slowest(setup, &tests, &mut timed)).transpose()?.flatten();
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
    let keep =
        |TimedSubmission { program, progress, .. }| ((program.name, program.digest), progress);
    Ok((seconds, timed.into_iter().map(keep).collect()))
}

/// A submission that the limit is measured by.
struct TimedSubmission<'a> {
    program: Program,
    expectation: &'a Expectation,
    progress: SubmissionProgress,
}

impl<'a> TimedSubmission<'a> {
    fn new(program: Program, expectation: &'a Expectation) -> Self {
        Self {
            program,
            expectation,
            progress: SubmissionProgress::new(expectation, Reach::Timed, 1.0),
        }
    }
}

fn bounds_limit(expectation: &Expectation) -> bool {
    expectation.rules.iter().any(|rule| rule.time_role == Some(TimeRole::LowerBound))
}

/// The most CPU time that any of them takes on a test which it must finish. Every shard measures all
/// of the package's own tests, so that they come to the same limit.
fn slowest(setup: &Setup, dataset: &Dataset, timed: &mut [TimedSubmission]) -> Result<Option<f64>> {
    let problem = &*dataset.problem;
    let executor = &*setup.resources.executor;
    let mut rules = setup.limit_rules(problem, None);
    rules.exact.seconds = Some(MEASURING_SECONDS);
    let expectations: Vec<_> = timed.iter().map(|submission| submission.expectation).collect();
    let mut participants = Vec::new();
    for TimedSubmission { program, progress, .. } in timed {
        let limits = program.limits(rules);
        let contestant = Contestant { executor, problem, program, limits };
        participants.push(Participant { contestant, progress: Some(progress) });
    }
    let mut slowest: Option<f64> = None;
    share::each_chunk(dataset, &setup.resources, |_, tests| {
        let judged = runner::judge(&setup.resources.workers, &mut participants, tests)?;
        for (expectation, judgements) in expectations.iter().zip(judged) {
            for (place, judgement) in judgements {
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
