//! The built-in problems.

use super::{GridProblem, growth, keys, wind};
use crate::base::names::choose;

pub static ALL: &[&GridProblem] = &[&keys::PROBLEM, &wind::PROBLEM, &growth::PROBLEM];

/// The problem that the user named, or every problem if none was.
pub fn one_or_all(named: Option<&'static GridProblem>) -> Vec<&'static GridProblem> {
    named.map_or_else(|| ALL.to_vec(), |problem| vec![problem])
}

pub fn named(name: &str) -> anyhow::Result<&'static GridProblem> {
    choose("problem", name, ALL.iter().copied(), |problem| problem.name)
}
