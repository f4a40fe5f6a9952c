//! What `hyperfine --export-json` writes, and its plotting scripts read. A round is one of its runs.

use serde_json::{Value, json};

use super::benchmark::Benchmark;
use crate::base::stats::median;
use crate::model::{Measurement, Metric};

pub fn write(benchmarks: &[Benchmark]) -> Value {
    let first = &benchmarks[0];
    let is_one_race = benchmarks.iter().all(|each| each.dataset == first.dataset)
        && benchmarks.iter().filter(|each| each.solver == first.solver).count() == 1;
    let is_sweep = benchmarks.iter().any(|each| each.dataset.size != first.dataset.size);
    let mut results = Vec::new();
    for Benchmark { name, solver, dataset, place } in benchmarks {
        let rounds = &place.timing.rounds;
        let times = Measurement::series(rounds, Metric::WallTime);
        let mut result = json!({
            "command": if is_one_race { &*solver.solver } else { name },
            "mean": mean(&times),
            "stddev": standard_deviation(&times),
            "median": median(&times),
            // The time in the kernel is not kept apart.
            "user": mean(&Measurement::series(rounds, Metric::CpuTime)),
            "system": 0.0,
            "min": times.iter().copied().reduce(f64::min),
            "max": times.iter().copied().reduce(f64::max),
            "times": times,
            "exit_codes": vec![0; times.len()],
        });
        if place.timing.memory_bytes() > 0 {
            let peaks = Measurement::series(rounds, Metric::PeakMemory);
            result["memory_usage_byte"] = peaks.into_iter().map(|bytes| bytes as u64).collect();
        }
        for (name, value) in solver.parameters.iter().flatten() {
            result["parameters"][name] = value.as_str().into();
        }
        if let Some(size) = dataset.size.filter(|_| is_sweep) {
            result["parameters"]["size"] = size.to_string().into();
        }
        results.push(result);
    }
    json!({ "results": results })
}

/// Zero if there are no values.
fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

fn standard_deviation(values: &[f64]) -> Option<f64> {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt())
}
