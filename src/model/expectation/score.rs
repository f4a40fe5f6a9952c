//! What a package expects of a submission's scores.

use serde::{Deserialize, Serialize};

use super::fulfilment::Fulfilment;
use crate::base::display::human::number;
use crate::model::Verdict;
use crate::model::scoring::{Scorecard, is_below};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreRule {
    /// The total is the group with no name.
    Within { group: String, low: f64, high: f64 },
    /// It is accepted as a whole, with a total that is not the best.
    Partial,
}

impl ScoreRule {
    /// Such as `70` or `25 to 35 in secret/a`.
    pub fn describe(&self) -> String {
        let Self::Within { group, low, high } = self else { return "partial".into() };
        let end = if low == high { String::new() } else { format!(" to {}", number(*high)) };
        format!("{}{end}{}", number(*low), place(group))
    }

    pub(super) fn fulfilment(&self, card: &Scorecard) -> Fulfilment {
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
