//! `gridrace stress`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::arguments::{self, CASES, CaseArguments, LimitOptions};
use super::options::{EnvironmentArguments, ProgramArguments, ToolArguments};
use super::progress::ProgressDisplay;

use super::{Exit, console};
use crate::base::notices::Notices;
use crate::report::{HuntReport, terminal};
use crate::session::{self, Plan};

const EXAMPLES: &str = "\
Examples:
  gridrace stress --program a.cpp --reference brute.py --constraints constraints.txt
  gridrace stress --program a.cpp --reference brute.py --generator gen.py
  gridrace stress my-problem/ --program attempts/ --out hunt/
  gridrace stress package.zip
  gridrace stress wind --program a.py --time 120 --time-limit 3";

const SIZE_HELP: &str = "Try grids of HxW too; for a generator, the largest size to ask for";
const COUNT_HELP: &str = "How many grids of each family and size; for a generator, how many seeds";

#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("sizes", |option| option.help(SIZE_HELP)),
    mut_arg("count", |option| option.help(COUNT_HELP)),
)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package
    problem: Option<PathBuf>,
    /// How long to hunt
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = arguments::seconds)]
    time: f64,
    /// The longest that shrinking may take after that, for each program
    #[arg(long, value_name = "SECONDS", default_value = "40", value_parser = arguments::seconds)]
    shrink_time: f64,
    /// Where to save what is found [default: a new folder under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many inputs are tried at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    programs: ProgramArguments,
    #[command(flatten)]
    pub environment: EnvironmentArguments,
    #[command(flatten)]
    tools: ToolArguments,
    #[command(flatten)]
    limits: LimitOptions,
    /// Try these tests too: a file, a folder or a zip archive; may be repeated
    #[arg(long = "cases", value_name = "PATH", help_heading = CASES)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    generated: CaseArguments,
}

pub fn main(arguments: Arguments, notices: &Notices, progress: &ProgressDisplay) -> Result<Exit> {
    let plan = Plan {
        problem: arguments.problem,
        tools: arguments.tools.into(),
        selection: arguments.generated.into_selection(None, arguments.paths),
        programs: arguments.programs.into(),
        limits: arguments.limits.exact(),
        threads: Vec::from_iter(arguments.threads.map(usize::from)),
        hunt_time: Duration::from_secs_f64(arguments.time),
        shrink_time: Duration::from_secs_f64(arguments.shrink_time),
        out: arguments.out,
        command: arguments::command_line(),
        ..Plan::default()
    };
    let hunt = progress.during(|| session::hunt(&plan, notices))?;
    let screen = console::screen();
    let report = HuntReport {
        problem: &*hunt.problem,
        findings: &hunt.findings,
        files: &hunt.files,
        picture_columns: screen.columns,
        repeat_command: &|program, input| hunt.repeat_command(&plan, program, input),
        make_command: &|made| session::make_command(&plan, made),
    };
    console::styled(&terminal::render(&report.document(), screen))?;
    let exit = hunt.findings.exit();
    hunt.findings.error.map_or(Ok(exit), Err)
}
