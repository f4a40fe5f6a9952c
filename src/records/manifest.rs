//! What decides a run's rows. The shards of one run have the same manifest, and so has a resumed run.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::rows::{DatasetRow, ProblemRow, SolverRow};
use super::run::RunRecord;
use super::{files, older, reader};
use crate::base::display::escape::printable;
use crate::model::Gate;
use crate::model::expectation::Expectation;
use crate::model::scoring::Scoring;

#[derive(Clone, Default)]
pub struct RunManifest {
    pub run: RunRecord,
    pub problems: Vec<ProblemRow>,
    pub solvers: Vec<SolverRow>,
    pub datasets: Vec<DatasetRow>,
}

impl RunManifest {
    /// A manifest of format 1 has no solvers.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let run = RunRecord::read(folder)?;
        let version = run.format_version;
        let datasets: Vec<DatasetRow> = reader::read(folder, version)?;
        let problems = match version {
            1 => older::problems(&datasets),
            _ => reader::read(folder, version)?,
        };
        Ok(Self { run, problems, solvers: reader::read(folder, version)?, datasets })
    }

    /// Writes all but the record of the run.
    pub(super) fn write_tables(&self, folder: &Path) -> Result<()> {
        files::write_in_order(folder, &self.problems)?;
        files::write_in_order(folder, &self.solvers)?;
        files::write_in_order(folder, &self.datasets)
    }

    pub fn gate(&self) -> Option<Gate> {
        let run = &self.run;
        let by_problem = self.solvers.chunk_by(|one, other| one.problem == other.problem);
        let rivals = by_problem.map(|solvers| solvers.len() - 1).max()?;
        Some(Gate {
            baseline: run.baseline.as_ref()?.to_string(),
            threshold_percent: run.threshold_percent?,
            comparisons: (self.datasets.len() * rivals * run.threads.len()).max(1),
            budget_seconds: run.budget_seconds,
        })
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
            (one.format_version != two.format_version, "format versions"),
            (one.seed != two.seed, "seeds"),
            (one.solvers != two.solvers, "solvers"),
            (one.programs != two.programs, "programs"),
            (self.solvers.iter().zip(&other.solvers).any(have_other_toolchains), "toolchains"),
            (one.rounds != two.rounds, "rounds"),
            (one.time_limit != two.time_limit || one.memory_limit != two.memory_limit, "limits"),
            (!self.tools().eq(other.tools()), "problem's tools"),
            (changed.is_some() || !is_same_count, &datasets),
            (self.scoring() != other.scoring(), "rules for scores"),
            (!self.limits().eq(other.limits()), "limits"),
            (!self.expectations().eq(other.expectations()), "expectations"),
            (one.metric != two.metric, "metrics"),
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

    fn scoring(&self) -> Option<&Scoring> {
        self.datasets.iter().find_map(|row| row.scoring.as_ref())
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

/// Older folders do not record any.
fn have_other_toolchains((one, other): (&SolverRow, &SolverRow)) -> bool {
    !one.toolchain.is_empty() && !other.toolchain.is_empty() && one.toolchain != other.toolchain
}

/// Positions by problem, and then by name.
type Positions = HashMap<String, HashMap<String, usize>>;

/// The order in which a run took its datasets and solvers, so that sorted files read the same.
#[derive(Default)]
pub struct RunOrder {
    datasets: Positions,
    solvers: Positions,
}

impl RunOrder {
    pub fn new(datasets: &[DatasetRow], solvers: &[SolverRow]) -> Self {
        let mut order = Self::default();
        for (position, row) in datasets.iter().enumerate() {
            let of_problem = order.datasets.entry(row.problem.to_string()).or_default();
            of_problem.insert(row.dataset.to_string(), position);
        }
        for (position, row) in solvers.iter().enumerate() {
            let of_problem = order.solvers.entry(row.problem.to_string()).or_default();
            of_problem.insert(row.solver.to_string(), position);
        }
        order
    }

    /// The dataset's position among the run's datasets.
    pub fn dataset(&self, problem: &str, dataset: &str) -> Option<usize> {
        self.datasets.get(problem)?.get(dataset).copied()
    }

    /// The solver's position among the run's solvers.
    pub fn solver(&self, problem: &str, solver: &str) -> Option<usize> {
        self.solvers.get(problem)?.get(solver).copied()
    }
}
