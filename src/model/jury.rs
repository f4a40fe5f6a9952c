//! What the authors of a contest package ship besides the problem: submissions, and a rule for time.

use super::expectation::{Expectation, Margins};
use super::scoring::Scoring;
use crate::program::Source;

pub struct Jury {
    pub submissions: Vec<Submission>,
    pub time: TimeRule,
    pub scoring: Option<Scoring>,
    /// The program that grades the groups whose grader is custom.
    pub grader: Option<Source>,
    /// Says what has a say in the verdicts, and is never run.
    pub left_out: Option<&'static str>,
}

pub struct Submission {
    pub source: Source,
    pub expectation: Expectation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimeRule {
    pub stated: Option<StatedLimit>,
    pub margins: Margins,
    /// An inferred limit is a multiple of this many seconds.
    pub resolution: f64,
    /// A wrong submission that has no say in an inferred limit gets this many times as long, so that
    /// the speed of the machine does not hide its mistake.
    pub extra_time: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatedLimit {
    pub seconds: f64,
    /// The file that states it.
    pub source: &'static str,
}

impl Default for TimeRule {
    fn default() -> Self {
        Self { stated: None, margins: Margins::USUAL, resolution: 1.0, extra_time: 1.0 }
    }
}

impl Jury {
    pub fn sources(&self) -> Vec<Source> {
        self.submissions.iter().map(|submission| submission.source.clone()).collect()
    }

    pub fn expectation_of(&self, name: &str) -> Option<&Expectation> {
        let submission = self.submissions.iter().find(|it| it.source.name == name)?;
        Some(&submission.expectation)
    }
}
