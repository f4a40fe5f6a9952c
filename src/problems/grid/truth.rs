//! The right answers to grid cases that have no answer file.

use anyhow::{Context, Result, anyhow};

use super::{Case, GridProblem};
use crate::base::cores::Cores;
use crate::base::panics;
use crate::model::{AnswerSource, MEMORY_BUDGET, Solver};

/// The reference of a problem, with its scratch.
pub struct Truth {
    problem: &'static GridProblem,
    reference: Box<dyn Solver>,
}

impl Truth {
    pub fn new(problem: &'static GridProblem) -> Self {
        Self { problem, reference: (problem.reference.solver)() }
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

    struct Broken;

    impl Solver for Broken {
        fn solve(&mut self, _: &dyn Any, _: Cores) -> u64 {
            panic!("out of bounds")
        }
    }

    #[test]
    fn a_panic_in_the_reference_is_an_error_and_nobody_stands_in() {
        let problem = catalog::ALL[0];
        let draft = problem.families[0].case(Spec { size: Size::new(3, 3), steps: None }, 1, 0);
        let mut truth = Truth { problem, reference: Box::new(Broken) };
        let error = truth.answer(&*problem.case(&draft)).unwrap_err().to_string();
        assert_eq!(error, "`reference` of keys panicked on a 3x3 case: out of bounds");
    }
}
