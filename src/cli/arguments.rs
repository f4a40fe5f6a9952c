//! The options that several commands share.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};

use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::base::sys::bytes;
use crate::model::{CommandLine, DEFAULT_SEED, Selection};
use crate::program::ExactLimits;
use crate::session::built_in::{self, InputText};

// A group's `next_help_heading` holds for all the options after it too, so those name their own.
pub const CASES: &str = "Cases";
pub const SOLVERS: &str = "Solvers";
pub const TIMING: &str = "Timing and ranking";

pub fn problem() -> PossibleValuesParser {
    PossibleValuesParser::new(built_in::names())
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.ok_or("give a number of seconds from 0.001 to 10,000,000")
}

pub fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|percent| (0.0..f64::MAX).contains(percent)).ok_or("give a percentage, 0 or more")
}

// A doc comment here would replace the description of every command that has these options.
#[derive(Args)]
#[command(next_help_heading = CASES)]
pub struct CaseArguments {
    /// Generate cases of this family, generator or recipe, or of `all`; may be repeated
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,
    /// HxW for a grid, or one number for a generator; a list shows how cost grows [default: 100, or the judge's largest]
    #[arg(long = "size", value_name = "SIZE", value_delimiter = ',')]
    sizes: Vec<String>,
    /// Steps of growth, for generated cases and for files that have none; may be a list
    #[arg(long, value_name = "K", value_delimiter = ',')]
    steps: Vec<u64>,
    /// How many cases of each family and size
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// The same seed gives the same cases everywhere
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl CaseArguments {
    pub fn into_selection(self, suite: Option<PathBuf>, paths: Vec<PathBuf>) -> Selection {
        let Self { families, sizes, steps, count, seed } = self;
        Selection { suite, paths, families, sizes, steps, count, seed }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// A program's CPU time for one file [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// A program's peak memory, and a variant's scratch [default: the problem's, and 2048]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 30))]
    pub memory_limit: Option<u64>,
}

impl LimitOptions {
    pub fn exact(&self) -> ExactLimits {
        ExactLimits { seconds: self.time_limit, megabytes: self.memory_limit }
    }
}

#[derive(Args)]
pub struct OneInput {
    /// The problem that the input is for
    #[arg(value_parser = problem())]
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Steps of growth, for a file that has none, such as a Life pattern
    #[arg(long, value_name = "K")]
    steps: Option<u64>,
}

impl OneInput {
    pub fn standard(problem: &str) -> Self {
        Self { problem: problem.into(), file: None, steps: None }
    }

    pub fn with_text<'a>(&'a self, bytes: &'a [u8]) -> InputText<'a> {
        InputText { problem: &self.problem, name: self.name(), bytes, steps: self.steps }
    }

    fn name(&self) -> String {
        self.path().map_or("<stdin>".into(), |path| path.to_string_lossy().into_owned())
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|file| file.as_os_str() != "-")
    }

    /// Opens the input, and lets `read` take its content.
    pub fn content<T>(
        &self,
        notices: &Notices,
        read: impl FnOnce(&File) -> io::Result<T>,
    ) -> Result<T> {
        if self.path().is_none() && io::stdin().is_terminal() {
            notices.note("reading standard input; end it with Ctrl-D");
        }
        let file = self.path().map_or_else(bytes::standard_input, File::open);
        file.and_then(|file| read(&file))
            .with_context(|| format!("cannot read {}", printable(&self.name())))
    }
}

pub fn command_line() -> CommandLine {
    CommandLine::from_words(std::env::args_os().map(|word| word.to_string_lossy().into_owned()))
}
