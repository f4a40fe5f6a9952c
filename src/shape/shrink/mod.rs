//! Shrinks a failing input by edits of its shape.
//!
//! Each round tries finer edits than the one before, and within a round the largest cuts come first.
//! Edits that keep all that held in the samples are the likeliest to be valid, so they come first.
//! With a validator the others follow, as do the other guesses at the shape.

mod blind;
mod cuts;
mod gambles;
mod trial;
mod values;

use anyhow::Result;

use super::{Guess, Shape};
use crate::base::rng::Rng;
use crate::model::search::Oracle;
use trial::{Pass, Trials};

/// How hard one round tries.
#[derive(Clone, Copy)]
struct Effort {
    /// A list is cut into at most two to this power of parts.
    depth: u32,
    /// How many lists, or values of a field, get attention one by one.
    singles: usize,
    gambles: usize,
}

const ROUNDS: [Effort; 4] = [
    Effort { depth: 2, singles: 2, gambles: 0 },
    Effort { depth: 4, singles: 16, gambles: 20 },
    Effort { depth: 7, singles: 64, gambles: 30 },
    Effort { depth: 10, singles: 256, gambles: 160 },
];

pub fn shrink(shape: &Shape, input: &[u8], oracle: &mut dyn Oracle) -> Result<Vec<u8>> {
    let mut trials = Trials::new(input, oracle);
    let mut rng = Rng::stream(0, "shrink", 0);
    for effort in ROUNDS {
        while !trials.is_out_of_time() && improve(shape, &mut trials, effort, &mut rng)? {}
    }
    Ok(trials.best)
}

/// Goes on to a less promising kind of edit only when the ones before it gain nothing.
fn improve(shape: &Shape, trials: &mut Trials, effort: Effort, rng: &mut Rng) -> Result<bool> {
    let mut ways: Vec<(&Guess, bool)> = Vec::new();
    if shape.has_validator {
        ways.extend(shape.guesses.iter().flat_map(|guess| [(guess, true), (guess, false)]));
    } else {
        ways.extend(shape.guesses.first().map(|guess| (guess, true)));
    }
    for &(guess, is_careful) in &ways {
        if let Some(mut pass) = Pass::new(shape, guess, is_careful, trials)
            && cuts::cut(&mut pass, effort)?
        {
            return Ok(true);
        }
    }
    // Lower values fail less often, so they would stand in the way of the first cuts.
    if effort.gambles == 0 {
        return Ok(false);
    }
    for &(guess, is_careful) in &ways {
        if let Some(mut pass) = Pass::new(shape, guess, is_careful, trials)
            && values::lower(&mut pass, effort)?
        {
            return Ok(true);
        }
    }
    for &(guess, is_careful) in ways.iter().take(2) {
        let count = if is_careful { effort.gambles } else { effort.gambles / 2 };
        if let Some(mut pass) = Pass::new(shape, guess, is_careful, trials)
            && gambles::gamble(&mut pass, count, rng)?
        {
            return Ok(true);
        }
    }
    Ok(shape.has_validator && blind::cut(trials, effort)?)
}
