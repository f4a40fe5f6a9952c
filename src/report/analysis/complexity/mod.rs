//! How time grows with the size of a case: finds the sweeps among a run's datasets, and fits them.

mod fit;

use std::collections::HashMap;

pub use fit::FitWarning;
use fit::{PowerFit, SweepPoint};

use super::standings::{DatasetRace, DatasetResults, ProblemResults, SolverResults};
use crate::base::stats;
use crate::model::{Kind, Metric, Timing};
use crate::records::ScalingRow;

/// Datasets of one family that differ in one thing, timed under the same conditions.
pub struct Sweep<'a> {
    /// The family, and what is held fixed.
    pub name: String,
    /// What varies, and so what the exponents are of.
    pub variable: String,
    /// One of its races, for the conditions that they share.
    pub race: &'a DatasetRace<'a>,
    /// What the times are by.
    pub clock: Metric,
    /// The same sweep with more threads is drawn, but its exponents are not listed again.
    pub has_fewest_threads: bool,
    pub series: Vec<Series<'a>>,
}

pub struct Series<'a> {
    pub solver: &'a SolverResults<'a>,
    pub points: Vec<SweepPoint>,
    pub fit: Option<PowerFit>,
}

/// What the races of one sweep have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SweepKey<'a> {
    name: String,
    variable: String,
    host: &'a str,
    kind: Kind,
    threads: usize,
}

/// A race with its place in a sweep.
struct SweepStep<'a> {
    x: f64,
    dataset: &'a DatasetResults<'a>,
    race: &'a DatasetRace<'a>,
}

pub fn sweeps<'a>(problem: &'a ProblemResults<'a>) -> Vec<Sweep<'a>> {
    let mut keys = Vec::new();
    let mut steps = HashMap::<SweepKey, Vec<SweepStep>>::new();
    for dataset in &problem.datasets {
        for race in &dataset.races {
            for (key, x) in positions(problem, dataset, race) {
                if !steps.contains_key(&key) {
                    keys.push(key.clone());
                }
                steps.entry(key).or_default().push(SweepStep { x, dataset, race });
            }
        }
    }
    let mut sweeps = Vec::new();
    for key in keys {
        let mut fewer = (1..key.threads).map(|threads| SweepKey { threads, ..key.clone() });
        let has_fewest_threads = !fewer.any(|other| steps.contains_key(&other));
        let sweep = Sweep::new(problem, &steps[&key], key, has_fewest_threads);
        if sweep.series.iter().any(|series| series.fit.is_some()) {
            sweeps.push(sweep);
        }
    }
    sweeps
}

/// Each sweep that a race could belong to, with its place there.
fn positions<'a>(
    problem: &ProblemResults,
    dataset: &DatasetResults,
    race: &DatasetRace<'a>,
) -> Vec<(SweepKey<'a>, f64)> {
    let &Timing { ref host, kind, threads, work, cases, .. } = race.setting();
    let key = |name, variable| SweepKey { name, variable, host, kind, threads };
    let row = dataset.row;
    let family = &row.family;
    let mut positions = Vec::new();
    if let Some(size) = row.size {
        positions.push((key(family.to_string(), "size".into()), size as f64));
    }
    if let Some((height, width)) = row.height.zip(row.width) {
        let fixed = row.steps.map(|steps| format!(", K = {steps}")).unwrap_or_default();
        let x = work as f64 / cases as f64;
        positions.push((key(format!("{family}{fixed}"), problem.units()), x));
        if let Some(steps) = row.steps {
            positions.push((key(format!("{family}, {height}x{width}"), "K".into()), steps as f64));
        }
    }
    positions.retain(|(_, x)| *x > 0.0 && x.is_finite());
    positions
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
        let has_cpu_time = race.clock.is_time() && race.setting().has(Metric::CpuTime);
        let clock =
            if key.kind == Kind::Variant && has_cpu_time { Metric::CpuTime } else { race.clock };

        let mut series = Vec::new();
        for solver in problem.solvers_of(key.kind) {
            let mut points: Vec<_> =
                steps.iter().filter_map(|step| step.point(solver.name(), clock)).collect();
            points.sort_by(|one, other| one.x.total_cmp(&other.x));
            if let Some((first, last)) = points.first().zip(points.last()) {
                let fit = (first.x < last.x).then(|| fit::fit(&points));
                series.push(Series { solver, points, fit });
            }
        }
        Self { name: key.name, variable: key.variable, race, clock, has_fewest_threads, series }
    }

    pub fn title(&self) -> String {
        format!("{}{}", self.name, self.race.conditions)
    }
}

impl SweepStep<'_> {
    fn point(&self, solver: &str, clock: Metric) -> Option<SweepPoint> {
        let timing = self.race.place_of(solver)?.timing;
        let rounds = &timing.rounds_by(clock);
        let busy_threads = match clock {
            Metric::WallTime => timing.cases.min(timing.threads as u64),
            _ => 1,
        };
        // A disturbance only ever slows a round, and each dataset meets its own.
        let quickest = rounds.iter().copied().reduce(f64::min)?;
        Some(SweepPoint {
            x: self.x,
            seconds: quickest * busy_threads as f64 / timing.cases as f64,
            error: stats::error_of_median(rounds),
            launches: if timing.kind == Kind::Program { self.launches(solver)? } else { 0.0 },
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
            rows.push(ScalingRow {
                problem: problem.name().to_owned().into(),
                solver: series.solver.name().to_owned().into(),
                exponent: rounded(fit.exponent),
                exponent_low: rounded(fit.low),
                exponent_high: rounded(fit.high),
                of: sweep.variable.clone().into(),
                sweep: sweep.name.clone().into(),
                points: series.points.len(),
                start_up_seconds: fit.start_up.map(|seconds| (seconds * 1e6).round() / 1e6),
                threads: sweep.race.setting().threads,
                host: sweep.race.setting().host.clone().into(),
                note: fit.warning.map_or("", FitWarning::explanation),
            });
        }
    }
    rows
}
