//! Has an input validated, answered and judged, and decides who is to blame when a tool fails.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::context::Stress;
use super::policy::VALIDATOR_PATIENCE;
use super::reference::{self, Patience};
use crate::base::locks::lock;
use crate::model::{Answer, AnswerSource, Input, Judgement, Test, ToolFailure, Validity};
use crate::program::{DialogueJob, Execution, Executor, Job, Limits};
use crate::records::coverage::ExcusedFailures;
use crate::records::hunt::Attempt;
use crate::runner::{Contestant, borrow_answer};

/// Validations that take longer count against the validators' patience.
const SLOW_VALIDATION: Duration = Duration::from_millis(250);
const SHARE_FOR_ONE_INPUT: f64 = 0.33;

pub struct Preparer<'a> {
    stress: &'a Stress<'a>,
    executor: &'a dyn Executor,
    history: Arc<ToolHistory>,
}

/// How the tools have behaved so far.
struct ToolHistory {
    patience: Mutex<Patience>,
    /// The first crash of a validator on an input that we made.
    validator_crash: OnceLock<String>,
    excused: Mutex<Option<ExcusedFailures>>,
    waiting: Mutex<SlowValidations>,
}

#[derive(Default)]
struct SlowValidations {
    time: Duration,
    /// From this size on, an input is validated only if a program fails on it.
    slow_bytes: Option<usize>,
}

/// Runs each job with a time limit of no more than `seconds`.
struct HurriedExecutor<'a> {
    executor: &'a dyn Executor,
    seconds: f64,
}

impl Executor for HurriedExecutor<'_> {
    fn run(&self, job: &Job) -> Result<Execution> {
        let limits = Limits { seconds: job.limits.seconds.min(self.seconds), ..job.limits };
        self.executor.run(&Job { limits, ..*job })
    }

    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]> {
        self.executor.converse(job)
    }
}

impl<'a> Preparer<'a> {
    pub fn new(stress: &'a Stress<'a>) -> Self {
        let patience = Patience::new(stress.problem.limits().judge.seconds, stress.hunt_time);
        let history = ToolHistory {
            patience: Mutex::new(patience),
            validator_crash: OnceLock::new(),
            excused: Mutex::default(),
            waiting: Mutex::default(),
        };
        Self { stress, executor: stress.executor, history: Arc::new(history) }
    }

    /// The same, except that `executor` runs the tools and the programs.
    pub fn using(&self, executor: &'a dyn Executor) -> Self {
        Self { stress: self.stress, executor, history: Arc::clone(&self.history) }
    }

    pub fn verify_reference(&self) -> Result<()> {
        let seconds = lock(&self.history.patience).seconds;
        reference::verify(self.stress, seconds)
    }

    /// Only a made-up input may be invalid. For any other, that is an error.
    pub fn is_valid(&self, input: &Input) -> Result<bool> {
        Ok(self.is_valid_within(input, f64::INFINITY)? == Some(true))
    }

    /// As [`Self::is_valid`], but `None` if the validators take too long over an input of this size.
    pub fn is_valid_if_quick(&self, input: &Input) -> Result<Option<bool>> {
        let bytes = input.test.input.len();
        if lock(&self.history.waiting).slow_bytes.is_some_and(|slow_bytes| bytes >= slow_bytes) {
            return Ok(None);
        }
        let start = Instant::now();
        let validity = self.is_valid_within(input, self.usual_wait() * SHARE_FOR_ONE_INPUT)?;
        let took = start.elapsed();
        if took > SLOW_VALIDATION {
            let mut waiting = lock(&self.history.waiting);
            waiting.time += took;
            if validity.is_none() || waiting.time.as_secs_f64() >= self.usual_wait() {
                waiting.slow_bytes = Some(bytes.min(waiting.slow_bytes.unwrap_or(bytes)));
            }
        }
        Ok(validity)
    }

    /// How many seconds the validators get for inputs on which nothing has failed.
    pub fn usual_wait(&self) -> f64 {
        (self.stress.hunt_time.as_secs_f64() * VALIDATOR_PATIENCE).max(1.0)
    }

    /// As [`Self::is_valid`], but `None` if a validator had to be stopped after about `seconds`.
    pub fn is_valid_within(&self, input: &Input, seconds: f64) -> Result<Option<bool>> {
        let problem = self.stress.problem;
        let executor = &HurriedExecutor { executor: self.executor, seconds };
        let validity = if input.is_made_up {
            let validity = problem.validate(executor, &input.test);
            validity.map(|validity| matches!(validity, Validity::Valid { .. }))
        } else {
            problem.ensure_valid(executor, &input.test).map(|()| true)
        };
        match validity.as_ref().err().and_then(|error| error.downcast_ref::<ToolFailure>()) {
            Some(failure) if failure.ran_out() && seconds.is_finite() => Ok(None),
            // Many validators cannot cope with a malformed input. They have not accepted it.
            Some(failure) if input.is_made_up => {
                self.history.validator_crash.get_or_init(|| failure.to_string());
                Ok(Some(false))
            }
            _ => validity.map(Some),
        }
    }

