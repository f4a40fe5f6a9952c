//! Puts rivals in order, and calls those tied that the rounds cannot tell apart.

use crate::base::display::human::{counted, factor, quantity};
use crate::base::order::Order;
use crate::base::stats::{Estimate, significant};
use crate::model::{Kind, Metric, Timing};

pub struct Rival<'a> {
    pub timing: &'a Timing,
    /// The cost of a unit of work, in each round.
    pub rounds: Vec<f64>,
    /// The units of work in a round.
    pub work: f64,
    pub is_disqualified: bool,
}

impl<'a> Rival<'a> {
    pub fn of(timing: &'a Timing, metric: Metric) -> Self {
        let work = timing.work.max(1) as f64;
        Self { timing, rounds: timing.unit_costs(metric), work, is_disqualified: false }
    }
}

pub struct Placing<'a> {
    /// In an overall ranking, the first of the solver's timings.
    pub timing: &'a Timing,
    pub metric: Metric,
    /// The value of the metric in a round.
    pub value: Estimate,
    /// Units of work for a unit of cost, which for a time is a second.
    pub rate: Estimate,
    /// How many times the leader's cost it has.
    pub behind: Estimate,
    pub rank: Rank,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    Unopposed,
    Winner,
    /// First, or not to be told from the first.
    Tied,
    Behind,
    /// Failed on another dataset of the problem, and so cannot win this one.
    Disqualified,
    /// The datasets disagree, so the mean ranks nobody. `worst` is the furthest that it is behind.
    Split {
        led: usize,
        datasets: usize,
        worst: Option<f64>,
    },
}

impl<'a> Placing<'a> {
    pub fn solver(&self) -> &'a str {
        &self.timing.solver
    }

    pub fn leads(&self) -> bool {
        matches!(self.rank, Rank::Winner | Rank::Tied | Rank::Split { worst: None, .. })
    }

    /// The ratios of the rounds decide, but no table may show the better median beside "slower".
    pub fn is_surely_behind(&self, leader: &Self) -> bool {
        let is_worse = self.behind.median > 1.0 && self.rate.median < leader.rate.median;
        is_worse && !self.metric.is_tie(self.behind)
    }

    /// The speed of a variant is its work in a second. All else is the value of the metric.
    pub fn is_shown_as_rate(&self) -> bool {
        self.timing.kind == Kind::Variant && self.metric.is_time()
    }

    pub fn figure(&self, units: &str) -> String {
        if self.is_shown_as_rate() {
            format!("{} {units}/s", quantity(self.rate.median))
        } else {
            self.metric.show(self.value.median)
        }
    }

    pub fn comparison(&self) -> String {
        let [best, worse] = words_for(self.metric);
        match self.rank {
            Rank::Unopposed => String::new(),
            Rank::Winner => best.into(),
            Rank::Tied if self.behind.is_bounded() => "tied".into(),
            Rank::Tied => "tied (one round)".into(),
            Rank::Behind => {
                format!("{}× {worse} {}", factor(self.behind.median), interval(self.behind))
                    .trim_end()
                    .into()
            }
            Rank::Disqualified => "fails elsewhere".into(),
            Rank::Split { led, datasets, worst } => {
                let setback = worst.map(|worst| format!("; up to {}× {worse}", factor(worst)));
                format!(
                    "leads on {led} of {}{}",
                    counted(datasets, "dataset"),
                    setback.unwrap_or_default()
                )
            }
        }
    }
}

/// For the leader, and for one that is behind it.
pub fn words_for(metric: Metric) -> [&'static str; 2] {
    if metric.is_time() { ["fastest", "slower"] } else { ["best", "worse"] }
}

pub fn interval(estimate: Estimate) -> String {
    if estimate.is_range() {
        format!("({}–{})", factor(estimate.low), factor(estimate.high))
    } else {
        String::new()
    }
}

/// There must be at least one rival.
pub fn rank(mut rivals: Vec<Rival<'_>>, metric: Metric) -> Vec<Placing<'_>> {
    // All are held against one yardstick, round by round, so that drift does not decide the order.
    let yardstick = rivals[0].rounds.clone();
    let pace = |rival: &Rival| Estimate::paired(&rival.rounds, &yardstick).median;
    rivals.order_by(|one, other| {
        one.is_disqualified.cmp(&other.is_disqualified).then(pace(one).total_cmp(&pace(other)))
    });
    // That order is nearly transitive. Where it is not, a direct comparison settles who leads.
    let beats_leader = |rival: &Rival| {
        let behind = Estimate::paired(&rival.rounds, &rivals[0].rounds);
        !rival.is_disqualified && behind.median < 1.0
    };
    if let Some(better) = rivals.iter().position(beats_leader) {
        rivals[..=better].rotate_right(1);
    }

    let mut places: Vec<_> = rivals.iter().map(|rival| place(rival, &rivals[0], metric)).collect();
    for position in 1..places.len() {
        if places[position].rank == Rank::Tied && places[position].is_surely_behind(&places[0]) {
            places[position].rank = Rank::Behind;
        }
    }
    if places.iter().filter(|place| place.rank == Rank::Tied).count() == 1 {
        let has_rival = places.iter().any(|place| place.rank == Rank::Behind);
        places[0].rank = if has_rival { Rank::Winner } else { Rank::Unopposed };
    }
    places
}

fn place<'a>(rival: &Rival<'a>, leader: &Rival, metric: Metric) -> Placing<'a> {
    // Dividing by the work and multiplying again must leave a count as it was.
    let value = |cost: &f64| significant(metric.cost(cost * rival.work), 13);
    let values = Vec::from_iter(rival.rounds.iter().map(value));
    Placing {
        timing: rival.timing,
        metric,
        value: if metric.repeats(&values) {
            Estimate::exact(values[0])
        } else {
            Estimate::of(&values)
        },
        rate: Estimate::of(&rival.rounds).rate(1.0),
        behind: metric.ratio(&rival.rounds, &leader.rounds),
        rank: if rival.is_disqualified { Rank::Disqualified } else { Rank::Tied },
    }
}
