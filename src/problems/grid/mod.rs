//! The grid problems, with all that only they need.

mod algorithm;
pub mod catalog;
pub mod datasets;
mod definition;
mod drawing;
pub mod format;
mod growth;
pub mod input;
mod judge;
mod keys;
mod problem;
mod search;
mod solve;
mod source;
pub mod storage;
#[cfg(test)]
mod tests;
mod truth;
mod wind;

pub use algorithm::{Algorithm, BuiltIn, Case};
pub use definition::{Family, Foreign, GridProblem, Shrink, SmallReference};
pub use judge::{CellLimit, Judge, Spec};
pub use problem::UNIT;
pub use solve::solve;
pub use source::GridSource;
