//! Reads a result folder back.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::contents::Records;
use super::files::CsvRow;
use super::journal::Journal;
use super::manifest::{RunManifest, RunOrder};
use super::rows::{CorrectnessRow, FailureRow, ProfileRow, ProgramRow};
use super::run::Status;
use super::tally::{self, CostsByProgram};
use super::{audit, failures, older, reader, timings};
use crate::model::Timing;
use crate::model::expectation::Separation;

impl Records {
    /// Refuses a folder whose tables do not agree with the record of its run.
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = RunManifest::read(folder)?;
        let version = manifest.run.format_version;
        if manifest.run.status == Status::Partial && Journal::exists(folder) {
            let mut journal = Journal::read(folder, version)?;
            let timings = std::mem::take(&mut journal.timings);
            return Self::gather(folder, manifest, timings, Some(journal));
        }
        let timings = timings::read(folder, &manifest.run)?;
        let mut records = Self::read_tables(folder, manifest, timings, None)?;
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
            machines: reader::read(folder, manifest.run.format_version)?,
            order: RunOrder::new(&manifest.datasets, &manifest.solvers),
            gate: manifest.gate(),
            run: manifest.run,
            problems: manifest.problems,
            solvers: manifest.solvers,
            datasets: manifest.datasets,
            tallies: Vec::new(),
            timings,
            failures: Vec::new(),
            profile: Vec::new(),
            fulfilments: HashMap::new(),
            separation: Separation::default(),
            scorecards: BTreeMap::new(),
            costs: CostsByProgram::new(),
            journal,
        };
        let tallies = tally::count(records.reader(CorrectnessRow::FILE)?)?;
        let costs = tally::worst_costs(records.reader(ProgramRow::FILE)?)?;
        let failures = records.reader(FailureRow::FILE)?.rows()?;
        let profile = records.reader(ProfileRow::FILE)?.rows()?;
        records.profile = profile;
        records.tallies = tallies;
        records.costs = costs;
        records.failures = failures;
        if records.run.format_version == 1 {
            records.solvers = older::solvers(&records.run, &records.tallies, &records.costs);
            records.order = RunOrder::new(&records.datasets, &records.solvers);
            failures::fill_in_texts(folder, &mut records.failures);
        }
        records.sort();
        records.grade()?;
        Ok(records)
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
}
