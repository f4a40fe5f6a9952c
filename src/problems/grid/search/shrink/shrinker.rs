//! Turns edits of the best input so far into candidates, and adopts those that still fail.

use crate::base::rng::Rng;
use crate::model::Oracle;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::Draft;

pub struct Shrinker<'a> {
    pub problem: &'a GridProblem,
    pub oracle: &'a mut dyn Oracle,
    pub rng: Rng,
    /// The smallest input that is known to fail.
    pub best: Vec<Draft>,
}

impl Shrinker<'_> {
    /// Adopts the first edit whose result still fails, and returns its place.
    ///
    /// `apply` makes a candidate from the best input, or `None` if the edit does not fit it.
    pub fn try_first<Edit: Sync>(
        &mut self,
        edits: &[Edit],
        apply: impl Fn(&[Draft], &Edit) -> Option<Vec<Draft>> + Sync,
    ) -> Option<usize> {
        let mut candidates = edits.iter().map(|edit| text(self.problem, &apply(&self.best, edit)?));
        let place = self.oracle.first_failing(&mut candidates)?.place;
        self.best = apply(&self.best, &edits[place])?;
        Some(place)
    }

    /// Goes through the edits once, and adopts each one whose result still fails.
    pub fn try_each<Edit: Sync>(
        &mut self,
        mut edits: &[Edit],
        apply: impl Fn(&[Draft], &Edit) -> Option<Vec<Draft>> + Sync,
    ) -> bool {
        let mut has_helped = false;
        while let Some(place) = self.try_first(edits, &apply) {
            edits = &edits[place + 1..];
            has_helped = true;
        }
        has_helped
    }
}

/// The file of these cases, if the judge could send it.
pub fn text(problem: &GridProblem, cases: &[Draft]) -> Option<Vec<u8>> {
    let is_fair = cases.iter().all(|case| problem.judge.objection(case).is_none());
    (is_fair && !cases.is_empty()).then(|| problem.format.print(cases))
}

/// The same cases, with another one at `place`.
pub fn with_case(cases: &[Draft], place: usize, case: Draft) -> Vec<Draft> {
    let mut changed = cases[..place].to_vec();
    changed.push(case);
    changed.extend_from_slice(&cases[place + 1..]);
    changed
}
