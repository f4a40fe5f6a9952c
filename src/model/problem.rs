//! All that the runner and the hunt may know about a problem. The seam is the input as bytes.

use anyhow::{Result, bail};

use super::judgement::{CheckedRun, ended_well};
use super::{Answer, Check, InProcess, Picture, Test};
use crate::program::{Execution, Executor, Job, LimitRules, Limits, Program};

/// A program may always print this much.
const USUAL_MAX_OUTPUT_BYTES: u64 = 16 << 20;
/// A right output may be longer than the answer, with more digits or other line ends.
const OUTPUT_BYTES_FOR_EACH_ANSWER_BYTE: u64 = 4;
/// The limit on the output when there is no answer to go by.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 30;

/// Several threads use a problem at once. An error from it means that the problem itself is
/// broken, and never that a solver is wrong.
pub trait Problem: Send + Sync {
    fn name(&self) -> &str;

    /// One sentence, for the reader of a report.
    fn summary(&self) -> String;

    /// The singular noun that work is counted in.
    fn unit(&self) -> &'static str;

    /// A hash of every tool, so that a changed problem cannot be resumed or merged.
    fn digest(&self) -> String;

    fn limits(&self) -> LimitRules;

    fn validate(&self, executor: &dyn Executor, test: &Test) -> Result<Validity>;

    /// An input that the problem itself brings must be valid, or no verdict on it means anything.
    fn ensure_valid(&self, executor: &dyn Executor, test: &Test) -> Result<()> {
        match self.validate(executor, test)? {
            Validity::Valid { .. } => Ok(()),
            Validity::Invalid(reason) => bail!(reason),
        }
    }

    fn has_reference(&self) -> bool {
        true
    }

    /// Works out the right answer. `None` if the problem has no reference.
    fn answer(&self, executor: &dyn Executor, test: &Test) -> Result<Option<Answer>>;

    /// As [`Self::answer`], but a reference that is a program is stopped after about `seconds`.
    fn answer_within(
        &self,
        executor: &dyn Executor,
        test: &Test,
        _seconds: f64,
    ) -> Result<Option<Answer>> {
        self.answer(executor, test)
    }

    /// A better answer than the reference's, if the problem has other solutions that outvote it.
    fn overrule(
        &self,
        _executor: &dyn Executor,
        _test: &Test,
        _answer: &[u8],
    ) -> Result<Option<Answer>> {
        Ok(None)
    }

    /// Whether `output` is right for a test whose answer is `answer`.
    fn check(
        &self,
        executor: &dyn Executor,
        test: &Test,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Check>;

    /// Runs a program on a test, and checks its output if it ended well within `limits`.
    ///
    /// A slow one is left to run `patience` times as long as the executor would otherwise let it.
    fn judge(
        &self,
        executor: &dyn Executor,
        program: &Program,
        test: &Test,
        limits: Limits,
        patience: f64,
    ) -> Result<CheckedRun> {
        let enforced = Limits { seconds: limits.seconds * patience, ..limits };
        let execution = self.run(executor, Job::new(program, &test.input, enforced), test)?;
        let mut check = None;
        if let Some(answer) = test.answer_text()
            && ended_well(&execution, limits)
        {
            check = Some(self.check(executor, test, answer, &execution.output)?);
        }
        Ok(CheckedRun { execution, check })
    }

    /// Runs a solution's `job` with all else that the problem sets for `test`.
    fn run(&self, executor: &dyn Executor, job: Job, test: &Test) -> Result<Execution> {
        executor.run(&Job { max_output_bytes: usual_max_output_bytes(test), ..job })
    }

    /// A drawing of the case on which `output` first goes wrong, if the problem can be drawn.
    fn picture(&self, _test: &Test, _output: &[u8], _room: PictureRoom) -> Option<Picture> {
        None
    }

    /// The way to solve the problem inside this process, if there is one.
    fn in_process(&self) -> Option<&dyn InProcess> {
        None
    }
}

/// The limit on the output follows the size of the answer.
pub fn usual_max_output_bytes(test: &Test) -> u64 {
    let Some(answer) = &test.answer else { return MAX_OUTPUT_BYTES };
    let in_proportion = answer.text.len() as u64 * OUTPUT_BYTES_FOR_EACH_ANSWER_BYTE;
    in_proportion.max(USUAL_MAX_OUTPUT_BYTES)
}

/// Whether an input is one that the judge may send.
#[derive(Clone, Debug, PartialEq)]
pub enum Validity {
    /// With the number of cases in it, if the problem can tell.
    Valid { cases: Option<usize> },
    /// With the reason, which names the input.
    Invalid(String),
}

/// How many dots a picture may have each way.
#[derive(Clone, Copy)]
pub struct PictureRoom {
    pub rows: usize,
    pub columns: usize,
}
