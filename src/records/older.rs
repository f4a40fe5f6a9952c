//! Works out what folders of older formats did not store, or stored in another way.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::rows::{DatasetRow, ProblemRow, SolverRow};
use super::run::RunRecord;
use super::tally::{CostsByProgram, Tally};
use crate::model::{Kind, Measurement, Metric};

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

/// A round from its stored figures. Format 1 has no CPU time, and memory is stored once for all rounds.
pub fn round(wall_seconds: f64, cpu_seconds: Option<f64>, memory_bytes: u64) -> Measurement {
    let mut round = Measurement::default();
    round.set(Metric::WallTime, wall_seconds);
    round.set(Metric::PeakMemory, memory_bytes as f64);
    if let Some(seconds) = cpu_seconds {
        round.set(Metric::CpuTime, seconds);
    }
    round
}

/// How the journals of formats 1 and 2 hold a timing's rounds.
#[derive(Deserialize)]
struct RoundsByClock {
    rounds: Vec<f64>,
    #[serde(default)]
    cpu_rounds: Vec<f64>,
    memory_bytes: u64,
}

/// Rewrites a timing in a journal of format 1 or 2 as today's journal has it.
pub fn upgrade_timing(timing: &mut Map<String, Value>) -> Option<()> {
    if let Some(cells) = timing.remove("cells") {
        timing.insert("work".into(), cells);
    }
    let old = RoundsByClock::deserialize(&*timing).ok()?;
    let mut rounds = Vec::new();
    for (place, &seconds) in old.rounds.iter().enumerate() {
        rounds.push(round(seconds, old.cpu_rounds.get(place).copied(), old.memory_bytes));
    }
    timing.insert("rounds".into(), serde_json::to_value(rounds).ok()?);
    Some(())
}
