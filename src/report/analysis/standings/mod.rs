//! A run's results by problem, solver and dataset, with who is ahead of whom.

mod overall;
mod parameters;
mod race;
mod ranking;
mod solver;

pub use overall::{MainRaces, Overall};
pub use parameters::ParameterSweep;
pub use race::{DatasetRace, DatasetResults, distinct};
pub use ranking::{Placing, Rank, interval, words_for};
pub use solver::SolverResults;

use crate::model::{Kind, Timing};
use crate::records::{ProblemRow, Records, Tally};

/// All results of one problem.
pub struct ProblemResults<'a> {
    pub row: &'a ProblemRow,
    /// Best overall first, and then the others as they ran.
    pub solvers: Vec<SolverResults<'a>>,
    pub datasets: Vec<DatasetResults<'a>>,
    /// One for each kind of solver that was timed.
    pub overall: Vec<Overall<'a>>,
    /// Whether programs and variants were both timed.
    pub has_both_kinds: bool,
}

/// The problems that have results so far.
pub fn of(records: &Records) -> Vec<ProblemResults<'_>> {
    let problems = records.problems.iter().map(|row| ProblemResults::new(records, row));
    problems.filter(|problem| !problem.datasets.is_empty()).collect()
}

impl<'a> ProblemResults<'a> {
    fn new(records: &'a Records, problem: &'a ProblemRow) -> Self {
        let name = &*problem.problem;
        let mut solvers = SolverResults::all(records, name);
        let timings: Vec<&Timing> =
            records.timings.iter().filter(|timing| timing.problem == name).collect();
        let rules = race::RaceRules::new(records, &timings, &solvers);

        // Tallies and timings both come in the order of the datasets.
        let mut datasets = Vec::new();
        let mut timed = timings.chunk_by(|one, other| one.dataset == other.dataset).peekable();
        let tallies: Vec<&Tally> =
            records.tallies.iter().filter(|tally| tally.problem == name).collect();
        for tallies in tallies.chunk_by(|one, other| one.dataset == other.dataset) {
            let dataset = &tallies[0].dataset;
            let timings = timed.next_if(|timings| timings[0].dataset == *dataset);
            let Some(position) = records.order.dataset(name, dataset) else { continue };
            datasets.push(DatasetResults {
                row: &records.datasets[position],
                tallies: tallies.to_vec(),
                races: rules.races(timings.unwrap_or_default()),
            });
        }

        let mut overall = Vec::new();
        for kind in [Kind::Program, Kind::Variant] {
            overall.extend(Overall::of(kind, &MainRaces::of(kind, &datasets), &solvers));
        }
        let ranked: Vec<&str> =
            overall.iter().flat_map(|overall| &overall.places).map(Placing::solver).collect();
        solvers.sort_by_cached_key(|solver| {
            ranked.iter().position(|&name| name == solver.name()).unwrap_or(usize::MAX)
        });
        Self { row: problem, solvers, datasets, overall, has_both_kinds: rules.has_both_kinds }
    }

    pub fn name(&self) -> &'a str {
        &self.row.problem
    }

    /// What work is counted in, in the plural.
    pub fn units(&self) -> String {
        format!("{}s", self.row.unit)
    }

    pub fn solvers_of(&self, kind: Kind) -> impl Iterator<Item = &SolverResults<'a>> {
        self.solvers.iter().filter(move |solver| solver.row.kind == kind)
    }

    pub fn races(&self) -> impl Iterator<Item = &DatasetRace<'a>> {
        self.datasets.iter().flat_map(|dataset| &dataset.races)
    }

    /// Each family that has a summary, with it.
    pub fn family_summaries(&self) -> Vec<(&'a str, &'a str)> {
        let rows = self.datasets.iter().map(|dataset| dataset.row);
        let described = rows.filter(|row| !row.family.is_empty() && !row.summary.is_empty());
        distinct(described.map(|row| (&*row.family, &*row.summary)))
    }

    pub fn overall_place(&self, solver: &str) -> Option<&Placing<'a>> {
        let mut places = self.overall.iter().flat_map(|overall| &overall.places);
        places.find(|place| place.solver() == solver)
    }
}
