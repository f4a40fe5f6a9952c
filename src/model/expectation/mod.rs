//! What a package expects of one of its submissions: which verdicts it may get, and which it must.

mod check;
mod pattern;
mod rule;
mod separation;
#[cfg(test)]
mod tests;

pub use check::{Bound, ExpectationCheck, Observation};
pub use pattern::NamePattern;
pub use rule::{Expectation, Fulfilment, Rule, ScoreRule, TimeRole};
pub use separation::{Margins, Separation};
