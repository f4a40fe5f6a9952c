//! The right answers to grid cases that have no answer file.

use anyhow::{Context, Result, anyhow, ensure};

use super::format::Draft;
use super::{Case, GridProblem};
use crate::base::cores::Cores;
use crate::base::panics;
use crate::model::{AnswerSource, MEMORY_BUDGET, Solver};

/// From this many cases on, a user would wait for the reference.
const MANY_CASES: u64 = 100_000;
/// The reference confirms one in so many answers of the small reference.
const ANSWERS_FOR_EACH_CONFIRMED: u64 = 100;

/// The reference of a problem, with its scratch.
pub struct Truth {
    problem: &'static GridProblem,
    reference: Box<dyn Solver>,
    /// How many cases the small reference has answered, if it is used.
    quick_answers: Option<u64>,
}

impl Truth {
    pub fn new(problem: &'static GridProblem) -> Self {
        Self { problem, reference: (problem.reference.solver)(), quick_answers: None }
    }

    pub fn for_batch(problem: &'static GridProblem, cases: u64) -> Self {
        Self { quick_answers: (cases >= MANY_CASES).then_some(0), ..Self::new(problem) }
    }

    /// `case` is `draft`, parsed.
    pub fn answer_draft(&mut self, draft: &Draft, case: &dyn Case) -> Result<(u64, AnswerSource)> {
        let Some(answered) = self.quick_answers else { return self.answer(case) };
        let Some(answer) = (self.problem.small_reference)(draft) else { return self.answer(case) };
        self.quick_answers = Some(answered + 1);
        if answered.is_multiple_of(ANSWERS_FOR_EACH_CONFIRMED) {
            let (expected, _) = self.answer(case)?;
            ensure!(
                answer == expected,
                "the reference says {expected}, but the small reference says {answer}"
            );
        }
        Ok((answer, AnswerSource::SmallReference))
    }

    /// If the case is too large for the reference, the first variant that takes it stands in.
    pub fn answer(&mut self, case: &dyn Case) -> Result<(u64, AnswerSource)> {
        let problem = self.problem;
        let variant = problem
            .variants()
            .find(|variant| variant.declines(case, MEMORY_BUDGET).is_none())
            .with_context(|| {
                format!("no {} variant can answer a {} case", problem.name, case.size())
            })?;
        let mut stand_in;
        let (solver, source) = if variant.name == problem.reference.name {
            (&mut self.reference, AnswerSource::Reference)
        } else {
            stand_in = (variant.solver)();
            (&mut stand_in, AnswerSource::Variant(variant.name))
        };
        let answer = panics::catch(|| solver.solve(case, Cores::ONE)).map_err(|message| {
            let size = case.size();
            anyhow!("`{}` of {} panicked on a {size} case: {message}", variant.name, problem.name)
        })?;
        Ok((answer, source))
    }
}

#[cfg(test)]
mod tests {
    use std::any::Any;

    use super::*;
    use crate::problems::grid::storage::Size;
    use crate::problems::grid::{Spec, catalog};

    struct Fake(fn() -> u64);

    impl Solver for Fake {
        fn solve(&mut self, _: &dyn Any, _: Cores) -> u64 {
            self.0()
        }
    }

    #[test]
    fn a_panic_in_the_reference_is_an_error_and_nobody_stands_in() {
        let problem = catalog::ALL[0];
        let draft = problem.families[0].case(Spec { size: Size::new(3, 3), steps: None }, 1, 0);
        let reference = Box::new(Fake(|| panic!("out of bounds")));
        let mut truth = Truth { reference, ..Truth::new(problem) };
        let error = truth.answer(&*problem.case(&draft)).unwrap_err().to_string();
        assert_eq!(error, "`reference` of keys panicked on a 3x3 case: out of bounds");
    }

    fn answer_nine_documents(truth: &mut Truth) -> Result<(u64, AnswerSource)> {
        let spec = Spec { size: Size::new(3, 3), steps: None };
        let draft = truth.problem.family("documents")?.case(spec, 1, 0);
        truth.answer_draft(&draft, &*truth.problem.case(&draft))
    }

    #[test]
    fn only_a_great_batch_is_answered_by_the_small_reference() {
        for (cases, source) in
            [(MANY_CASES - 1, AnswerSource::Reference), (MANY_CASES, AnswerSource::SmallReference)]
        {
            let mut truth = Truth::for_batch(catalog::ALL[0], cases);
            assert_eq!(answer_nine_documents(&mut truth).unwrap(), (9, source));
        }
    }

    #[test]
    fn references_that_disagree_are_an_error() {
        let truth = Truth::for_batch(catalog::ALL[0], MANY_CASES);
        let error = answer_nine_documents(&mut Truth { reference: Box::new(Fake(|| 8)), ..truth });
        let error = error.unwrap_err().to_string();
        assert_eq!(error, "the reference says 8, but the small reference says 9");
    }
}
