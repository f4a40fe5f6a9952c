//! Shrinks a failing input by the size of its recipe, and measures on the way how its cost grows.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::policy::{SHRINK_MARGIN, round_size};
use super::prepare::Preparer;
use super::trial::{recipe_input, sized_recipe};
use crate::base::order::Order;
use crate::base::sys::interrupt;
use crate::model::{Recipe, Recipes, Verdict};
use crate::records::hunt::{Attempt, Failure, SizeCost};
use crate::runner::Contestant;

/// Runs past a limit are slow, so those sizes are narrowed down only to this ratio.
const CLOSE_ENOUGH: f64 = 1.25;

/// Every run here is alone, and on a valid input.
pub struct Resizer<'a> {
    pub recipes: &'a dyn Recipes,
    pub preparer: &'a Preparer<'a>,
    pub contestant: Contestant<'a>,
    pub answerers: &'a [Contestant<'a>],
    pub deadline: Instant,
}

impl Resizer<'_> {
    /// Bisects the ratio of sizes, so the cheap ones come first. Returns whether it finished.
    pub fn shrink(&self, failure: &mut Failure) -> Result<bool> {
        let first = failure.witness.clone();
        let Some(made) = &first.recipe else { return Ok(true) };
        let verdict = first.judgement.verdict;
        let ratio = if is_excess(verdict) { CLOSE_ENOUGH } else { 1.0 };
        let (mut passing, mut failing) = (0, made.size);
        note_cost(failure, made.size, &first);
        while failing as f64 > passing as f64 * ratio {
            let middle = (passing.max(1) as f64 * failing as f64).sqrt();
            let size = round_size(middle).max(passing + 1);
            if size >= failing || size > round_size(size as f64) {
                break;
            } else if Instant::now() >= self.deadline {
                return Ok(false);
            }
            match self.failing_attempt(failure, &made.recipe, size)? {
                // Memory cannot be watched far past its limit, so its margin is one of size.
                Some(_) if verdict == Verdict::Mle => failing = size,
                Some(attempt) => (failing, failure.witness) = (size, attempt),
                None => passing = size,
            }
        }
        if verdict == Verdict::Mle
            && failing < made.size / 2
            && let Some(attempt) = self.failing_attempt(failure, &made.recipe, 2 * failing)?
        {
            failure.witness = attempt;
        }
        Ok(true)
    }

    fn failing_attempt(
        &self,
        failure: &mut Failure,
        recipe: &Recipe,
        size: u64,
    ) -> Result<Option<Attempt>> {
        interrupt::check()?;
        let verdict = failure.witness.judgement.verdict;
        let Some(mut input) = recipe_input(self.recipes, recipe, size) else { return Ok(None) };
        if !self.preparer.is_valid(&input)?
            || !is_excess(verdict) && !self.preparer.answer(&mut input, self.answerers)?
        {
            return Ok(None);
        }
        let judgement = self.preparer.judge(self.contestant, &input.test, true, SHRINK_MARGIN)?;
        let Some(judgement) = judgement else { return Ok(None) };
        let is_same = judgement.verdict == verdict && judgement.is_clear;
        let recipe = Some(sized_recipe(self.recipes, recipe, size));
        let attempt = Attempt { test: Arc::new(input.test), is_made_up: true, recipe, judgement };
        note_cost(failure, size, &attempt);
        Ok(is_same.then_some(attempt))
    }
}

/// Whether the verdict is for too much time or memory.
pub fn is_excess(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Tle | Verdict::Mle)
}

/// A run that failed in another way says nothing of how this cost grows.
fn note_cost(failure: &mut Failure, size: u64, attempt: &Attempt) {
    let judgement = &attempt.judgement;
    let verdict = failure.witness.judgement.verdict;
    let has_failed = judgement.verdict.is_failure();
    if is_excess(verdict) && (!has_failed || judgement.verdict == verdict) {
        let was_stopped = has_failed && judgement.is_clear;
        failure.growth.push(SizeCost { size, cost: judgement.cost, has_failed, was_stopped });
        failure.growth.order_by_key(|point| point.size);
    }
}
