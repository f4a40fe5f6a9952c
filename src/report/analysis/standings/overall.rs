//! The ranking over all datasets. A mean names no winner that some dataset contradicts.

use super::SolverResults;
use super::race::{DatasetRace, DatasetResults};
use super::ranking::{Placing, Rank, Rival, rank};
use crate::base::stats::geometric_mean;
use crate::model::{Kind, Metric};

/// The solvers that got every dataset right, by the geometric mean over the main races.
pub struct Overall<'a> {
    pub kind: Kind,
    pub metric: Metric,
    pub datasets: usize,
    pub places: Vec<Placing<'a>>,
}

/// The main races of one kind of solver, for each dataset that has any.
pub struct MainRaces<'a, 'b>(Vec<Vec<&'b DatasetRace<'a>>>);

impl<'a> Overall<'a> {
    pub fn of(kind: Kind, races: &MainRaces<'a, '_>, solvers: &[SolverResults]) -> Option<Self> {
        let first = *races.0.first()?.first()?;
        let mut rivals = Vec::new();
        for solver in solvers.iter().filter(|solver| solver.is_all_right()) {
            rivals.extend(races.mean(solver.name()));
        }
        if rivals.is_empty() {
            return None;
        }
        let mut places = rank(rivals, first.metric);
        let datasets = races.0.len();
        let is_contradicted =
            |place: &Placing| place.rank != Rank::Behind && races.setback(place.solver()).is_some();
        if places.iter().any(is_contradicted) {
            for place in &mut places {
                let led = races.datasets_led(place.solver());
                let worst = races.setback(place.solver()).map(|(_, place)| place.behind.median);
                place.rank = Rank::Split { led, datasets, worst };
            }
        }
        Some(Self { kind, metric: first.metric, datasets, places })
    }

    /// A suite of variants is made to be summed up. The sizes that a user chose for programs are
    /// not, so their mean says nothing once they disagree.
    pub fn has_telling_mean(&self) -> bool {
        self.places.len() > 1 && (self.kind == Kind::Variant || !self.is_split())
    }

    pub fn is_split(&self) -> bool {
        matches!(self.places[0].rank, Rank::Split { .. })
    }
}

impl<'a, 'b> MainRaces<'a, 'b> {
    pub fn of(kind: Kind, datasets: &'b [DatasetResults<'a>]) -> Self {
        let is_main = |race: &&DatasetRace| race.is_main && race.kind() == kind;
        let of_dataset =
            |dataset: &'b DatasetResults<'a>| Vec::from_iter(dataset.races.iter().filter(is_main));
        Self(datasets.iter().map(of_dataset).filter(|races| !races.is_empty()).collect())
    }

    pub fn datasets_led(&self, solver: &str) -> usize {
        self.0.iter().filter(|races| races.iter().all(|race| race.is_led_by(solver))).count()
    }

    /// The race in which a solver is furthest behind, if it is behind in any.
    pub fn setback(&self, solver: &str) -> Option<(&'b DatasetRace<'a>, &'b Placing<'a>)> {
        let places =
            self.0.iter().flatten().filter_map(|&race| Some((race, race.place_of(solver)?)));
        let behind = places.filter(|(_, place)| place.rank == Rank::Behind);
        behind.max_by(|(_, one), (_, other)| one.behind.median.total_cmp(&other.behind.median))
    }

    /// A dataset counts once, however many hosts shared it.
    fn mean(&self, solver: &str) -> Option<Rival<'a>> {
        let mut datasets = Vec::new();
        for races in &self.0 {
            let of_host = |race: &&DatasetRace<'a>| {
                Some(Rival::of(race.place_of(solver)?.timing, race.metric))
            };
            datasets
                .push(mean_of_each_round(&races.iter().map(of_host).collect::<Option<Vec<_>>>()?));
        }
        Some(mean_of_each_round(&datasets))
    }
}

fn mean_of_each_round<'a>(parts: &[Rival<'a>]) -> Rival<'a> {
    let common = parts.iter().map(|part| part.rounds.len()).min().unwrap_or(0);
    let mean = |round| geometric_mean(parts.iter().map(|part| part.rounds[round]));
    Rival {
        rounds: (0..common).map(mean).collect(),
        work: geometric_mean(parts.iter().map(|part| part.work)),
        ..parts[0]
    }
}
