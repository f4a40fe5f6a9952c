//! The rows that hold a run's times, and what is derived from them.

use serde::{Deserialize, Serialize};

use crate::model::{Decision, Kind};
use crate::records::files::{CsvRow, UserText};

#[derive(Serialize, Deserialize)]
pub struct ThroughputRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    pub solver: UserText<'static>,
    pub threads: usize,
    pub cases: u64,
    pub cells: Option<u64>,
    pub seconds: f64,
    pub cases_per_second: f64,
    pub cells_per_second: Option<f64>,
    pub seconds_low: Option<f64>,
    pub seconds_high: Option<f64>,
    pub kind: Kind,
    pub host: UserText<'static>,
    pub memory_bytes: u64,
    pub slowest_case: UserText<'static>,
    pub slowest_seconds: f64,
    pub input_bytes: u64,
    pub parse_seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    #[serde(default)]
    pub bytes_per_second: f64,
}

impl CsvRow for ThroughputRow {
    const FILE: &'static str = "throughput.csv";
    const HEADER: &'static str = "problem,dataset,solver,threads,cases,cells,seconds,cases_per_second,cells_per_second,\
        seconds_low,seconds_high,kind,host,memory_bytes,slowest_case,slowest_seconds,input_bytes,parse_seconds,cpu_seconds,bytes_per_second";
}

#[derive(Serialize, Deserialize)]
pub struct SampleRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    pub solver: UserText<'static>,
    pub threads: usize,
    pub round: usize,
    pub seconds: f64,
    pub host: UserText<'static>,
    pub cpu_seconds: Option<f64>,
}

impl CsvRow for SampleRow {
    const FILE: &'static str = "samples.csv";
    const HEADER: &'static str = "problem,dataset,solver,threads,round,seconds,host,cpu_seconds";
}

/// One metric's value in one round, for one pass over the dataset.
#[derive(Serialize, Deserialize)]
pub struct MetricRow<'a> {
    pub problem: UserText<'a>,
    pub dataset: UserText<'a>,
    pub solver: UserText<'a>,
    pub metric: UserText<'a>,
    pub value: f64,
    pub threads: usize,
    pub round: usize,
    pub host: UserText<'a>,
}

impl CsvRow for MetricRow<'_> {
    const FILE: &'static str = "metrics.csv";
    const HEADER: &'static str = "problem,dataset,solver,metric,value,threads,round,host";
}

/// The instructions of one line on one chunk of tests, or of all the minor lines of a function.
#[derive(Serialize, Deserialize)]
pub struct ProfileRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    pub solver: UserText<'static>,
    pub function: UserText<'static>,
    pub file: UserText<'static>,
    pub line: Option<u32>,
    pub instructions: u64,
    /// What the line says, if its file could be read.
    pub code: UserText<'static>,
    /// Of the chunk's first test.
    pub index: u64,
}

impl CsvRow for ProfileRow {
    const FILE: &'static str = "profile.csv";
    const HEADER: &'static str =
        "problem,dataset,solver,function,file,line,instructions,code,index";
}

/// One comparison with the baseline. It is derived from the timings, and never read.
#[derive(Serialize)]
pub struct GateRow<'a> {
    pub problem: UserText<'a>,
    pub dataset: UserText<'a>,
    pub solver: UserText<'a>,
    pub decision: Decision,
    pub ratio: f64,
    pub ratio_low: f64,
    pub ratio_high: f64,
    pub baseline: UserText<'a>,
    pub metric: UserText<'a>,
    pub rounds: usize,
    pub threads: usize,
    pub host: UserText<'a>,
}

impl CsvRow for GateRow<'_> {
    const FILE: &'static str = "gate.csv";
    const HEADER: &'static str = "problem,dataset,solver,decision,ratio,ratio_low,ratio_high,\
        baseline,metric,rounds,threads,host";
}

/// How a solver's time grows. It is derived from the timings, and never read.
#[derive(Serialize)]
pub struct ScalingRow<'a> {
    pub problem: UserText<'a>,
    pub solver: UserText<'a>,
    pub exponent: f64,
    pub exponent_low: f64,
    pub exponent_high: f64,
    /// What the exponent is of.
    pub of: UserText<'a>,
    /// The family, and what was held fixed.
    pub sweep: UserText<'a>,
    pub points: usize,
    pub start_up_seconds: Option<f64>,
    pub threads: usize,
    pub host: UserText<'a>,
    /// Why the exponent should not be trusted, if it should not.
    pub note: &'a str,
    pub metric: UserText<'a>,
}

impl CsvRow for ScalingRow<'_> {
    const FILE: &'static str = "scaling.csv";
    const HEADER: &'static str = "problem,solver,exponent,exponent_low,exponent_high,of,sweep,\
        points,start_up_seconds,threads,host,note,metric";
}

/// A change of leader along a sweep. It is derived from the timings, and never read.
#[derive(Serialize)]
pub struct CrossoverRow<'a> {
    pub problem: UserText<'a>,
    pub before: UserText<'a>,
    pub after: UserText<'a>,
    pub size_low: u64,
    pub size_high: u64,
    pub of: UserText<'a>,
    pub sweep: UserText<'a>,
    pub metric: UserText<'a>,
    pub threads: usize,
    pub host: UserText<'a>,
}

impl CsvRow for CrossoverRow<'_> {
    const FILE: &'static str = "crossovers.csv";
    const HEADER: &'static str =
        "problem,before,after,size_low,size_high,of,sweep,metric,threads,host";
}

/// A step of a trend, in the folder that `trend` writes.
#[derive(Serialize)]
pub struct ChangeRow<'a> {
    pub label: UserText<'a>,
    pub solver: UserText<'a>,
    pub ratio: f64,
    pub metric: UserText<'a>,
    pub before: f64,
    pub after: f64,
    pub problem: UserText<'a>,
    pub dataset: UserText<'a>,
    pub threads: usize,
    pub alike: usize,
}

impl CsvRow for ChangeRow<'_> {
    const FILE: &'static str = "changes.csv";
    const HEADER: &'static str =
        "label,solver,ratio,metric,before,after,problem,dataset,threads,alike";
}
