//! How one solver did on one test, whether it is a variant or a program.

use super::scoring::{Points, TestScore};
use super::verdict::Verdict;
use crate::program::{Cost, Ending, Execution, Figures, Limits};

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The start of what the solver answered, with its tokens one space apart.
    pub actual: String,
    /// The start of a failing program's output, with its line breaks.
    pub output_start: String,
    /// The last lines that a failing program exchanged with an interactor.
    pub dialogue: String,
    /// Why the verdict is not `AC`, in a few words.
    pub note: String,
    /// The end of a program's standard error.
    pub errors: String,
    /// What a program used. A variant has its times elsewhere.
    pub cost: Cost,
    pub figures: Figures,
    /// Whether a failure is so far past its limit that it will happen again.
    pub is_clear: bool,
    pub points: Option<Points>,
    /// What a right output earns on its test. Equal tests share a run, but may differ in this.
    pub score: Option<TestScore>,
}

/// What a problem says of an output.
#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    Right,
    /// With the checker's message, which a package may have an expectation about.
    RightWith(String),
    /// Accepted, with the checker's points and its message.
    Scored(Points, String),
    /// With the first difference, or the checker's message.
    Wrong(String),
}

/// What came of giving a test to a program. The runner makes a verdict of it.
pub struct CheckedRun {
    pub execution: Execution,
    /// There is one only if the program ended well or was dismissed, and the test has an answer.
    pub check: Option<Check>,
}

/// Whether a program kept its limits and did not crash, so that its output is worth checking.
pub fn ended_well(execution: &Execution, limits: Limits) -> bool {
    execution.ending == Ending::Exited(0)
        && execution.finding.is_none()
        && execution.cost.cpu_seconds <= limits.seconds
        && execution.cost.peak_bytes <= limits.bytes()
}

impl Check {
    pub fn is_right(&self) -> bool {
        !matches!(self, Self::Wrong(_))
    }
}

impl Judgement {
    pub fn new(verdict: Verdict, note: impl Into<String>) -> Self {
        Self {
            verdict,
            actual: String::new(),
            output_start: String::new(),
            dialogue: String::new(),
            note: note.into(),
            errors: String::new(),
            cost: Cost::default(),
            figures: Figures::new(),
            is_clear: true,
            points: None,
            score: None,
        }
    }

    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Ac
    }
}
