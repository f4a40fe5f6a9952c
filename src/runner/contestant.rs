//! Runs a program on a test, has its output checked, and gets its verdict.

use anyhow::Result;

use super::verdict::{self, Behaviour};
use crate::model::{Answer, AnswerSource, Judgement, Problem, Test};
use crate::program::{Execution, Executor, Job, Limits, Obstacle, Program, TIME_MARGIN};

/// This much of a failing output is kept, to be shown beside the answer.
const KEPT_OUTPUT_BYTES: usize = 1000;

/// A program that tries to solve a problem.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub executor: &'a dyn Executor,
    pub problem: &'a dyn Problem,
    pub program: &'a Program,
    pub limits: Limits,
}

impl Contestant<'_> {
    /// Runs the program once. If it ends well on a test that has no answer, that is a `SKIP`.
    pub fn judge(self, test: &Test) -> Result<Judgement> {
        self.judge_patiently(test, TIME_MARGIN)
    }

    /// As [`Self::judge`], but a slow program is stopped only at `margin` times its limit.
    pub fn judge_patiently(self, test: &Test, margin: f64) -> Result<Judgement> {
        if let Some(obstacle) = &self.program.obstacle {
            return Ok(verdict::judgement(match obstacle {
                Obstacle::CompileError(errors) => Behaviour::NotCompiled(errors.clone()),
                Obstacle::MissingLanguage(_) => Behaviour::Declined(obstacle.to_string()),
            }));
        }
        let seconds = self.limits.seconds * (margin / TIME_MARGIN).max(1.0);
        let execution = Self { limits: Limits { seconds, ..self.limits }, ..self }.execute(test)?;
        let mut check = None;
        if let Some(answer) = test.answer_text()
            && verdict::ended_well(&execution, self.limits)
        {
            check = Some(self.problem.check(self.executor, test, answer, &execution.output)?);
        }
        let behaviour = Behaviour::Ran { execution: &execution, limits: self.limits, check };
        let mut judgement = verdict::judgement(behaviour);
        if judgement.verdict.is_failure() {
            let start = &execution.output[..execution.output.len().min(KEPT_OUTPUT_BYTES)];
            judgement.output_start = String::from_utf8_lossy(start).into_owned();
        }
        Ok(judgement)
    }

    /// Runs the program again if others may be to blame for `first`. Call it while no other runs.
    pub fn confirm(self, test: &Test, first: Judgement) -> Result<Judgement> {
        if verdict::deserves_second_run(&first) { self.judge(test) } else { Ok(first) }
    }

    fn execute(self, test: &Test) -> Result<Execution> {
        let max_output_bytes = self.problem.max_output_bytes(test);
        let job = test.given_to(Job::new(self.program, &test.input, self.limits));
        self.executor.run(&Job { max_output_bytes, ..job })
    }
}

/// The output of the first program that ends well, for a test that has no other answer.
pub fn borrow_answer(contestants: &[Contestant], test: &Test) -> Result<Option<Answer>> {
    for contestant in contestants.iter().filter(|contestant| contestant.program.obstacle.is_none())
    {
        let execution = contestant.execute(test)?;
        if verdict::ended_well(&execution, contestant.limits) {
            let source = AnswerSource::Program(contestant.program.name.clone());
            return Ok(Some(Answer { text: execution.output, source }));
        }
    }
    Ok(None)
}
