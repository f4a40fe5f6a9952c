//! A tool is a program that belongs to the problem: a generator, a reference, a validator or a checker.

use crate::model::{MAX_OUTPUT_BYTES, Test, ToolFailure};
use crate::program::{Ending, Execution, Job, Limits, Program};

/// A tool gets this many times a solution's limits, but no less than these minimums.
const TIME_FACTOR: f64 = 10.0;
const MIN_SECONDS: f64 = 20.0;
/// A tool written in Python reads about this much in a second, so large inputs add time.
const BYTES_READ_IN_A_SECOND: f64 = 1e6;
const MEMORY_FACTOR: u64 = 4;
const MIN_MEGABYTES: u64 = 4096;

pub const INTERACTOR: &str = "interactor";

/// How a tool is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// A tool that belongs to no package, and may follow the habits of any format.
    Plain,
    Icpc,
    Testlib,
    /// A checker that is called as in testlib, and rejects with any exit code but 0.
    LibraryChecker,
    /// A grammar for the `checktestdata` program.
    Checktestdata,
}

#[derive(Clone)]
pub struct Tool {
    /// Such as `generator`.
    pub role: &'static str,
    pub program: Program,
    limits: Limits,
}

impl Tool {
    /// A tool's limits only stop one that hangs, so they are far above those of a `solution`.
    pub fn new(role: &'static str, program: Program, solution: Limits) -> Self {
        let limits = Limits {
            seconds: (solution.seconds * TIME_FACTOR).max(MIN_SECONDS),
            megabytes: (solution.megabytes * MEMORY_FACTOR).max(MIN_MEGABYTES),
        };
        Self { role, program, limits }
    }

    /// A run on `input`, of a tool that has `bytes_to_read` to get through.
    pub fn job<'a>(&'a self, input: &'a [u8], bytes_to_read: usize) -> Job<'a> {
        let seconds = self.limits.seconds + bytes_to_read as f64 / BYTES_READ_IN_A_SECOND;
        let limits = Limits { seconds, ..self.limits };
        Job { max_output_bytes: MAX_OUTPUT_BYTES, ..Job::new(&self.program, input, limits) }
    }

    /// The error for a run on `test` in which the tool crashed or hung.
    pub fn failure(&self, test: &Test, execution: Execution) -> anyhow::Error {
        let ending = execution.describe_ending();
        let message = format!("{} failed on {}: {ending}", self.title(), test.label());
        failed_run(message, &test.input, execution)
    }

    /// Such as "the checker `check.py`".
    pub fn title(&self) -> String {
        format!("the {} `{}`", self.role, self.program.name)
    }
}

/// The error for a generator that did not end well. `input` is what it was given to read.
pub fn generator_failure(command: &str, input: &[u8], execution: Execution) -> anyhow::Error {
    let message = format!("the generator `{command}` failed: {}", execution.describe_ending());
    failed_run(message, input, execution)
}

fn failed_run(message: String, input: &[u8], execution: Execution) -> anyhow::Error {
    let Execution { ending, errors, .. } = execution;
    ToolFailure { message, ending, input: input.into(), errors }.into()
}

/// The error for a test on which the problem contradicts itself, though no tool has crashed.
pub fn contradiction(test: &Test, message: String) -> anyhow::Error {
    let input = test.input.clone();
    ToolFailure { message, ending: Ending::Exited(1), input, errors: String::new() }.into()
}

/// What a tool said of its verdict, as one line. testlib says it on standard error.
pub fn message(execution: &Execution) -> String {
    const MAX_BYTES: usize = 400;
    let output =
        String::from_utf8_lossy(&execution.output[..execution.output.len().min(MAX_BYTES)]);
    let said = match python_exception(&execution.errors) {
        Some(last_line) => last_line.to_owned(),
        None => {
            format!("{output} {}", execution.errors.chars().take(MAX_BYTES).collect::<String>())
        }
    };
    let words: Vec<_> = said.split_whitespace().collect();
    if words.is_empty() { execution.describe_ending() } else { words.join(" ") }
}

/// The last line of a Python traceback, which names the exception.
fn python_exception(errors: &str) -> Option<&str> {
    let (_, after_last_frame) = errors.rsplit_once("  File \"")?;
    after_last_frame.lines().skip(1).find(|line| !line.starts_with(' '))
}

/// Whether a shell could not find or start a command of the tool.
pub fn did_not_start(execution: &Execution) -> bool {
    matches!(execution.ending, Ending::Exited(126 | 127))
}
