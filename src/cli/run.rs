//! `gridrace run`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::{self, CASES, CaseArguments, LimitOptions, SOLVERS, TIMING};
use super::options::{
    EnvironmentArguments, GateArguments, MetricArguments, ProgramArguments, ToolArguments,
};
use super::progress::ProgressDisplay;

use super::{Exit, console};
use crate::base::notices::Notices;
use crate::model::Shard;
use crate::session::{self, Plan};

const EXAMPLES: &str = "\
Examples:
  gridrace run my-problem/ --program a.cpp --program b.py   See which is right, and which faster
  gridrace run my-problem/ --size 1000,10000,100000         See how their cost grows
  gridrace run package.zip                                  Verify an ICPC or Polygon package
  gridrace run --cases tests/ --program a.cpp               Judge a program on your tests
  gridrace run keys --program group/                        Judge a folder on the worst cases
  gridrace run                                              Race the built-in variants
  gridrace run my-problem/ --program old=a.cpp --program new=b.cpp --baseline old
  gridrace run --suite max --shard 2/8 --out max/2 --resume";

const LONG_RUNS: &str = "Long runs and history";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package [default: all three, or what the files hold]
    problem: Option<PathBuf>,
    /// The result folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Worker threads; a list such as 1,2,4 measures scaling [default: all cores]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    threads: Vec<usize>,
    #[command(flatten)]
    programs: ProgramArguments,
    #[command(flatten)]
    pub environment: EnvironmentArguments,
    /// Run this variant; may be repeated [default: all, or none with --program]
    #[arg(long = "variant", value_name = "NAME", value_delimiter = ',', help_heading = SOLVERS)]
    variants: Vec<String>,
    /// An input file, a folder or a zip archive; may be repeated
    #[arg(long = "cases", value_name = "PATH", help_heading = CASES)]
    paths: Vec<PathBuf>,
    /// quick, standard, judge, max, or a CSV file [default: standard, or judge with --program]
    #[arg(long, value_name = "NAME_OR_FILE", help_heading = CASES)]
    suite: Option<PathBuf>,
    #[command(flatten)]
    generated: CaseArguments,
    /// Run a package's submissions on every test, even those that cannot change whether they did as expected
    #[arg(long, help_heading = CASES)]
    all_tests: bool,
    #[command(flatten)]
    tools: ToolArguments,
    #[command(flatten)]
    limits: LimitOptions,
    /// Timed rounds; 0 only checks the answers [default: 9, 3 for a lone program, 2 for instructions, 0 for a package]
    #[arg(long, value_name = "N", help_heading = TIMING)]
    rounds: Option<u16>,
    #[command(flatten)]
    metric: MetricArguments,
    #[command(flatten)]
    gate: GateArguments,
    /// Finish the run that this same command began
    #[arg(long, help_heading = LONG_RUNS)]
    resume: bool,
    /// Do only this share of the run, for `merge` to join later
    #[arg(long, value_name = "I/N", help_heading = LONG_RUNS)]
    shard: Option<Shard>,
    /// What `trend` calls this run, such as its commit [default: the folder's path]
    #[arg(long, value_name = "TEXT", help_heading = LONG_RUNS)]
    label: Option<String>,
}

pub fn main(arguments: Arguments, notices: &Notices, progress: &ProgressDisplay) -> Result<Exit> {
    let plan = Plan {
        problem: arguments.problem,
        tools: arguments.tools.into(),
        selection: arguments.generated.into_selection(arguments.suite, arguments.paths),
        variants: arguments.variants,

        programs: arguments.programs.into(),
        threads: arguments.threads,
        rounds: arguments.rounds.map(usize::from),
        limits: arguments.limits.exact(),
        metric: arguments.metric.into_metric()?,
        gate: arguments.gate.into_options(),
        all_tests: arguments.all_tests,
        shard: arguments.shard.unwrap_or_default(),
        resume: arguments.resume,
        label: arguments.label,
        out: arguments.out,
        command: arguments::command_line(),
        ..Plan::default()
    };
    let records = progress.during(|| session::run(&plan, notices))?;
    console::conclude(&records)
}
