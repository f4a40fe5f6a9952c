//! The words that the other layers share: a problem, a test, a dataset, a judgement and a timing.

mod dataset;
pub mod expectation;
mod gate;
mod judgement;
mod metric;
mod picture;
mod problem;
pub mod search;
mod selection;
mod settings;
mod shard;
mod test;
mod timing;
mod tool_failure;
mod variant;
mod verdict;

pub use dataset::{CHUNK_BYTES, Dataset, Extent, LAUNCH_WEIGHT, Outline, Parameters, TestSource};
pub use gate::{Decision, Gate};
pub use judgement::{Check, CheckedRun, Judgement, ended_well};
pub use metric::{Measurement, Metric, MetricUnit};
pub use picture::{Dot, Picture, Tone};
pub use problem::{MAX_OUTPUT_BYTES, Problem, Room, Validity, usual_max_output_bytes};
pub use search::{Input, InputSize, Oracle, RequiredInput, Search};
pub use selection::{DEFAULT_SEED, Selection, check_count};
pub use settings::{TestSettings, ValidatorArguments};
pub use shard::Shard;
pub use test::{Answer, AnswerSource, Test};
pub use timing::{Kind, Timing, TimingKey};
pub use tool_failure::ToolFailure;
pub use variant::{InProcess, MEMORY_BUDGET, Parsed, ParsedCase, Parser, Solver, Variant};
pub use verdict::Verdict;
