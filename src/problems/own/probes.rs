//! Holds a package's tools to the data that is there to test them.

use std::fs;

use anyhow::{Context, Result};

use super::OwnProblem;
use super::contest::Probe;
use super::stored;
use crate::base::display::escape::printable;
use crate::model::{Check, Problem, ToolFailure, Validity};
use crate::problems::package::Claim;
use crate::program::Executor;

impl OwnProblem {
    /// Those that can be tried with the validators at hand.
    pub fn probes(&self) -> Vec<&Probe> {
        let all = self.contest.iter().flat_map(|contest| &contest.probes);
        // An invalid input may be meant for the very validator that is missing.
        all.filter(|probe| self.has_every_validator || !probe.is_about_input()).collect()
    }

    /// `Invalid` if the tools do not treat the probe as the package claims.
    pub fn try_probe(&self, executor: &dyn Executor, probe: &Probe) -> Result<Validity> {
        let test = self.read(executor, &probe.test)?;
        let label = test.label();
        let fault = match &probe.claim {
            Claim::ValidInput => return self.validate(executor, &test),
            Claim::InvalidInput => match self.validate(executor, &test) {
                Ok(Validity::Valid { .. }) => {
                    Some("it is meant to be invalid, but no validator objects".into())
                }
                // To the formats, a validator that falls over has rejected its input.
                Err(error) if !error.is::<ToolFailure>() => return Err(error),
                _ => None,
            },
            Claim::RightOutput(path) | Claim::WrongOutput(path) => {
                let cannot_read = || format!("cannot read the output for {}", printable(label));
                let mut output = fs::read(path).with_context(cannot_read)?;
                if probe.test.has_foreign_line_ends {
                    stored::drop_returns(&mut output);
                }
                let check =
                    self.check(executor, &test, test.answer_text().unwrap_or_default(), &output)?;
                match (check, &probe.claim) {
                    (Check::Wrong(why), Claim::RightOutput(_)) => {
                        Some(format!("its output is meant to be right, but: {why}"))
                    }
                    (Check::Wrong(_), _) | (_, Claim::RightOutput(_)) => None,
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
