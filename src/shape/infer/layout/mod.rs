//! Guesses how the lines of a problem's inputs are laid out: what repeats, and how often.
//!
//! A layout is a small program that walks through an input. Of those that walk through every sample
//! to its end, the cheapest are kept. Each step costs a little, and each length that no number
//! explains costs more, so the cheapest layout is the one in which counts explain the most.

mod agenda;
mod compile;
mod propose;
mod search;
mod steps;
mod walk;

use crate::shape::text::SplitText;
use compile::Guess;

/// The search reads this many samples. The others only check what it finds.
const SEARCHED_SAMPLES: usize = 16;

/// The likeliest layouts of `texts`, best first. They all fit the first text.
/// A bold guess takes lines to be of several kinds on little evidence.
pub fn guess(texts: &[SplitText], is_bold: bool) -> Vec<Guess> {
    let stride = texts.len().div_ceil(SEARCHED_SAMPLES).max(1);
    let mut searched: Vec<&SplitText> = texts.iter().step_by(stride).collect();
    let mut layouts = search::cheapest(&searched);
    for _ in 0..4 {
        let Some(best) = layouts.first() else { break };
        let Some(misfit) = texts.iter().find(|text| !walk::fits(&best.steps, text)) else { break };
        searched.push(misfit);
        layouts = search::cheapest(&searched);
    }
    layouts.iter().flat_map(|layout| compile::compile(layout, texts, is_bold)).collect()
}
