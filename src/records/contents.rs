//! What a result folder holds, once it is open.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::Result;

use super::files::CsvRow;
use super::journal::Journal;
use super::manifest::RunOrder;
use super::reader::RowReader;
use super::rows::{
    CorrectnessRow, DatasetRow, FailureRow, Machine, ProblemRow, ProfileRow, ProgramRow, SolverRow,
    VerdictRow,
};
use super::run::RunRecord;
use super::tally::{Costs, CostsByProgram, Tally};
use crate::model::expectation::{Fulfilment, Separation};
use crate::model::scoring::Scorecard;
use crate::model::{Gate, Kind, Metric, Timing, WallReason};

/// All that a result folder says, with the verdicts counted instead of listed. Every list is in
/// the order of the run, however its file is sorted.
pub struct Records {
    pub folder: PathBuf,
    pub run: RunRecord,
    pub machines: Vec<Machine>,
    pub problems: Vec<ProblemRow>,
    pub solvers: Vec<SolverRow>,
    pub datasets: Vec<DatasetRow>,
    pub order: RunOrder,
    pub gate: Option<Gate>,
    pub tallies: Vec<Tally>,
    /// Only of solvers that got the whole dataset right.
    pub timings: Vec<Timing>,
    pub failures: Vec<FailureRow>,
    /// Where counted instructions went.
    pub profile: Vec<ProfileRow>,
    /// How a package's submissions did against what is expected of them, by their positions in the run.
    pub fulfilments: HashMap<usize, Fulfilment>,
    pub separation: Separation,
    /// By the solver's position in the run, if the problem is scored.
    pub scorecards: BTreeMap<usize, Scorecard>,
    pub(super) costs: CostsByProgram,
    /// How much of the logs is finished, if the run is not.
    pub(super) journal: Option<Journal>,
}

impl Records {
    pub(super) fn reader(&self, file: &str) -> Result<RowReader<'_>> {
        let finished = self.journal.as_ref().and_then(|journal| journal.reader(file));
        finished.unwrap_or_else(|| RowReader::open(&self.folder, file, self.run.format_version))
    }

    /// What solvers of this kind are ranked and gated by. Every timing of theirs has it.
    pub fn metric(&self, kind: Kind) -> Metric {
        // Threads shorten only the wall time, so that is what variants go by.
        let needs_wall = kind == Kind::Variant || self.wall_reason().is_some();
        let metric =
            self.run.metric.unwrap_or(if needs_wall { Metric::WallTime } else { Metric::CpuTime });
        let mut timings = self.timings.iter().filter(|timing| timing.kind == kind);
        if timings.all(|timing| timing.has(metric)) { metric } else { Metric::WallTime }
    }

    /// A program for which CPU time would be unfair, if there is one.
    pub fn wall_reason(&self) -> Option<(&str, WallReason)> {
        let mut timings = self.timings.iter().filter(|timing| timing.kind == Kind::Program);
        timings.find_map(|timing| Some((&*timing.solver, WallReason::of(&timing.rounds)?)))
    }

    /// The solvers that failed somewhere, apart from submissions, which may be meant to.
    pub fn failed_solvers(&self) -> impl Iterator<Item = &str> {
        let failing = self.tallies.iter().filter(|tally| tally.failures() > 0);
        let positions: BTreeSet<usize> =
            failing.filter_map(|tally| self.order.solver(&tally.problem, &tally.solver)).collect();
        let rows = positions.into_iter().map(|position| &self.solvers[position]);
        rows.filter(|row| row.expectation.is_none()).map(|row| &*row.solver)
    }

    /// A program that never ran has no costs.
    pub fn costs_of(&self, program: &SolverRow) -> Option<&Costs> {
        self.costs.get(&(program.problem.to_string(), program.solver.to_string()))
    }

    /// Goes through `correctness.csv`, which may be too large to hold.
    pub fn each_verdict(&self, mut take: impl FnMut(VerdictRow)) -> Result<()> {
        let mut reader = self.reader(CorrectnessRow::FILE)?;
        while reader.advance()? {
            take(reader.verdict_row()?);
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
