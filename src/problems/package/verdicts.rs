//! The rules that formats build their expectations from.

use std::collections::BTreeSet;

use crate::model::Verdict::{self, Ac, Ce, Mle, Ole, Rte, Tle, Wa};
use crate::model::expectation::{Expectation, Rule, TimeRole};

pub const FAILURES: [Verdict; 5] = [Wa, Tle, Mle, Ole, Rte];

/// Each test is right or fails in one of these ways, and some test fails.
pub fn must_fail(ways: &[Verdict]) -> Rule {
    Rule { required: ways.iter().copied().collect(), ..may_fail(ways) }
}

/// Each test is right or fails in one of these ways.
pub fn may_fail(ways: &[Verdict]) -> Rule {
    Rule { permitted: ways.iter().copied().chain([Ac]).collect(), ..Rule::default() }
}

/// For a submission of which the package claims nothing, not even that it compiles.
pub fn anything() -> Expectation {
    let mut rule = may_fail(&FAILURES);
    rule.permitted.insert(Ce);
    Expectation::new("any", vec![rule])
}

/// What must be too slow bounds the time limit from above, and what must not be, from below.
pub fn implied_role(rule: &Rule) -> Option<TimeRole> {
    if rule.required == BTreeSet::from([Tle]) {
        return Some(TimeRole::UpperBound);
    }
    (!rule.permitted.contains(&Tle)).then_some(TimeRole::LowerBound)
}
