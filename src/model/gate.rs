//! The regression gate: is a solver surely more than a threshold slower than the baseline?
//!
//! Each round votes: its ratio is above the threshold, or it is not. Looking at an ordinary interval
//! after every round would sooner or later raise a false alarm. So the gate bets on the votes, and
//! decides once it has multiplied its stake by one over the error rate. If the votes are a fair
//! coin, that happens no more often than the error rate, however long it goes on (Ville's inequality).

use serde::Serialize;

use super::metric::Metric;

/// The chance of any false alarm in a run, if every solver is exactly at the threshold.
const ERROR_RATE: f64 = 0.05;
/// The stake is split between these guesses at how often a round votes for the truth.
const GUESSED_SHARES: [f64; 5] = [0.6, 0.7, 0.8, 0.9, 1.0];

#[derive(Clone, Debug)]
pub struct Gate {
    pub baseline: String,
    pub threshold_percent: f64,
    /// How many comparisons share the error rate.
    pub comparisons: usize,
    /// The time for further rounds. `None` if the user has fixed their number.
    pub budget_seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Within,
    Undecided,
    Slower,
}

impl Gate {
    /// Both are the costs of the same rounds.
    pub fn decide(&self, metric: Metric, solver: &[f64], baseline: &[f64]) -> Decision {
        let allowed = metric.worse_by(self.threshold_percent) * metric.tolerance();
        let is_exact = metric.repeats(solver) && metric.repeats(baseline);
        if is_exact || self.budget_seconds.is_none() {
            // There is no noise, or nobody looked before the last round, so the interval holds.
            let ratio = metric.ratio(solver, baseline);
            return decision(ratio.low > allowed, ratio.high <= allowed);
        }
        let rounds = solver.iter().zip(baseline);
        let above =
            rounds.clone().filter(|&(solver, baseline)| solver / baseline > allowed).count();
        let below = rounds.count() - above;
        let needed = self.comparisons as f64 / ERROR_RATE;
        decision(winnings(above, below) >= needed, winnings(below, above) >= needed)
    }
}

fn decision(is_slower: bool, is_within: bool) -> Decision {
    if is_slower {
        Decision::Slower
    } else if is_within {
        Decision::Within
    } else {
        Decision::Undecided
    }
}

/// What a stake of 1 has become, at even odds, after this many bets were won and lost.
fn winnings(won: usize, lost: usize) -> f64 {
    let of_guess = |share: f64| {
        let gains = won as f64 * (2.0 * share).ln();
        let losses = if lost == 0 { 0.0 } else { lost as f64 * (2.0 * (1.0 - share)).ln() };
        (gains + losses).exp()
    };
    GUESSED_SHARES.map(of_guess).iter().sum::<f64>() / GUESSED_SHARES.len() as f64
}
