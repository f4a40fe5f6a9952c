//! An interactor is a checker that talks to the program while it runs.
//!
//! It is called as a checker of its format is, and says its verdict in the same way. With testlib,
//! the file `OUTPUT` is for it to write.

use std::fs;
use std::sync::Mutex;

use anyhow::Result;

use super::checker::{Checker, ICPC_RIGHT, POINTS_CODE, Question};
use super::tool::Protocol;
use crate::base::locks::lock;
use crate::model::{CheckedRun, ToolFailure, ended_well};
use crate::program::{DialogueJob, Ending, Execution, Executor, Job, Limits};

/// Runs the job that it is given in a dialogue with `solution`.
struct JoiningExecutor<'a> {
    executor: &'a dyn Executor,
    solution: &'a Job<'a>,
    protocol: Protocol,
    /// The solution's, with what the interactor wrote as its output.
    execution: Mutex<Option<Execution>>,
}

impl Executor for JoiningExecutor<'_> {
    fn run(&self, interactor: &Job) -> Result<Execution> {
        let is_icpc = self.protocol == Protocol::Icpc;
        let accepting_codes: &[i32] = if is_icpc { &[ICPC_RIGHT] } else { &[0, POINTS_CODE] };
        let job = DialogueJob { program: self.solution, interactor, accepting_codes };
        let [mut solution, interactor_run] = self.converse(&job)?;
        if !is_icpc {
            solution.output = fs::read(&interactor.arguments[1]).unwrap_or_default();
        }
        *lock(&self.execution) = Some(solution);
        Ok(interactor_run)
    }

    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]> {
        self.executor.converse(job)
    }
}

/// The check is the interactor's word, however the solution ended.
pub fn converse(
    interactor: &Checker,
    executor: &dyn Executor,
    solution: &Job,
    question: Question,
    limits: Limits,
) -> Result<CheckedRun> {
    let protocol = interactor.protocol;
    let joining = JoiningExecutor { executor, solution, protocol, execution: Mutex::default() };
    let check = interactor.check(&joining, question);
    let Some(execution) = lock(&joining.execution).take() else { return Err(check.unwrap_err()) };
    let has_failed_first = execution.ending != Ending::Dismissed && !ended_well(&execution, limits);
    let is_excused = |error: &anyhow::Error| match error.downcast_ref::<ToolFailure>() {
        // A quickly written interactor raises an exception when its input ends too soon.
        Some(ToolFailure { ending: Ending::Exited(1), .. }) => {
            protocol == Protocol::Plain && has_failed_first
        }
        failure => failure.is_some_and(|failure| failure.ending == Ending::Dismissed),
    };
    match check {
        Err(error) if is_excused(&error) => Ok(CheckedRun { execution, check: None }),
        check => Ok(CheckedRun { execution, check: Some(check?) }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Check, Test, TestSettings};
    use crate::problems::own::tool::{INTERACTOR, Tool};
    use crate::program::{FakeExecutor, Program};

    const LIMITS: Limits = Limits { seconds: 9.0, megabytes: 9 };

    /// Against a program that crashes after two seconds.
    fn dialogue(code: i32, seconds: f64) -> Result<(Ending, bool)> {
        let executor = FakeExecutor::new(move |job, _| match &*job.program.name {
            "judge" => Execution::fake(Ending::Exited(code), seconds, b""),
            _ => Execution::fake(Ending::Signalled(11), 2.0, b""),
        });
        let tool = Tool::new(INTERACTOR, Program::fake("judge"), LIMITS);
        let interactor = Checker { tool, protocol: Protocol::Icpc, limits: Default::default() };
        let (test, settings) = (&Test::default(), &TestSettings::default());
        let question = Question { test, settings, answer: b"", output: b"", feedback: None };
        let program = Program::fake("crasher");
        let run =
            converse(&interactor, &executor, &Job::new(&program, &[], LIMITS), question, LIMITS)?;
        Ok((run.execution.ending, matches!(run.check, Some(Check::Wrong(_)))))
    }

    #[test]
    fn only_a_rejection_that_comes_first_hides_a_crash() {
        assert_eq!(dialogue(43, 1.0).unwrap(), (Ending::Dismissed, true));
        assert_eq!(dialogue(43, 3.0).unwrap(), (Ending::Signalled(11), true));
        assert_eq!(dialogue(42, 1.0).unwrap(), (Ending::Signalled(11), false));
        assert!(dialogue(1, 3.0).unwrap_err().is::<ToolFailure>());
    }
}
