//! How far the times of a run can be trusted, as its own rounds show.

use crate::base::stats::{Estimate, median};
use crate::model::{Kind, Measurement, Metric, Timing};
use crate::records::Records;

/// On a quiet machine, starting and reaping a process leaves about this much time unexplained.
const LAUNCH_SECONDS: f64 = 0.001;
/// Sleep is seen by looking now and then, so this much of its end may be missed.
const UNSEEN_SLEEP_SECONDS: f64 = 0.01;
/// With this many generated cases for each, threads finish at nearly the same time.
const CASES_TO_FILL_A_THREAD: u64 = 8;

/// The share of the rounds' wall time that solvers were ready to run, but had no core.
pub fn share_waited(records: &Records) -> f64 {
    let mut waited = 0.0;
    let mut total = 0.0;
    for timing in &records.timings {
        let waits: Option<Vec<f64>> =
            timing.rounds.iter().map(|round| wait(records, timing, round)).collect();
        if let Some(waits) = waits {
            waited += median(&waits).max(0.0);
            total += median(&timing.rounds_by(Metric::WallTime));
        }
    }
    if total > 0.0 { waited / total } else { 0.0 }
}

/// `None` if waiting for a core cannot be told from other idleness.
fn wait(records: &Records, timing: &Timing, round: &Measurement) -> Option<f64> {
    let cpu_seconds = round.get(Metric::CpuTime)?;
    let explained = match timing.kind {
        Kind::Program => {
            let launches = timing.cases as f64;
            let blocked = round.get(Metric::BLOCKED)?;
            let unseen = blocked.min(UNSEEN_SLEEP_SECONDS * launches);
            cpu_seconds + blocked + unseen + LAUNCH_SECONDS * launches
        }
        Kind::Variant => {
            let dataset =
                &records.datasets[records.order.dataset(&timing.problem, &timing.dataset)?];
            let fills_threads = !dataset.family.is_empty()
                && timing.cases >= CASES_TO_FILL_A_THREAD * timing.threads as u64
                && records.machines.iter().all(|machine| timing.threads <= machine.cores);
            let is_even = timing.threads == 1 || fills_threads;
            is_even.then(|| cpu_seconds / timing.threads as f64)?
        }
    };
    Some(round.wall_seconds() - explained)
}

/// How far the 95% interval of a typical time reaches to either side, as a share of the time.
pub fn typical_error(records: &Records) -> Option<f64> {
    let mut errors = Vec::new();
    for kind in [Kind::Variant, Kind::Program] {
        let metric = records.metric(kind);
        for timing in records.timings.iter().filter(|timing| timing.kind == kind) {
            if metric.is_time() && timing.rounds.len() > 1 {
                let time = Estimate::of(&timing.rounds_by(metric));
                errors.push((time.high - time.low) / 2.0 / time.median);
            }
        }
    }
    (!errors.is_empty()).then(|| median(&errors))
}
