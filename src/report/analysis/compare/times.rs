//! Pairs the timings of two runs, and says which have changed.
//!
//! CPU time decides where both runs have it. Wall time is looked at too, with more allowance,
//! since a program that now waits, or a variant that has lost its parallelism, shows only there.

use std::collections::HashMap;

use super::noise::{self, NoiseAllowance, RoundsOfBoth};
use crate::base::stats::Estimate;
use crate::model::TimingKey;
use crate::model::{Kind, Metric, Timing};
use crate::records::Records;

pub struct TimeChange<'a> {
    pub old: &'a Timing,
    pub new: &'a Timing,
    pub clock: Metric,
    /// New time over old, for a unit of work.
    pub ratio: Estimate,
    pub trend: Trend,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trend {
    Slower,
    Faster,
    Steady,
}

pub struct TimingPair<'a> {
    old: &'a Timing,
    new: &'a Timing,
}

/// What two timings must share to be compared.
fn work_of(timing: &Timing) -> (TimingKey, Kind) {
    (TimingKey { host: String::new(), ..timing.key() }, timing.kind)
}

/// Each new timing with the same work in the old run: on the same host, if there is a choice.
pub fn pairs<'a>(old: &'a Records, new: &'a Records) -> Vec<TimingPair<'a>> {
    let mut by_work = HashMap::<_, Vec<&Timing>>::new();
    for timing in &old.timings {
        by_work.entry(work_of(timing)).or_default().push(timing);
    }
    let mut pairs = Vec::new();
    for new in &new.timings {
        let candidates = by_work.get(&work_of(new)).into_iter().flatten();
        if let Some(old) = candidates.min_by_key(|old| old.host != new.host) {
            pairs.push(TimingPair { old, new });
        }
    }
    pairs
}

pub fn changes<'a>(old: &'a Records, new: &'a Records, threshold: f64) -> Vec<TimeChange<'a>> {
    let pairs = pairs(old, new);
    let by = |clock| changes_by(&pairs, clock, threshold);
    let has_cpu_time =
        |pair: &TimingPair| pair.old.has(Metric::CpuTime) && pair.new.has(Metric::CpuTime);
    let wants_cpu_time = old.run.clock == Metric::CpuTime && new.run.clock == Metric::CpuTime;
    if !wants_cpu_time || !pairs.iter().all(has_cpu_time) {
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

fn changes_by<'a>(pairs: &[TimingPair<'a>], clock: Metric, threshold: f64) -> Vec<TimeChange<'a>> {
    let mut races = HashMap::new();
    let mut rounds = Vec::new();
    for TimingPair { old, new } in pairs {
        let next = races.len();
        let race = *races.entry((&new.problem, &new.dataset, &new.host, new.kind)).or_insert(next);
        rounds.push(RoundsOfBoth {
            race,
            old: old.unit_seconds(clock),
            new: new.unit_seconds(clock),
        });
    }
    let mut changes = Vec::new();
    for (&TimingPair { old, new }, ratio) in
        pairs.iter().zip(noise::ratios(&rounds, &NoiseAllowance::of(clock)))
    {
        let trend = if ratio.low > 1.0 && ratio.median > threshold {
            Trend::Slower
        } else if ratio.high < 1.0 && ratio.median < 1.0 / threshold {
            Trend::Faster
        } else {
            Trend::Steady
        };
        changes.push(TimeChange { old, new, clock, ratio, trend });
    }
    changes
}
