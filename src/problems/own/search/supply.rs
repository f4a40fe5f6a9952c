//! A generator as a hunt uses it: at sizes that grow from 1 to the largest that works.
//!
//! The user vouches only for the sizes that `--size` names, and for modest ones. At any other size a
//! crash or an invalid input just means that the generator is not meant for it.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::Result;

use crate::base::notices::Notices;
use crate::base::rng::Rng;
use crate::base::sys::interrupt;
use crate::model::{Input, Problem, Selection, ToolFailure, Validity};
use crate::problems::own::OwnProblem;
use crate::problems::own::datasets;
use crate::problems::own::generator::{Generator, case_seed};
use crate::program::Executor;

const MODEST_SIZES: RangeInclusive<u64> = 4..=8;
/// The sizes that are tried in search of the largest.
const LADDER: [u64; 16] = [
    10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000,
    1_000_000,
];
/// With no validator to say otherwise, the commonest limit in contests is taken for the problem's.
const USUAL_LIMIT: u64 = 100_000;
/// The search stops before a size that looks set to take more than either of these.
const MAX_BYTES: f64 = 16e6;
const MAX_SECONDS: f64 = 3.0;
/// Large inputs get seeds of their own, from this one on.
const FIRST_LARGE_INDEX: u64 = 500_000;

pub struct SizedGenerator {
    generator: Generator,
    run_seed: u64,
    /// Whether the generator is given a size.
    is_sized: bool,
    /// Those that the user named, in ascending order.
    sizes: Vec<u64>,
    /// The most inputs of each sort, if the user set a limit.
    count: Option<u64>,
    largest: OnceLock<Option<Largest>>,
}

struct Largest {
    size: u64,
    input: Vec<u8>,
}

impl SizedGenerator {
    pub fn all(
        problem: &OwnProblem,
        executor: &dyn Executor,
        selection: &Selection,
        notices: &Notices,
    ) -> Result<Vec<Self>> {
        let mut supplies = Vec::new();
        for generator in problem.chosen_generators(executor, selection, notices)? {
            let sizes = datasets::sizes(selection)?;
            // A folder's generator is free to ignore the size that follows its seed.
            let input =
                |size| generator.generate(executor, 1, Some(size)).ok().map(|test| test.input);
            let is_sized = generator.needs_size()
                || generator.accepts_size() && (!sizes.is_empty() || input(4) != input(50));
            let run_seed = selection.seed;
            supplies.push(Self {
                generator: generator.clone(),
                run_seed,
                is_sized,
                sizes,
                count: selection.count,
                largest: OnceLock::new(),
            });
        }
        Ok(supplies)
    }

    pub fn small(
        &self,
        executor: &dyn Executor,
        number: usize,
        size: u64,
    ) -> Result<Option<Input>> {
        if self.is_spent(number) {
            return Ok(None);
        }
        let size = self.sizes.last().map_or(size, |&largest| size.min(largest));
        self.generate(executor, number as u64, size)
    }

    /// At the largest size for every other `number`, starting with the first.
    pub fn large(
        &self,
        problem: &OwnProblem,
        executor: &dyn Executor,
        rng: &mut Rng,
        number: usize,
    ) -> Result<Option<Input>> {
        if self.is_spent(number) {
            return Ok(None);
        }
        let mut sizes = self.sizes.clone();
        if self.is_sized && sizes.is_empty() {
            let Some(largest) = self.largest.get_or_init(|| self.climb(problem, executor)) else {
                return Ok(None);
            };
            sizes.extend(LADDER.into_iter().filter(|&size| size <= largest.size));
        }
        let size = match sizes[..] {
            [] => 0,
            [.., largest] if number.is_multiple_of(2) => largest,
            _ => rng.pick(&sizes),
        };
        let input = self.generate(executor, FIRST_LARGE_INDEX + number as u64, size)?;
        if let Some(input) =
            input.as_ref().filter(|_| self.is_sized && self.sizes.last() == Some(&size))
        {
            self.largest.get_or_init(|| Some(Largest { size, input: input.test.input.clone() }));
        }
        Ok(input)
    }

    /// An input of the largest size, once one has been made.
    pub fn largest_input(&self) -> Option<&[u8]> {
        Some(&self.largest.get()?.as_ref()?.input)
    }

    fn is_spent(&self, number: usize) -> bool {
        self.count.is_some_and(|count| number as u64 >= count)
    }

    fn generate(&self, executor: &dyn Executor, index: u64, size: u64) -> Result<Option<Input>> {
        let is_modest = self.sizes.is_empty() && MODEST_SIZES.contains(&size);
        let is_vouched_for = !self.is_sized || is_modest || self.sizes.contains(&size);
        match self.generator.generate(
            executor,
            case_seed(self.run_seed, index),
            self.is_sized.then_some(size),
        ) {
            Ok(test) => Ok(Some(Input { test, is_made_up: !is_vouched_for })),
            Err(error) if !is_vouched_for && error.is::<ToolFailure>() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Goes up the ladder until an input is invalid, or the next would be too costly.
    fn climb(&self, problem: &OwnProblem, executor: &dyn Executor) -> Option<Largest> {
        let mut largest: Option<Largest> = None;
        for size in LADDER
            .into_iter()
            .filter(|&size| problem.validators.are_complete || size <= USUAL_LIMIT)
        {
            let start = Instant::now();
            let Ok(Some(Input { test, .. })) = self.generate(executor, FIRST_LARGE_INDEX, size)
            else {
                break;
            };
            let seconds = start.elapsed().as_secs_f64();
            if interrupt::raised()
                || !matches!(problem.validate(executor, &test), Ok(Validity::Valid { .. }))
            {
                break;
            }
            let bytes = test.input.len() as f64;
            // A generator may pick any size up to the one given, so one step says little about growth.
            let growth =
                largest.map_or(1.0, |last| bytes / last.input.len().max(1) as f64).clamp(2.5, 16.0);
            largest = Some(Largest { size, input: test.input });
            if bytes * growth > MAX_BYTES || seconds * growth > MAX_SECONDS && bytes > 1e4 {
                break;
            }
        }
        largest
    }
}
