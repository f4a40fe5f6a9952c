//! Works out what a folder of format 1 did not store.

use std::collections::HashSet;

use super::costs::CostsByProgram;
use super::manifest::{DatasetRow, ProblemRow, SolverRow};
use super::run::RunRecord;
use super::tally::Tally;
use crate::model::Kind;

/// Every problem of format 1 is a grid.
pub fn problems(datasets: &[DatasetRow]) -> Vec<ProblemRow> {
    let mut problems = Vec::<ProblemRow>::new();
    for dataset in datasets {
        if problems.iter().all(|known| known.problem != dataset.problem) {
            let problem = dataset.problem.clone();
            problems.push(ProblemRow { problem, unit: "cell".into(), ..ProblemRow::default() });
        }
    }
    problems
}

/// A solver is a program if it has rows in `programs.csv`. All programs had the run's limits.
pub fn solvers(run: &RunRecord, tallies: &[Tally], costs: &CostsByProgram) -> Vec<SolverRow> {
    let mut seen = HashSet::new();
    let mut solvers = Vec::new();
    for tally in tallies.iter().filter(|tally| seen.insert((&tally.problem, &tally.solver))) {
        let is_program = costs.contains_key(&(tally.problem.clone(), tally.solver.clone()));
        solvers.push(SolverRow {
            problem: tally.problem.clone().into(),
            solver: tally.solver.clone().into(),
            kind: if is_program { Kind::Program } else { Kind::Variant },
            time_limit: run.time_limit.filter(|_| is_program),
            memory_limit: run.memory_limit.filter(|_| is_program),
            ..SolverRow::default()
        });
    }
    // The record lists the names in the order of the run, which the rows may have lost.
    let listed = format!(", {}, ", run.solvers);
    solvers.sort_by_cached_key(|row| listed.find(&format!(", {}, ", row.solver)));
    solvers
}

/// A line of the journal, with the name that a timing's work has today.
pub fn journal_line(line: &str) -> String {
    line.replace(",\"cells\":", ",\"work\":")
}
