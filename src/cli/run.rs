//! `gridrace run`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::{self, CaseArguments, LimitOptions};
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
  gridrace run                                         Every variant on the standard suite
  gridrace run keys --cases data/                      Your own files, folders or archives
  gridrace run wind --family snake --size 300,1000     How cost grows
  gridrace run keys --program old=a.cpp --program new=b.cpp --baseline old
  gridrace run my-problem/ --program fast.cpp          A problem of your own
  gridrace run package.zip                             An ICPC or Polygon package, with its submissions
  gridrace run --generator gen.py --reference brute.py --program fast.cpp
  gridrace run --suite max --shard 2/8 --out max/2 --resume";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package [default: all three, or what the files hold]
    problem: Option<PathBuf>,
    /// quick, standard, judge, max, or a CSV file [default: standard, or judge with --program]
    #[arg(long, value_name = "NAME_OR_FILE")]
    suite: Option<PathBuf>,
    /// An input file, a folder or a zip archive; may be repeated
    #[arg(long = "cases", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    generated: CaseArguments,
    /// Run this variant; may be repeated [default: all, or none with --program]
    #[arg(long = "variant", value_name = "NAME", value_delimiter = ',')]
    variants: Vec<String>,
    #[command(flatten)]
    programs: ProgramArguments,
    #[command(flatten)]
    pub environment: EnvironmentArguments,
    /// Worker threads; a list such as 1,2,4 measures scaling [default: all cores]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    threads: Vec<usize>,
    /// Timed rounds; 0 only checks the answers [default: 9, 3 for a lone program, 2 for instructions, 0 for a package]
    #[arg(long, value_name = "N")]
    rounds: Option<u16>,
    #[command(flatten)]
    limits: LimitOptions,
    /// Run a package's submissions on every test, even those that cannot change whether they did as expected
    #[arg(long)]
    all_tests: bool,
    /// Do only this share of the run, for `merge` to join later
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Finish the run that this same command began
    #[arg(long)]
    resume: bool,
    /// What `trend` calls this run, such as its commit [default: the folder's path]
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// The result folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    tools: ToolArguments,
    #[command(flatten)]
    metric: MetricArguments,
    #[command(flatten)]
    gate: GateArguments,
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
