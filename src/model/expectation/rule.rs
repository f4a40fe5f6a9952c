//! An expectation, the rules that it is made of, and whether they held.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::pattern::NamePattern;
use crate::base::display::human::number;
use crate::model::Verdict;
use crate::model::scoring::{Scorecard, is_below};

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

/// A demand on a submission's scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreRule {
    /// The total is the group with no name.
    Within { group: String, low: f64, high: f64 },
    /// It is accepted as a whole, with a total that is not the best.
    Partial,
}

/// Whether a submission did what is expected of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fulfilment {
    Held,
    /// With the reason, such as `WA on secret/03`.
    Broken(String),
    /// The submission was not run, or the tests that could decide have not been.
    Undecided,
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

impl ScoreRule {
    /// Such as `70` or `25 to 35 in secret/a`.
    pub fn describe(&self) -> String {
        let Self::Within { group, low, high } = self else { return "partial".into() };
        let end = if low == high { String::new() } else { format!(" to {}", number(*high)) };
        format!("{}{end}{}", number(*low), place(group))
    }

    fn fulfilment(&self, card: &Scorecard) -> Fulfilment {
        let name = if let Self::Within { group, .. } = self { group } else { "" };
        let group = card.groups.iter().find(|group| group.name == name);
        let Some(grade) = group.and_then(|group| group.grade) else { return Fulfilment::Undecided };
        let score = number(grade.score);
        Fulfilment::Broken(match *self {
            Self::Within { low, high, .. }
                if is_below(grade.score, low) || is_below(high, grade.score) =>
            {
                format!("scored {score}{}", place(name))
            }
            Self::Partial if grade.verdict != Verdict::Ac => "no score".into(),
            Self::Partial if card.is_best => format!("scored {score}, the best there is"),
            _ => return Fulfilment::Held,
        })
    }
}

fn place(group: &str) -> String {
    if group.is_empty() { String::new() } else { format!(" in {group}") }
}

impl Fulfilment {
    /// Of two demands together.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (broken @ Self::Broken(_), _) | (_, broken @ Self::Broken(_)) => broken,
            (Self::Held, Self::Held) => Self::Held,
            _ => Self::Undecided,
        }
    }
}
