//! What defines a grid problem: its format, its judge, its families and its variants.

use std::any::Any;

use anyhow::Result;

use super::{BuiltIn, Case, Judge, Spec};
use crate::base::cores::Cores;
use crate::base::names::choose;
use crate::base::reading::Fault;
use crate::base::rng::Rng;
use crate::model::Picture;
use crate::problems::grid::format::{Block, Draft, Format};
use crate::problems::grid::storage::Size;

pub struct GridProblem {
    pub name: &'static str,
    pub summary: &'static str,
    pub format: Format,
    pub judge: Judge,
    /// An empty case, to be loaded.
    pub blank: fn() -> Box<dyn Case>,
    /// Knows one of its cases again, which the runner has held without knowing what it is.
    pub as_case: fn(&mut dyn Any) -> &mut dyn Case,
    pub reference: BuiltIn,
    pub small_reference: Option<SmallReference>,
    pub other_variants: &'static [&'static BuiltIn],
    pub families: &'static [Family],
    pub foreign: &'static [Foreign],
    pub shrink: Shrink,
    /// Shows a case and what is reached in it, in at most the given room.
    pub draw: fn(&Draft, Size) -> Picture,
}

/// A second reference, which is quicker but takes only small cases. It is never raced.
#[derive(Clone, Copy)]
pub struct SmallReference {
    pub max_side: usize,
    pub answer: fn(&Draft) -> u64,
}

/// A way to make cases of any size from a seed.
pub struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    pub make: fn(&mut Rng, Spec) -> Draft,
}

/// A file format from another field whose grids make cases of this problem.
pub struct Foreign {
    pub name: &'static str,
    pub extension: &'static str,
    pub recognises: fn(text: &str) -> bool,
    pub read: fn(text: &str, steps: Option<u64>) -> Result<Draft, Fault>,
}

/// The simpler forms of a case's parts, simplest first.
pub struct Shrink {
    pub cell: fn(u8) -> &'static [u8],
    pub footer: fn(&str) -> Vec<String>,
}

impl GridProblem {
    pub fn variants(&self) -> impl Iterator<Item = &BuiltIn> {
        [&self.reference].into_iter().chain(self.other_variants.iter().copied())
    }

    pub fn variant(&self, name: &str) -> Result<&BuiltIn> {
        choose(&format!("{} variant", self.name), name, self.variants(), |variant| variant.name)
    }

    /// The variant that `solve` uses.
    pub fn fastest(&self) -> &BuiltIn {
        self.variants().find(|variant| variant.name == "auto").unwrap_or(&self.reference)
    }

    pub fn family(&self, name: &str) -> Result<&Family> {
        choose(&format!("{} family", self.name), name, self.families, |family| family.name)
    }

    pub fn load(&self, block: &Block) -> Option<Box<dyn Case>> {
        let mut case = (self.blank)();
        case.load(block, Cores::ONE).then_some(case)
    }

    pub fn case(&self, draft: &Draft) -> Box<dyn Case> {
        let mut case = (self.blank)();
        case.load_draft(draft);
        case
    }
}

impl Family {
    /// Case number `index` of a seed. It depends on nothing else, so threads and shards agree.
    pub fn case(&self, spec: Spec, seed: u64, index: u64) -> Draft {
        (self.make)(&mut Rng::stream(seed, self.name, index), spec)
    }
}
