//! A run's figures as the JSON of other tools. To add a format, write a file and list it here.

mod bencher;
mod benchmark;
mod github;
mod hyperfine;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::analysis::standings;
use super::document::run::caveats;
use crate::base::display::escape::printable_path;
use crate::base::names::choose;
use crate::records::Records;
use benchmark::Benchmark;

pub struct Exporter {
    pub name: &'static str,
    pub summary: &'static str,
    write: fn(&[Benchmark]) -> Value,
}

pub const EXPORTERS: &[Exporter] = &[
    Exporter {
        name: "hyperfine",
        summary: "As from hyperfine --export-json",
        write: hyperfine::write,
    },
    Exporter { name: "github", summary: "For github-action-benchmark", write: github::write },
    Exporter { name: "bencher", summary: "Bencher Metric Format 1", write: bencher::version_1 },
    Exporter { name: "bencher-0", summary: "Bencher Metric Format 0", write: bencher::version_0 },
];

pub fn json(records: &Records, format: &str) -> Result<String> {
    let exporter = choose("format", format, EXPORTERS, |exporter| exporter.name)?;
    let problems = standings::of(records);
    let benchmarks = Benchmark::all(&problems);
    let folder = printable_path(&records.folder);
    ensure!(!benchmarks.is_empty(), "{folder} has nothing to export: no solver was timed in it");
    Ok(format!("{:#}\n", (exporter.write)(&benchmarks)))
}

/// What the other tool will not hear of.
pub fn warnings(records: &Records) -> Vec<String> {
    let left_out = |solver| format!("{solver} is left out for the datasets on which it failed");
    records.failed_solvers().map(left_out).chain(caveats(records)).collect()
}
