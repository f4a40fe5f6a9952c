//! Shrinks a failing input by edits of its shape.
//!
//! Each round tries finer edits than the one before, and within a round the largest cuts come first.
//! Edits that keep all that held in the samples are the likeliest to be valid, so they come first.
//! With a validator the others follow, as do the other guesses at the shape.

mod blind;
mod cuts;
mod gambles;
mod pass;
mod restore;
mod values;

use super::inputs::Shape;
use super::rules::Rules;
use crate::base::rng::Rng;
use crate::model::Oracle;
use pass::{Effort, Pass, Smallest};

pub use restore::restore;

const ROUNDS: [Effort; 4] = [
    Effort { depth: 2, singles: 2, gambles: 0 },
    Effort { depth: 4, singles: 16, gambles: 20 },
    Effort { depth: 7, singles: 64, gambles: 30 },
    Effort { depth: 10, singles: 256, gambles: 160 },
];

pub fn shrink(shape: &Shape, input: &[u8], oracle: &mut dyn Oracle) -> Vec<u8> {
    let mut smallest = Smallest::new(input, oracle);
    let mut rng = Rng::stream(0, "shrink", 0);
    let lax: Vec<_> = shape.readings.iter().map(Rules::lax).collect();
    let both = shape.readings.iter().zip(&lax);
    let mut ways: Vec<_> = both.flat_map(|(strict, lax)| [(strict, true), (lax, false)]).collect();
    if !shape.has_validator {
        ways.truncate(1);
    }
    for effort in ROUNDS {
        while !smallest.oracle.is_out_of_time()
            && improve(shape, &ways, &mut smallest, effort, &mut rng)
        {}
    }
    smallest.input
}

/// Goes on to a less promising kind of edit only when the ones before it gain nothing.
///
/// Each way is the rules to edit by, and whether candidates must keep them.
fn improve(
    shape: &Shape,
    ways: &[(&Rules, bool)],
    smallest: &mut Smallest,
    effort: Effort,
    rng: &mut Rng,
) -> bool {
    let mut gains = |most_ways: usize, edit: &mut dyn FnMut(&mut Pass) -> bool| {
        ways.iter().take(most_ways).any(|&(rules, is_careful)| {
            let has_time = !smallest.oracle.is_out_of_time();
            has_time
                && rules.read(&smallest.input).is_some_and(|instance| {
                    let weight = instance.weight();
                    edit(&mut Pass { instance, rules, is_careful, shape, weight, smallest })
                })
        })
    };
    if gains(ways.len(), &mut |pass| cuts::cut(pass, effort)) {
        return true;
    }
    // Lower values fail less often, so they would stand in the way of the first cuts.
    if effort.gambles == 0 {
        return false;
    }
    gains(ways.len(), &mut |pass| values::lower(pass, effort))
        || gains(2, &mut |pass| gambles::gamble(pass, effort, rng))
        || shape.has_validator && blind::cut(smallest, effort)
}
