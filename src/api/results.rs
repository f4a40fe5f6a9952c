//! Reading a result folder.

use std::fmt;
use std::path::Path;

use super::Error;
use crate::base::stats;
use crate::model::{Exit, Metric, Timing};
use crate::problems::grid;
use crate::records::Records;
use crate::report;

/// What a result folder says.
pub struct Results(pub(super) Records);

/// One solver's time on one dataset: a row of `throughput.csv`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Throughput {
    /// The problem's name.
    pub problem: String,
    /// The dataset's name.
    pub dataset: String,
    /// The name of the variant or the program.
    pub solver: String,
    /// How many threads shared the cases.
    pub threads: usize,
    /// How many cases were timed.
    pub cases: u64,
    /// How many cells those cases have: none, if the problem is a user's own.
    pub cells: u64,
    /// How many bytes their inputs have.
    pub input_bytes: u64,
    /// The median round.
    pub seconds: f64,
}

impl Results {
    /// Reads a folder that this release, or any earlier one, wrote.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Records::open(folder.as_ref()).map(Self).map_err(Error)
    }

    /// Whether the command would exit with 0: all was judged, and nothing failed or is in doubt.
    pub fn passed(&self) -> bool {
        self.0.exit() == Exit::Held
    }

    /// The ranking that the command prints, as plain text.
    pub fn ranking(&self) -> String {
        anstream::adapter::strip_str(&report::ranking(&self.0)).to_string()
    }

    /// The timings. A solver has none on a dataset that it did not get wholly right.
    pub fn throughput(&self) -> Vec<Throughput> {
        let row = |timing: &Timing| Throughput {
            problem: timing.problem.clone(),
            dataset: timing.dataset.clone(),
            solver: timing.solver.clone(),
            threads: timing.threads,
            cases: timing.cases,
            cells: if self.counts_cells(timing) { timing.work } else { 0 },
            input_bytes: timing.input_bytes,
            seconds: stats::median(&timing.rounds_by(Metric::WallTime)),
        };
        self.0.timings.iter().map(row).collect()
    }

    fn counts_cells(&self, timing: &Timing) -> bool {
        self.0.problems.iter().any(|row| *row.problem == timing.problem && &*row.unit == grid::UNIT)
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "results in {}", self.0.folder.display())
    }
}
