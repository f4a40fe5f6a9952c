//! `throughput.csv`, `samples.csv` and `metrics.csv`, which together hold the timings.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::files::CsvRow;
use super::rows::{MetricRow, ProblemRow, SampleRow, ThroughputRow};
use super::run::RunRecord;
use super::{files, older, reader};
use crate::base::display::escape::printable;
use crate::base::order::Order;
use crate::base::stats::{Estimate, median, significant};
use crate::model::{Measurement, Metric, Timing, TimingKey};

/// A clock may read zero, but ratios of times must exist.
const SHORTEST_TIME: f64 = 1e-12;

/// Joins the timings of chunks or shards that are of the same solver under the same conditions.
#[derive(Default)]
pub struct TimingSums {
    timings: Vec<Timing>,
    positions: HashMap<TimingKey, usize>,
}

impl TimingSums {
    pub fn add(&mut self, more: impl IntoIterator<Item = Timing>) {
        for timing in more {
            let position = *self.positions.entry(timing.key()).or_insert(self.timings.len());
            match self.timings.get_mut(position) {
                Some(known) => known.absorb(timing),
                None => self.timings.push(timing),
            }
        }
    }

    pub fn into_timings(self) -> Vec<Timing> {
        self.timings
    }
}

/// Seven digits are more than any clock here has.
fn trimmed(value: f64) -> f64 {
    significant(value, 7)
}

/// Trims the timings as the files do, so that a report is the same before and after they are read.
pub fn write(folder: &Path, problems: &[ProblemRow], timings: &mut [Timing]) -> Result<()> {
    for timing in &mut *timings {
        for seconds in timing.rounds.iter_mut().flat_map(Measurement::times_mut) {
            *seconds = trimmed(seconds.max(SHORTEST_TIME));
        }
        // Sums of fractions gather errors in their last digits. Counts are kept whole.
        for value in timing.rounds.iter_mut().flat_map(Measurement::values_mut) {
            if value.fract() != 0.0 {
                *value = significant(*value, 13);
            }
        }
        timing.parse_seconds = timing.parse_seconds.map(trimmed);
        timing.slowest_seconds = trimmed(timing.slowest_seconds);
    }
    files::write(folder, timings.iter().map(|timing| throughput_row(timing, problems)))?;
    files::write(folder, timings.iter().flat_map(sample_rows))?;
    files::write(folder, timings.iter().flat_map(metric_rows))
}

fn metric_rows(timing: &Timing) -> impl Iterator<Item = MetricRow<'_>> {
    timing.rounds.iter().zip(1..).flat_map(move |(measurement, round)| {
        measurement.values().map(move |(key, value)| MetricRow {
            problem: (&timing.problem).into(),
            dataset: (&timing.dataset).into(),
            solver: (&timing.solver).into(),
            metric: key.into(),
            value,
            threads: timing.threads,
            round,
            host: (&timing.host).into(),
        })
    })
}

fn throughput_row(timing: &Timing, problems: &[ProblemRow]) -> ThroughputRow {
    let is_in_bytes =
        problems.iter().any(|row| *row.problem == timing.problem && row.is_counted_in_bytes());
    let cells = (!is_in_bytes).then_some(timing.work);
    let input_bytes = if is_in_bytes { timing.work } else { timing.input_bytes };
    let seconds = Estimate::of(&timing.rounds_by(Metric::WallTime));
    let per_second = |amount: u64| trimmed(amount as f64 / seconds.median);
    ThroughputRow {
        problem: timing.problem.clone().into(),
        dataset: timing.dataset.clone().into(),
        solver: timing.solver.clone().into(),
        threads: timing.threads,
        cases: timing.cases,
        cells,
        seconds: seconds.median,
        cases_per_second: per_second(timing.cases),
        cells_per_second: cells.map(per_second),
        seconds_low: seconds.is_bounded().then(|| trimmed(seconds.low)),
        seconds_high: seconds.is_bounded().then(|| trimmed(seconds.high)),
        kind: timing.kind,
        host: timing.host.clone().into(),
        memory_bytes: timing.memory_bytes(),
        slowest_case: timing.slowest_case.clone().into(),
        slowest_seconds: timing.slowest_seconds,
        input_bytes,
        parse_seconds: timing.parse_seconds,
        cpu_seconds: timing
            .has(Metric::CpuTime)
            .then(|| median(&timing.rounds_by(Metric::CpuTime))),
        bytes_per_second: per_second(input_bytes),
    }
}

