//! The grid problems, with all that only they need.

mod algorithm;
pub mod datasets;
mod definition;
mod drawing;
pub mod format;
pub mod input;
mod judge;
mod problem;
pub mod catalog;
mod growth;
mod keys;
mod wind;
#[cfg(test)]
mod tests;
mod search;
mod solve;
pub mod storage;
mod truth;

pub use algorithm::{Algorithm, BuiltIn};
pub use definition::{Case, Family, Foreign, GridProblem, Shrink, Spec};
pub use judge::{CellLimit, Judge};
pub use problem::UNIT;
pub use search::GridSearch;
pub use solve::solve;
