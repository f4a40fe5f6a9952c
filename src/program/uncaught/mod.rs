//! Tells an uncaught exception from a program's own `exit(1)`, whatever the program prints.
//!
//! Python and Node.js load a hook that ends them with a code of its own, and Go is told to abort.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::built::Program;
use super::command;
use super::run::{Ending, Execution};
use crate::base::sys::temporary::TemporaryFolder;

const HOOKS: [(&str, &str); 2] = [
    ("sitecustomize.py", include_str!("sitecustomize.py")),
    ("hook.cjs", include_str!("hook.cjs")),
];
/// These runtimes take no hook. Each starts its own report of an exception with these words.
const REPORTS: [(&str, &str); 2] =
    [("java", "Exception in thread \"main\" "), ("mono", "Unhandled Exception:")];

#[derive(Clone, Copy, PartialEq)]
pub enum Uncaught {
    /// The code is at fault, as with a misspelt name or a missing module.
    Mistake,
    Assertion,
    Other,
}

impl Program {
    /// Lets [`Self::uncaught`] know how the program's runs end.
    pub fn watch_exceptions(&mut self) -> Result<()> {
        let folder = TemporaryFolder::new("hooks")?;
        for (name, text) in HOOKS {
            fs::write(folder.path().join(name), text).context("cannot write a temporary file")?;
        }
        let hooks = command::word_for(folder.path());
        self.prepend_variable("NODE_OPTIONS", format!("--require \"{hooks}/hook.cjs\""), ' ');
        self.prepend_variable("PYTHONPATH", hooks, ':');
        self.environment.push(("GOTRACEBACK".into(), "crash".into()));
        self._hooks = Some(Arc::new(folder));
        Ok(())
    }

    /// The exception that ended a run, if one did. The run gets back the exit code that is usual then.
    pub fn uncaught(&self, execution: &mut Execution) -> Option<Uncaught> {
        let uncaught = match execution.ending {
            Ending::Exited(231) => Uncaught::Mistake,
            Ending::Exited(232) => Uncaught::Assertion,
            Ending::Exited(233) => Uncaught::Other,
            Ending::Exited(1) => self.reported_exception(&execution.errors)?,
            _ => return None,
        };
        execution.ending = Ending::Exited(1);
        Some(uncaught)
    }

    fn reported_exception(&self, errors: &str) -> Option<Uncaught> {
        let runtime = Path::new(self.start.first()?).file_name()?;
        let (_, opening) = REPORTS.iter().find(|(name, _)| runtime == *name)?;
        let exception = errors.lines().find_map(|line| line.strip_prefix(opening))?;
        let is_assertion = exception.starts_with("java.lang.AssertionError");
        Some(if is_assertion { Uncaught::Assertion } else { Uncaught::Other })
    }
}
