//! The tree of groups that a package's tests sit in.

use serde::{Deserialize, Serialize};

use super::grader::{Aggregation, DefaultGrader, Grader};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// Its grade is the submission's. It has no name.
    pub root: Group,
    pub lower_is_better: bool,
    /// A score outside its group's range is a fault of the package.
    pub enforces_ranges: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub grader: Grader,
    /// The members after the first that is not accepted do not count.
    pub stops_at_failure: bool,
    /// It scores nothing unless every test of these groups, and of those that they require, is fully right.
    pub requires: Vec<String>,
    /// What a test of its own scores if it fails.
    pub rejected_score: f64,
    pub min_score: Option<f64>,
    pub max_score: Option<f64>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Member {
    Test(String),
    Group(Group),
}

impl Group {
    /// A group in which a failure scores nothing, as in all formats but the legacy one.
    pub fn new(name: &str, aggregation: Aggregation, members: Vec<Member>) -> Self {
        let adds_up = aggregation == Aggregation::Sum;
        let has_only_tests = members.iter().all(|member| matches!(member, Member::Test(_)));
        let grader = DefaultGrader { aggregation, accepts_any: adds_up, ..Default::default() };
        Self {
            name: name.into(),
            grader: Grader::Default(grader),
            stops_at_failure: !adds_up && has_only_tests,
            requires: Vec::new(),
            rejected_score: 0.0,
            min_score: Some(0.0),
            max_score: None,
            members,
        }
    }

    /// Itself and all below it, each before its own members.
    pub fn groups(&self) -> Vec<&Self> {
        let mut groups = vec![self];
        for member in &self.members {
            if let Member::Group(inner) = member {
                groups.extend(inner.groups());
            }
        }
        groups
    }

    /// The names of all the tests below it, in order.
    pub fn tests(&self) -> Vec<&str> {
        self.members.iter().flat_map(Member::tests).collect()
    }
}

impl Member {
    pub(super) fn tests(&self) -> Vec<&str> {
        match self {
            Self::Test(name) => vec![name],
            Self::Group(group) => group.tests(),
        }
    }
}
