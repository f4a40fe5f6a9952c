//! The three kinds of problem that plug into the runner.

mod checking;
pub mod grid;
pub mod own;
pub mod package;
