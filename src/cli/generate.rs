//! `gridrace gen`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::{CASES, CaseArguments};
use super::options::{EnvironmentArguments, ToolArguments};
use super::{Exit, console};

use crate::base::notices::Notices;
use crate::session::{self, Plan};

const EXAMPLES: &str = "\
Examples:
  gridrace gen --constraints constraints.txt --reference good.cpp --out tests/
  gridrace gen --generator gen.py --reference brute.py --count 30 --out tests/
  gridrace gen keys --family maze --size 21x41
  gridrace gen keys --family random --count 100 --seed 7 > many.in
  gridrace gen growth --family all --size 50x50 --steps 1500 --out data/
  gridrace gen keys --suite judge --out tests/";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package
    problem: Option<PathBuf>,
    /// Write an .in and an .ans file for each case here [default: one input, on standard output]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    generated: CaseArguments,
    /// Write the files of a suite, as a program would be given them
    #[arg(long, value_name = "NAME_OR_FILE", requires = "out", help_heading = CASES)]
    suite: Option<PathBuf>,
    /// Tests that show the format of the input, for --validator or for limits alone
    #[arg(long = "cases", value_name = "PATH", help_heading = CASES)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    tools: ToolArguments,
    #[command(flatten)]
    pub environment: EnvironmentArguments,
}

pub fn main(arguments: Arguments, notices: &Notices) -> Result<Exit> {
    let plan = Plan {
        problem: arguments.problem,
        tools: arguments.tools.into(),
        selection: arguments.generated.into_selection(arguments.suite, arguments.paths),
        out: arguments.out,
        ..Plan::default()
    };
    session::generate(&plan, notices, &mut console::data)?;
    Ok(if notices.bad_files().is_empty() { Exit::Held } else { Exit::Unable })
}
