//! What a layout is made of. Its formulas name the fields in scope by their order in the input.

use crate::shape::{Formula, Times};

/// A line with more tokens than this is a list.
pub const MAX_FIELDS: usize = 12;

#[derive(Clone, Debug)]
pub struct LineLayout {
    pub steps: Vec<LayoutStep>,
    pub cost: f64,
    /// Whether it takes lines of numbers as they come, and so may have overlooked a count.
    pub is_loose: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LayoutStep {
    Line(LinePattern),
    Repeat { times: Times, body: Vec<LayoutStep> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinePattern {
    Fields(usize),
    /// `head` fields, then items of `group` tokens each. With no `length` they fill the line.
    List {
        head: usize,
        length: Option<Formula>,
        group: usize,
    },
    /// A list that goes on over as many lines as it needs, with about `width` items in each.
    Wrapped {
        length: Formula,
        width: usize,
    },
    /// The first token says which pattern the whole line has.
    Kinds(Vec<(Vec<u8>, LinePattern)>),
    /// Any line at all.
    Prose,
}
