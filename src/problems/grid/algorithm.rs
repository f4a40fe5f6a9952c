//! How an algorithm for a grid problem becomes a variant.

use std::any::Any;

use super::format::{Block, Draft};
use super::storage::{Point, Size};
use crate::base::cores::Cores;
use crate::base::display::human;
use crate::model::{Solver, Variant};

/// A case in the form that solvers read.
pub trait Case: Any + Send + Sync {
    /// Becomes the case in `block`, keeping its memory. False if the rows are malformed.
    fn load(&mut self, block: &Block, cores: Cores) -> bool;
    fn size(&self) -> Size;
    /// A cell as the judge's format writes it.
    fn character(&self, point: Point) -> u8;
    /// The line after the rows, if the format has one. Keys are in alphabetical order.
    fn footer(&self) -> String;

    fn load_draft(&mut self, draft: &Draft) {
        assert!(self.load(&draft.block(), Cores::ONE), "a draft holds only legal cells");
    }
}

pub fn as_case<C: Case>(parsed: &mut dyn Any) -> &mut dyn Case {
    parsed.downcast_mut::<C>().expect("a problem gets only its own cases")
}

/// One way to solve a problem. The value is its scratch, which is reused from case to case.
pub trait Algorithm: Default + Send + 'static {
    type Case: Case;

    /// An algorithm may ignore `cores`, and must not allocate once its scratch has grown.
    fn solve(&mut self, case: &Self::Case, cores: Cores) -> u64;

    /// The most memory that a fresh value allocates while it solves a case on one core.
    fn scratch_bytes(case: &Self::Case) -> u64;

    /// Why a case is beyond the algorithm however much memory it has, if it is.
    fn objection(_: &Self::Case) -> Option<String> {
        None
    }
}

impl<A: Algorithm> Solver for A {
    fn solve(&mut self, case: &dyn Any, cores: Cores) -> u64 {
        Algorithm::solve(self, concrete::<A>(case), cores)
    }
}

#[inline]
fn concrete<A: Algorithm>(case: &dyn Any) -> &A::Case {
    case.downcast_ref().expect("a variant gets only its own problem's cases")
}

/// One of our own variants: an [`Algorithm`] with its name.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub name: &'static str,
    pub summary: &'static str,
    pub solver: fn() -> Box<dyn Solver>,
    scratch_bytes: fn(&dyn Any) -> u64,
    objection: fn(&dyn Any) -> Option<String>,
}

impl BuiltIn {
    pub const fn new<A: Algorithm>(name: &'static str, summary: &'static str) -> Self {
        let scratch_bytes = |case: &dyn Any| A::scratch_bytes(concrete::<A>(case));
        let objection = |case: &dyn Any| A::objection(concrete::<A>(case));
        Self { name, summary, solver: || Box::<A>::default(), scratch_bytes, objection }
    }

    /// Why the variant will not take this case, if it will not.
    pub fn declines(&self, case: &dyn Any, budget: u64) -> Option<String> {
        let needed = (self.scratch_bytes)(case);
        if needed <= budget {
            return (self.objection)(case);
        }
        let needed = human::bytes(needed);
        Some(format!("needs {needed} of memory; the budget is {}", human::bytes(budget)))
    }
}

impl Variant for &'static BuiltIn {
    fn name(&self) -> &str {
        self.name
    }

    fn summary(&self) -> &str {
        self.summary
    }

    fn solver(&self) -> Box<dyn Solver> {
        (self.solver)()
    }

    fn declines(&self, case: &dyn Any, budget: u64) -> Option<String> {
        BuiltIn::declines(self, case, budget)
    }
}
