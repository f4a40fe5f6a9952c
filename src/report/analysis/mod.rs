//! What the records show: who is ahead, how time grows, what failed, and what changed.

pub mod compare;
pub mod complexity;
pub mod failures;
pub mod history;
pub mod matrix;
pub mod profile;
pub mod standings;
pub mod trust;

pub use compare::RunComparison;
