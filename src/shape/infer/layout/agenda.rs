//! The unfinished layouts of a search, and the order in which they are carried on.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::propose;
use super::steps::LayoutStep;
use super::walk::LineCursor;
use crate::shape::Times;

/// After the first complete layout, beginnings are still tried until they cost this much more.
const EXTRA_COST: f64 = 2.6;

/// The first steps of a layout or of a body, and where they end in each sample.
#[derive(Default)]
pub struct Beginning<'a> {
    pub steps: Vec<LayoutStep>,
    pub cursors: Vec<LineCursor<'a>>,
    pub cost: f64,
    /// Orders the search. Unlike the cost, it does not grow with the samples.
    pub estimate: f64,
    /// How many of the fields in scope belong to the blocks around it.
    pub outer_fields: usize,
}

impl Beginning<'_> {
    /// Lines are mostly counted by a plain number of the same block, which counts nothing else.
    fn oddness_of_count(&self, step: &LayoutStep) -> f64 {
        let LayoutStep::Repeat { times: Times::Given(formula), .. } = step else { return 0.0 };
        let used = propose::counts(&self.steps);
        let is_stale = used.contains(&formula.first) || formula.first < self.outer_fields;
        f64::from(u8::from(is_stale)) + if formula.cost() > 1.0 { 1.5 } else { 0.0 }
    }

    /// A costly layout explains little, so a better one may be far off.
    pub fn estimate_to_beat(&self) -> f64 {
        self.cost.max(self.estimate) + EXTRA_COST
    }

    pub fn is_complete(&self) -> bool {
        self.cursors.iter().all(LineCursor::is_at_end)
    }
}

/// Work that is put off until nothing more promising is left.
pub enum Lead<'a> {
    Append(Rc<Beginning<'a>>, LayoutStep),
    ProposeBlocks(Rc<Beginning<'a>>),
}

#[derive(Default)]
pub struct Agenda<'a> {
    /// By hundredths of their estimate, then by age.
    tasks: BTreeMap<(u64, usize), Lead<'a>>,
    added: usize,
}

impl<'a> Agenda<'a> {
    pub fn add(&mut self, estimate: f64, task: Lead<'a>) {
        self.added += 1;
        self.tasks.insert(((estimate * 100.0) as u64, self.added), task);
    }

    pub fn append(&mut self, beginning: &Rc<Beginning<'a>>, step: LayoutStep, oddness: f64) {
        let estimate =
            beginning.estimate + propose::cost(&step) + oddness + beginning.oddness_of_count(&step);
        self.add(estimate, Lead::Append(Rc::clone(beginning), step));
    }

    pub fn next(&mut self) -> Option<(f64, Lead<'a>)> {
        let ((estimate, _), task) = self.tasks.pop_first()?;
        Some((estimate as f64 / 100.0, task))
    }
}
