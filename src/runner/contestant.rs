//! Runs a program on a test, has its output checked, and gets its verdict.

use anyhow::Result;

use super::verdict::{self, Behaviour, Timeouts};
use crate::model::{Answer, AnswerSource, CheckedRun, Judgement, Problem, Test, ended_well};
use crate::program::{Executor, Limits, Program, TIME_MARGIN};

/// A program that tries to solve a problem.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub executor: &'a dyn Executor,
    pub problem: &'a dyn Problem,
    pub program: &'a Program,
    pub limits: Limits,
}

/// How long a slow program is left to run.
#[derive(Clone, Copy)]
pub struct Patience {
    /// It is stopped at this many times its limit.
    pub margin: f64,
    /// It is meant to run out of memory, so that counts even after the time limit.
    pub awaits_memory: bool,
}

impl Contestant<'_> {
    /// Runs the program once. If it ends well on a test that has no answer, that is a `SKIP`.
    pub fn judge(self, test: &Test) -> Result<Judgement> {
        self.judge_patiently(test, TIME_MARGIN)
    }

    /// As [`Self::judge`], but a slow program is stopped only at `margin` times its limit.
    pub fn judge_patiently(self, test: &Test, margin: f64) -> Result<Judgement> {
        self.judge_with(test, Patience { margin, awaits_memory: false })
    }

    pub(super) fn judge_with(self, test: &Test, patience: Patience) -> Result<Judgement> {
        if let Some(obstacle) = &self.program.obstacle {
            return Ok(verdict::judgement(Behaviour::Blocked(obstacle)));
        }
        let run = self.run(test, (patience.margin / TIME_MARGIN).max(1.0))?;
        let mut limits = self.limits;
        if patience.awaits_memory && run.execution.cost.peak_bytes > limits.bytes() {
            limits.seconds = f64::INFINITY;
        }
        Ok(verdict::judgement(Behaviour::Ran { run: run.into(), limits }))
    }

    /// Runs the program again if others may be to blame for `first`. Call it while no other runs.
    pub fn confirm(self, test: &Test, first: Judgement) -> Result<Judgement> {
        let is_in_question =
            verdict::deserves_second_run(&first, self.limits, Timeouts::Unexpected);
        if is_in_question { self.judge(test) } else { Ok(first) }
    }

    fn run(self, test: &Test, patience: f64) -> Result<CheckedRun> {
        self.problem.judge(self.executor, self.program, test, self.limits, patience)
    }
}

/// The output of the first program that ends well, for a test that has no other answer.
pub fn borrow_answer(contestants: &[Contestant], test: &Test) -> Result<Option<Answer>> {
    for contestant in contestants.iter().filter(|contestant| contestant.program.obstacle.is_none())
    {
        let execution = contestant.run(test, 1.0)?.execution;
        if ended_well(&execution, contestant.limits) {
            let needs_no_answer = |output| {
                let check = contestant.problem.check(contestant.executor, test, b"", output);
                check.is_ok_and(|check| check.is_right())
            };
            // A checker that only compares may accept anything when the answer is empty.
            let source = if needs_no_answer(&execution.output) && !needs_no_answer(b"") {
                AnswerSource::Checker
            } else {
                AnswerSource::Program(contestant.program.name.clone())
            };
            return Ok(Some(Answer { text: execution.output, source }));
        }
    }
    Ok(None)
}
