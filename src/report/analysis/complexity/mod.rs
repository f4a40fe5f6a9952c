//! How cost grows with the size of a case: finds the sweeps among a run's datasets, and fits them.

mod crossover;
mod fit;
mod sweep;

use std::collections::HashSet;

pub use crossover::{Crossover, crossovers};
pub use fit::FitWarning;
use fit::{PowerFit, SweepPoint};
use sweep::{SweepKey, SweepStep, steps_by_sweep};

use super::standings::{DatasetRace, ProblemResults, SolverResults};
use crate::base::stats;
use crate::model::{Kind, Metric};
use crate::records::ScalingRow;

/// Datasets of one family that differ in one thing, timed under the same conditions.
pub struct Sweep<'a> {
    /// The family, and what is held fixed.
    pub name: String,
    /// What varies, and so what the exponents are of.
    pub variable: String,
    /// One of its races, for the conditions that they share.
    pub race: &'a DatasetRace<'a>,
    /// What the points are values of.
    pub metric: Metric,
    /// The same sweep with more threads is drawn, but its exponents are not listed again.
    pub has_fewest_threads: bool,
    pub series: Vec<Series<'a>>,
}

pub struct Series<'a> {
    pub solver: &'a SolverResults<'a>,
    pub points: Vec<SweepPoint>,
    pub fit: Option<PowerFit>,
}

pub fn sweeps<'a>(problem: &'a ProblemResults<'a>) -> Vec<Sweep<'a>> {
    let all = steps_by_sweep(problem);
    let keys: HashSet<_> = all.iter().map(|(key, _)| key).collect();
    let mut sweeps = Vec::new();
    for (key, steps) in &all {
        let mut fewer = (1..key.threads).map(|threads| SweepKey { threads, ..key.clone() });
        let has_fewest_threads = !fewer.any(|other| keys.contains(&other));
        let sweep = Sweep::new(problem, steps, key.clone(), has_fewest_threads);
        if sweep.series.iter().any(|series| series.fit.is_some()) {
            sweeps.push(sweep);
        }
    }
    sweeps
}

impl<'a> Sweep<'a> {
    fn new(
        problem: &'a ProblemResults<'a>,
        steps: &[SweepStep<'a>],
        key: SweepKey,
        has_fewest_threads: bool,
    ) -> Self {
        let race = steps[0].race;
        // The wall time of several threads is shared among their cases, and their CPU time is not.
        let has_cpu_time = race.metric.is_time() && race.setting().has(Metric::CpuTime);
        let metric =
            if key.kind == Kind::Variant && has_cpu_time { Metric::CpuTime } else { race.metric };

        let mut series = Vec::new();
        for solver in problem.solvers_of(key.kind) {
            let points: Vec<_> =
                steps.iter().filter_map(|step| step.point(solver.name(), metric)).collect();
            if let Some((first, last)) = points.first().zip(points.last()) {
                let fit = (first.x < last.x).then(|| fit::fit(&points));
                series.push(Series { solver, points, fit });
            }
        }
        Self { name: key.name, variable: key.variable, race, metric, has_fewest_threads, series }
    }

    pub fn title(&self) -> String {
        format!("{}{}", self.name, self.race.conditions)
    }
}

impl SweepStep<'_> {
    fn point(&self, solver: &str, metric: Metric) -> Option<SweepPoint> {
        let timing = self.race.place_of(solver)?.timing;
        let rounds = &timing.rounds_by(metric);
        // A disturbance only ever slows a round, and each dataset meets its own.
        let quickest = rounds.iter().copied().reduce(f64::min)?;
        let cases = timing.cases as f64;
        let value = match metric {
            Metric::WallTime => quickest * cases.min(timing.threads as f64) / cases,
            Metric::CpuTime => quickest / cases,
            Metric::PeakMemory => stats::median(rounds),
            Metric::Instructions | Metric::Figure { .. } => stats::median(rounds) / cases,
        };
        let launches = match (timing.kind, metric) {
            (Kind::Variant, _) => 0.0,
            (Kind::Program, Metric::PeakMemory) => 1.0,
            (Kind::Program, _) => self.launches(solver)?,
        };
        let error = if metric.repeats(rounds) { 0.0 } else { stats::error_of_median(rounds) };
        // No power of the size is zero.
        (value > 0.0 && error.is_finite()).then_some(SweepPoint {
            x: self.x,
            value,
            error,
            launches,
        })
    }

    /// A program has one result for each file, and is started once for each.
    fn launches(&self, program: &str) -> Option<f64> {
        let files = self.dataset.tally_of(program)?.results();
        let places = self.dataset.races.iter().filter_map(|race| race.place_of(program));
        Some(files as f64 / places.map(|place| place.timing.cases).sum::<u64>() as f64)
    }
}

pub fn rows(problem: &ProblemResults) -> Vec<ScalingRow<'static>> {
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    let mut rows = Vec::new();
    for sweep in sweeps(problem).iter().filter(|sweep| sweep.has_fewest_threads) {
        for series in &sweep.series {
            let Some(fit) = &series.fit else { continue };
            let start_up = fit.start_up.filter(|_| sweep.metric.is_time());
            rows.push(ScalingRow {
                problem: problem.name().to_owned().into(),
                solver: series.solver.name().to_owned().into(),
                exponent: rounded(fit.exponent),
                exponent_low: rounded(fit.low),
                exponent_high: rounded(fit.high),
                of: sweep.variable.clone().into(),
                sweep: sweep.name.clone().into(),
                points: series.points.len(),
                start_up_seconds: start_up.map(|seconds| (seconds * 1e6).round() / 1e6),
                threads: sweep.race.setting().threads,
                host: sweep.race.setting().host.clone().into(),
                note: fit.warning.map_or("", FitWarning::explanation),
                metric: sweep.metric.key().into(),
            });
        }
    }
    rows
}
