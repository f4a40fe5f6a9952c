//! How far a hunt relies on the reference, which is often a brute force: whether it is sound, and
//! how long to wait for it.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::context::Stress;
use crate::base::display::escape::printable;
use crate::model::{AnswerSource, Check, Test, ToolFailure};

/// Only this many of the smallest tests are searched for a stored answer.
const MAX_TESTS_LOADED: usize = 8;
/// On a longer test, a brute force may run out of time or memory and still be sound.
const MAX_EASY_BYTES: usize = 256;
/// The reference may take this share of the whole hunt for one input.
const SHARE_OF_HUNT: f64 = 0.1;
/// After this many inputs that were too large, the reference is spared others like them.
const MAX_WAITS_IN_VAIN: usize = 2;

/// Tries the reference on a stored test before the hunt trusts it with new inputs.
///
/// It is an error if the reference crashes, hangs or is wrong. It is stopped after about `seconds`.
pub fn verify(stress: &Stress, seconds: f64) -> Result<()> {
    let Stress { problem, executor, .. } = *stress;
    // A hunted reference gets a verdict on every stored test anyway.
    if !problem.has_reference() || stress.hunted_reference.is_some() {
        return Ok(());
    }
    let Some(test) = smallest_with_stored_answer(stress)? else { return Ok(()) };
    problem.ensure_valid(executor, &test)?;
    let answer = match problem.answer_within(executor, &test, seconds) {
        Ok(answer) => answer.context("the reference gave no answer")?,
        Err(error) => {
            let failure = error.downcast::<ToolFailure>()?;
            let is_too_large = failure.ran_out() && test.input.len() > MAX_EASY_BYTES;
            return if is_too_large { Ok(()) } else { Err(failure.into()) };
        }
    };
    let stored = test.answer_text().unwrap_or_default();
    if answer.source != AnswerSource::NotNeeded
        && let Check::Wrong(note) = problem.check(executor, &test, stored, &answer.text)?
    {
        bail!("the reference is wrong on {}: {}", printable(test.label()), printable(&note));
    }
    Ok(())
}

fn smallest_with_stored_answer(stress: &Stress) -> Result<Option<Test>> {
    for place in stress.required_by_weight().into_iter().take(MAX_TESTS_LOADED) {
        let test = stress.search.load(stress.executor, place)?.test;
        if test.answer.as_ref().is_some_and(|answer| answer.source == AnswerSource::File) {
            return Ok(Some(test));
        }
    }
    Ok(None)
}

pub struct Patience {
    pub seconds: f64,
    /// The size of the largest input that the reference has answered.
    largest_answered: Option<usize>,
    /// The sizes of the inputs on which it ran out of time or memory.
    too_large: Vec<usize>,
    /// What happened on the smallest of those.
    failure: Option<ToolFailure>,
}

impl Patience {
    /// The reference always gets as long as a solution does.
    pub fn new(time_limit: f64, hunt_time: Duration) -> Self {
        let seconds = time_limit.max(hunt_time.as_secs_f64() * SHARE_OF_HUNT);
        Self { seconds, largest_answered: None, too_large: Vec::new(), failure: None }
    }

    /// `None` if an input of this size is not worth asking about.
    pub fn seconds_for(&self, bytes: usize) -> Option<f64> {
        let about_as_large = self.too_large.iter().filter(|&&other| other <= bytes + bytes / 4);
        let is_hopeless = about_as_large.count() >= MAX_WAITS_IN_VAIN && !self.has_answered(bytes);
        (!is_hopeless).then_some(self.seconds)
    }

    /// Whether the reference has answered an input of at least this size.
    pub fn has_answered(&self, bytes: usize) -> bool {
        self.largest_answered >= Some(bytes)
    }

    pub fn note_answer(&mut self, bytes: usize) {
        self.largest_answered = self.largest_answered.max(Some(bytes));
    }

    pub fn note_too_large(&mut self, failure: ToolFailure) {
        let bytes = failure.input.len();
        if self.too_large.iter().all(|&other| bytes < other) {
            self.failure = Some(failure);
        }
        self.too_large.push(bytes);
    }

    pub fn take_failure_if_never_answered(&mut self) -> Option<ToolFailure> {
        self.failure.take().filter(|_| self.largest_answered.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Ending;

    fn too_slow(bytes: usize) -> ToolFailure {
        let input = vec![b'1'; bytes];
        ToolFailure {
            message: String::new(),
            ending: Ending::OutOfCpu,
            input,
            errors: String::new(),
        }
    }

    #[test]
    fn only_sizes_that_were_never_answered_are_given_up() {
        let mut patience = Patience::new(2.0, Duration::from_secs(30));
        patience.note_too_large(too_slow(1000));
        assert_eq!(patience.seconds_for(5000), Some(3.0));
        patience.note_too_large(too_slow(1100));
        assert_eq!(patience.seconds_for(5000), None);
        assert_eq!(patience.seconds_for(990), None);
        assert_eq!(patience.seconds_for(500), Some(3.0));

        patience.note_answer(2000);
        assert_eq!(patience.seconds_for(1500), Some(3.0));
        assert!(patience.take_failure_if_never_answered().is_none());
    }
}
