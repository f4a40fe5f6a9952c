//! One solver on one dataset, which is what other tools call a benchmark.

use crate::base::names::UniqueNames;
use crate::base::order::Order;
use crate::records::{DatasetRow, SolverRow};
use crate::report::analysis::standings::{Placing, ProblemResults};

pub struct Benchmark<'a> {
    /// Unique in the run. A dashboard follows it, so it does not depend on what else was run.
    pub name: String,
    pub solver: &'a SolverRow,
    pub dataset: &'a DatasetRow,
    pub place: &'a Placing<'a>,
}

impl<'a> Benchmark<'a> {
    /// In the order of the run, which no ranking changes.
    pub fn all(problems: &'a [ProblemResults<'a>]) -> Vec<Self> {
        let mut names = UniqueNames::default();
        let mut benchmarks = Vec::new();
        for problem in problems {
            let mut solvers = Vec::from_iter(&problem.solvers);
            solvers.order_by_key(|solver| solver.number);
            for dataset in &problem.datasets {
                for race in &dataset.races {
                    for solver in &solvers {
                        let Some(place) = race.place_of(solver.name()) else { continue };
                        let name = format!("{}/{}/{}", problem.name(), race.title(), solver.name());
                        let name = names.claim("", &name);
                        benchmarks.push(Self {
                            name,
                            solver: solver.row,
                            dataset: dataset.row,
                            place,
                        });
                    }
                }
            }
        }
        benchmarks
    }
}
