//! The rows of the folder's tables. Each field is a column, and its type says how that is read.

mod setup;
mod timings;
mod verdicts;

pub use setup::Machine;
pub use setup::{DatasetRow, ProblemRow, SolverRow};
pub use timings::{
    ChangeRow, CrossoverRow, GateRow, MetricRow, ProfileRow, SampleRow, ScalingRow, ThroughputRow,
};
pub use verdicts::{
    CorrectnessRow, FailureRow, ProgramRow, ScoreRow, TallyRow, VerdictRow, place_of_case,
};
