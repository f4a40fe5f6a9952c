//! What can be measured of a solver, and the values of one measurement.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::program::Cost;

/// Less is better in each of them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Metric {
    /// The time spent on a processor, summed over the threads. A busy machine hardly changes it.
    #[default]
    #[serde(rename = "cpu")]
    CpuTime,
    /// The time from start to end.
    #[serde(rename = "wall")]
    WallTime,
    /// A variant's scratch on one thread, or a program's peak resident memory.
    #[serde(rename = "memory")]
    PeakMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetricUnit {
    Seconds,
    Bytes,
}

/// How the values of several runs make the value of them all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregation {
    Sum,
    Max,
}

impl Metric {
    pub fn name(self) -> &'static str {
        match self {
            Self::CpuTime => "CPU time",
            Self::WallTime => "wall time",
            Self::PeakMemory => "peak memory",
        }
    }

    pub fn unit(self) -> MetricUnit {
        match self {
            Self::CpuTime | Self::WallTime => MetricUnit::Seconds,
            Self::PeakMemory => MetricUnit::Bytes,
        }
    }

    fn aggregation(self) -> Aggregation {
        match self {
            Self::CpuTime | Self::WallTime => Aggregation::Sum,
            Self::PeakMemory => Aggregation::Max,
        }
    }
}

/// The value of each metric that was measured, for one piece of work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measurement(BTreeMap<Metric, f64>);

impl Measurement {
    pub fn of_times(wall_seconds: f64, cpu_seconds: f64) -> Self {
        Self([(Metric::WallTime, wall_seconds), (Metric::CpuTime, cpu_seconds)].into())
    }

    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.0.get(&metric).copied()
    }

    pub fn set(&mut self, metric: Metric, value: f64) {
        self.0.insert(metric, value);
    }

    /// Zero if nothing was run.
    pub fn wall_seconds(&self) -> f64 {
        self.get(Metric::WallTime).unwrap_or(0.0)
    }

    /// The values of all its metrics that are times.
    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let times = self.0.iter_mut().filter(|(metric, _)| metric.unit() == MetricUnit::Seconds);
        times.map(|(_, seconds)| seconds)
    }

    /// Takes in further work. A metric that either of them lacks is not known for the whole.
    pub fn add(&mut self, more: &Self) {
        self.0.retain(|&metric, value| {
            let Some(more) = more.get(metric) else { return false };
            *value = match metric.aggregation() {
                Aggregation::Sum => *value + more,
                Aggregation::Max => value.max(more),
            };
            true
        });
    }

    /// What one pass took, if this is the measurement of several equal ones.
    pub fn for_one_of(mut self, passes: usize) -> Self {
        for (metric, value) in &mut self.0 {
            if metric.aggregation() == Aggregation::Sum {
                *value /= passes as f64;
            }
        }
        self
    }

    /// One metric's value in each of some rounds. It is empty unless all of them have one.
    pub fn series(rounds: &[Self], metric: Metric) -> Vec<f64> {
        let values: Option<Vec<f64>> = rounds.iter().map(|round| round.get(metric)).collect();
        values.unwrap_or_default()
    }
}

impl From<Cost> for Measurement {
    fn from(cost: Cost) -> Self {
        let mut measurement = Self::of_times(cost.wall_seconds, cost.cpu_seconds);
        measurement.set(Metric::PeakMemory, cost.peak_bytes as f64);
        measurement
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(seconds: f64, peak_bytes: u64) -> Measurement {
        Cost { cpu_seconds: seconds, wall_seconds: 2.0 * seconds, peak_bytes }.into()
    }

    #[test]
    fn times_add_up_and_memory_keeps_its_peak() {
        let mut both = run(1.0, 500);
        both.add(&run(3.0, 200));
        assert_eq!(both, run(4.0, 500));
        assert_eq!(both.for_one_of(2), run(2.0, 500));
    }

    #[test]
    fn a_metric_that_a_part_lacks_is_not_known_for_the_whole() {
        let mut both = run(1.0, 500);
        both.add(&Measurement::of_times(2.0, 1.0));
        assert_eq!(both, Measurement::of_times(4.0, 2.0));
    }
}
