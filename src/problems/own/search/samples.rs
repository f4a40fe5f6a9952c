//! Gathers valid inputs to infer a shape from. It is done before the hunt, whose first input may fail.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::supply::SizedGenerator;
use crate::base::order::Order;
use crate::base::sys::interrupt;
use crate::model::{Problem, RequiredInput, Validity};
use crate::problems::own::OwnProblem;
use crate::problems::own::stored::{InputFile, TestFiles};
use crate::program::Executor;
use crate::shape::MAX_SAMPLE_BYTES;

/// How long scripts, or generators, may run for samples beyond the first few.
const TIME: Duration = Duration::from_millis(1500);
const FIRST_FEW: usize = 4;
const FROM_EACH_GENERATOR: usize = 32;
/// What `{size}` is for the samples, in turn. Tiny inputs alone would fit many shapes.
const SIZES: [u64; 8] = [8, 30, 3, 100, 5, 1, 15, 2];

/// The largest test, and as many others as fit. It corrects the weights of tests that a script makes.
pub fn from_tests(
    problem: &OwnProblem,
    executor: &dyn Executor,
    tests: &[TestFiles],
    required: &mut [RequiredInput],
) -> Result<Vec<Vec<u8>>> {
    let mut order: Vec<_> = (0..tests.len()).collect();
    order.order_by_key(|&place| required[place].weight);
    order.rotate_right(tests.len().min(1));

    let start = Instant::now();
    let mut samples = Vec::new();
    let mut room = MAX_SAMPLE_BYTES as u64;
    for place in order {
        interrupt::check()?;
        let is_late = samples.len() >= FIRST_FEW && start.elapsed() > TIME;
        let is_scripted = matches!(tests[place].input, InputFile::Script(_));
        if !samples.is_empty() && required[place].weight > room || is_scripted && is_late {
            continue;
        }
        let input = problem.read(executor, &tests[place])?.input;
        required[place].weight = input.len() as u64;
        if !samples.is_empty() {
            room = room.saturating_sub(input.len() as u64);
        }
        samples.push(input);
    }
    Ok(samples)
}

pub fn from_generators(
    problem: &OwnProblem,
    executor: &dyn Executor,
    supplies: &[SizedGenerator],
) -> Result<Vec<Vec<u8>>> {
    let start = Instant::now();
    let mut samples = Vec::new();
    let mut bytes = 0;
    for number in 0..FROM_EACH_GENERATOR {
        if number >= FIRST_FEW && (start.elapsed() > TIME || bytes > MAX_SAMPLE_BYTES) {
            break;
        }
        for supply in supplies {
            interrupt::check()?;
            let Some(input) = supply.small(executor, number, SIZES[number % SIZES.len()])? else {
                continue;
            };
            if matches!(problem.validate(executor, &input.test)?, Validity::Valid { .. }) {
                bytes += input.test.input.len();
                samples.push(input.test.input);
            }
        }
    }
    Ok(samples)
}
