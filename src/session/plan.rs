//! What the user asks for. It is parsed once, and then only read.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::model::{CommandLine, Metric, Selection, Shard, Variant};
use crate::problems::own::ToolOptions;
use crate::program::{ExactLimits, ProgramOptions};

/// A command leaves the options that it does not have at their defaults.
#[derive(Clone, Default)]
pub struct Plan {
    /// A built-in name, or else a path.
    pub problem: Option<PathBuf>,
    pub tools: ToolOptions,
    pub selection: Selection,
    /// The names of built-in variants, or `all`.
    pub variants: Vec<String>,
    /// Variants that a user of the library brings.
    pub own_variants: Vec<Arc<dyn Variant>>,
    pub programs: ProgramOptions,
    pub threads: Vec<usize>,
    pub rounds: Option<usize>,
    pub limits: ExactLimits,
    /// A submission runs on after it has failed as its package expects.
    pub all_tests: bool,
    /// What solvers are ranked by, and what the gate goes by. With none, it is the fairer clock.
    pub metric: Option<Metric>,
    pub gate: Option<GateOptions>,
    pub shard: Shard,
    pub resume: bool,
    pub label: Option<String>,
    pub out: Option<PathBuf>,
    /// The command line that repeats the run.
    pub command: CommandLine,
    /// For all the programs of a hunt together.
    pub hunt_time: Duration,
    /// For each program that fails.
    pub shrink_time: Duration,
}

impl Plan {
    /// Whether the user names the programs, so that those which the problem brings do not run.
    pub fn names_programs(&self) -> bool {
        !self.programs.commands.is_empty()
    }
}

/// The run finds something if a solver is surely more than the threshold slower than the baseline.
#[derive(Clone)]
pub struct GateOptions {
    pub baseline: String,
    pub threshold_percent: f64,
    /// How long rounds may be added, unless the user has fixed their number.
    pub budget_seconds: f64,
}
