//! The Bencher Metric Format. A Bencher project reads only the version that it declares.

use serde_json::{Value, json};

use super::benchmark::Benchmark;

pub fn version_0(benchmarks: &[Benchmark]) -> Value {
    benchmarks.iter().map(|each| (&each.name, measures(each))).collect()
}

pub fn version_1(benchmarks: &[Benchmark]) -> Value {
    benchmarks.iter().map(|each| (&each.name, json!([{ "measures": measures(each) }]))).collect()
}

fn measures(Benchmark { place, .. }: &Benchmark) -> Value {
    // Latency is built in, in nanoseconds. Any other measure is made on first use.
    let (measure, scale) =
        if place.metric.is_time() { ("latency", 1e9) } else { (place.metric.key(), 1.0) };
    let value = place.value;
    let mut figures = json!({ "value": value.median * scale });
    if value.is_range() {
        figures["lower_value"] = (value.low * scale).into();
        figures["upper_value"] = (value.high * scale).into();
    }
    json!({ measure: figures })
}
