//! Every program against every test, and the tests that are alone in catching a wrong program.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::standings::{ProblemResults, SolverResults};

use crate::base::order::Order;
use crate::model::scoring::TestScore;
use crate::model::{Kind, Verdict};
use crate::records::{Records, place_of_case};

/// A run may have millions of tests. These two bound what is held, and the size of the page.
const MAX_TESTS: usize = 300;
const MAX_RESULTS: usize = 10_000;

/// A test by its dataset's position and its own index.
type PositionInRun = (Option<usize>, u64);

pub struct Matrix<'a> {
    pub programs: Vec<&'a SolverResults<'a>>,
    pub tests: Vec<MatrixRow>,
    /// How many tests the run has, shown or not.
    pub all_tests: u64,
    /// In a shard or a partial run, a test that is not here may catch a program too.
    pub is_whole: bool,
}

pub struct MatrixRow {
    pub name: String,
    /// For each program. One that was stopped before this test has none.
    pub results: Vec<Option<MatrixResult>>,
}

#[derive(Clone, Copy)]
pub struct MatrixResult {
    pub verdict: Verdict,
    pub cpu_seconds: Option<f64>,
    pub score: Option<TestScore>,
}

/// The order in which tests get a row: first those on which some program first fails in some way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowPriority {
    is_ordinary: bool,
    position: PositionInRun,
}

impl<'a> Matrix<'a> {
    pub fn of(records: &Records, problem: &'a ProblemResults<'a>) -> Result<Option<Self>> {
        let mut programs: Vec<_> = problem.solvers_of(Kind::Program).collect();
        programs.order_by_key(|program| program.number);
        let Some(mut all_tests) = programs.iter().map(|program| program.results()).max() else {
            return Ok(None);
        };
        let is_whole = records.run.is_whole();
        if is_whole && problem.row.is_counted_in_bytes() {
            // Every program may have been stopped early. Here a case is a test, so they can be counted.
            let datasets = records.datasets.iter().filter(|row| row.problem == problem.row.problem);
            all_tests = all_tests.max(datasets.map(|row| row.cases).sum());
        }
        let name = problem.name();
        let telling = first_failures(records, &programs);
        let priority = |dataset: &str, index| {
            let position = (records.order.dataset(name, dataset), index);
            RowPriority { is_ordinary: !telling.contains(&position), position }
        };
        let column_of = |row_problem: &str, solver: &str| {
            let column = programs.iter().position(|program| program.name() == solver);
            column.filter(|_| row_problem == name)
        };

        let most = (MAX_RESULTS / programs.len()).clamp(1, MAX_TESTS);
        let mut rows = BTreeMap::new();
        records.each_verdict(|row| {
            let Some(column) = column_of(row.problem, row.solver) else { return };
            let test = rows.entry(priority(row.dataset, row.index)).or_insert_with(|| MatrixRow {
                name: place_of_case(row.dataset, row.case),
                results: vec![None; programs.len()],
            });
            test.results[column] =
                Some(MatrixResult { verdict: row.verdict, cpu_seconds: None, score: None });
            if rows.len() > most {
                rows.pop_last();
            }
        })?;
        records.each_program_run(|row| {
            if let Some(column) = column_of(&row.problem, &row.solver)
                && let Some(test) = rows.get_mut(&priority(&row.dataset, row.index))
                && let Some(result) = &mut test.results[column]
                && !matches!(result.verdict, Verdict::Ce | Verdict::Skip)
            {
                result.cpu_seconds = Some(row.cpu_seconds);
                result.score = row.test_score();
            }
        })?;

        let mut rows = Vec::from_iter(rows);
        rows.order_by_key(|(priority, _)| priority.position);
        let tests = rows.into_iter().map(|(_, test)| test).collect();
        Ok(Some(Self { programs, tests, all_tests, is_whole }))
    }

    /// Whether the program was run on every test, and failed exactly one.
    pub fn is_caught_once(&self, program: &SolverResults) -> bool {
        let has_run_all = self.is_whole && program.results() == self.all_tests;
        has_run_all && self.all_tests > 1 && program.failures() == 1
    }
}

fn first_failures(records: &Records, programs: &[&SolverResults]) -> HashSet<PositionInRun> {
    let mut positions = HashSet::new();
    for program in programs {
        let mut verdicts = HashSet::new();
        for tally in &program.tallies {
            let dataset = records.order.dataset(&tally.problem, &tally.dataset);
            for (verdict, first) in &tally.first_cases {
                if verdicts.insert(verdict) {
                    positions.insert((dataset, first.index));
                }
            }
        }
    }
    positions
}
