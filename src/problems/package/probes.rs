//! Holds a package's tools to the data that is there to test them.

use std::fs;

use anyhow::{Context, Result};

use super::ProbeClaim;
use crate::base::display::escape::printable;
use crate::model::{Check, Problem, ToolFailure, Validity};
use crate::problems::own::OwnProblem;
use crate::problems::own::stored::{self, TestFiles};
use crate::program::Executor;

/// Data that tests a tool, ready to be read.
pub struct ProbeFiles {
    pub test: TestFiles,
    pub claim: ProbeClaim,
}

impl ProbeFiles {
    /// Its path, and what is claimed of it.
    pub fn label(&self) -> String {
        let claim = match self.claim {
            ProbeClaim::ValidInput => "a valid input",
            ProbeClaim::InvalidInput => "invalid, as it is meant to be",
            ProbeClaim::RightOutput(_) => "with a right output",
            ProbeClaim::WrongOutput(_) => "with a wrong output, as it is meant to be",
        };
        format!("{} ({claim})", self.test.label())
    }

    pub fn is_about_input(&self) -> bool {
        matches!(self.claim, ProbeClaim::ValidInput | ProbeClaim::InvalidInput)
    }

    /// `Invalid` if the tools do not treat the probe as the package claims.
    pub fn try_on(&self, problem: &OwnProblem, executor: &dyn Executor) -> Result<Validity> {
        let test = problem.read(executor, &self.test)?;
        let label = test.label();
        let fault = match &self.claim {
            ProbeClaim::ValidInput => return problem.validate(executor, &test),
            ProbeClaim::InvalidInput => match problem.validate(executor, &test) {
                Ok(Validity::Valid { .. }) => {
                    Some("it is meant to be invalid, but no validator objects".into())
                }
                // To the formats, a validator that falls over has rejected its input.
                Err(error) if !error.is::<ToolFailure>() => return Err(error),
                _ => None,
            },
            ProbeClaim::RightOutput(path) | ProbeClaim::WrongOutput(path) => {
                let cannot_read = || format!("cannot read the output for {}", printable(label));
                let mut output = fs::read(path).with_context(cannot_read)?;
                if self.test.has_foreign_line_ends {
                    stored::drop_returns(&mut output);
                }
                let check = problem.check(
                    executor,
                    &test,
                    test.answer_text().unwrap_or_default(),
                    &output,
                )?;
                match (check, &self.claim) {
                    (Check::Wrong(why), ProbeClaim::RightOutput(_)) => {
                        Some(format!("its output is meant to be right, but: {why}"))
                    }
                    (Check::Wrong(_), _) | (_, ProbeClaim::RightOutput(_)) => None,
                    _ => Some("its output is meant to be wrong, but the checker accepts it".into()),
                }
            }
        };
        Ok(match fault {
            Some(fault) => Validity::Invalid(format!("{label}: {fault}")),
            None => Validity::Valid { cases: None },
        })
    }
}
