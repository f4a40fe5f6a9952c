//! How each solver changed over many runs. Only a few figures of each run are kept.

mod steps;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::compare::NoiseAllowance;
use super::standings::distinct;
use crate::base::stats::{error_of_median, median};
use crate::model::{Kind, Metric, Timing};
use crate::records::{ChangeRow, Records, TimingSums};
use steps::StepRules;

/// A time or a peak that changes by a smaller factor may have done so with the same code.
const LEAST_MEASURED_STEP: f64 = 1.05;
const LEAST_COUNTED_STEP: f64 = 1.001;

#[derive(Default)]
pub struct History {
    pub runs: Vec<PastRun>,
    /// In the order in which they first came.
    pub tracks: Vec<Track>,
    positions: HashMap<(Workload, String), usize>,
}

pub struct PastRun {
    pub label: String,
    pub is_whole: bool,
    /// The solvers that failed where they should not have.
    pub failed: Vec<String>,
}

/// What figures must share to be compared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Workload {
    pub problem: String,
    pub dataset: String,
    pub cases: CaseIdentity,
    pub kind: Kind,
    pub threads: usize,
    /// Wall time stands for either clock.
    pub metric: Metric,
    /// Empty unless the metric is a time. Host names do not count, since CI has a new one each time.
    pub processor: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum CaseIdentity {
    Stored {
        digest: String,
        work: u64,
    },
    /// Their digest covers the generator's build, which a new compiler changes though they stay.
    Generated {
        seed: u64,
        work: u64,
    },
}

/// One solver's figures on one workload.
pub struct Track {
    pub workload: Workload,
    pub solver: String,
    /// CPU time only if every run went by it.
    pub metric: Metric,
    pub readings: Vec<Reading>,
}

pub struct Reading {
    /// Its position among the runs.
    pub run: usize,
    toolchain: String,
    /// By the workload's metric, and by the one that the run went by.
    rounds: BTreeMap<Metric, RoundSummary>,
}

#[derive(Clone, Copy)]
struct RoundSummary {
    median: f64,
    /// The standard error of its logarithm.
    error: f64,
}

/// A step in one track.
pub struct Change<'a> {
    pub track: &'a Track,
    /// The position of the first reading at the new level.
    pub reading: usize,
    pub before: f64,
    pub after: f64,
    /// How many of the solver's tracks stepped this way in this run, if this is the greatest of them.
    pub alike: usize,
}

impl History {
    pub fn add(&mut self, records: &Records) {
        let processors = distinct(records.machines.iter().map(|machine| &*machine.cpu)).join(", ");
        let metrics =
            BTreeMap::from([Kind::Variant, Kind::Program].map(|kind| (kind, records.metric(kind))));
        // The hosts of a merged run each had a part of the cases.
        let mut sums = TimingSums::default();
        sums.add(
            records.timings.iter().map(|timing| Timing { host: String::new(), ..timing.clone() }),
        );
        for timing in sums.into_timings() {
            let metric = metrics[&timing.kind];
            let dataset = records.order.dataset(&timing.problem, &timing.dataset);
            let solver = records.order.solver(&timing.problem, &timing.solver);
            let Some((dataset, solver)) = dataset.zip(solver) else { continue };
            let work = timing.work;
            let workload = Workload {
                problem: timing.problem.clone(),
                dataset: timing.dataset.clone(),
                cases: match &records.datasets[dataset] {
                    row if row.family.is_empty() => {
                        CaseIdentity::Stored { digest: row.digest.clone(), work }
                    }
                    _ => CaseIdentity::Generated { seed: records.run.seed, work },
                },
                kind: timing.kind,
                threads: timing.threads,
                metric: if metric.is_time() { Metric::WallTime } else { metric },
                processor: if metric.is_time() { processors.clone() } else { String::new() },
            };
            let summary = |metric| (metric, RoundSummary::of(&timing.rounds_by(metric), metric));
            let reading = Reading {
                run: self.runs.len(),
                toolchain: records.solvers[solver].toolchain.to_string(),
                rounds: [workload.metric, metric].map(summary).into(),
            };
            self.extend_track(workload, timing.solver, metric, reading);
        }
        let folder = || records.folder.to_string_lossy().into_owned();
        self.runs.push(PastRun {
            label: records.run.label.as_deref().map_or_else(folder, Into::into),
            is_whole: records.run.is_whole(),
            failed: distinct(records.failed_solvers()).into_iter().map(Into::into).collect(),
        });
    }

