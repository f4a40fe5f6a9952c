//! An input file, before and after it is read.

use std::borrow::Cow;

use crate::base::reading::Notes;
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::{Block, clean};

/// A file's content and what is known about it.
#[derive(Clone, Copy)]
pub struct Raw<'a> {
    pub bytes: &'a [u8],
    pub name: &'a str,
    /// The number of steps for a file that has none.
    pub steps: Option<u64>,
}

/// A file whose every case loads.
pub struct Clean<'a> {
    pub problem: &'static GridProblem,
    pub text: Cow<'a, [u8]>,
    pub notes: Notes,
}

impl Clean<'_> {
    pub fn blocks(&self) -> Vec<Block<'_>> {
        clean::scan(&self.text, &self.problem.format).expect("a clean file scans")
    }
}
