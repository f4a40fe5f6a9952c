//! The right answers to grid cases that have no answer file.

use anyhow::{Context, Result, anyhow, ensure};

use super::format::Draft;
use super::storage::Size;
use super::{Case, GridProblem, SmallReference};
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
    /// If there is one, it answers every draft.
    small_reference: Option<SmallReference>,
    drafts_answered: u64,
}

impl Truth {
    pub fn new(problem: &'static GridProblem) -> Self {
        let reference = (problem.reference.solver)();
        Self { problem, reference, small_reference: None, drafts_answered: 0 }
    }

    /// For so many cases, of which none is larger than `size`.
    pub fn for_batch(problem: &'static GridProblem, cases: u64, size: Size) -> Self {
        let suits =
            |small: &SmallReference| cases >= MANY_CASES && size.longer_side() <= small.max_side;
        Self { small_reference: problem.small_reference.filter(suits), ..Self::new(problem) }
    }

    /// Says so if the answers are the small reference's.
    pub fn note(&self) -> Option<String> {
        self.small_reference.map(|_| {
            format!(
                "the expected answers are those of a second, quicker reference that is never \
                 raced. The plain one confirmed at least one in {ANSWERS_FOR_EACH_CONFIRMED}"
            )
        })
    }

    /// `case` is `draft`, parsed.
    pub fn answer_draft(&mut self, draft: &Draft, case: &dyn Case) -> Result<(u64, AnswerSource)> {
        let Some(small_reference) = self.small_reference else { return self.answer(case) };
        let answer = (small_reference.answer)(draft);
        if self.drafts_answered.is_multiple_of(ANSWERS_FOR_EACH_CONFIRMED) {
            let (expected, _) = self.answer(case)?;
            ensure!(
                answer == expected,
                "the reference says {expected}, but the small reference says {answer}"
            );
        }
        self.drafts_answered += 1;
        Ok((answer, AnswerSource::Reference))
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

    /// A `reference` that is wrong on purpose shows who was asked.
    fn answer_nine_documents(cases: u64, side: usize, reference: Fake) -> (Result<u64>, bool) {
        let keys = catalog::ALL[0];
        let mut truth = Truth::for_batch(keys, cases, Size::new(3, side));
        truth.reference = Box::new(reference);
        let spec = Spec { size: Size::new(3, 3), steps: None };
        let draft = keys.family("documents").unwrap().case(spec, 1, 0);
        let answer = truth.answer_draft(&draft, &*keys.case(&draft));
        (answer.map(|(answer, _)| answer), truth.note().is_some())
    }

    #[test]
    fn only_a_great_batch_of_small_cases_is_given_to_the_small_reference() {
        for (cases, side) in [(MANY_CASES - 1, 30), (MANY_CASES, 31)] {
            assert!(matches!(answer_nine_documents(cases, side, Fake(|| 8)), (Ok(8), false)));
        }
        assert!(matches!(answer_nine_documents(MANY_CASES, 30, Fake(|| 9)), (Ok(9), true)));
    }

    #[test]
    fn references_that_disagree_are_an_error() {
        let (answer, is_noted) = answer_nine_documents(MANY_CASES, 30, Fake(|| 8));
        let error = answer.unwrap_err().to_string();
        assert_eq!(error, "the reference says 8, but the small reference says 9");
        assert!(is_noted);
    }
}