    fn extend_track(
        &mut self,
        workload: Workload,
        solver: String,
        metric: Metric,
        reading: Reading,
    ) {
        let key = (workload.clone(), solver.clone());
        let position = *self.positions.entry(key).or_insert(self.tracks.len());
        if position == self.tracks.len() {
            self.tracks.push(Track { workload, solver, metric, readings: Vec::new() });
        }
        let track = &mut self.tracks[position];
        if track.metric != metric {
            track.metric = track.workload.metric;
        }
        track.readings.push(reading);
    }

    /// In the order of the runs. What a solver did in one run is one change for each direction, so
    /// that no dataset is averaged away, and none repeats the news.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let mut merged = BTreeMap::<_, Change>::new();
        for change in self.tracks.iter().flat_map(|track| track.changes(self.tracks.len())) {
            let Track { workload, solver, .. } = change.track;
            let key = (change.run(), &workload.problem, solver, change.is_worse());
            let height = |change: &Change| change.ratio().ln().abs();
            let greatest = match merged.remove(&key) {
                Some(known) if height(&known) >= height(&change) => {
                    Change { alike: known.alike + 1, ..known }
                }
                Some(known) => Change { alike: known.alike + 1, ..change },
                None => change,
            };
            merged.insert(key, greatest);
        }
        merged.into_values().collect()
    }

    pub fn row<'a>(&'a self, change: &Change<'a>) -> ChangeRow<'a> {
        let Track { workload, solver, metric, .. } = change.track;
        ChangeRow {
            label: (&self.runs[change.run()].label).into(),
            solver: solver.into(),
            ratio: change.ratio(),
            metric: metric.key().into(),
            before: change.before,
            after: change.after,
            problem: (&workload.problem).into(),
            dataset: (&workload.dataset).into(),
            threads: workload.threads,
            alike: change.alike,
        }
    }
}

impl RoundSummary {
    fn of(rounds: &[f64], metric: Metric) -> Self {
        // A count may be exact, so a few rounds of it are no sign of noise.
        let is_calm = metric.repeats(rounds) || !metric.is_time() && rounds.len() < 3;
        // Rounds of zero have no error to speak of, and `max` passes over their NaN.
        let error = if is_calm { 0.0 } else { error_of_median(rounds).max(0.0) };
        Self { median: median(rounds), error }
    }
}

impl Track {
    pub fn value(&self, reading: &Reading) -> f64 {
        reading.rounds[&self.metric].median
    }

    fn changes(&self, tracks: usize) -> Vec<Change<'_>> {
        let values = Vec::from_iter(self.readings.iter().map(|reading| self.value(reading)));
        let logs = Vec::from_iter(values.iter().map(|value| value.max(f64::MIN_POSITIVE).ln()));
        let level = |runs: Range<usize>| median(&values[runs]);
        let change = |step: steps::Step| Change {
            track: self,
            reading: step.after.start,
            before: level(step.before),
            after: level(step.after),
            alike: 1,
        };
        steps::steps(&logs, self.rules(), tracks).into_iter().map(change).collect()
    }

    fn rules(&self) -> StepRules {
        let metric = self.metric;
        let allowance = NoiseAllowance::of(metric);
        let errors =
            Vec::from_iter(self.readings.iter().map(|reading| reading.rounds[&metric].error));
        let error = median(&errors);
        let is_measured = metric.is_time() || metric == Metric::PeakMemory;
        let least_step = if is_measured { LEAST_MEASURED_STEP } else { LEAST_COUNTED_STEP };
        StepRules {
            // Runs differ by more than their rounds let on.
            assumed_noise: if is_measured {
                error.hypot(allowance.least_drift)
            } else {
                2.0 * error
            },
            is_exact: metric == Metric::Instructions && error == 0.0,
            least_step: least_step.ln(),
            // Among many runs, some meet a worse neighbour than two runs are allowed.
            least_brief_step: allowance.neighbour.powi(2).max(least_step).ln(),
        }
    }
}

impl Change<'_> {
    pub fn run(&self) -> usize {
        self.track.readings[self.reading].run
    }

    /// Of the metric's values, whichever way is better.
    pub fn ratio(&self) -> f64 {
        self.after / self.before
    }

    pub fn is_worse(&self) -> bool {
        self.track.metric.cost(self.ratio()) > 1.0
    }

    /// The toolchains before and after, if they are known and differ.
    pub fn toolchains(&self) -> Option<[&str; 2]> {
        let both = [self.reading - 1, self.reading]
            .map(|reading| &*self.track.readings[reading].toolchain);
        (both[0] != both[1] && !both.contains(&"")).then_some(both)
    }
}
