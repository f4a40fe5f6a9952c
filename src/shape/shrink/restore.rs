//! Trades a failing input that breaks some of what held in the samples for one that breaks less.

use super::pass::Smallest;
use crate::base::rng::Rng;
use crate::model::Oracle;
use crate::shape::inputs::{Scale, Shape};
use crate::shape::rules::Rules;
use crate::shape::{make, text};

const CANDIDATES: usize = 300;

/// `shape` is of the samples alone. An input that it did not relax is left as it is.
pub fn restore(shape: &Shape, input: &[u8], oracle: &mut dyn Oracle) -> Vec<u8> {
    let mut best = Smallest::new(input, oracle);
    let (Some(strict), Some(relaxed)) = (shape.readings.first(), &shape.relaxed) else {
        return best.input;
    };
    while relaxed.may_offer(&best.input)
        && let Some(count @ 1..) = breaches(strict, &best.input)
    {
        let rng = &mut Rng::stream(0, "restore", count as u64);
        let input = best.input.clone();
        let candidates = (0..CANDIDATES).map(|number| {
            let most = 1 + number % 7;
            let candidate = match number % 3 {
                0 => shape.make(rng, Scale::UpTo(most)),
                1 => shape.make(rng, Scale::Relaxed(most)),
                _ => Some(text::write(&make::mutate(&strict.read(&input)?, strict, rng)?)),
            }?;
            (breaches(strict, &candidate)? < count && relaxed.may_offer(&candidate))
                .then_some(candidate)
        });
        if best.adopt_first(candidates).is_none() {
            break;
        }
    }
    best.input
}

fn breaches(rules: &Rules, input: &[u8]) -> Option<usize> {
    Some(rules.breaches(&rules.read(input)?).count())
}
