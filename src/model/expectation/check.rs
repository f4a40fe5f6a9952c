//! Holds a submission to its expectation, one test at a time.

use std::collections::BTreeSet;

use super::rule::{Expectation, Fulfilment, Rule, TimeRole};
use crate::base::display::escape::shorten;
use crate::model::Verdict;

/// How a submission did on one test.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    /// The test's full name, such as `secret/large/03`.
    pub test: &'a str,
    pub verdict: Verdict,
    /// CPU time.
    pub seconds: f64,
    /// What the checker said.
    pub note: &'a str,
}

/// A submission's slowest test.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub submission: String,
    pub test: String,
    pub seconds: f64,
    /// The program may have been stopped, so its true time is at least `seconds`.
    pub is_timeout: bool,
}

/// What a submission's verdicts add up to so far. Feed it in the order of the tests.
#[derive(Clone, Debug, Default)]
pub struct ExpectationCheck {
    rules: Vec<RuleTally>,
    has_run: bool,
    has_skipped: bool,
    has_failed: bool,
    first_breach: Option<String>,
    has_overrun: bool,
}

#[derive(Clone, Debug)]
struct RuleTally {
    rule: Rule,
    lacks_verdict: bool,
    lacks_message: bool,
    slowest: Option<Bound>,
}

impl ExpectationCheck {
    pub fn new(expectation: &Expectation) -> Self {
        Self { rules: expectation.rules.iter().map(RuleTally::new).collect(), ..Self::default() }
    }

    pub fn add(&mut self, seen: Observation) {
        if seen.verdict == Verdict::Skip {
            self.has_skipped = true;
            return;
        }
        self.has_run = true;
        self.has_failed |= seen.verdict.is_failure();
        for tally in self.rules.iter_mut().filter(|tally| tally.rule.covers(seen.test)) {
            tally.add(seen);
            if !tally.rule.permitted.contains(&seen.verdict) {
                let breach = || format!("{} on {}", seen.verdict, seen.test);
                self.first_breach.get_or_insert_with(breach);
            }
        }
        self.has_overrun |= seen.verdict == Verdict::Tle && self.first_breach.is_some();
    }

    /// The test was accepted, but with less than it is worth.
    pub fn add_partial(&mut self, test: &str) {
        for tally in &mut self.rules {
            tally.lacks_verdict &= !(tally.rule.counts_partial && tally.rule.covers(test));
        }
    }

    /// Whether the submission has failed a test, and has shown all that is required of it.
    fn has_failed_as_expected(&self) -> bool {
        self.has_failed && self.first_breach.is_none() && self.rules.iter().all(RuleTally::is_met)
    }

    /// Whether this later test is still worth running.
    ///
    /// After the expected failure, it is if it could bring a forbidden verdict. One that has broken
    /// its expectation runs on until it times out, since each further test could cost as much.
    pub fn needs(&self, test: &str) -> bool {
        if self.has_overrun {
            return false;
        }
        if !self.has_failed_as_expected() {
            return true;
        }
        let mut rules = self.rules.iter().map(|tally| &tally.rule);
        rules.any(|rule| rule.forbids_something() && rule.covers(test))
    }

    /// `is_complete` is false for a shard or an interrupted run, whose other tests may yet bring
    /// what is required, or what is forbidden.
    pub fn fulfilment(&self, is_complete: bool) -> Fulfilment {
        if let Some(breach) = &self.first_breach {
            return Fulfilment::Broken(breach.clone());
        }
        if !self.has_run {
            return Fulfilment::Undecided;
        }
        let is_complete = is_complete && !self.has_skipped;
        let could_break = !is_complete && self.rules.iter().any(|it| it.rule.forbids_something());
        match self.rules.iter().find(|tally| !tally.is_met()) {
            None if !could_break => Fulfilment::Held,
            Some(unmet) if is_complete => Fulfilment::Broken(unmet.lack(self.has_failed)),
            _ => Fulfilment::Undecided,
        }
    }

    /// The slowest test under each rule that has this role.
    pub(super) fn bounds(&self, role: TimeRole) -> impl Iterator<Item = &Bound> {
        let rules = self.rules.iter().filter(move |tally| tally.rule.time_role == Some(role));
        rules.filter_map(|tally| tally.slowest.as_ref())
    }
}

impl RuleTally {
    fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            lacks_verdict: !rule.required.is_empty(),
            lacks_message: rule.message.is_some(),
            slowest: None,
        }
    }

    fn add(&mut self, seen: Observation) {
        if self.rule.required.contains(&seen.verdict) {
            self.lacks_verdict = false;
        }
        if self.rule.message.as_ref().is_some_and(|message| seen.note.contains(message)) {
            self.lacks_message = false;
        }
        if self.slowest.as_ref().is_none_or(|slowest| seen.seconds > slowest.seconds) {
            self.slowest = Some(Bound {
                submission: String::new(),
                test: seen.test.into(),
                seconds: seen.seconds,
                is_timeout: seen.verdict == Verdict::Tle,
            });
        }
    }

    fn is_met(&self) -> bool {
        !self.lacks_verdict && !self.lacks_message
    }

    /// What the rule requires and has not got, in words.
    fn lack(&self, has_failed: bool) -> String {
        let place = match &self.rule.tests {
            Some(tests) => format!(" in {}", shorten(&tests.to_string(), 40)),
            None => String::new(),
        };
        if !self.lacks_verdict {
            let message = self.rule.message.as_deref().unwrap_or_default();
            return format!("the checker never said `{message}`{place}");
        }
        if !has_failed && self.rule.requires_failure() {
            return "passed every test".into();
        }
        format!("no {}{place}", either(&self.rule.required))
    }
}

fn either(verdicts: &BTreeSet<Verdict>) -> String {
    let codes: Vec<&str> = verdicts.iter().map(|verdict| verdict.code()).collect();
    codes.join(" or ")
}
