//! Guesses how the lines of a problem's inputs are laid out: what repeats, and how often.
//!
//! A layout is a small program that walks through an input. Of those that walk through every sample
//! to its end, the cheapest are kept. Each step costs a little, and each length that no number
//! explains costs more, so the cheapest layout is the one in which counts explain the most.

mod agenda;
mod propose;
mod refine;
mod search;
mod walk;

use super::formula::Formula;
use super::text::Text;

/// A line with more tokens than this is a list.
const MAX_FIELDS: usize = 12;
/// No problem asks for a fixed number of things larger than this: the squares of a sudoku.
pub const MAX_FIXED: usize = 81;
/// The search reads this many samples. The others only check what it finds.
const SEARCHED_SAMPLES: usize = 16;

#[derive(Clone, Debug)]
pub struct Layout {
    pub steps: Vec<Step>,
    pub cost: f64,
    /// Whether it takes lines of numbers as they come, and so may have overlooked a count.
    pub is_loose: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Line { id: LineId, pattern: Pattern },
    Repeat { times: Times, body: Vec<Step> },
}

/// Tells the lines of a layout apart. It plays no part in whether two layouts are the same.
#[derive(Clone, Copy, Debug)]
pub struct LineId(usize);

impl PartialEq for LineId {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A formula names the fields in scope by their order, from the start of the input.
#[derive(Clone, Debug, PartialEq)]
pub enum Times {
    Given(Formula),
    Fixed(usize),
    /// Until the end of the input, but for `spare` lines.
    ToEnd {
        spare: usize,
    },
    /// Until this line, which may be blank.
    Until(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Fields(usize),
    /// `head` fields, then items of `group` tokens each. With no `length` they fill the line.
    List {
        head: usize,
        length: Option<Formula>,
        group: usize,
    },
    /// The first token says which pattern the line has.
    Kinds(Vec<Kind>),
    /// Any line at all.
    Prose,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub key: Vec<u8>,
    /// Of the whole line, with the key.
    pub pattern: Pattern,
}

/// The likeliest layouts of `texts`, best first. They all fit the first text.
pub fn guess(texts: &[Text]) -> Vec<Layout> {
    let stride = texts.len().div_ceil(SEARCHED_SAMPLES).max(1);
    let mut searched: Vec<&Text> = texts.iter().step_by(stride).collect();
    let mut layouts = search::cheapest(&searched);
    for _ in 0..4 {
        let Some(best) = layouts.first() else { break };
        let Some(misfit) = texts.iter().find(|text| !walk::fits(&best.steps, text)) else { break };
        searched.push(misfit);
        layouts = search::cheapest(&searched);
    }
    layouts.iter().flat_map(|layout| refine::refine(layout, texts)).collect()
}
