//! `gridrace check`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{EnvironmentArguments, ToolArguments};
use super::{Exit, console};
use crate::base::display::escape::{printable, printable_lines};
use crate::base::display::human::counted;
use crate::base::notices::Notices;
use crate::model::{ExitReasons, Selection, Validity};
use crate::report;
use crate::report::terminal::{BAD, GOOD};
use crate::session::{self, Plan};

const EXAMPLES: &str = "\
Examples:
  gridrace check package.zip
  gridrace check my-problem/
  gridrace check --constraints constraints.txt tests/
  gridrace check --validator validator.py tests/
  gridrace check wind data/ tests.zip";

const NOT_ALL_RULES: &str = "a validator could not run, or the constraints are incomplete. Install \
    or state what the notice above names.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package. With --validator or --constraints it may be left out
    problem: PathBuf,
    /// Input files, folders or zip archives [default: the tests in the problem's folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    tools: ToolArguments,
    #[command(flatten)]
    pub environment: EnvironmentArguments,
}

pub fn main(arguments: Arguments, notices: &Notices) -> Result<Exit> {
    let Arguments { problem, mut paths, tools, .. } = arguments;
    let can_validate = tools.validator.is_some() || tools.constraints.is_some();
    let problem = if session::is_problem(&problem) || !can_validate {
        Some(problem)
    } else {
        paths.insert(0, problem);
        None
    };

    let selection = Selection { paths, ..Selection::default() };
    let plan = Plan { problem, tools: tools.into(), selection, ..Plan::default() };
    let mut is_any_rejected = false;
    let has_every_validator = session::check(&plan, notices, &mut |file, validity| {
        is_any_rejected |= matches!(validity, Validity::Invalid(_));
        console::styled(&line(file, &validity))
    })?;
    let has_error = !notices.bad_files().is_empty();
    let exit =
        ExitReasons { has_error, has_finding: is_any_rejected, has_gap: !has_every_validator }
            .exit();
    if exit == Exit::Unknown {
        console::styled(&report::not_known(NOT_ALL_RULES))?;
    }
    Ok(exit)
}

fn line(file: &str, validity: &Validity) -> String {
    match validity {
        Validity::Valid { cases } => {
            let cases = cases.map(|cases| format!(" ({})", counted(cases, "case")));
            format!("{GOOD}ok:{GOOD:#} {}{}\n", printable(file), cases.unwrap_or_default())
        }
        Validity::Invalid(reason) => format!("{BAD}rejected:{BAD:#} {}\n", printable_lines(reason)),
    }
}
