//! Puts rivals in order, and calls those tied that the rounds cannot tell apart.

use crate::base::display::human::factor;
use crate::base::stats::Estimate;
use crate::model::{Metric, Timing};

pub struct Rival<'a> {
    pub timing: &'a Timing,
    /// The cost of a unit of work, in each round.
    pub rounds: Vec<f64>,
    pub is_disqualified: bool,
}

pub struct Placing<'a> {
    /// In an overall ranking, the first of the solver's timings.
    pub timing: &'a Timing,
    pub metric: Metric,
    /// Units of work for a unit of cost, which for a time is a second.
    pub rate: Estimate,
    /// How many times the leader's cost it has.
    pub behind: Estimate,
    pub rank: Rank,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Unopposed,
    Winner,
    /// First, or not to be told from the first.
    Tied,
    Behind,
    /// Failed on another dataset of the problem, and so cannot win this one.
    Disqualified,
}

impl<'a> Placing<'a> {
    pub fn solver(&self) -> &'a str {
        &self.timing.solver
    }

    pub fn leads(&self) -> bool {
        matches!(self.rank, Rank::Winner | Rank::Tied)
    }

    pub fn comparison(&self) -> String {
        let [best, worse] =
            if self.metric.is_time() { ["fastest", "slower"] } else { ["best", "worse"] };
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
        }
    }
}

pub fn interval(estimate: Estimate) -> String {
    if estimate.is_bounded() && estimate.low < estimate.high {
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
    rivals.sort_by(|one, other| {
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
    if places.iter().filter(|place| place.rank == Rank::Tied).count() == 1 {
        let has_rival = places.iter().any(|place| place.rank == Rank::Behind);
        places[0].rank = if has_rival { Rank::Winner } else { Rank::Unopposed };
    }
    places
}

fn place<'a>(rival: &Rival<'a>, leader: &Rival, metric: Metric) -> Placing<'a> {
    let behind = metric.ratio(&rival.rounds, &leader.rounds);
    let rank = if rival.is_disqualified {
        Rank::Disqualified
    } else if metric.is_tie(behind) || behind.median < 1.0 {
        Rank::Tied
    } else {
        Rank::Behind
    };
    Placing {
        timing: rival.timing,
        metric,
        rate: Estimate::of(&rival.rounds).rate(1.0),
        behind,
        rank,
    }
}
