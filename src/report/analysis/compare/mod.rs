//! What got faster, slower or wrong between two runs.
//!
//! CPU time decides where both runs have it. Wall time is looked at too, with more allowance,
//! since a program that now waits, or a variant that has lost its parallelism, shows only there.
//! Runs that were ranked by another metric are compared by that.

mod noise;
mod verdicts;

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::standings::distinct;
use crate::base::order::Order;
use crate::base::stats::{self, Estimate};
use crate::model::{Exit, ExitReasons, Kind, Metric, Timing, TimingKey};
use crate::records::{DatasetRow, Records, RunGap, Status, Tally};
pub use noise::NoiseAllowance;
use noise::RoundsOfBoth;
use verdicts::VerdictChanges;

pub struct RunComparison<'a> {
    pub old: &'a Records,
    pub new: &'a Records,
    pub verdicts: VerdictChanges,
    /// The slower ones first, and then the faster.
    pub times: Vec<TimeChange<'a>>,
    threshold: f64,
    /// Why the two runs cannot be compared, if they cannot.
    pub error: Option<&'static str>,
}

impl<'a> RunComparison<'a> {
    pub fn new(old: &'a Records, new: &'a Records, threshold_percent: f64) -> Result<Self> {
        let mut times = changes(old, new, threshold_percent);
        let threshold = 1.0 + threshold_percent / 100.0;
        times.order_by_key(|change| change.trend);
        let verdicts = VerdictChanges::between(old, new)?;
        Ok(Self { old, new, verdicts, times, threshold, error: error(old, new) })
    }

    pub fn exit(&self) -> Exit {
        ExitReasons {
            has_error: self.error.is_some(),
            has_finding: self.verdicts.new_failures > 0 || self.count(Trend::Slower) > 0,
            has_gap: self.gap().is_some(),
        }
        .exit()
    }

    /// What the new run did not judge may have regressed. A gap that both have is no change.
    pub fn gap(&self) -> Option<RunGap<'_>> {
        self.new.gap_in_verdicts().filter(|gap| self.old.gap_in_verdicts().as_ref() != Some(gap))
    }

    pub fn count(&self, trend: Trend) -> usize {
        self.times.iter().filter(|change| change.trend == trend).count()
    }

    /// The usual row could have hidden a smaller factor.
    pub fn least_visible_slowdown(&self) -> f64 {
        let reach = |change: &TimeChange| (change.ratio.median / change.ratio.low).max(1.0);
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
        let only_old = self.old.timings.len() - pairs(self.new, self.old).len();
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

fn error(old: &Records, new: &Records) -> Option<&'static str> {
    fn key(tally: &Tally) -> [&str; 3] {
        [&tally.problem, &tally.dataset, &tally.solver]
    }
    let in_old: HashSet<_> = old.tallies.iter().map(key).collect();
    if new.run.status == Status::Partial {
        Some("the new run has not finished, so it may yet regress")
    } else if other_metric(old, new).is_some_and(|metric| !all_have(&pairs(old, new), metric)) {
        Some("nothing was compared by the metric of one run, since the other has not measured it")
    } else if !new.tallies.iter().any(|tally| in_old.contains(&key(tally))) {
        Some("nothing was compared: the runs have no solver on a dataset in common")
    } else {
        None
    }
}

pub struct TimeChange<'a> {
    pub old: &'a Timing,
    pub new: &'a Timing,
    pub metric: Metric,
    /// New cost over old, for a unit of work.
    pub ratio: Estimate,
    pub trend: Trend,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trend {
    Slower,
    Faster,
    Steady,
}

/// What two timings must share to be compared.
fn work_of(timing: &Timing) -> (TimingKey, Kind) {
    (TimingKey { host: String::new(), ..timing.key() }, timing.kind)
}

/// The old and the new timing of the same work: on the same host, if there is a choice.
fn pairs<'a>(old: &'a Records, new: &'a Records) -> Vec<[&'a Timing; 2]> {
    let mut by_work = HashMap::<_, Vec<&Timing>>::new();
    for timing in &old.timings {
        by_work.entry(work_of(timing)).or_default().push(timing);
    }
    let mut pairs = Vec::new();
    for new in &new.timings {
        let candidates = by_work.get(&work_of(new)).into_iter().flatten();
        if let Some(old) = candidates.min_by_key(|old| old.host != new.host) {
            pairs.push([*old, new]);
        }
    }
    pairs
}

/// What either run was ranked by, if that is no time.
fn other_metric(old: &Records, new: &Records) -> Option<Metric> {
    new.run.metric.into_iter().chain(old.run.metric).find(|metric| !metric.is_time())
}

fn all_have(pairs: &[[&Timing; 2]], metric: Metric) -> bool {
    pairs.iter().flatten().all(|timing| timing.has(metric))
}

pub fn changes<'a>(old: &'a Records, new: &'a Records, percent: f64) -> Vec<TimeChange<'a>> {
    let pairs = pairs(old, new);
    let by = |metric: Metric| changes_by(&pairs, metric, metric.worse_by(percent));
    if let Some(metric) = other_metric(old, new).filter(|&metric| all_have(&pairs, metric)) {
        return by(metric);
    }
    let wants_wall_time =
        [old, new].iter().any(|run| run.metric(Kind::Program) == Metric::WallTime);
    if wants_wall_time || !all_have(&pairs, Metric::CpuTime) {
        return by(Metric::WallTime);
    }
    let mut changes = by(Metric::CpuTime);
    for (change, by_wall) in changes.iter_mut().zip(by(Metric::WallTime)) {
        if by_wall.trend < change.trend {
            *change = by_wall;
        }
    }
    changes
}

fn changes_by<'a>(
    pairs: &[[&'a Timing; 2]],
    metric: Metric,
    threshold: f64,
) -> Vec<TimeChange<'a>> {
    let mut races = HashMap::new();
    let mut rounds = Vec::new();
    for [old, new] in pairs {
        let next = races.len();
        let race = *races.entry((&new.problem, &new.dataset, &new.host, new.kind)).or_insert(next);
        rounds.push(RoundsOfBoth {
            race,
            old: old.unit_costs(metric),
            new: new.unit_costs(metric),
        });
    }
    let mut changes = Vec::new();
    let threshold = threshold * metric.tolerance();
    let ratios = noise::ratios(&rounds, &NoiseAllowance::of(metric));
    for ((&[old, new], both), mut ratio) in pairs.iter().zip(&rounds).zip(ratios) {
        if metric.repeats(&both.old) && metric.repeats(&both.new) {
            ratio = metric.ratio(&both.new, &both.old);
        }
        let trend = if ratio.low > 1.0 && ratio.median > threshold {
            Trend::Slower
        } else if ratio.high < 1.0 && ratio.median < 1.0 / threshold {
            Trend::Faster
        } else {
            Trend::Steady
        };
        changes.push(TimeChange { old, new, metric, ratio, trend });
    }
    changes
}
