//! How sure a ratio between two separate runs is. All sums here are of logarithms.

use std::collections::HashMap;

use crate::base::stats::{self, Estimate};
use crate::model::Metric;

/// The chance that any row of two runs of the same code is called changed.
const FALSE_ALARMS: f64 = 0.05;
/// From this many rows on, their spread measures the drift.
const ROWS_TO_MEASURE_DRIFT: usize = 12;
/// A wider spread than this is no drift: many rows have really changed.
const MAX_DRIFT: f64 = 0.15;

/// What may be put down to the machine.
pub struct NoiseAllowance {
    /// The least that two runs are taken to drift apart, as a standard deviation. Rounds cannot see
    /// this noise, since a busy neighbour often lasts longer than a dataset.
    pub least_drift: f64,
    /// How many times a neighbour can slow every round of a dataset.
    pub neighbour: f64,
}

const BY_WALL: NoiseAllowance = NoiseAllowance { least_drift: 0.08, neighbour: 1.6 };
/// Waiting for a core costs no CPU time, but sharing one's caches and units does.
const BY_CPU: NoiseAllowance = NoiseAllowance { least_drift: 0.05, neighbour: 1.25 };
/// No neighbour changes how much a program does, or holds.
const BY_COUNT: NoiseAllowance = NoiseAllowance { least_drift: 0.01, neighbour: 1.0 };

impl NoiseAllowance {
    pub fn of(metric: Metric) -> Self {
        match metric {
            // A figure that does not repeat may well be a time.
            Metric::CpuTime | Metric::Figure { .. } => BY_CPU,
            Metric::PeakMemory | Metric::Instructions => BY_COUNT,
            Metric::WallTime => BY_WALL,
        }
    }
}

/// One solver's rounds in both runs. Rows with the same `race` were timed in turns.
pub struct RoundsOfBoth {
    pub race: usize,
    pub old: Vec<f64>,
    pub new: Vec<f64>,
}

/// New over old for each row, with intervals that hold for all rows at once.
pub fn ratios(rows: &[RoundsOfBoth], allowance: &NoiseAllowance) -> Vec<Estimate> {
    let change = |row: &RoundsOfBoth| (stats::median(&row.new) / stats::median(&row.old)).ln();
    let changes: Vec<f64> = rows.iter().map(change).collect();
    let spread = if rows.len() >= ROWS_TO_MEASURE_DRIFT { stats::deviation(&changes) } else { 0.0 };
    let drift = spread.clamp(allowance.least_drift, MAX_DRIFT);
    // A normal error exceeds z deviations with a chance below exp(-z²/2).
    let deviations = (2.0 * (rows.len() as f64 / FALSE_ALARMS).ln()).sqrt();

    let mut races = HashMap::<usize, Vec<usize>>::new();
    for (position, row) in rows.iter().enumerate() {
        races.entry(row.race).or_default().push(position);
    }
    let mut ratios = Vec::new();
    for (position, RoundsOfBoth { race, old, new }) in rows.iter().enumerate() {
        let change = changes[position];
        let error = drift.hypot(stats::error_of_median(old)).hypot(stats::error_of_median(new));
        let reach = deviations * error;
        // A disturbance only ever slows a round down, so the quickest rounds must agree.
        let quickest = (least(new) / least(old)).ln();
        // A neighbour slows the whole race, so only rivals that kept their pace can rule one out.
        // With no rival the shift is NaN, which `min` passes over.
        let rivals = races[race].iter().filter(|&&rival| rival != position);
        let shift = stats::median(&Vec::from_iter(rivals.map(|&rival| changes[rival])));
        let widened = |shift: f64| (reach + shift).min(allowance.neighbour.ln()).max(reach);
        let low = change.min(quickest) - widened(shift);
        let high = change.max(quickest) + widened(-shift);
        ratios.push(Estimate { low: low.exp(), median: change.exp(), high: high.exp() });
    }
    ratios
}

fn least(rounds: &[f64]) -> f64 {
    rounds.iter().copied().fold(f64::INFINITY, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    /// Two runs in which each row drifts by `drift`, and the first `slowed` rows are slowed by
    /// `slowdown`. Four rows make a race.
    struct Trial {
        rows: usize,
        drift: f64,
        slowed: usize,
        slowdown: f64,
    }

    impl Trial {
        /// In how many of 200 trials some row is called slower.
        fn alarms(&self, allowance: &NoiseAllowance) -> usize {
            let is_alarm = |&seed: &u64| {
                ratios(&self.rounds(seed), allowance).iter().any(|ratio| ratio.low > 1.0)
            };
            (0..200).filter(is_alarm).count()
        }

        fn rounds(&self, seed: u64) -> Vec<RoundsOfBoth> {
            let rng = &mut Rng::stream(1, "compare", seed);
            let mut rounds = |factor: f64| {
                let level = factor * (self.drift * rng.normal() / 2f64.sqrt()).exp();
                Vec::from_iter((0..9).map(|_| level * (0.03 * rng.normal()).exp()))
            };
            let mut rows = Vec::new();
            for row in 0..self.rows {
                let factor = if row < self.slowed { self.slowdown } else { 1.0 };
                rows.push(RoundsOfBoth { race: row / 4, old: rounds(1.0), new: rounds(factor) });
            }
            rows
        }
    }

    #[test]
    fn the_same_code_passes_however_many_rows_there_are() {
        for allowance in [BY_WALL, BY_CPU] {
            let least = allowance.least_drift;
            for (rows, drift) in [(1, least), (8, least), (300, 0.02), (300, 0.14)] {
                let trial = Trial { rows, drift, slowed: 0, slowdown: 1.0 };
                assert!(trial.alarms(&allowance) <= 10, "{rows} rows with drift {drift}");
            }
        }
    }

    #[test]
    fn one_slow_row_among_many_is_found() {
        for (allowance, rows, slowdown) in
            [(BY_WALL, 4, 1.5), (BY_WALL, 300, 1.7), (BY_CPU, 4, 1.35), (BY_CPU, 300, 1.45)]
        {
            let trial = Trial { rows, drift: 0.03, slowed: 1, slowdown };
            assert!(trial.alarms(&allowance) >= 195, "{rows} rows, {slowdown}");
        }
    }

    #[test]
    fn a_whole_race_must_slow_by_more_than_a_neighbour_can_cause() {
        for (allowance, excused, found) in [(BY_WALL, 1.5, 1.8), (BY_CPU, 1.18, 1.4)] {
            for rows in [1, 4, 80] {
                let trial = |slowdown| Trial { rows, drift: 0.02, slowed: 4, slowdown };
                assert!(trial(excused).alarms(&allowance) <= 10, "{rows} rows, {excused}");
                assert!(trial(found).alarms(&allowance) >= 195, "{rows} rows, {found}");
            }
        }
    }
}
