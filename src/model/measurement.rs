//! The values of one measurement, and which clock is fair to some measurements.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use crate::base::stats::median;
use crate::program::{Cost, Figures};

/// CPU time misleads once it is off by this share of itself, which is the gate's usual threshold.
const MISLEADING_SHARE: f64 = 0.05;
/// Starting a few processes overlaps them, or makes them wait, for about this long.
const NEGLIGIBLE_SECONDS: f64 = 0.001;

/// The value of each metric that was measured for one piece of work, by the metric's key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measurement(BTreeMap<String, f64>);

/// Why a program's CPU time is not how long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallReason {
    Waits,
    UsesSeveralCores,
}

impl Measurement {
    pub fn of_times(wall_seconds: f64, cpu_seconds: f64) -> Self {
        let mut measurement = Self::default();
        measurement.set(Metric::WallTime, wall_seconds);
        measurement.set(Metric::CpuTime, cpu_seconds);
        measurement
    }

    /// Of one run of a program.
    pub fn of_run(cost: Cost, figures: &Figures) -> Self {
        let mut measurement = Self::of_times(cost.wall_seconds, cost.cpu_seconds);
        measurement.set(Metric::PeakMemory, cost.peak_bytes as f64);
        measurement.set(Metric::BLOCKED, cost.blocked_seconds);
        for (name, &value) in figures {
            if Metric::BUILT_IN.iter().all(|metric| metric.key() != name) {
                measurement.set_by_key(name, value);
            }
        }
        measurement
    }

    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.0.get(metric.key()).copied()
    }

    pub fn set(&mut self, metric: Metric, value: f64) {
        self.set_by_key(metric.key(), value);
    }

    pub fn set_by_key(&mut self, key: &str, value: f64) {
        self.0.insert(key.into(), value);
    }

    /// Each metric's key with its value.
    pub fn values(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(key, &value)| (&**key, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.0.values_mut()
    }

    /// Zero if nothing was run.
    pub fn wall_seconds(&self) -> f64 {
        self.get(Metric::WallTime).unwrap_or(0.0)
    }

    /// Its CPU time and its wall time.
    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let clocks = [Metric::CpuTime.key(), Metric::WallTime.key()];
        let times = self.0.iter_mut().filter(move |(key, _)| clocks.contains(&key.as_str()));
        times.map(|(_, seconds)| seconds)
    }

    /// Takes in further work. A metric that either of them lacks is not known for the whole.
    pub fn add(&mut self, more: &Self) {
        self.0.retain(|key, value| {
            let Some(&more) = more.0.get(key) else { return false };
            *value = if adds_up(key) { *value + more } else { value.max(more) };
            value.is_finite()
        });
    }

    /// What one pass took, if this is the measurement of several equal ones.
    pub fn for_one_of(mut self, passes: usize) -> Self {
        for (_, value) in self.0.iter_mut().filter(|(key, _)| adds_up(key)) {
            *value /= passes as f64;
        }
        self
    }

    /// One metric's value in each of some rounds. It is empty unless all of them have one.
    pub fn series(rounds: &[Self], metric: Metric) -> Vec<f64> {
        let values: Option<Vec<f64>> = rounds.iter().map(|round| round.get(metric)).collect();
        values.unwrap_or_default()
    }

    /// As [`Self::series`], but less is better whatever the metric.
    pub fn costs(rounds: &[Self], metric: Metric) -> Vec<f64> {
        Self::series(rounds, metric).into_iter().map(|value| metric.cost(value)).collect()
    }
}

/// Of several runs, memory is the peak and all else the sum.
fn adds_up(key: &str) -> bool {
    key != Metric::PeakMemory.key()
}

impl WallReason {
    /// A busy machine gives neither sign: waiting for a core is not being blocked, and one thread
    /// never has more CPU time than wall time.
    pub fn of(rounds: &[Measurement]) -> Option<Self> {
        let cpu = Measurement::series(rounds, Metric::CpuTime);
        let matters = |seconds: f64| {
            seconds > NEGLIGIBLE_SECONDS && seconds > MISLEADING_SHARE * median(&cpu)
        };
        let mut overlaps = cpu.iter().zip(rounds).map(|(cpu, round)| cpu - round.wall_seconds());
        // One round is proof enough, so it must be clear of what rounding can do.
        if overlaps.any(|seconds| matters(seconds / 2.0)) {
            return Some(Self::UsesSeveralCores);
        }
        matters(median(&Measurement::series(rounds, Metric::BLOCKED))).then_some(Self::Waits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(
        cpu_seconds: f64,
        wall_seconds: f64,
        blocked_seconds: f64,
        peak_bytes: u64,
    ) -> Measurement {
        let cost =
            Cost { cpu_seconds, wall_seconds, blocked_seconds, peak_bytes, ..Cost::default() };
        Measurement::of_run(cost, &[("steps".into(), cpu_seconds), ("cpu".into(), 0.0)].into())
    }

    #[test]
    fn times_and_figures_add_up_and_memory_keeps_its_peak() {
        let mut both = run(1.0, 2.0, 0.0, 500);
        both.add(&run(3.0, 6.0, 1.0, 200));
        assert_eq!(both, run(4.0, 8.0, 1.0, 500));
        assert_eq!(both.for_one_of(2), run(2.0, 4.0, 0.5, 500));
    }

    #[test]
    fn a_metric_that_a_part_lacks_is_not_known_for_the_whole() {
        let mut both = run(1.0, 2.0, 0.0, 500);
        both.add(&Measurement::of_times(2.0, 1.0));
        assert_eq!(both, Measurement::of_times(4.0, 2.0));
    }

    #[test]
    fn waiting_and_threads_call_for_wall_time_and_a_busy_machine_does_not() {
        let crowded = run(0.1, 0.9, 0.0, 1);
        assert_eq!(WallReason::of(&vec![crowded.clone(); 3]), None);
        let asleep = run(0.1, 0.3, 0.2, 1);
        assert_eq!(WallReason::of(&[crowded.clone(), asleep.clone(), crowded.clone()]), None);
        assert_eq!(WallReason::of(&vec![asleep; 3]), Some(WallReason::Waits));
        let threaded = [crowded, run(0.1, 0.06, 0.0, 1)];
        assert_eq!(WallReason::of(&threaded), Some(WallReason::UsesSeveralCores));
    }
}
