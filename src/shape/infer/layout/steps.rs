//! What a layout is made of. Its formulas name the fields in scope by their order in the input.

use crate::shape::{Formula, Times};

/// A line with more tokens than this is a list.
pub const MAX_FIELDS: usize = 12;

pub struct LineLayout {
    pub steps: Vec<LayoutStep>,
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LayoutStep {
    /// A line of so many tokens.
    Fields(usize),
    /// A line of `head` fields, and then items of `group` tokens each.
    List { head: usize, length: Formula, group: usize },
    /// A list that goes on over as many lines as it needs, with about `width` items in each.
    Wrapped { length: Formula, width: usize },
    /// Any line at all.
    Prose,
    /// The body, over and over.
    Repeat { times: Times, body: Vec<LayoutStep> },
}

pub fn is_one_line(steps: &[LayoutStep]) -> bool {
    matches!(steps, [step] if !matches!(step, LayoutStep::Repeat { .. }))
}
