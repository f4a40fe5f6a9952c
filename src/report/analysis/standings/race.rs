//! Solvers meet only on the same cases, host and threads, and only those of one kind.

use std::hash::Hash;

use std::collections::HashSet;

use super::SolverResults;
use super::ranking::{Placing, Rival, rank};
use crate::base::display::human::counted;
use crate::base::stats::geometric_mean;
use crate::model::{Kind, Metric, Timing};
use crate::records::{DatasetRow, Records, Tally};

/// Solvers that were timed in turns on one dataset, best first.
pub struct DatasetRace<'a> {
    pub places: Vec<Placing<'a>>,
    pub clock: Metric,
    /// Whether the same cases were not raced with more threads too.
    pub is_main: bool,
    /// What sets it apart from other races on the dataset, such as `, 2 threads`.
    pub conditions: String,
}

/// The solvers that got every dataset right, by the geometric mean over the main races.
pub struct Overall<'a> {
    pub kind: Kind,
    pub clock: Metric,
    pub datasets: usize,
    pub places: Vec<Placing<'a>>,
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
            let clock = match first.kind {
                Kind::Program => self.metric_of_programs,
                Kind::Variant => self.metric_of_variants,
            };
            let rival = |&timing: &&'a Timing| Rival {
                timing,
                rounds: timing.unit_costs(clock),
                is_disqualified: self.failed.contains(&*timing.solver),
            };
            let has_more_threads = |other: &&Timing| {
                let is_same_work = other.host == first.host
                    && other.kind == first.kind
                    && other.work == first.work;
                is_same_work && other.threads > first.threads
            };
            races.push(DatasetRace {
                places: rank(timed_together.iter().map(rival).collect(), clock),
                clock,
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

    /// The work that is parsed in a second, which a variant's time leaves out.
    pub fn parsing_rate(&self) -> Option<f64> {
        Some(self.setting().work as f64 / self.setting().parse_seconds?)
    }
}

impl<'a> Overall<'a> {
    pub fn of(
        kind: Kind,
        datasets: &[DatasetResults<'a>],
        solvers: &[SolverResults],
    ) -> Option<Self> {
        let mut by_dataset = Vec::new();
        for dataset in datasets {
            let main = dataset.races.iter().filter(|race| race.is_main && race.kind() == kind);
            by_dataset.push(Vec::from_iter(main));
        }
        by_dataset.retain(|races| !races.is_empty());
        let first = *by_dataset.first()?.first()?;

        let mut rivals = Vec::new();
        for solver in solvers.iter().filter(|solver| solver.is_all_right()) {
            if let Some(place) = first.place_of(solver.name())
                && let Some(rounds) = mean_rounds(solver.name(), &by_dataset)
            {
                rivals.push(Rival { timing: place.timing, rounds, is_disqualified: false });
            }
        }
        if rivals.is_empty() {
            return None;
        }
        Some(Self {
            kind,
            clock: first.clock,
            datasets: by_dataset.len(),
            places: rank(rivals, first.clock),
        })
    }
}

/// A dataset counts once, however many hosts shared it.
fn mean_rounds(solver: &str, by_dataset: &[Vec<&DatasetRace>]) -> Option<Vec<f64>> {
    let mut datasets = Vec::new();
    for races in by_dataset {
        let mut hosts = Vec::new();
        for race in races {
            hosts.push(race.place_of(solver)?.timing.unit_costs(race.clock));
        }
        datasets.push(mean_of_each_round(&hosts));
    }
    Some(mean_of_each_round(&datasets))
}

fn mean_of_each_round(series: &[Vec<f64>]) -> Vec<f64> {
    let common = series.iter().map(Vec::len).min().unwrap_or(0);
    (0..common).map(|round| geometric_mean(series.iter().map(|rounds| rounds[round]))).collect()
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