    /// Gives the input an answer, if there is one to be had in time.
    ///
    /// With no reference, the first of `peers` that ends well gives it. Returns false if the
    /// input turns out to be invalid.
    pub fn answer(&self, input: &mut Input, peers: &[Contestant]) -> Result<bool> {
        let (problem, executor) = (self.stress.problem, self.executor);
        let bytes = input.test.input.len();
        if input.test.answer.is_some() {
            return Ok(true);
        }
        if !problem.has_reference() {
            input.test.answer = borrow_answer(peers, &input.test)?;
            return Ok(true);
        }
        let Some(seconds) = lock(&self.history.patience).seconds_for(bytes) else {
            return Ok(true);
        };
        let failure = match problem.answer_within(executor, &input.test, seconds) {
            Ok(mut answer) => {
                lock(&self.history.patience).note_answer(bytes);
                if let (Some(answer), Some(name)) = (&mut answer, self.stress.hunted_reference)
                    && answer.source == AnswerSource::Reference
                {
                    answer.source = AnswerSource::Program(name.into());
                }
                input.test.answer = answer;
                return Ok(true);
            }
            Err(error) => error.downcast::<ToolFailure>()?,
        };
        // The input of a recipe may not have been validated yet.
        if input.is_made_up && !self.is_valid(input)? {
            return Ok(false);
        }
        let may_be_invalid = self.may_be_invalid(input.is_made_up);
        if failure.ran_out() {
            // If size is not the cause, it is likelier an invalid input that leads round in circles.
            let is_small = lock(&self.history.patience).has_answered(2 * bytes);
            if is_small && may_be_invalid && !is_generated(&input.test) {
                self.excuse(&failure);
                return Ok(false);
            }
            lock(&self.history.patience).note_too_large(failure);
            return Ok(true);
        }
        if may_be_invalid {
            // A generator's output may just be too large for the reference, so it is still run.
            self.excuse(&failure);
            return Ok(is_generated(&input.test));
        }
        // A reference that is also hunted will fail again in its own run, where that is a verdict.
        if self.stress.hunted_reference.is_some() { Ok(true) } else { Err(failure.into()) }
    }

    /// A copy of a made-up test, with an answer if there is one. `None` if it turns out invalid.
    pub fn answered(&self, test: &Test, peers: &[Contestant]) -> Result<Option<Arc<Test>>> {
        let mut input = made_up_copy(test);
        Ok(self.answer(&mut input, peers)?.then(|| Arc::new(input.test)))
    }

    /// A copy of the test with a better answer, if the reference gave its answer and is outvoted.
    pub fn overruled(&self, test: &Test) -> Result<Option<Input>> {
        let (problem, executor) = (self.stress.problem, self.executor);
        let is_open = |answer: &&Answer| {
            matches!(answer.source, AnswerSource::Reference | AnswerSource::Program(_))
        };
        let Some(answer) = test.answer.as_ref().filter(is_open) else { return Ok(None) };
        let Some(better) = problem.overrule(executor, test, &answer.text)? else { return Ok(None) };
        let mut input = made_up_copy(test);
        input.test.answer = Some(better);
        Ok(Some(input))
    }

    /// A copy of the test, validated and answered anew. `None` if it turns out invalid.
    pub fn prepared_again(&self, attempt: &Attempt) -> Result<Option<Arc<Test>>> {
        let old = &attempt.test;
        let mut input = Input { is_made_up: attempt.is_made_up, ..made_up_copy(old) };
        input.test.origin.clone_from(&old.origin);
        let is_valid = self.is_valid(&input)? && self.answer(&mut input, &[])?;
        Ok(is_valid.then(|| Arc::new(input.test)))
    }

    pub fn has_answered_as_large(&self, test: &Test) -> bool {
        lock(&self.history.patience).has_answered(test.input.len())
    }

    /// `None` if the checker shows the input to be invalid.
    ///
    /// A timeout is clear only if the program is still running at `margin` times its limit.
    pub fn judge(
        &self,
        contestant: Contestant,
        test: &Test,
        is_made_up: bool,
        margin: f64,
    ) -> Result<Option<Judgement>> {
        let contestant = Contestant { executor: self.executor, ..contestant };
        match contestant.judge_patiently(test, margin) {
            Err(error) if self.may_be_invalid(is_made_up) && !is_generated(test) => {
                self.excuse(&error.downcast()?);
                Ok(None)
            }
            Err(_) if is_made_up && !self.is_valid(&made_up_copy(test))? => Ok(None),
            judged => judged.map(Some),
        }
    }

    pub fn excused_failures(&self) -> Option<ExcusedFailures> {
        lock(&self.history.excused).clone()
    }

    fn excuse(&self, failure: &ToolFailure) {
        let first = || ExcusedFailures { count: 0, first: failure.to_string() };
        lock(&self.history.excused).get_or_insert_with(first).count += 1;
    }

    /// The error for a reference that was asked, and never gave an answer.
    pub fn silent_reference(&self) -> Option<ToolFailure> {
        lock(&self.history.patience).take_failure_if_never_answered()
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning =
            |crash| format!("an input that a validator crashes on counts as invalid: {crash}");
        self.history.validator_crash.get().map(warning).into_iter().collect()
    }

    fn may_be_invalid(&self, is_made_up: bool) -> bool {
        is_made_up && self.stress.search.is_validity_inferred()
    }
}

fn made_up_copy(test: &Test) -> Input {
    let copy =
        Test { settings: test.settings.clone(), ..Test::new(&test.name, test.input.clone()) };
    Input { test: copy, is_made_up: true }
}

/// Whether a made-up input is a generator's own output, at a size that the user did not ask for.
fn is_generated(test: &Test) -> bool {
    test.origin.is_some()
}