fn sample_rows(timing: &Timing) -> impl Iterator<Item = SampleRow> {
    timing.rounds.iter().zip(1..).map(|(measurement, round)| SampleRow {
        problem: timing.problem.clone().into(),
        dataset: timing.dataset.clone().into(),
        solver: timing.solver.clone().into(),
        threads: timing.threads,
        round,
        seconds: measurement.wall_seconds(),
        host: timing.host.clone().into(),
        cpu_seconds: measurement.get(Metric::CpuTime),
    })
}

/// Each row of `throughput.csv` must have its rounds in `samples.csv`, and the other way round.
pub fn read(folder: &Path, run: &RunRecord) -> Result<Vec<Timing>> {
    let version = run.format_version;
    let mut samples = HashMap::<TimingKey, Vec<SampleRow>>::new();
    for row in reader::read::<SampleRow>(folder, version)? {
        let key = TimingKey::new([&row.problem, &row.dataset, &row.solver, &row.host], row.threads);
        samples.entry(key).or_default().push(row);
    }
    let mut timings = Vec::new();
    for row in reader::read::<ThroughputRow>(folder, version)? {
        let memory_bytes = row.memory_bytes;
        let mut timing = row.without_rounds();
        let rounds = samples.remove(&timing.key()).unwrap_or_default();
        add_rounds(&mut timing, rounds, memory_bytes)
            .with_context(|| files::cannot("read", &folder.join(SampleRow::FILE)))?;
        timings.push(timing);
    }
    if let Some(key) = samples.keys().min() {
        bail!(
            "{}: it has no row for {}, though {} has; it was cut or edited after the run",
            files::cannot("read", &folder.join(ThroughputRow::FILE)),
            describe(key),
            SampleRow::FILE
        );
    }
    add_metrics(&mut timings, reader::read(folder, version)?, run.metric)
        .with_context(|| files::cannot("read", &folder.join(MetricRow::FILE)))?;
    Ok(timings)
}

/// The two clocks are there too, but `samples.csv` is their record.
fn add_metrics(timings: &mut [Timing], rows: Vec<MetricRow>, asked: Option<Metric>) -> Result<()> {
    let mut by_key: HashMap<_, _> =
        timings.iter_mut().map(|timing| (timing.key(), timing)).collect();
    let clocks = [Metric::CpuTime.key(), Metric::WallTime.key()];
    for row in rows.iter().filter(|row| !clocks.contains(&&*row.metric)) {
        ensure!((0.0..=f64::MAX).contains(&row.value), "{} is not a measurement", row.value);
        let key = TimingKey::new([&row.problem, &row.dataset, &row.solver, &row.host], row.threads);
        // A row that belongs to no round is left to the audit, which names the table that was cut.
        let rounds = by_key.get_mut(&key).map(|timing| &mut timing.rounds);
        if let Some(round) = rounds.and_then(|rounds| rounds.get_mut(row.round.checked_sub(1)?)) {
            round.set_by_key(&row.metric, row.value);
        }
    }
    if let Some(metric) = asked.filter(|metric| !metric.is_time())
        && let Some(timing) = timings.iter().find(|timing| !timing.has(metric))
    {
        let name = printable(metric.key());
        bail!(
            "it lacks `{name}` for {}; it was cut or edited after the run",
            describe(&timing.key())
        );
    }
    Ok(())
}

fn add_rounds(timing: &mut Timing, mut samples: Vec<SampleRow>, memory_bytes: u64) -> Result<()> {
    samples.order_by_key(|row| row.round);
    let is_whole = samples.iter().zip(1..).all(|(row, round)| row.round == round);
    ensure!(
        is_whole && !samples.is_empty(),
        "its rounds do not match the row of {} in throughput.csv; one was edited after the run",
        describe(&timing.key())
    );
    for row in samples {
        let mut round = older::round(row.seconds, row.cpu_seconds, memory_bytes);
        for &mut seconds in round.times_mut() {
            ensure!(
                seconds.is_finite() && seconds > 0.0,
                "{seconds} is not a time; a spreadsheet may have rounded it"
            );
        }
        timing.rounds.push(round);
    }
    Ok(())
}

fn describe(key: &TimingKey) -> String {
    printable(&format!("{} on {} {}", key.solver, key.problem, key.dataset)).into_owned()
}

impl ThroughputRow {
    fn without_rounds(self) -> Timing {
        Timing {
            problem: self.problem.to_string(),
            dataset: self.dataset.to_string(),
            solver: self.solver.to_string(),
            kind: self.kind,
            host: self.host.to_string(),
            threads: self.threads,
            cases: self.cases,
            work: self.cells.unwrap_or(self.input_bytes),
            rounds: Vec::new(),
            slowest_case: self.slowest_case.to_string(),
            slowest_seconds: self.slowest_seconds,
            input_bytes: self.input_bytes,
            parse_seconds: self.parse_seconds,
        }
    }
}
