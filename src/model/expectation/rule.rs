//! An expectation, and the rules that it is made of.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::fulfilment::Fulfilment;
use super::pattern::NamePattern;
use super::score::ScoreRule;
use crate::model::Verdict;
use crate::model::scoring::Scorecard;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// A few characters for a table, such as `WA` or `TLE or RTE`.
    pub description: String,
    /// All of them must hold.
    pub rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<ScoreRule>,
}

/// A demand on the verdicts of some tests.
///
/// The sets name every verdict that counts. If a format counts running out of memory as a crash,
/// they hold both MLE and RTE.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The tests that the rule is about. `None` is all of them.
    pub tests: Option<NamePattern>,
    /// Every test must get one of these.
    pub permitted: BTreeSet<Verdict>,
    /// Some test must get one of these, unless there are none.
    pub required: BTreeSet<Verdict>,
    /// Partial points on a test do as well as one of those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counts_partial: bool,
    /// The checker must say this about some test.
    pub message: Option<String>,
    pub time_role: Option<TimeRole>,
}

/// What the times of a rule's tests say about the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeRole {
    /// All of them must be within the limit.
    LowerBound,
    /// One of them must be beyond it.
    UpperBound,
}

impl Expectation {
    pub fn new(description: impl Into<String>, rules: Vec<Rule>) -> Self {
        Self { description: description.into(), rules, scores: Vec::new() }
    }

    /// Right on every test.
    pub fn accepted() -> Self {
        let rule = Rule {
            permitted: [Verdict::Ac].into(),
            time_role: Some(TimeRole::LowerBound),
            ..Rule::default()
        };
        Self::new(Verdict::Ac.code(), vec![rule])
    }

    /// Adds what the scores say to what the verdicts have said.
    pub fn with_scores(&self, by_verdicts: Fulfilment, card: Option<&Scorecard>) -> Fulfilment {
        let of_rule =
            |rule: &ScoreRule| card.map_or(Fulfilment::Undecided, |it| rule.fulfilment(it));
        self.scores.iter().map(of_rule).fold(by_verdicts, Fulfilment::and)
    }

    /// Whether the submission must be right on every test.
    pub fn is_accepted(&self) -> bool {
        let permits_only_ac = |rule: &Rule| rule.permitted.iter().eq([&Verdict::Ac]);
        self.rules.iter().any(|rule| rule.tests.is_none() && permits_only_ac(rule))
    }

    /// Whether the submission must fail some test.
    pub fn requires_failure(&self) -> bool {
        self.rules.iter().any(Rule::requires_failure)
    }

    /// Whether any test could break it, so that it only holds once all have been run.
    pub fn needs_every_test(&self) -> bool {
        self.rules.iter().any(|rule| rule.tests.is_none() && rule.forbids_something())
    }

    /// Whether the submission may get this verdict on an input that is not one of the package's tests.
    pub fn permits(&self, verdict: Verdict) -> bool {
        let mut general = self.rules.iter().filter(|rule| rule.tests.is_none());
        general.all(|rule| rule.permitted.contains(&verdict))
    }

    /// Whether the submission's time on this test bounds the time limit in this way.
    pub fn has_role(&self, role: TimeRole, test: &str) -> bool {
        self.rules.iter().any(|rule| rule.time_role == Some(role) && rule.covers(test))
    }
}

impl Rule {
    pub fn covers(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|pattern| pattern.matches(test))
    }

    /// Whether some verdict of a run would break the rule.
    pub(super) fn forbids_something(&self) -> bool {
        use Verdict::{Ac, Mle, Ole, Rte, Tle, Wa};
        [Ac, Wa, Tle, Mle, Ole, Rte].iter().any(|verdict| !self.permitted.contains(verdict))
    }

    pub fn requires_failure(&self) -> bool {
        !self.required.is_empty() && !self.required.contains(&Verdict::Ac)
    }
}
