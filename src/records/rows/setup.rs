//! The rows that say what a run is of, before any of it has happened.

use serde::{Deserialize, Serialize};

use crate::model::Kind;
use crate::model::expectation::Expectation;
use crate::records::fields;
use crate::records::table::{CsvRow, UserText};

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
}

impl CsvRow for SolverRow {
    const FILE: &'static str = "solvers.csv";
    const HEADER: &'static str = "problem,solver,kind,summary,time_limit,memory_limit,expectation";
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
        "problem,dataset,family,height,width,steps,cases,digest,size,summary";
}
