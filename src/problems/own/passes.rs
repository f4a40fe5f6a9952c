//! Judges a solution on a test: in one pass or several, and with an interactor or without.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::checker::{Checker, NEXT_PASS, Question};
use super::definition::Passes;
use super::tool::{self, Protocol, Tool};
use super::{OwnProblem, interactor};
use crate::base::display::escape::printable;
use crate::base::sys::temporary::TemporaryFolder;
use crate::model::{Answer, AnswerSource, Check, CheckedRun, Problem, Test, ended_well};
use crate::program::{Cost, Ending, Executor, Figures, Job, Limits, VoidDialogue};

/// One run of a solution.
#[derive(Clone, Copy)]
struct Pass<'a> {
    /// From 1.
    number: u64,
    /// With the input of this pass.
    test: &'a Test,
    /// The folder in which an ICPC checker keeps its files from pass to pass.
    feedback: Option<&'a Path>,
}

impl OwnProblem {
    /// The first pass that fails ends it. The cost is that of the slowest, with the highest peak.
    pub(super) fn judge_job(
        &self,
        executor: &dyn Executor,
        job: &Job,
        test: &Test,
        limits: Limits,
    ) -> Result<CheckedRun> {
        loop {
            match self.run_passes(executor, job, test, limits) {
                Err(error) if error.is::<VoidDialogue>() => {}
                judged => return judged,
            }
        }
    }

    /// The reference must get through with an empty answer, since a new input has no other.
    pub(super) fn answer_in_passes(
        &self,
        executor: &dyn Executor,
        reference: Option<&Tool>,
        test: &Test,
        seconds: f64,
    ) -> Result<Answer> {
        let empty = Answer { text: Vec::new(), source: AnswerSource::NotNeeded };
        let Some(reference) = reference else {
            ensure!(
                test.answer_text().unwrap_or_default().trim_ascii().is_empty(),
                "{} has an answer, so new inputs may need one too; give --reference",
                printable(test.label())
            );
            return Ok(empty);
        };
        let mut job = reference.job(&[], test.input.len());
        job.limits.seconds = job.limits.seconds.min(seconds);
        let unanswered = Test { answer: None, ..self.with_input(test, test.input.clone()) };
        let CheckedRun { execution, check } =
            self.judge_job(executor, &job, &unanswered, job.limits)?;
        if !matches!(execution.ending, Ending::Exited(0) | Ending::Dismissed) {
            return Err(reference.failure(test, execution));
        }
        if let Some(Check::Wrong(why)) = check {
            let title = reference.title();
            return Err(
                self.broken(test, &format!("rejects {title} when the answer is empty: {why}"))
            );
        }
        if self.first_judge().is_some_and(|judge| judge.protocol == Protocol::Icpc) {
            return Ok(empty);
        }
        Ok(Answer { text: execution.output, source: AnswerSource::Reference })
    }

    fn with_input(&self, test: &Test, input: Vec<u8>) -> Test {
        Test {
            origin: Some(test.label().into()),
            answer: test.answer.clone(),
            settings: Some(self.validators.settings_of(test).clone().into()),
            ..Test::new(&test.name, input)
        }
    }

    fn run_passes(
        &self,
        executor: &dyn Executor,
        job: &Job,
        first: &Test,
        limits: Limits,
    ) -> Result<CheckedRun> {
        let job = Job { is_homeless: self.passes != Passes::One, ..*job };
        let folder =
            matches!(self.passes, Passes::AtMost(_)).then(|| TemporaryFolder::new("feedback"));
        let folder = folder.transpose()?;
        let feedback = folder.as_ref().map(|folder| folder.path().join("feedback"));
        let mut later = None;
        let mut highest = Cost::default();
        let mut figures = Figures::new();
        let mut number = 1;
        loop {
            let pass = Pass {
                number,
                test: later.as_ref().unwrap_or(first),
                feedback: feedback.as_deref(),
            };
            let mut run = self.run_pass(executor, &job, pass, limits)?;
            let execution = &mut run.execution;
            let peak_bytes = highest.peak_bytes.max(execution.cost.peak_bytes);
            let slowest = if highest.cpu_seconds > execution.cost.cpu_seconds {
                highest
            } else {
                execution.cost
            };
            highest = Cost { peak_bytes, ..slowest };
            for (name, value) in std::mem::take(&mut execution.figures) {
                *figures.entry(name).or_default() += value;
            }
            let Some(input) = self.next_input(executor, pass, &run, limits)? else {
                run.execution.cost = highest;
                run.execution.figures = figures;
                if self.passes != Passes::One {
                    let hint =
                        run.execution.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                    run.execution.hint = Some(format!("in pass {number}{hint}"));
                }
                return Ok(run);
            };
            number += 1;
            let origin = Some(format!("pass {number} of {}", first.label()));
            later = Some(Test { origin, ..self.with_input(first, input) });
        }
    }

