//! The words that the other layers share: a problem, a test, a dataset, a judgement and a timing.

pub mod command;
mod dataset;
mod exit;
pub mod expectation;
mod gate;
mod judgement;
mod jury;
mod measurement;
mod metric;
mod picture;
mod problem;
pub mod scoring;
pub mod search;
mod selection;
mod settings;
mod shard;
mod source;
mod test;
mod timing;
mod tool_failure;
mod variant;
mod verdict;

pub use command::CommandLine;
pub use dataset::{CHUNK_BYTES, Dataset, Extent, LAUNCH_WEIGHT, Outline, Provenance, TestSource};
pub use exit::{Exit, ExitReasons};
pub use gate::{Decision, Gate};
pub use judgement::{Check, CheckedRun, Judgement, ended_well};
pub use jury::{Jury, StatedLimit, Submission, TimeRule};
pub use measurement::{Measurement, WallReason};
pub use metric::Metric;
pub use picture::{Dot, Picture, Tone};
pub use problem::{MAX_OUTPUT_BYTES, PictureRoom, Problem, Validity, usual_max_output_bytes};
pub use search::{
    BoundOrigin, FieldLimit, Input, InputSize, Oracle, Recipe, Recipes, RequiredInput, Search,
};
pub use selection::{DEFAULT_SEED, Selection, check_count};
pub use settings::{TestSettings, ValidatorArguments};
pub use shard::Shard;
pub use source::{ProblemSource, Purpose, ReportValidity, Resources, WritePiece};
pub use test::{Answer, AnswerSource, ParsedCase, Test};
pub use timing::{Kind, Timing, TimingKey};
pub use tool_failure::ToolFailure;
pub use variant::{InProcess, MEMORY_BUDGET, Parsed, Parser, Solver, Variant};
pub use verdict::Verdict;
