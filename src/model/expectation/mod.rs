//! What a package expects of one of its submissions: which verdicts it may get, and which it must.

mod check;
mod fulfilment;
mod pattern;
mod rule;
mod score;
mod separation;
#[cfg(test)]
mod tests;

pub use check::{Bound, ExpectationCheck, Observation};
pub use fulfilment::Fulfilment;
pub use pattern::NamePattern;
pub use rule::{Expectation, Rule, TimeRole};
pub use score::ScoreRule;
pub use separation::{Margins, Separation};