    fn run_pass(
        &self,
        executor: &dyn Executor,
        job: &Job,
        pass: Pass,
        limits: Limits,
    ) -> Result<CheckedRun> {
        let Pass { number, test, .. } = pass;
        let is_silent = number > 1 && self.passes == Passes::Two { is_second_interactive: false };
        let has_more = number == 1 && matches!(self.passes, Passes::Two { .. });
        let mut run = match self.interactor.as_ref().filter(|_| !is_silent) {
            None => {
                let execution = self.run(executor, Job { input: &test.input, ..*job }, test)?;
                CheckedRun { execution, check: None }
            }
            Some(interactor) => {
                let job = self.validators.settings_of(test).given_to(Job { input: &[], ..*job });
                let run = interactor::converse(
                    interactor,
                    executor,
                    &job,
                    self.question(pass, &[]),
                    limits,
                )?;
                // When a testlib interactor has no objection, the checker has the last word.
                let is_final = interactor.protocol == Protocol::Icpc || has_more;
                if is_final
                    || run.check != Some(Check::Right)
                    || !self.checks(test, &run.execution.output)
                {
                    return Ok(run);
                }
                CheckedRun { check: None, ..run }
            }
        };
        // A checker that asks for passes is asked even if there is no answer.
        let is_checkable = test.answer.is_some() || has_more || pass.feedback.is_some();
        if is_checkable && ended_well(&run.execution, limits) {
            run.check =
                Some(self.checkers.check(executor, self.question(pass, &run.execution.output))?);
        }
        Ok(run)
    }

    /// Whether what an interactor wrote is to be checked. Many write nothing, or have no answer.
    pub(super) fn checks(&self, test: &Test, written: &[u8]) -> bool {
        let texts = [written, test.answer_text().unwrap_or_default()];
        !self.checkers.programs.is_empty() || texts.iter().all(|text| !text.trim_ascii().is_empty())
    }

    /// `None` after the last pass.
    fn next_input(
        &self,
        executor: &dyn Executor,
        pass: Pass,
        run: &CheckedRun,
        limits: Limits,
    ) -> Result<Option<Vec<u8>>> {
        let is_rejected = matches!(run.check, Some(Check::Wrong(_)));
        let has_passed = ended_well(&run.execution, limits) && !is_rejected;
        let output = &run.execution.output;
        match (self.passes, pass.feedback) {
            (Passes::AtMost(most), Some(feedback)) if feedback.join(NEXT_PASS).exists() => {
                let file = feedback.join(NEXT_PASS);
                if is_rejected {
                    return Err(
                        self.broken(pass.test, "rejects the output, but asks for another pass")
                    );
                }
                if has_passed && pass.number >= most {
                    let excess = format!(
                        "asks for more than the {most} passes that `validation_passes` allows"
                    );
                    return Err(self.broken(pass.test, &excess));
                }
                let input =
                    fs::read(&file).and_then(|input| fs::remove_file(&file).map(|()| input));
                Ok(Some(input.context("cannot read the next pass's input")?).filter(|_| has_passed))
            }
            (Passes::Two { .. }, _) if pass.number == 1 && has_passed => match self.first_judge() {
                Some(checker) if self.interactor.is_none() => {
                    Ok(Some(checker.run_as_testlib(executor, self.question(pass, output))?.output))
                }
                _ => Ok(Some(output.clone())),
            },
            _ => Ok(None),
        }
    }

    fn question<'a>(&'a self, pass: Pass<'a>, output: &'a [u8]) -> Question<'a> {
        let Pass { test, feedback, .. } = pass;
        let answer = test.answer_text().unwrap_or_default();
        Question { test, settings: self.validators.settings_of(test), answer, output, feedback }
    }

    fn first_judge(&self) -> Option<&Checker> {
        self.interactor.as_ref().or(self.checkers.programs.first())
    }

    fn broken(&self, test: &Test, fault: &str) -> anyhow::Error {
        let title = self.first_judge().map(|judge| judge.tool.title()).unwrap_or_default();
        tool::contradiction(test, format!("on {}, {title} {fault}", test.label()))
    }
}
