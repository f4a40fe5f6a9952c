//! How the grades of a group's members become the group's own.

use serde::{Deserialize, Serialize};

use crate::model::Verdict::{self, Ac, Mle, Ole, Rte, Tle, Wa};

const WORST_FIRST: [Verdict; 5] = [Rte, Mle, Tle, Ole, Wa];

/// The result of a test or of a group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: f64,
    /// A test that is accepted, but with less than it is worth.
    #[serde(skip)]
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grader {
    Default(DefaultGrader),
    /// The package's own program, with these arguments.
    Custom(Vec<String>),
}

/// The legacy ICPC format's, of which the other formats' rules are special cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DefaultGrader {
    pub aggregation: Aggregation,
    pub verdict_mode: VerdictMode,
    pub accepts_any: bool,
    /// Only the last member counts.
    pub ignores_sample: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Sum,
    Avg,
    Min,
    Max,
    /// The group's maximum if every member is fully right, and else nothing.
    PassFail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VerdictMode {
    #[default]
    WorstError,
    FirstError,
    AlwaysAccept,
}

impl Grade {
    pub fn new(verdict: Verdict, score: f64) -> Self {
        Self { verdict, score, is_partial: false }
    }

    pub(super) fn is_fully_right(&self) -> bool {
        self.verdict == Ac && !self.is_partial
    }
}

impl DefaultGrader {
    pub(super) fn grade(self, mut grades: &[Grade], max_score: Option<f64>) -> Grade {
        if self.ignores_sample {
            grades = &grades[grades.len().saturating_sub(1)..];
        }
        let mut errors = grades.iter().map(|grade| grade.verdict).filter(|&verdict| verdict != Ac);
        let rank = |error: &Verdict| WORST_FIRST.iter().take_while(|worse| *worse != error).count();
        let error = match self.verdict_mode {
            _ if self.accepts_any && grades.iter().any(|grade| grade.verdict == Ac) => None,
            VerdictMode::WorstError => errors.min_by_key(rank),
            VerdictMode::FirstError => errors.next(),
            VerdictMode::AlwaysAccept => None,
        };
        let scores = grades.iter().map(|grade| grade.score);
        let score = match self.aggregation {
            Aggregation::Sum => Some(scores.sum()),
            Aggregation::Avg => Some(scores.sum::<f64>() / grades.len().max(1) as f64),
            Aggregation::Min => scores.reduce(f64::min),
            Aggregation::Max => scores.reduce(f64::max),
            Aggregation::PassFail => max_score.filter(|_| grades.iter().all(Grade::is_fully_right)),
        };
        Grade::new(error.unwrap_or(Ac), score.unwrap_or_default())
    }
}
