//! What got faster, slower or wrong between two runs.

mod noise;
mod times;
mod verdicts;

use std::collections::HashSet;

use anyhow::Result;

pub use times::{TimeChange, Trend};

use super::standings::distinct;
use crate::base::stats;
use crate::records::{DatasetRow, Records, Status, Tally};
use verdicts::VerdictChanges;

pub struct RunComparison<'a> {
    pub old: &'a Records,
    pub new: &'a Records,
    pub verdicts: VerdictChanges,
    /// The slower ones first, and then the faster.
    pub times: Vec<TimeChange<'a>>,
    threshold: f64,
    /// Why finding no regression would prove nothing, if it would not.
    pub gap: Option<&'static str>,
}

impl<'a> RunComparison<'a> {
    pub fn new(old: &'a Records, new: &'a Records, threshold_percent: f64) -> Result<Self> {
        let threshold = 1.0 + threshold_percent / 100.0;
        let mut times = times::changes(old, new, threshold);
        times.sort_by_key(|change| change.trend);
        let verdicts = VerdictChanges::between(old, new)?;
        Ok(Self { old, new, verdicts, times, threshold, gap: gap(old, new) })
    }

    pub fn has_regressed(&self) -> bool {
        self.verdicts.new_failures > 0 || self.count(Trend::Slower) > 0
    }

    pub fn count(&self, trend: Trend) -> usize {
        self.times.iter().filter(|change| change.trend == trend).count()
    }

    /// The usual row could have hidden a smaller factor.
    pub fn least_visible_slowdown(&self) -> f64 {
        let reach = |change: &TimeChange| change.ratio.median / change.ratio.low;
        let reaches: Vec<f64> = self.times.iter().map(reach).collect();
        stats::median(&reaches).max(self.threshold)
    }

    /// The problem and the name of each dataset that was changed, added or dropped.
    pub fn differing_datasets(&self) -> Vec<(&str, &str)> {
        let differing = unmatched(self.old, self.new).chain(unmatched(self.new, self.old));
        distinct(differing.map(|row| (&*row.problem, &*row.dataset)))
    }

    /// How many timings are only in the old run, and how many only in the new.
    pub fn unpaired_timings(&self) -> [usize; 2] {
        let only_old = self.old.timings.len() - times::pairs(self.new, self.old).len();
        [only_old, self.new.timings.len() - self.times.len()]
    }
}

/// The datasets of `one` whose cases `other` does not have.
fn unmatched<'a>(one: &'a Records, other: &'a Records) -> impl Iterator<Item = &'a DatasetRow> {
    one.datasets.iter().filter(|row| {
        let position = other.order.dataset(&row.problem, &row.dataset);
        position.is_none_or(|position| !other.datasets[position].has_the_cases_of(row))
    })
}

fn gap(old: &Records, new: &Records) -> Option<&'static str> {
    fn key(tally: &Tally) -> [&str; 3] {
        [&tally.problem, &tally.dataset, &tally.solver]
    }
    let in_old: HashSet<_> = old.tallies.iter().map(key).collect();
    if new.run.status == Status::Partial {
        Some("the new run has not finished, so it may yet regress")
    } else if !new.tallies.iter().any(|tally| in_old.contains(&key(tally))) {
        Some("nothing was compared: the runs have no solver on a dataset in common")
    } else {
        None
    }
}
