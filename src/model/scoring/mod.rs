//! Scores. They are a pure function of a tree of groups and the grades of its tests, and so is which
//! tests can no longer change them.

mod grader;
mod group;
mod scorecard;
#[cfg(test)]
mod tests;
mod worth;

pub use grader::{Aggregation, DefaultGrader, Grade, Grader, VerdictMode};
pub use group::{Group, Member, Scoring};
pub use scorecard::{Grades, GroupScore, PendingGroup, Scorecard};
pub use worth::{Points, TestScore, Worth, is_below};
