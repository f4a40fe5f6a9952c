//! Solvers meet only on the same cases, host and threads, and only those of one kind.

use std::collections::HashSet;
use std::hash::Hash;

use super::SolverResults;
use super::ranking::{Placing, Rank, Rival, rank};
use crate::base::display::human::counted;
use crate::model::{Kind, Metric, Timing};
use crate::records::{DatasetRow, Records, Tally};

/// Solvers that were timed in turns on one dataset, best first.
pub struct DatasetRace<'a> {
    pub places: Vec<Placing<'a>>,
    pub metric: Metric,
    /// Whether the same cases were not raced with more threads too.
    pub is_main: bool,
    /// What sets it apart from other races on the dataset, such as `, 2 threads`.
    pub conditions: String,
}

/// What the races of one problem have in common.
pub struct RaceRules<'a> {
    pub has_both_kinds: bool,
    has_several_hosts: bool,
    has_several_thread_counts: bool,
    metric_of_programs: Metric,
    metric_of_variants: Metric,
    failed: HashSet<&'a str>,
}

impl<'a> RaceRules<'a> {
    pub fn new(records: &Records, timings: &[&Timing], solvers: &[SolverResults<'a>]) -> Self {
        let variants = timings.iter().filter(|timing| timing.kind == Kind::Variant);
        let failed = solvers.iter().filter(|solver| solver.failures() > 0);
        Self {
            has_both_kinds: distinct(timings.iter().map(|timing| timing.kind)).len() > 1,
            has_several_hosts: distinct(timings.iter().map(|timing| &timing.host)).len() > 1,
            has_several_thread_counts: distinct(variants.map(|timing| timing.threads)).len() > 1,
            metric_of_programs: records.metric(Kind::Program),
            metric_of_variants: records.metric(Kind::Variant),
            failed: failed.map(SolverResults::name).collect(),
        }
    }

    /// The races of one dataset, whose timings are sorted by host, kind and threads.
    pub fn races(&self, timings: &[&'a Timing]) -> Vec<DatasetRace<'a>> {
        let mut races = Vec::new();
        for timed_together in timings.chunk_by(|one, other| {
            one.host == other.host && one.kind == other.kind && one.threads == other.threads
        }) {
            let first = timed_together[0];
            let metric = match first.kind {
                Kind::Program => self.metric_of_programs,
                Kind::Variant => self.metric_of_variants,
            };
            let rival = |&timing: &&'a Timing| Rival {
                is_disqualified: self.failed.contains(&*timing.solver),
                ..Rival::of(timing, metric)
            };
            let has_more_threads = |other: &&Timing| {
                let is_same_work = other.host == first.host
                    && other.kind == first.kind
                    && other.work == first.work;
                is_same_work && other.threads > first.threads
            };
            races.push(DatasetRace {
                places: rank(timed_together.iter().map(rival).collect(), metric),
                metric,
                is_main: !timings.iter().any(has_more_threads),
                conditions: self.conditions(first),
            });
        }
        races
    }

    fn conditions(&self, timing: &Timing) -> String {
        let mut conditions = String::new();
        if self.has_several_thread_counts && timing.kind == Kind::Variant {
            conditions += &format!(", {}", counted(timing.threads, "thread"));
        }
        if self.has_both_kinds && timing.kind == Kind::Program {
            conditions += ", as processes";
        }
        if self.has_several_hosts {
            conditions += &format!(", on {}", timing.host);
        }
        conditions
    }
}

impl<'a> DatasetRace<'a> {
    /// Any of the race's timings, for what they have in common.
    pub fn setting(&self) -> &'a Timing {
        self.places[0].timing
    }

    pub fn kind(&self) -> Kind {
        self.setting().kind
    }

    pub fn title(&self) -> String {
        format!("{}{}", self.setting().dataset, self.conditions)
    }

    pub fn place_of(&self, solver: &str) -> Option<&Placing<'a>> {
        self.places.iter().find(|place| place.solver() == solver)
    }

    /// Whether the solver is first here, or tied for that.
    pub fn is_led_by(&self, solver: &str) -> bool {
        self.place_of(solver).is_some_and(|place| place.leads() || place.rank == Rank::Unopposed)
    }

    /// The work that is parsed in a second, which a variant's time leaves out.
    pub fn parsing_rate(&self) -> Option<f64> {
        Some(self.setting().work as f64 / self.setting().parse_seconds?)
    }
}

pub struct DatasetResults<'a> {
    pub row: &'a DatasetRow,
    pub tallies: Vec<&'a Tally>,
    pub races: Vec<DatasetRace<'a>>,
}

impl<'a> DatasetResults<'a> {
    pub fn tally_of(&self, solver: &str) -> Option<&'a Tally> {
        self.tallies.iter().copied().find(|tally| tally.solver == solver)
    }
}

/// Each item once, in the order in which they first come.
pub fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
