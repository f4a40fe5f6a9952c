//! All that a hunt is given, which each of its parts may look at.

use std::time::Duration;

use crate::base::order::Order;
use crate::base::workers::Workers;
use crate::model::{Problem, Search};
use crate::program::Executor;
use crate::runner::Contestant;

pub struct Stress<'a> {
    pub problem: &'a dyn Problem,
    pub search: &'a dyn Search,
    pub contestants: &'a [Contestant<'a>],
    /// The contestant that is also the problem's reference, as in a contest package.
    pub hunted_reference: Option<&'a str>,
    pub executor: &'a dyn Executor,
    pub workers: &'a Workers,
    pub seed: u64,
    /// For all the programs together.
    pub hunt_time: Duration,
    /// For each program that fails.
    pub shrink_time: Duration,
    /// Is told what is going on, a few words at a time.
    pub status: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Stress<'a> {
    pub(super) fn contestants_at(&self, programs: &[usize]) -> Vec<Contestant<'a>> {
        programs.iter().map(|&program| self.contestants[program]).collect()
    }

    /// The places of the required tests, the smallest first.
    pub(super) fn required_by_weight(&self) -> Vec<usize> {
        let required = self.search.required();
        let mut places = Vec::from_iter(0..required.len());
        places.order_by_key(|&place| required[place].weight);
        places
    }

    /// The programs whose output may stand in for an answer. A lone program's would prove nothing.
    pub(super) fn peers(&self, programs: &[usize]) -> Vec<Contestant<'a>> {
        self.contestants_at(if programs.len() > 1 { programs } else { &[] })
    }
}
