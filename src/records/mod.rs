//! The result folder. Only this module knows its files and their columns.
//!
//! A run claims a [`Folder`], begins it with a [`RunManifest`], and commits rows to its [`Logs`].
//! [`Records`] reads a folder back, and refuses one whose tables do not agree.

mod audit;
mod calibration;
mod contents;
mod costs;
mod ending;
mod expectations;
mod failures;
mod fields;
mod files;
mod folder;
mod gate;
pub mod hunt;
mod journal;
mod logs;
mod machine;
mod manifest;
mod merge;
mod older;
mod order;
mod owner;
mod picture;
mod reader;
mod rows;
mod run;
mod scaling;
mod table;
mod tally;
mod timings;

pub use contents::Records;
pub use costs::Costs;
pub use ending::RunResult;
pub use files::{encode, write_whole};
pub use folder::Folder;
pub use gate::GateResult;
pub use logs::{ChunkRows, Logs};
pub use machine::Machine;
pub use manifest::{DatasetRow, ProblemRow, RunManifest, SolverRow};
pub use merge::merge;
pub use owner::FolderLost;
pub use picture::{picture_from_text, picture_to_text};
pub use rows::{CorrectnessRow, FailureRow, ProgramRow, VerdictRow, place_of_case};
pub use run::{RunRecord, Status, now};
pub use scaling::{ScalingRow, write_scaling};
pub use tally::{FirstCase, Tally};
