//! What decides a run's rows. The shards of one run have the same manifest, and so has a resumed run.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::run::RunRecord;
use super::table::{Table, Text};
use super::{fields, files, older, reader};
use crate::base::display::escape::printable;
use crate::model::Kind;
use crate::model::expectation::Expectation;

#[derive(Clone, Default)]
pub struct RunManifest {
    pub run: RunRecord,
    pub problems: Vec<ProblemRow>,
    pub solvers: Vec<SolverRow>,
    pub datasets: Vec<DatasetRow>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemRow {
    pub problem: Text<'static>,
    pub summary: Text<'static>,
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

impl Table for ProblemRow {
    const FILE: &'static str = "problems.csv";
    const HEADER: &'static str = "problem,summary,unit,digest";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverRow {
    pub problem: Text<'static>,
    pub solver: Text<'static>,
    pub kind: Kind,
    pub summary: Text<'static>,
    /// A program's own limits, in seconds and megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    /// What its package expects of a submission.
    #[serde(default, with = "fields::json")]
    pub expectation: Option<Expectation>,
}

impl Table for SolverRow {
    const FILE: &'static str = "solvers.csv";
    const HEADER: &'static str = "problem,solver,kind,summary,time_limit,memory_limit,expectation";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DatasetRow {
    pub problem: Text<'static>,
    pub dataset: Text<'static>,
    /// The family or the generator. It is empty for imported cases, as are the sizes and the steps.
    pub family: Text<'static>,
    pub height: Option<usize>,
    pub width: Option<usize>,
    pub steps: Option<u64>,
    pub cases: u64,
    pub digest: String,
    /// The size that a user's generator was given.
    #[serde(default)]
    pub size: Option<u64>,
    #[serde(default)]
    pub summary: Text<'static>,
}

impl DatasetRow {
    pub fn has_the_cases_of(&self, other: &Self) -> bool {
        self.problem == other.problem
            && self.dataset == other.dataset
            && self.cases == other.cases
            && self.digest == other.digest
    }
}

impl Table for DatasetRow {
    const FILE: &'static str = "datasets.csv";
    const HEADER: &'static str =
        "problem,dataset,family,height,width,steps,cases,digest,size,summary";
}

impl RunManifest {
    /// A manifest of format 1 has no solvers.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let run = RunRecord::read(folder)?;
        let datasets: Vec<DatasetRow> = reader::read(folder)?;
        if run.format_version == 1 {
            let problems = older::problems(&datasets);
            return Ok(Self { run, problems, solvers: Vec::new(), datasets });
        }
        Ok(Self { run, problems: reader::read(folder)?, solvers: reader::read(folder)?, datasets })
    }

    /// Writes all but the record of the run.
    pub(super) fn write_tables(&self, folder: &Path) -> Result<()> {
        files::write_in_order(folder, &self.problems)?;
        files::write_in_order(folder, &self.solvers)?;
        files::write_in_order(folder, &self.datasets)
    }

    /// The first thing that differs, leaving out the shard and the threads.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let one = &self.run;
        let two = &other.run;
        let mut pairs = self.datasets.iter().zip(&other.datasets);
        let changed = pairs.find(|(one, other)| !one.has_the_cases_of(other));
        let is_same_count = self.datasets.len() == other.datasets.len();
        let datasets = match changed {
            Some((row, _)) => format!("cases in {} {}", row.problem, row.dataset),
            None => "datasets".into(),
        };
        let differences = [
            (one.product_version != two.product_version, "gridrace versions"),
            (one.format_version != two.format_version, "gridrace versions"),
            (one.seed != two.seed, "seeds"),
            (one.solvers != two.solvers, "solvers"),
            (one.programs != two.programs, "programs"),
            (one.rounds != two.rounds, "rounds"),
            (one.time_limit != two.time_limit || one.memory_limit != two.memory_limit, "limits"),
            (!self.tools().eq(other.tools()), "problem's tools"),
            (changed.is_some() || !is_same_count, &datasets),
            (!self.limits().eq(other.limits()), "limits"),
            (!self.expectations().eq(other.expectations()), "expectations"),
            (one.clock != two.clock, "clocks"),
            (one.baseline != two.baseline, "baselines"),
            (one.threshold_percent != two.threshold_percent, "thresholds"),
            (one.budget_seconds != two.budget_seconds, "budgets"),
        ];
        let (_, what) = differences.into_iter().find(|(differs, _)| *differs)?;
        Some(printable(what).into_owned())
    }

    fn tools(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().map(|row| &*row.digest)
    }

    fn expectations(&self) -> impl Iterator<Item = &Option<Expectation>> {
        self.solvers.iter().map(|row| &row.expectation)
    }

    fn limits(&self) -> impl Iterator<Item = (Option<f64>, Option<u64>)> {
        self.solvers.iter().map(|row| (row.time_limit, row.memory_limit))
    }

    /// The first thing that stops `other` from resuming this run.
    pub(super) fn difference_for_resuming(&self, other: &Self) -> Option<String> {
        let shards = (self.run.shard != other.run.shard).then(|| "shards".into());
        let threads = (self.run.threads != other.run.threads).then(|| "threads".into());
        self.difference(other).or(shards).or(threads)
    }
}
