//! What github-action-benchmark reads as `customSmallerIsBetter` or `customBiggerIsBetter`.

use serde_json::{Value, json};

use super::benchmark::Benchmark;
use crate::base::display::human::{counted, number};
use crate::model::Metric;

pub fn write(benchmarks: &[Benchmark]) -> Value {
    benchmarks.iter().map(entry).collect()
}

fn entry(Benchmark { name, solver, place, .. }: &Benchmark) -> Value {
    // The action compares values whatever their units, so a metric always has the same one.
    let (unit, scale) = match place.metric {
        Metric::CpuTime | Metric::WallTime => ("ms", 1e3),
        Metric::PeakMemory => ("bytes", 1.0),
        other => (other.key(), 1.0),
    };
    let value = place.value;
    let rounds = counted(place.timing.rounds.len(), "round");
    let extra = format!("median {} of {rounds}\n{}", place.metric.name(), solver.toolchain);
    let mut entry = json!({ "name": name, "unit": unit, "value": value.median * scale, "extra": extra.trim_end() });
    if value.is_range() {
        let [low, high] = [value.low, value.high].map(|end| number(end * scale));
        entry["range"] = format!("{low} to {high}").into();
    }
    entry
}
