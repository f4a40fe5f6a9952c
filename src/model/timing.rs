//! How long a solver took on some cases of a dataset.

use serde::{Deserialize, Serialize};

use super::measurement::Measurement;
use super::metric::Metric;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Timed inside this process, from parsed case to answer.
    Variant,
    /// Timed as a whole process, start-up and reading included.
    #[default]
    Program,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Variant => "variant",
            Self::Program => "program",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timing {
    pub problem: String,
    pub dataset: String,
    pub solver: String,
    pub kind: Kind,
    pub host: String,
    pub threads: usize,
    pub cases: u64,
    /// The size of the cases, in the problem's unit.
    pub work: u64,
    /// One pass over the cases, in each round. Format 1 stored no CPU time.
    pub rounds: Vec<Measurement>,
    pub slowest_case: String,
    pub slowest_seconds: f64,
    pub input_bytes: u64,
    /// What it takes to parse the cases, which a variant's time leaves out.
    pub parse_seconds: Option<f64>,
}

/// Timings with one key are of the same solver under the same conditions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimingKey {
    pub problem: String,
    pub dataset: String,
    pub solver: String,
    pub host: String,
    pub threads: usize,
}

impl TimingKey {
    /// The names are those of the problem, the dataset, the solver and the host.
    pub fn new(names: [&str; 4], threads: usize) -> Self {
        let [problem, dataset, solver, host] = names.map(String::from);
        Self { problem, dataset, solver, host, threads }
    }
}

impl Timing {
    pub fn key(&self) -> TimingKey {
        TimingKey::new([&self.problem, &self.dataset, &self.solver, &self.host], self.threads)
    }

    /// Whether every round has a value of `metric`.
    pub fn has(&self, metric: Metric) -> bool {
        self.rounds.iter().all(|round| round.get(metric).is_some())
    }

    /// The rounds by `metric`, or by the wall where that is not known.
    pub fn rounds_by(&self, metric: Metric) -> Vec<f64> {
        Measurement::series(&self.rounds, if self.has(metric) { metric } else { Metric::WallTime })
    }

    /// The cost of one unit of work, in each round. Less is better whatever the metric.
    pub fn unit_costs(&self, metric: Metric) -> Vec<f64> {
        let work = self.work.max(1) as f64;
        self.rounds_by(metric).iter().map(|&value| metric.cost(value) / work).collect()
    }

    /// The peak of all rounds.
    pub fn memory_bytes(&self) -> u64 {
        let peaks = Measurement::series(&self.rounds, Metric::PeakMemory);
        peaks.into_iter().fold(0.0, f64::max) as u64
    }

    /// Takes in the timing of further cases. Only the rounds that both have are kept.
    pub fn absorb(&mut self, more: Self) {
        self.cases += more.cases;
        self.work += more.work;
        self.input_bytes += more.input_bytes;
        self.rounds.truncate(more.rounds.len());
        for (round, more) in self.rounds.iter_mut().zip(&more.rounds) {
            round.add(more);
        }
        self.parse_seconds =
            self.parse_seconds.zip(more.parse_seconds).map(|(seconds, more)| seconds + more);
        if more.slowest_seconds > self.slowest_seconds {
            self.slowest_case = more.slowest_case;
            self.slowest_seconds = more.slowest_seconds;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_keeps_the_rounds_that_every_chunk_has() {
        let chunk = |rounds: &[f64]| Timing {
            rounds: rounds.iter().map(|&seconds| Measurement::of_times(seconds, seconds)).collect(),
            ..Timing::default()
        };
        let mut timing = chunk(&[1.0, 2.0, 3.0]);
        timing.absorb(chunk(&[10.0, 20.0]));
        timing.absorb(chunk(&[100.0, 200.0, 300.0]));
        assert_eq!(timing.rounds_by(Metric::WallTime), [111.0, 222.0]);
        assert_eq!(timing.rounds_by(Metric::CpuTime), [111.0, 222.0]);
    }
}
