//! How far a hunt went, and so what it proves that nothing failed.

use crate::model::{BoundOrigin, FieldLimit, InputSize};

/// A sum or a product can seldom be hit exactly, so this share of a limit counts as reaching it.
const NEAR_ENOUGH: f64 = 0.95;

/// What the programs that did not fail were tried on.
#[derive(Default)]
pub struct Coverage {
    pub inputs: u64,
    /// How many of the inputs had no answer, and so tested only time, memory and crashes.
    pub unchecked: u64,
    /// The smallest of those.
    pub smallest_unchecked: Option<NamedSize>,
    /// How many had only another program's output for an answer.
    pub only_compared: u64,
    pub has_reference: bool,
    pub excused: Option<ExcusedFailures>,
    /// How many tests the problem requires.
    pub required: usize,
    /// The names of the required tests that were never reached, the largest first.
    pub left_out: Vec<String>,
    /// Whether Ctrl-C or an error ended the hunt.
    pub was_cut_short: bool,
    pub is_validity_inferred: bool,
    /// How many more inputs ran only to guide the search.
    pub screened: u64,
    pub limits: Vec<ReachedLimit>,
    pub has_found_limits: bool,
    pub has_generator: bool,
    pub has_tried_extreme: bool,
    /// Whether the stored tests are more than samples.
    pub has_test_set: bool,
}

/// Failures of the reference or the checker that were put down to an input which may be invalid.
/// Each of them may hide a program's mistake.
#[derive(Clone)]
pub struct ExcusedFailures {
    pub count: u64,
    /// The message of the first.
    pub first: String,
}

#[derive(Clone)]
pub struct NamedSize {
    pub name: String,
    pub size: InputSize,
}

#[derive(Clone)]
pub struct ReachedLimit {
    pub limit: FieldLimit,
    /// The highest value in a valid input that was tried.
    pub highest: Option<i64>,
}

/// Why it is not known that all is well, though nothing failed.
pub enum HuntGap<'a> {
    /// With the name of the program.
    NeverRan(&'a str),
    Stopped,
    TestsLeftOut,
    /// The reference or the checker failed on inputs that may be invalid.
    Inconclusive,
    NoAnswerChecked,
    /// The only answers were the programs' own.
    OnlyCompared,
    LimitMissed(&'a ReachedLimit),
    /// The generator was never asked for a large input.
    NoExtremeTried,
    /// There is no generator, validator or constraints.
    LimitsUnknown,
    /// There is a validator, but asking it did not give the limits.
    LimitsNotFound,
    LimitOnlySeen(&'a ReachedLimit),
}

impl Coverage {
    pub fn gap(&self) -> Option<HuntGap<'_>> {
        if self.was_cut_short {
            Some(HuntGap::Stopped)
        } else if !self.left_out.is_empty() {
            Some(HuntGap::TestsLeftOut)
        } else if self.excused.is_some() {
            Some(HuntGap::Inconclusive)
        } else if self.unchecked == self.inputs {
            Some(HuntGap::NoAnswerChecked)
        } else if !self.has_reference && self.unchecked + self.only_compared == self.inputs {
            Some(HuntGap::OnlyCompared)
        } else {
            self.gap_in_limits()
        }
    }

    fn gap_in_limits(&self) -> Option<HuntGap<'_>> {
        if let Some(limit) = self.limits.iter().find(|limit| limit.is_missed()) {
            return Some(HuntGap::LimitMissed(limit));
        }
        // A generator, or a validated set of tests, shows what the problem's author means by large.
        let has_tried_authors_largest = self.has_generator && self.has_tried_extreme
            || self.has_test_set && !self.is_validity_inferred;
        let only_seen = self.limits.iter().find(|it| it.limit.is_size && !it.is_known());
        let gap = if self.is_validity_inferred {
            HuntGap::LimitsUnknown
        } else if !self.has_found_limits {
            HuntGap::LimitsNotFound
        } else {
            HuntGap::LimitOnlySeen(only_seen?)
        };
        let gap = if self.has_generator { HuntGap::NoExtremeTried } else { gap };
        (!has_tried_authors_largest).then_some(gap)
    }
}

impl ReachedLimit {
    pub fn is_reached(&self) -> bool {
        let value = self.limit.value as f64;
        self.highest.is_some_and(|highest| highest as f64 >= value.min(NEAR_ENOUGH * value))
    }

    /// Whether it is a known limit on size that no input has reached.
    pub fn is_missed(&self) -> bool {
        self.limit.is_size && self.is_known() && !self.is_reached()
    }

    fn is_known(&self) -> bool {
        matches!(self.limit.origin, BoundOrigin::Stated | BoundOrigin::Probed)
    }
}
