//! Works out each solver's scores from the rows of its tests, and holds each submission of a package
//! to what is expected of it.

use std::collections::BTreeMap;

use anyhow::Result;

use super::contents::Records;
use super::rows::{DatasetRow, ScoreRow, SolverRow, VerdictRow};
use crate::model::Verdict;
use crate::model::expectation::{ExpectationCheck, Observation};
use crate::model::scoring::{Grade, Grades, GroupScore, Scorecard, TestScore};

/// What `correctness.csv` and `programs.csv` say of one solver on one test.
struct TestResult {
    name: String,
    verdict: Verdict,
    note: String,
    seconds: f64,
    score: Option<TestScore>,
}

/// By the position of the test's dataset, and then by its own index.
type TestResults = BTreeMap<(Option<usize>, u64), TestResult>;

impl TestResult {
    fn grade(&self) -> Grade {
        Grade {
            verdict: self.verdict,
            score: self.score.map_or(0.0, |earned| earned.score),
            is_partial: self.score.is_some_and(TestScore::is_partial),
        }
    }
}

impl Records {
    pub fn scored_dataset(&self) -> Option<&DatasetRow> {
        self.datasets.iter().find(|row| row.scoring.is_some())
    }

    /// The wanted results, by the solver's position in the run.
    fn test_results(
        &self,
        is_wanted: impl Fn(&SolverRow, &VerdictRow) -> bool,
    ) -> Result<BTreeMap<usize, TestResults>> {
        let mut all = BTreeMap::<usize, TestResults>::new();
        self.each_verdict(|row| {
            let Some(solver) = self.order.solver(row.problem, row.solver) else { return };
            if is_wanted(&self.solvers[solver], &row) {
                let test = (self.order.dataset(row.problem, row.dataset), row.index);
                let result = TestResult {
                    name: row.case.into(),
                    verdict: row.verdict,
                    note: row.note.into(),
                    seconds: 0.0,
                    score: None,
                };
                all.entry(solver).or_default().insert(test, result);
            }
        })?;
        self.each_program_run(|row| {
            let test = (self.order.dataset(&row.problem, &row.dataset), row.index);
            if let Some(solver) = self.order.solver(&row.problem, &row.solver)
                && let Some(result) = all.get_mut(&solver).and_then(|tests| tests.get_mut(&test))
            {
                result.seconds = row.cpu_seconds;
                result.score = row.test_score();
            }
        })?;
        Ok(all)
    }

    /// The grades of the scored tests, by the solver's position in the run.
    pub fn test_grades(&self) -> Result<BTreeMap<usize, Grades>> {
        let Some(scored) = self.scored_dataset() else { return Ok(BTreeMap::new()) };
        let results = self.test_results(|_, row| {
            *row.dataset == *scored.dataset && row.verdict != Verdict::Skip
        })?;
        let grades = |tests: TestResults| -> Grades {
            tests.values().map(|test| (test.name.clone(), test.grade())).collect()
        };
        Ok(results.into_iter().map(|(solver, tests)| (solver, grades(tests))).collect())
    }

    /// Fills in the scorecards, and then how the submissions did, which may depend on them.
    pub(super) fn grade(&mut self) -> Result<()> {
        for (solver, tests) in self.test_grades()? {
            let card = self.scorecard(solver, &tests);
            self.scorecards.extend(card.map(|card| (solver, card)));
        }
        if self.solvers.iter().all(|solver| solver.expectation.is_none()) {
            return Ok(());
        }
        let mut results = self.test_results(|solver, _| solver.expectation.is_some())?;
        // A failure that is required may yet come in another shard, or after resuming.
        let is_whole = self.run.is_whole();
        for (position, solver) in self.solvers.iter().enumerate() {
            let Some(expectation) = &solver.expectation else { continue };
            let mut check = ExpectationCheck::new(expectation);
            for test in results.remove(&position).unwrap_or_default().values() {
                let &TestResult { ref name, verdict, ref note, seconds, .. } = test;
                check.add(Observation { test: name, verdict, seconds, note });
                if test.grade().is_partial {
                    check.add_partial(name);
                }
            }
            let card = self.scorecards.get(&position);
            let fulfilment = expectation.with_scores(check.fulfilment(is_whole), card);
            self.fulfilments.insert(position, fulfilment);
            self.separation.add(&solver.solver, &check);
        }
        Ok(())
    }

    fn scorecard(&self, solver: usize, tests: &Grades) -> Option<Scorecard> {
        let scoring = self.scored_dataset()?.scoring.as_ref()?;
        let custom = self.run.custom_grades.as_ref();
        let custom = custom.and_then(|grades| grades.get(&*self.solvers[solver].solver));
        Some(Scorecard::new(scoring, tests, custom.unwrap_or(&Grades::new())))
    }

    /// The rows of `scores.csv`. A score that is not known has none.
    pub fn score_rows(&self) -> impl Iterator<Item = ScoreRow<'_>> {
        self.group_scores().filter_map(|(solver, group)| {
            Some(ScoreRow {
                problem: (*self.scored_dataset()?.problem).into(),
                solver: solver.into(),
                group: (&group.name).into(),
                // Thirds of a group must not add up to 99.99999999999999, nor nothing to -0.
                score: (group.grade?.score * 1e9).round() / 1e9 + 0.0,
                max_score: group.max_score,
            })
        })
    }

    /// A solver whose score lies outside its group's range, which is a fault of the package.
    pub fn impossible_score(&self) -> Option<(&str, &GroupScore)> {
        self.group_scores().find(|(_, group)| group.is_out_of_range)
    }

    fn group_scores(&self) -> impl Iterator<Item = (&str, &GroupScore)> {
        self.scorecards.iter().flat_map(move |(&solver, card)| {
            card.groups.iter().map(move |group| (&*self.solvers[solver].solver, group))
        })
    }
}
