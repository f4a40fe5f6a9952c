//! What the user asks of a run.

use std::path::PathBuf;
use std::sync::Arc;

use super::{ExactLimits, ProblemOptions};
use crate::model::{Metric, Selection, Shard, Variant};
use crate::program::ProgramOptions;

#[derive(Clone, Default)]
pub struct Options {
    pub problem: ProblemOptions,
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
    /// What programs are ranked by, and what the gate goes by.
    pub clock: Metric,
    pub gate: Option<GateOptions>,
    pub shard: Shard,
    pub resume: bool,
    pub out: Option<PathBuf>,
    /// The command line that repeats the run.
    pub command: String,
}

/// The run finds something if a solver is surely more than the threshold slower than the baseline.
#[derive(Clone)]
pub struct GateOptions {
    pub baseline: String,
    pub threshold_percent: f64,
    /// How long rounds may be added, unless the user has fixed their number.
    pub budget_seconds: f64,
}
