//! Which time limits tell the submissions that must be fast enough from those that must be too slow.

use serde::{Deserialize, Serialize};

use super::check::{Bound, ExpectationCheck};
use super::rule::TimeRole;
use crate::base::display::human;

/// The room that a package wants on each side of its time limit, as factors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margins {
    /// The limit should be at least this many times what a fast enough submission takes.
    pub below: f64,
    /// A submission that is too slow should take at least this many times the limit.
    pub above: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Separation {
    fast: Vec<Bound>,
    slow: Vec<Bound>,
}

impl Margins {
    /// The defaults of the current ICPC format.
    pub const USUAL: Self = Self { below: 2.0, above: 1.5 };

    /// The least multiple of `resolution` that leaves the margin above the `slowest` time.
    pub fn least_limit(self, slowest: f64, resolution: f64) -> f64 {
        // Without the allowance, 0.15 * 2 / 0.1 could round up to four steps.
        let steps = (slowest * self.below / resolution - 1e-9).ceil().max(1.0);
        (steps * resolution * 1e6).round() / 1e6
    }
}

impl Separation {
    pub fn add(&mut self, submission: &str, tally: &ExpectationCheck) {
        let named = |bound: &Bound| Bound { submission: submission.into(), ..bound.clone() };
        self.fast.extend(tally.bounds(TimeRole::LowerBound).max_by(by_time).map(named));
        self.slow.extend(tally.bounds(TimeRole::UpperBound).min_by(by_time).map(named));
    }

    /// The slowest of those that must be fast enough. A limit must be above it.
    pub fn floor(&self) -> Option<&Bound> {
        self.fast.iter().max_by(by_time)
    }

    /// The fastest of those that must be too slow. A limit must be below it.
    pub fn ceiling(&self) -> Option<&Bound> {
        self.slow.iter().min_by(by_time)
    }

    /// A sentence for each submission that is on the right side of the limit, but within the margin.
    pub fn warnings(&self, limit: f64, margins: Margins) -> Vec<String> {
        let mut warnings = Vec::new();
        for bound in &self.fast {
            if !bound.is_timeout && bound.seconds * margins.below > limit {
                warnings.push(closeness(bound, limit, margins.below, "under"));
            }
        }
        for bound in &self.slow {
            // A sleeper is stopped with hardly any CPU time, and is not close.
            if bound.seconds > limit && bound.seconds < limit * margins.above {
                warnings.push(closeness(bound, limit, margins.above, "over"));
            }
        }
        warnings
    }
}

fn by_time(first: &&Bound, second: &&Bound) -> std::cmp::Ordering {
    first.seconds.total_cmp(&second.seconds)
}

fn closeness(bound: &Bound, limit: f64, margin: f64, side: &str) -> String {
    format!(
        "{} is close to the time limit: {} on {} is less than {margin} times {side} {}",
        bound.submission,
        human::seconds(bound.seconds),
        bound.test,
        human::seconds(limit),
    )
}
