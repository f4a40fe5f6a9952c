//! The order in which a run took its datasets and solvers, so that sorted files read the same.

use std::collections::HashMap;

use super::manifest::{DatasetRow, SolverRow};

/// Positions by problem, and then by name.
type Positions = HashMap<String, HashMap<String, usize>>;

#[derive(Default)]
pub struct Order {
    datasets: Positions,
    solvers: Positions,
}

impl Order {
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
