//! Reads a result folder back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::costs::{self, Costs, CostsByProgram};
use super::expectations::Expectations;
use super::journal::Journal;
use super::machine::Machine;
use super::manifest::{DatasetRow, ProblemRow, RunManifest, SolverRow};
use super::order::Order;
use super::reader::{self, Reader};
use super::rows::{CorrectnessRow, FailureRow, ProgramRow, VerdictRow};
use super::run::{RunRecord, Status};
use super::table::Table;
use super::tally::{self, Tally};
use super::{audit, failures, older, timings};
use crate::model::Timing;

/// All that a result folder says, with the verdicts counted instead of listed. Every list is in
/// the order of the run, however its file is sorted.
pub struct Records {
    pub folder: PathBuf,
    pub run: RunRecord,
    pub machines: Vec<Machine>,
    pub problems: Vec<ProblemRow>,
    pub solvers: Vec<SolverRow>,
    pub datasets: Vec<DatasetRow>,
    pub order: Order,
    pub tallies: Vec<Tally>,
    /// Only of solvers that got the whole dataset right.
    pub timings: Vec<Timing>,
    pub failures: Vec<FailureRow>,
    pub expectations: Expectations,
    pub(super) costs: CostsByProgram,
    /// How much of the logs is finished, if the run is not.
    journal: Option<Journal>,
}

impl Records {
    /// Refuses a folder whose tables do not agree with the record of its run.
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = RunManifest::read(folder)?;
        if manifest.run.status == Status::Partial && Journal::exists(folder) {
            let mut journal = Journal::read(folder, manifest.run.format_version)?;
            let timings = std::mem::take(&mut journal.timings);
            return Self::gather(folder, manifest, timings, Some(journal));
        }
        let mut records = Self::read_tables(folder, manifest, timings::read(folder)?, None)?;
        if records.run.status == Status::Complete {
            audit::check(&records)?;
        }
        records.drop_timings_of_failures();
        Ok(records)
    }

    /// The records of a folder whose timings are not in their tables yet.
    pub(super) fn gather(
        folder: &Path,
        manifest: RunManifest,
        timings: Vec<Timing>,
        journal: Option<Journal>,
    ) -> Result<Self> {
        let mut records = Self::read_tables(folder, manifest, timings, journal)?;
        records.drop_timings_of_failures();
        Ok(records)
    }

    fn read_tables(
        folder: &Path,
        manifest: RunManifest,
        timings: Vec<Timing>,
        journal: Option<Journal>,
    ) -> Result<Self> {
        let mut records = Self {
            folder: folder.into(),
            machines: reader::read(folder)?,
            order: Order::new(&manifest.datasets, &manifest.solvers),
            run: manifest.run,
            problems: manifest.problems,
            solvers: manifest.solvers,
            datasets: manifest.datasets,
            tallies: Vec::new(),
            timings,
            failures: Vec::new(),
            expectations: Expectations::default(),
            costs: CostsByProgram::new(),
            journal,
        };
        let tallies = tally::count(records.reader(CorrectnessRow::FILE)?)?;
        let costs = costs::worst(records.reader(ProgramRow::FILE)?)?;
        let failures = records.reader(FailureRow::FILE)?.rows()?;
        records.tallies = tallies;
        records.costs = costs;
        records.failures = failures;
        if records.run.format_version == 1 {
            records.solvers = older::solvers(&records.run, &records.tallies, &records.costs);
            records.order = Order::new(&records.datasets, &records.solvers);
            failures::fill_in_texts(folder, &mut records.failures);
        }
        records.sort();
        records.expectations = Expectations::of(&records)?;
        Ok(records)
    }

    fn reader(&self, file: &str) -> Result<Reader<'_>> {
        let finished = self.journal.as_ref().and_then(|journal| journal.reader(file));
        finished.unwrap_or_else(|| Reader::open(&self.folder, file))
    }

    fn sort(&mut self) {
        let order = &self.order;
        self.tallies.sort_by_cached_key(|tally| {
            let dataset = order.dataset(&tally.problem, &tally.dataset);
            (dataset, order.solver(&tally.problem, &tally.solver))
        });
        self.failures.sort_by_cached_key(|row| {
            let dataset = order.dataset(&row.problem, &row.dataset);
            (dataset, row.index, order.solver(&row.problem, &row.solver))
        });
        self.timings.sort_by_cached_key(|timing| {
            let dataset = order.dataset(&timing.problem, &timing.dataset);
            let host = self.machines.iter().position(|machine| *machine.host == timing.host);
            let solver = order.solver(&timing.problem, &timing.solver);
            (dataset, host, timing.kind, timing.threads, solver)
        });
    }

    /// A solver may have been timed on one chunk of a dataset, and have failed on another.
    fn drop_timings_of_failures(&mut self) {
        let flawed: HashSet<[&str; 3]> = (self.tallies.iter())
            .filter(|tally| !tally.is_all_right())
            .map(|tally| [&*tally.problem, &tally.dataset, &tally.solver])
            .collect();
        self.timings.retain(|timing| {
            !flawed.contains(&[&*timing.problem, &timing.dataset, &timing.solver])
        });
    }

    /// A program that never ran has no costs.
    pub fn costs_of(&self, program: &SolverRow) -> Option<&Costs> {
        self.costs.get(&(program.problem.to_string(), program.solver.to_string()))
    }

    /// Goes through `correctness.csv`, which may be too large to hold.
    pub fn each_verdict(&self, mut take: impl FnMut(VerdictRow)) -> Result<()> {
        let mut reader = self.reader(CorrectnessRow::FILE)?;
        while reader.advance()? {
            take(reader.row()?);
        }
        Ok(())
    }

    /// Goes through `programs.csv` likewise.
    pub fn each_program_run(&self, mut take: impl FnMut(ProgramRow)) -> Result<()> {
        let mut reader = self.reader(ProgramRow::FILE)?;
        while reader.advance()? {
            take(reader.row()?);
        }
        Ok(())
    }
}
