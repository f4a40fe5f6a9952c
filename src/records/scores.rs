//! Works out each solver's scores from the rows of its tests.

use std::collections::BTreeMap;

use anyhow::Result;

use super::contents::Records;
use super::rows::{DatasetRow, ScoreRow};
use crate::model::Verdict;
use crate::model::scoring::{Grade, Grades, GroupScore, Scorecard};

impl Records {
    pub fn scored_dataset(&self) -> Option<&DatasetRow> {
        self.datasets.iter().find(|row| row.scoring.is_some())
    }

    /// The grades of the scored tests, by the solver's position in the run.
    pub fn test_grades(&self) -> Result<BTreeMap<usize, Grades>> {
        let mut all = BTreeMap::<usize, Grades>::new();
        let Some(scored) = self.scored_dataset() else { return Ok(all) };
        let solver_in = |dataset: &str, solver: &str| {
            self.order.solver(&scored.problem, solver).filter(|_| *dataset == *scored.dataset)
        };
        self.each_verdict(|row| {
            if let Some(solver) = solver_in(row.dataset, row.solver)
                && row.verdict != Verdict::Skip
            {
                all.entry(solver)
                    .or_default()
                    .insert(row.case.into(), Grade::new(row.verdict, 0.0));
            }
        })?;
        self.each_program_run(|row| {
            if let Some((solver, score)) =
                solver_in(&row.dataset, &row.solver).zip(row.test_score())
                && let Some(grade) =
                    all.get_mut(&solver).and_then(|tests| tests.get_mut(&*row.case))
            {
                grade.score = score.score;
                grade.is_partial = score.is_partial();
            }
        })?;
        Ok(all)
    }

    pub(super) fn scorecard(&self, solver: usize, tests: &Grades) -> Option<Scorecard> {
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
