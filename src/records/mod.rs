//! The result folder. Only this module knows its files and their columns.
//!
//! A run claims a [`Folder`], begins it with a [`RunManifest`], and commits rows to its [`Logs`].
//! [`Records`] reads a folder back, and refuses one whose tables do not agree.

mod audit;
mod contents;
pub mod coverage;
mod ending;
mod failures;
mod fields;
mod files;
mod folder;
mod format;
mod grading;
pub mod hunt;
mod journal;
mod logs;
mod manifest;
mod merge;
mod older;
mod open;
mod reader;
mod rows;
mod run;
mod tally;
mod timings;

pub use contents::Records;
pub use ending::{GateResult, RunGap};
pub use fields::{picture_from_text, picture_to_text};
pub use files::{encode, write as write_table, write_whole};
pub use folder::Folder;
pub use logs::FolderLost;
pub use logs::{ChunkRows, Logs};
pub use manifest::RunManifest;
pub use merge::merge;
pub use rows::{
    ChangeRow, CorrectnessRow, CrossoverRow, DatasetRow, FailureRow, Machine, ProblemRow,
    ProfileRow, ProgramRow, ScalingRow, SolverRow, VerdictRow, place_of_case,
};
pub use run::{RunRecord, Status, now};
pub use tally::{Costs, FirstCase, Tally};
pub use timings::TimingSums;

#[cfg(test)]
mod tests;
