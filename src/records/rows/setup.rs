//! The rows that say what a run is of and where it runs, before any of it has happened.

use serde::{Deserialize, Serialize};

use crate::base::display::human::counted;
use crate::base::{cores, simd};
use crate::model::Kind;
use crate::model::expectation::Expectation;
use crate::model::scoring::Scoring;
use crate::program::Parameters;
use crate::records::fields;
use crate::records::files::{CsvRow, UserText};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemRow {
    pub problem: UserText<'static>,
    pub summary: UserText<'static>,
    /// The singular noun that work is counted in.
    pub unit: String,
    /// Covers the problem's generators, reference, validator and checker.
    pub digest: String,
}

impl ProblemRow {
    pub fn is_counted_in_bytes(&self) -> bool {
        self.unit == "byte"
    }
}

impl CsvRow for ProblemRow {
    const FILE: &'static str = "problems.csv";
    const HEADER: &'static str = "problem,summary,unit,digest";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverRow {
    pub problem: UserText<'static>,
    pub solver: UserText<'static>,
    pub kind: Kind,
    pub summary: UserText<'static>,
    /// A program's own limits, in seconds and megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    /// What its package expects of a submission.
    #[serde(default, with = "fields::json")]
    pub expectation: Option<Expectation>,
    #[serde(default, with = "fields::json")]
    pub parameters: Option<Parameters>,
    /// The name that all the programs of its sweep share, if it has parameters.
    #[serde(default)]
    pub template: UserText<'static>,
    /// A program's compiler or interpreter, with its version.
    #[serde(default)]
    pub toolchain: UserText<'static>,
}

impl CsvRow for SolverRow {
    const FILE: &'static str = "solvers.csv";
    const HEADER: &'static str = "problem,solver,kind,summary,time_limit,memory_limit,expectation,parameters,template,toolchain";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DatasetRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    /// The family or the generator. It is empty for imported cases, as are the sizes and the steps.
    pub family: UserText<'static>,
    pub height: Option<usize>,
    pub width: Option<usize>,
    pub steps: Option<u64>,
    pub cases: u64,
    pub digest: String,
    /// The size that a user's generator was given.
    pub size: Option<u64>,
    #[serde(default)]
    pub summary: UserText<'static>,
    /// The groups that a scored package has these tests in.
    #[serde(default, with = "fields::json")]
    pub scoring: Option<Scoring>,
    /// What a reader should know of its answers, as a clause.
    #[serde(default)]
    pub note: UserText<'static>,
}

impl DatasetRow {
    pub fn has_the_cases_of(&self, other: &Self) -> bool {
        self.problem == other.problem
            && self.dataset == other.dataset
            && self.cases == other.cases
            && self.digest == other.digest
    }
}

impl CsvRow for DatasetRow {
    const FILE: &'static str = "datasets.csv";
    const HEADER: &'static str =
        "problem,dataset,family,height,width,steps,cases,digest,size,summary,scoring,note";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub host: UserText<'static>,
    pub cpu: UserText<'static>,
    pub cores: usize,
    pub system: String,
    /// The instruction set that the vector code used.
    pub vectors: String,
}

impl CsvRow for Machine {
    const FILE: &'static str = "machines.csv";
    const HEADER: &'static str = "host,cpu,cores,system,vectors";
}

impl Machine {
    pub fn this() -> Self {
        let host = std::env::var_os("GRIDRACE_HOST").unwrap_or_else(gethostname::gethostname);
        Self {
            host: host.to_string_lossy().into_owned().into(),
            cpu: processor().unwrap_or_else(|| "unknown processor".into()).into(),
            cores: cores::available(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            vectors: simd::name(),
        }
    }

    pub fn summary(&self) -> String {
        let Self { host, cpu, cores, system, vectors } = self;
        format!("{host}: {cpu}, {}, {system}, {vectors}", counted(*cores, "core"))
    }
}

fn processor() -> Option<String> {
    if cfg!(target_os = "macos") {
        let answer = std::process::Command::new("sysctl")
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        return Some(String::from_utf8_lossy(&answer.stdout).trim().into());
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(':')?;
    Some(name.trim().into())
}
