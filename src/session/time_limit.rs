//! Infers the time limit of a package that states none, from the submissions that must be within it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::{ExactLimits, Subject, share};
use crate::base::display::human;
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::Verdict;
use crate::model::expectation::{Expectation, TimeRole};
use crate::problems::own::{OwnProblem, USUAL_LIMITS};
use crate::program::{self, Executor, LimitRules, Program};
use crate::runner::{self, Contestant, Participant, Reach, SubmissionProgress};

/// The limit while it is being inferred. A submission that takes longer is out of time at any limit.
const MEASURING_SECONDS: f64 = 20.0;

/// The runs that were made to infer the limit, by the programs' names and digests.
pub type Measured = HashMap<(String, String), SubmissionProgress>;

impl Subject {
    /// The package whose limit has yet to be inferred, if this is one.
    pub(super) fn unlimited_package(&self, exact: ExactLimits) -> Option<&Arc<OwnProblem>> {
        let Self::Custom(problem) = self else { return None };
        let is_open = exact.seconds.is_none() && problem.contest.as_ref()?.seconds().is_none();
        is_open.then_some(problem)
    }

    /// After this, the problem's limits are final.
    pub fn settle_time_limit(
        &self,
        workers: &Workers,
        executor: &dyn Executor,
        exact: ExactLimits,
        notices: &Notices,
    ) -> Result<Measured> {
        let Some(problem) = self.unlimited_package(exact) else { return Ok(Measured::new()) };
        let Some(contest) = &problem.contest else { return Ok(Measured::new()) };
        let mut submissions: Vec<_> = contest.submissions.iter().collect();
        submissions.retain(|submission| bounds_limit(&submission.expectation));
        let sources: Vec<_> = submissions.iter().map(|it| it.source.clone()).collect();
        let programs = program::build_all(&sources, &Notices::default())?;
        let mut timed: Vec<_> = submissions
            .iter()
            .zip(programs)
            .map(|(submission, program)| TimedSubmission::new(program, &submission.expectation))
            .collect();
        timed.retain(|submission| submission.program.obstacle.is_none());

        let rules = ExactLimits { seconds: Some(MEASURING_SECONDS), ..exact }.laid_over(&**problem);
        let seconds = match slowest(problem, &mut timed, rules, workers, executor)? {
            Some(slowest) => contest.time.margins.least_limit(slowest, contest.time.resolution),
            None => {
                notices.note(format!(
                    "the package states no time limit, and no accepted submission ran to infer one \
                     from, so it is {}",
                    human::seconds(USUAL_LIMITS.seconds)
                ));
                USUAL_LIMITS.seconds
            }
        };
        contest.inferred_seconds.get_or_init(|| seconds);
        let keep =
            |TimedSubmission { program, progress, .. }| ((program.name, program.digest), progress);
        Ok(timed.into_iter().map(keep).collect())
    }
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
fn slowest(
    problem: &Arc<OwnProblem>,
    timed: &mut [TimedSubmission],
    rules: LimitRules,
    workers: &Workers,
    executor: &dyn Executor,
) -> Result<Option<f64>> {
    let datasets = Vec::from_iter(problem.own_dataset(&Notices::default()));
    let expectations: Vec<_> = timed.iter().map(|submission| submission.expectation).collect();
    let mut participants = Vec::new();
    for TimedSubmission { program, progress, .. } in timed {
        let limits = program.limits(rules);
        let contestant = Contestant { executor, problem: &**problem, program, limits };
        participants.push(Participant { contestant, progress: Some(progress) });
    }
    let mut slowest: Option<f64> = None;
    for dataset in &datasets {
        share::each_chunk(dataset, workers, executor, |_, tests| {
            let judged = runner::judge(workers, &mut participants, tests)?;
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
    }
    Ok(slowest)
}
