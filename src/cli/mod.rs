//! The command line: one file for each command.

mod arguments;
mod check;
mod compare;
mod console;
mod draw;
mod export;
mod generate;
mod list;
mod manual;
mod merge;
mod options;
mod progress;

mod report;
mod run;
mod solve;
mod stress;
mod trend;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::base::notices::Notices;
use crate::base::sys::interrupt;
use crate::model::Exit;
use crate::program;
use progress::ProgressDisplay;

const EXAMPLES: &str = "\
Examples:
  gridrace stress my-problem/ --program a.cpp               Find a small input that breaks it
  gridrace run my-problem/ --program a.cpp --program b.py   See which is right, and which faster
  gridrace run package.zip                                  Verify a contest package
  gridrace run                                              Race the built-in variants
  gridrace COMMAND --help                                   A command's options and examples

Exit codes: 0 everything held, 1 something was found, 2 the job could not be done,
3 nothing failed but it is not known to hold, 130 interrupted.";

/// Races algorithms and your own programs over batches of cases, and checks every answer
#[derive(Parser)]
#[command(name = "gridrace", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Building only the chosen command's options shortens the start of `solve`.
#[derive(Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "a process has only one")]
enum Command {
    /// Judge, time and rank programs or built-in variants, and write a result folder
    Run(run::Arguments),
    /// Hunt for an input that breaks a program, and shrink it
    Stress(stress::Arguments),
    /// Tell whether files are valid inputs, exactly as the judge would send them
    Check(check::Arguments),
    /// Make cases from a family or a generator
    Gen(generate::Arguments),
    /// Print the answer to each case of an input
    Solve(solve::Arguments),
    /// Show the variants, families and suites
    List(list::Arguments),
    /// Show what got faster, slower or wrong between two result folders
    Compare(compare::Arguments),
    /// Write a result folder's reports again, from its CSV files
    Report(report::Arguments),
    /// Find the steps in how each solver did over many result folders
    Trend(trend::Arguments),
    /// Print a result folder's figures as the JSON of another tool
    Export(export::Arguments),
    /// Join the shards of one run
    Merge(merge::Arguments),
    /// Show a case and what is reached in it
    Draw(draw::Arguments),
    /// Print a script that completes gridrace's options in a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Command {
    fn variables(&self) -> &[String] {
        match self {
            Self::Run(arguments) => &arguments.environment.variables,
            Self::Stress(arguments) => &arguments.environment.variables,
            Self::Check(arguments) => &arguments.environment.variables,
            Self::Gen(arguments) => &arguments.environment.variables,
            _ => &[],
        }
    }

    /// Whether Ctrl-C must wait for programs to be stopped, or for files to be made whole.
    fn has_work_to_finish(&self) -> bool {
        match self {
            Self::Run(_) | Self::Stress(_) | Self::Check(_) => true,
            Self::Gen(arguments) => arguments.out.is_some(),
            _ => false,
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let is_launcher =
        std::env::args_os().nth(1).is_some_and(|first| first == program::LAUNCHER_ARGUMENT);
    let progress = ProgressDisplay::new();
    let notices = Notices::new(progress.clone());
    let result = if is_launcher {
        program::serve().map(|()| Exit::Held)
    } else {
        let command =
            solve::Arguments::plain().map_or_else(|| Cli::parse().command, Command::Solve);
        dispatch(command, &notices, &progress)
    };
    match result {
        _ if interrupt::raised() => ExitCode::from(interrupt::EXIT_CODE),
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            notices.error(&error);
            ExitCode::from(Exit::Unable as u8)
        }
    }
}

fn dispatch(command: Command, notices: &Notices, progress: &ProgressDisplay) -> Result<Exit> {
    if command.has_work_to_finish() {
        interrupt::defer()?;
    } else {
        interrupt::exit_at_once()?;
    }
    if matches!(command, Command::Run(_) | Command::Stress(_) | Command::Gen(_) | Command::Check(_))
    {
        // Left to start on first use, these threads would panic if the system had no room for them.
        rayon::ThreadPoolBuilder::new().build_global().context("cannot start threads")?;
    }
    program::pass_on(command.variables());
    match command {
        Command::Run(arguments) => run::main(arguments, notices, progress),
        Command::Solve(arguments) => solve::main(&arguments, notices),
        Command::Gen(arguments) => generate::main(arguments, notices),
        Command::List(arguments) => list::main(&arguments),
        Command::Stress(arguments) => stress::main(arguments, notices, progress),
        Command::Check(arguments) => check::main(arguments, notices),
        Command::Draw(arguments) => draw::main(&arguments, notices),
        Command::Report(arguments) => report::main(&arguments),
        Command::Compare(arguments) => compare::main(&arguments, notices),
        Command::Trend(arguments) => trend::main(&arguments, notices),
        Command::Export(arguments) => export::main(&arguments, notices),
        Command::Merge(arguments) => merge::main(&arguments, notices),
        Command::Completions(arguments) => manual::completions(&arguments, Cli::command()),
        Command::Man(_) => manual::man(Cli::command()),
    }
}
