//! What a hunt needs from a problem: new inputs, and smaller ones.

use std::time::Duration;

use anyhow::Result;

use super::Test;
use crate::base::rng::Rng;
use crate::program::Executor;

/// Makes, mutates and shrinks a problem's inputs. Several threads call it at once.
///
/// It only proposes. The hunt validates each input, finds its answer and runs the programs.
pub trait Search: Send + Sync {
    /// The inputs that a hunt must try before it may say that all is well.
    fn required(&self) -> &[RequiredInput];

    /// The input at `place` in [`Self::required`].
    fn load(&self, executor: &dyn Executor, place: usize) -> Result<Input>;

    /// A small input. They grow as `number` does. `None` if there is no way to make any.
    fn small(&self, executor: &dyn Executor, rng: &mut Rng, number: usize)
    -> Result<Option<Input>>;

    /// An input with sizes and values at their limits. `None` if there is no way to make any.
    fn extreme(
        &self,
        executor: &dyn Executor,
        rng: &mut Rng,
        number: usize,
    ) -> Result<Option<Input>>;

    /// A relative of a costly input, which may be costlier. `None` if it found none this time.
    fn mutate(&self, rng: &mut Rng, parent: &[u8]) -> Option<Vec<u8>>;

    /// The smallest failing input that it finds, starting from `input`, which fails.
    fn shrink(&self, input: &[u8], oracle: &mut dyn Oracle) -> Result<Vec<u8>>;

    fn size(&self, input: &[u8]) -> InputSize {
        InputSize { amount: input.len(), unit: "byte" }
    }

    /// Whether no validator exists, so that a made-up input is only likely to be valid.
    fn is_validity_inferred(&self) -> bool;

    /// Whether [`Self::extreme`] comes from something that knows the limits, and not from samples.
    fn has_generator(&self) -> bool {
        true
    }

    /// The way to make structured inputs of any size, if the problem has one.
    ///
    /// The first call may take up to `patience` to find the limits.
    fn recipes(
        &self,
        _executor: &dyn Executor,
        _patience: Duration,
    ) -> Result<Option<&dyn Recipes>> {
        Ok(None)
    }
}

/// Makes structured inputs at any size, up to the problem's limits. Several threads call it at once.
pub trait Recipes: Send + Sync {
    /// The recipes to start from, the likeliest to break a program first.
    fn catalog(&self) -> Vec<Recipe>;

    /// A relative of `parent`, with one or two of its patterns or numbers changed. It may take some
    /// from `partner`.
    fn vary(&self, rng: &mut Rng, parent: &Recipe, partner: &Recipe) -> Recipe;

    /// The size at which the recipe reaches the limits: a number of items, or else a lone value.
    fn full_size(&self, recipe: &Recipe) -> u64;

    /// The same recipe and size always give the same bytes. `None` if it would break a known rule.
    fn make(&self, recipe: &Recipe, size: u64) -> Option<Vec<u8>>;

    /// Such as "a path of 200,000 nodes, numbered in order; every query joins its ends".
    fn describe(&self, recipe: &Recipe, size: u64) -> String;

    /// The limits that inputs are made to.
    fn limits(&self) -> Vec<FieldLimit>;

    /// For each of [`Self::limits`], the highest value in an input, if it can be read.
    fn reached(&self, input: &[u8]) -> Option<Vec<i64>>;
}

/// A pattern for each field, as a short text that `--family` takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe(pub String);

/// The highest value that a field, or a sum or product of fields, may have.
#[derive(Clone, Debug)]
pub struct FieldLimit {
    /// Such as `n` or `the sum of n`.
    pub name: String,
    pub value: i64,
    /// The value as it is written.
    pub text: String,
    pub origin: BoundOrigin,
    /// Whether it says how large an input is, and is not just a value in it.
    pub is_size: bool,
}

/// Where a bound came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoundOrigin {
    /// The constraints say so.
    Stated,
    /// The validator accepts this value, and rejects the next.
    Probed,
    /// A valid input has this value. The problem's own limit may lie beyond it.
    Seen,
    /// It lies beyond what was seen, where problems often have their limits.
    Guessed,
}

/// A stored test, or a file of the judge's worst cases.
pub struct RequiredInput {
    pub name: String,
    /// Its size in any unit, roughly. The largest are tried early.
    pub weight: u64,
}

pub struct Input {
    /// It has an answer only if one is stored.
    pub test: Test,
    /// An input that we made is just passed over if it is invalid. Any other must be valid.
    pub is_made_up: bool,
}

/// How large an input is, in the unit that the problem's users think in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSize {
    pub amount: usize,
    /// A singular noun.
    pub unit: &'static str,
}

impl Input {
    /// A stored test, or the output of a generator.
    pub fn given(test: Test) -> Self {
        Self { test, is_made_up: false }
    }

    pub fn made_up(bytes: Vec<u8>) -> Self {
        Self { test: Test::new("a made-up input", bytes), is_made_up: true }
    }
}

/// Inputs to try, the best first. Each is made when its turn comes, and `None` is an edit that came
/// to nothing. A few more may be made than are needed, so making one must not affect later calls.
pub type Candidates<'a> = dyn Iterator<Item = Option<Vec<u8>>> + Send + 'a;

pub struct FailingCandidate {
    /// Its place among the candidates.
    pub place: usize,
    pub input: Vec<u8>,
}

/// Tells a shrinker whether an input still fails.
///
/// It owns the cache, the deadline and the validator, and decides how many candidates run at once.
pub trait Oracle {
    /// The first candidate that is valid and still fails, if one is found in time.
    fn first_failing(&mut self, candidates: &mut Candidates) -> Option<FailingCandidate>;

    /// Whether the shrinker should stop, and return the best that it has. Ctrl-C counts too.
    fn is_out_of_time(&self) -> bool {
        false
    }
}

/// A closure is an oracle, so that a shrinker can be tested with no process.
#[cfg(any(test, fuzzing))]
impl<F: FnMut(&[u8]) -> bool> Oracle for F {
    fn first_failing(&mut self, candidates: &mut Candidates) -> Option<FailingCandidate> {
        candidates.enumerate().find_map(|(place, candidate)| {
            let input = candidate?;
            self(&input).then_some(FailingCandidate { place, input })
        })
    }
}
