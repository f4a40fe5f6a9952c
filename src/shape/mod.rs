//! The shape of a text: the structure that all valid inputs of a problem have.
//!
//! Cutting bytes from a contest input nearly always breaks a count. So `Rules` describe an input as
//! tables of values (`schema`) and what must hold of them, and `infer` gets them from
//! samples. Edits of the tables (`edit`) serve to shrink an input (`shrink`) and to make new ones (`make`).

pub mod constraints;
mod edit;
mod formula;
mod infer;
mod inputs;
mod instance;
mod letter;
mod make;
mod number;
mod probe;
mod recipe;
mod rules;
mod schema;
mod shrink;
mod small;

#[cfg(test)]
mod tests;
mod text;

use anyhow::Result;

use crate::base::order::Order;
use crate::model::Oracle;
use formula::Formula;
use instance::{Instance, Nesting};
use number::{Decimals, MAX_VALUE, integer, last_good};
use schema::{Count, FieldId, MAX_FIXED, Notation, ROOT, RowPart, Schema, TableId, Times};
use text::{SplitText, TokenColumns};

pub use constraints::Constraints;
pub use inputs::{Scale, Shape};
pub use probe::probe;
pub use recipe::RecipeBook;
pub use rules::Rules;

/// Samples beyond this many bytes would add more time than knowledge.
pub const MAX_SAMPLE_BYTES: usize = 6 << 20;

/// The smallest input that could be found on which `oracle` still fails. `samples` are valid inputs.
///
/// `known` rules, stated or probed, are used first. Only a validator lets guesses follow them.
pub fn shrink(
    input: &[u8],
    samples: &[&[u8]],
    known: Option<&Rules>,
    has_validator: bool,
    oracle: &mut dyn Oracle,
) -> Result<Vec<u8>> {
    let samples = select(samples);
    let mut input = input.to_vec();
    if let Some(known) = known.filter(|known| known.read(&input).is_some()) {
        let shape = Shape::new(vec![known.clone()], &[], has_validator);
        input = shrink::shrink(&shape, &input, oracle);
        if !has_validator || oracle.is_out_of_time() {
            return Ok(input);
        }
    } else if !has_validator && are_scant(&samples) {
        input = shrink::restore(&Shape::of(&samples, false), &input, oracle);
    }
    // With the input among the samples, the rules are those that it still keeps.
    let mut chosen = vec![&input[..]];
    chosen.extend(samples.into_iter().filter(|&sample| sample != input));
    let shape = Shape::new(infer::rivals(&chosen, has_validator), &chosen, has_validator);
    Ok(shrink::shrink(&shape, &input, oracle))
}

/// Keeps only what the samples are evidence for.
fn relax(strict: &Rules, samples: &[&[u8]]) -> Option<Rules> {
    let readable = samples.iter().filter(|sample| strict.read(sample).is_some());
    let texts: Vec<_> = readable.map(|sample| SplitText::new(sample)).collect();
    let tokens = TokenColumns::read(&strict.schema, &Vec::from_iter(&texts))?;
    Some(rules::relax(&tokens.to_instance(&strict.schema)?, strict))
}

/// Little holds by chance in more than a few kilobytes, and weighing it would be slow.
fn are_scant(samples: &[&[u8]]) -> bool {
    samples.iter().map(|sample| sample.len()).sum::<usize>() <= 4000
}

/// The largest sample, which shows the bounds, and then as many as fit, the smallest first.
fn select<'a>(samples: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut sorted = samples.to_vec();
    sorted.order_by_key(|&sample| (sample.len(), sample));
    sorted.dedup();
    let mut chosen = Vec::from_iter(sorted.pop());
    let mut bytes = 0;
    for sample in sorted {
        bytes += sample.len();
        if bytes <= MAX_SAMPLE_BYTES {
            chosen.push(sample);
        }
    }
    chosen
}

impl Shape {
    /// Takes time in proportion to the size of the samples, which must be valid inputs.
    pub fn learn(samples: &[&[u8]], has_validator: bool) -> Self {
        Self::of(&select(samples), has_validator)
    }

    fn of(samples: &[&[u8]], has_validator: bool) -> Self {
        let mut shape = Self::new(infer::rivals(samples, has_validator), samples, has_validator);
        if are_scant(samples) {
            let relaxed =
                shape.readings.iter().filter_map(|strict| relax(strict, samples)).collect();
            shape.relaxed = Some(Box::new(Self::new(relaxed, samples, has_validator)));
        }
        shape
    }
}

/// Does all that can be done with samples, which are `bytes` cut at each zero. It must never panic.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) {
    let samples: Vec<_> = bytes.split(|&byte| byte == 0).collect();
    let rng = &mut crate::base::rng::Rng::stream(0, "exercise", 0);
    for has_validator in [false, true] {
        let shape = Shape::of(&samples, has_validator);
        shape.make(rng, Scale::UpTo(4));
        shape.make(rng, Scale::Relaxed(4));
        shape.every_input(5);
        shape.make(rng, Scale::Extreme);
        shape.mutate(rng, samples[0]);
        let mut oracle = |candidate: &[u8]| xxhash_rust::xxh3::xxh3_64(candidate).is_multiple_of(3);
        let smallest = shrink::shrink(&shape, samples[0], &mut oracle);
        assert!(smallest.len() <= samples[0].len());
    }
}
