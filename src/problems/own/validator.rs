//! A validator reads an input, and its exit code says whether the judge may send it.

use anyhow::Result;

use super::tool::Protocol;
use super::tool::{self, Tool};
use crate::model::{Test, TestSettings};
use crate::program::{Ending, Executor, Job, Uncaught};

/// The ICPC format exits with this for a valid input, and all others with 0.
const ICPC_VALID: i32 = 42;
/// SIGABRT, which a failed `assert` or an uncaught exception raises in compiled languages.
const ABORTED: Ending = Ending::Signalled(6);

pub struct Validator {
    pub tool: Tool,
    pub protocol: Protocol,
}

impl Validator {
    /// Why the input is invalid, if it is.
    pub fn objection(
        &self,
        executor: &dyn Executor,
        test: &Test,
        settings: &TestSettings,
    ) -> Result<Option<String>> {
        let mut arguments = Vec::new();
        if matches!(self.protocol, Protocol::Icpc | Protocol::Testlib) {
            arguments = settings.validator_arguments.of(&self.tool.program.name);
        }
        let job = self.tool.job(&test.input, test.input.len());
        let mut execution =
            executor.run(&Job { arguments: &arguments, files: &settings.files, ..job })?;
        let is_mistaken = self.tool.program.uncaught(&mut execution) == Some(Uncaught::Mistake);
        let is_rejection = match (self.protocol, execution.ending) {
            (Protocol::Icpc, Ending::Exited(0)) => {
                return Ok(Some(format!("exit code 0, where {ICPC_VALID} would mean valid")));
            }
            (_, Ending::Exited(0)) => return Ok(None),
            (Protocol::Plain | Protocol::Icpc, Ending::Exited(ICPC_VALID)) => return Ok(None),
            (Protocol::Checktestdata, ending) => ending == Ending::Exited(1),
            (_, Ending::Exited(_)) => !is_mistaken && !tool::did_not_start(&execution),
            (_, ending) => ending == ABORTED,
        };
        if is_rejection {
            Ok(Some(tool::message(&execution)))
        } else {
            Err(self.tool.failure(test, execution))
        }
    }

    /// For a grammar: whether the program that reads it is installed.
    pub fn has_reader(&self, executor: &dyn Executor) -> Result<bool> {
        if self.tool.program.obstacle.is_some() {
            return Ok(false);
        }
        let execution = executor.run(&self.tool.job(&[], 0))?;
        Ok(!tool::did_not_start(&execution) && !execution.errors.contains("No module named"))
    }
}
