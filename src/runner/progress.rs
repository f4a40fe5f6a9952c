//! How far one of a package's submissions has come. It lasts from one chunk to the next.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::Xxh3;

use super::contestant::Patience;
use crate::model::expectation::{Expectation, ExpectationCheck, Observation, Rule, TimeRole};
use crate::model::scoring::{Grade, Grades, Scorecard, Scoring};
use crate::model::{Judgement, Test, Verdict};
use crate::program::Limits;

/// How fast a slow virtual machine hands out memory.
const MEGABYTES_FILLED_IN_A_SECOND: f64 = 500.0;

pub struct SubmissionProgress {
    expectation: Expectation,
    pub(super) tally: SubmissionTally,
    reach: Reach,
    /// One that must be too slow is stopped at this many times the limit.
    patience: f64,
    /// The formats let a judge assume that equal tests get equal verdicts.
    pub(super) known: HashMap<Fingerprint, Judgement>,
}

/// What its verdicts so far say of the tests to come.
#[derive(Clone)]
pub struct SubmissionTally {
    check: ExpectationCheck,
    scoring: Option<Scoring>,
    /// Only the verdicts are known here. Taking points for full marks spares no test wrongly.
    grades: Grades,
    spared: HashSet<String>,
}

/// Which tests a submission is run on.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    AllTests,
    /// Until its outcome is settled.
    Needed,
    /// Of those, only the ones that it must finish within the time limit.
    Timed,
}

/// A hash of all in a test that its verdict depends on.
pub type Fingerprint = u128;

impl SubmissionProgress {
    pub fn new(expectation: &Expectation, reach: Reach, patience: f64) -> Self {
        Self {
            expectation: expectation.clone(),
            tally: SubmissionTally {
                check: ExpectationCheck::new(expectation),
                scoring: None,
                grades: Grades::new(),
                spared: HashSet::new(),
            },
            reach,
            patience,
            known: HashMap::new(),
        }
    }

    /// It then also runs on every test that could change its score.
    pub fn set_scoring(&mut self, scoring: Option<Scoring>) {
        self.tally.scoring = scoring;
    }

    pub fn observe(&mut self, seen: Observation) {
        self.tally.add(seen);
    }

    /// Takes over the judgements that the same program was given earlier.
    pub fn learn_from(&mut self, earlier: Self) {
        self.known.extend(earlier.known);
    }

    /// Whether it would be run on this test, after the results in `tally`.
    pub(super) fn needs(&self, tally: &SubmissionTally, test: &Test) -> bool {
        let is_timed = || self.expectation.has_role(TimeRole::LowerBound, &test.name);
        match self.reach {
            Reach::AllTests => true,
            Reach::Needed => tally.needs(&test.name),
            Reach::Timed => tally.needs(&test.name) && is_timed(),
        }
    }

    pub(super) fn may_stop(&self) -> bool {
        self.reach != Reach::AllTests
    }

    /// Whether its tests run one after another, because a failure on any of them may stop it.
    pub(super) fn runs_in_order(&self) -> bool {
        self.may_stop() && !self.expectation.needs_every_test()
    }

    pub(super) fn may_be_slow(&self) -> bool {
        self.expectation.permits(Verdict::Tle)
    }

    /// How long it may run for, if its failure may take longer than the limit to show.
    pub(super) fn patience_on(&self, test: &Test, limits: Limits) -> Option<Patience> {
        if self.expectation.has_role(TimeRole::UpperBound, &test.name) {
            return Some(Patience { margin: self.patience, awaits_memory: false });
        }
        // Judges that limit the address space refuse at once what takes a while to fill here.
        let wants_mle = |rule: &Rule| {
            rule.required.contains(&Verdict::Mle) && !rule.required.contains(&Verdict::Tle)
        };
        let filling_seconds = limits.megabytes as f64 / MEGABYTES_FILLED_IN_A_SECOND;
        let margin = 1.0 + filling_seconds / limits.seconds;
        let patience = Patience { margin, awaits_memory: true };
        self.expectation.rules.iter().any(wants_mle).then_some(patience)
    }
}

impl SubmissionTally {
    pub(super) fn add(&mut self, seen: Observation) {
        self.check.add(seen);
        let Some(scoring) = &self.scoring else { return };
        self.grades.insert(seen.test.into(), Grade::new(seen.verdict, 0.0));
        if seen.verdict.is_failure() && !self.spared.contains(seen.test) {
            self.spared = Scorecard::new(scoring, &self.grades, &Grades::new()).spared;
        }
    }

    fn needs(&self, test: &str) -> bool {
        self.check.needs(test) || self.scoring.is_some() && !self.spared.contains(test)
    }
}

pub fn observation<'a>(test: &'a Test, judgement: &'a Judgement) -> Observation<'a> {
    Observation {
        test: &test.name,
        verdict: judgement.verdict,
        seconds: judgement.cost.cpu_seconds,
        note: &judgement.note,
    }
}

pub fn fingerprint(test: &Test) -> Fingerprint {
    let mut hash = Xxh3::new();
    hash.update(&test.input.len().to_le_bytes());
    if let Some(settings) = &test.settings {
        let arguments = [&settings.program_arguments, &settings.checker_arguments];
        hash.update(format!("{arguments:?} {:?}", settings.files).as_bytes());
    }
    hash.update(&test.input);
    hash.update(test.answer_text().unwrap_or_default());
    hash.digest128()
}
