//! A grid problem as the runner sees it.

use std::sync::Arc;

use anyhow::Result;

use super::GridProblem;
use super::format::{Block, answers, clean};
use super::input::Raw;
use super::storage::Size;
use super::truth::Truth;
use crate::base::cores::Cores;
use crate::model::{
    Answer, Check, InProcess, Parser, Picture, PictureRoom, Problem, Test, Validity, Variant,
};
use crate::program::{ExactLimits, Executor, LimitRules};

/// What the work of a grid problem is counted in.
pub const UNIT: &str = "cell";

impl GridProblem {
    pub fn shared(&'static self) -> Arc<dyn Problem> {
        Arc::new(self)
    }

    /// The cases of a test's input, which is always clean.
    fn blocks<'a>(&self, input: &'a [u8]) -> Vec<Block<'a>> {
        clean::scan(input, &self.format).unwrap_or_default()
    }
}

fn raw(test: &Test) -> Raw<'_> {
    Raw { bytes: &test.input, name: &test.name, steps: None }
}

impl Problem for &'static GridProblem {
    fn name(&self) -> &str {
        self.name
    }

    fn summary(&self) -> String {
        self.summary.into()
    }

    fn unit(&self) -> &'static str {
        UNIT
    }

    /// Its tools are part of gridrace, whose version is recorded anyway.
    fn digest(&self) -> String {
        String::new()
    }

    fn limits(&self) -> LimitRules {
        LimitRules { judge: self.judge.limits, by_language: true, exact: ExactLimits::default() }
    }

    fn validate(&self, _: &dyn Executor, test: &Test) -> Result<Validity> {
        Ok(match raw(test).check(self) {
            Ok(cases) => Validity::Valid { cases: Some(cases) },
            Err(broken_rule) => Validity::Invalid(format!("{broken_rule:#}")),
        })
    }

    fn answer(&self, _: &dyn Executor, test: &Test) -> Result<Option<Answer>> {
        let mut truth = Truth::new(self);
        let cases = raw(test).cases(self)?;
        let numbers: Result<Vec<_>> = cases.iter().map(|case| truth.answer(&**case)).collect();
        Ok(Some(answers::of_file(numbers?)))
    }

    fn check(&self, _: &dyn Executor, _: &Test, answer: &[u8], output: &[u8]) -> Result<Check> {
        Ok(answers::check(output, answer))
    }

    fn picture(&self, test: &Test, output: &[u8], room: PictureRoom) -> Option<Picture> {
        let place = answers::first_wrong(output, test.answer_text()?);
        let draft = self.blocks(&test.input).get(place)?.draft();
        Some((self.draw)(&draft, Size::new(room.rows, room.columns)))
    }

    fn in_process(&self) -> Option<&dyn InProcess> {
        Some(self)
    }
}

impl InProcess for &'static GridProblem {
    fn variants(&self) -> Vec<Arc<dyn Variant>> {
        GridProblem::variants(self).map(|variant| Arc::new(variant) as Arc<dyn Variant>).collect()
    }

    fn parser(&self) -> Parser {
        let problem = *self;
        let mut case = (problem.blank)();
        Box::new(move |input| {
            for block in problem.blocks(input) {
                case.load(&block, Cores::ONE);
            }
        })
    }

    fn isolate(&self, input: &[u8], place: usize) -> Vec<u8> {
        self.format.print(&[self.blocks(input)[place].draft()])
    }
}
