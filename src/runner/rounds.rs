//! The order and the length of timed samples. The clock is the caller's, so tests can fake it.
//!
//! A lane is one solver under one set of conditions. A round takes one sample of every lane. A
//! sample is one or more passes over the same cases.

use anyhow::Result;

use crate::model::{Decision, Gate, Measurement, Metric, WallReason};

/// Thousands of times the timer's precision, and far above the cost of waking a thread.
const SHORTEST_SAMPLE: f64 = 0.005;
/// The samples of a dataset's chunks are added up, so each may be shorter, down to this share.
const SMALLEST_SHARE: f64 = 0.1;
/// A solver that this many rounds leave undecided is at the threshold, and more would not help.
const MAX_GATED_ROUNDS: usize = 300;
/// Rounds are divided by each other, so none may be zero.
const SHORTEST_TIME: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Lane<'a> {
    pub solver: &'a str,
    pub threads: usize,
}

#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    pub rounds: usize,
    /// The chunk's part of the tests whose times are added up, from 0 to 1.
    pub share: f64,
    /// Where the rotation starts, so that no solver is first in every chunk.
    pub first_turn: usize,
    /// What the rounds are compared by. With none, the clock is chosen by what they show.
    pub metric: Option<Metric>,
    pub overtime: Option<Overtime<'a>>,
}

/// Further rounds, until the gate has decided on every lane or they have taken `seconds`.
#[derive(Clone, Copy)]
pub struct Overtime<'a> {
    pub gate: &'a Gate,
    pub seconds: f64,
}

impl Schedule<'_> {
    pub fn of(rounds: usize) -> Self {
        Self { rounds, share: 1.0, first_turn: 0, metric: None, overtime: None }
    }

    /// For each lane, which must be warm, what one pass took in each round.
    /// `sample(lane, passes)` times some passes.
    pub fn measure(
        self,
        lanes: &[Lane],
        max_passes: usize,
        mut sample: impl FnMut(usize, usize) -> Result<Measurement>,
    ) -> Result<Vec<Vec<Measurement>>> {
        let mut passes = vec![1; lanes.len()];
        let mut rounds = vec![Vec::new(); lanes.len()];
        let mut overtime_spent = 0.0;
        let shortest = SHORTEST_SAMPLE * self.share.max(SMALLEST_SHARE);
        for round in 0.. {
            let is_overtime = round >= self.rounds;
            if is_overtime && !self.wants_more(lanes, &rounds, overtime_spent) {
                break;
            }
            for lane in order(self.first_turn + round, lanes.len()) {
                // A count needs no long sample, and is slow to take.
                let mut sample = if round == 0 && self.metric != Some(Metric::Instructions) {
                    first_sample(&mut passes[lane], max_passes, shortest, |passes| {
                        sample(lane, passes)
                    })?
                } else {
                    sample(lane, passes[lane])?
                };
                if is_overtime {
                    overtime_spent += sample.wall_seconds();
                    overtime_spent += sample.get(Metric::COUNTING).unwrap_or(0.0);
                }
                for seconds in sample.times_mut() {
                    *seconds = seconds.max(SHORTEST_TIME);
                }
                rounds[lane].push(sample.for_one_of(passes[lane]));
            }
        }
        Ok(rounds)
    }

    fn wants_more(self, lanes: &[Lane], rounds: &[Vec<Measurement>], spent: f64) -> bool {
        let Some(Overtime { gate, seconds: allowed }) = self.overtime else { return false };
        let metric = self.metric.unwrap_or_else(|| {
            let needs_wall = rounds.iter().any(|rounds| WallReason::of(rounds).is_some());
            if needs_wall { Metric::WallTime } else { Metric::CpuTime }
        });
        let is_undecided = |(lane, own): (&Lane, &Vec<Measurement>)| {
            let is_baseline =
                |other: &Lane| other.solver == gate.baseline && other.threads == lane.threads;
            let Some(baseline) = lanes.iter().position(is_baseline) else { return false };
            let baseline = Measurement::costs(&rounds[baseline], metric);
            let own = Measurement::costs(own, metric);
            // A program that has failed is measured no more, and so has no costs.
            lane.solver != gate.baseline
                && (1..MAX_GATED_ROUNDS).contains(&own.len().min(baseline.len()))
                && gate.decide(metric, &own, &baseline) == Decision::Undecided
        };
        spent < allowed && lanes.iter().zip(rounds).any(is_undecided)
    }
}

/// Raises `passes` until a sample is long enough, and keeps that one.
fn first_sample(
    passes: &mut usize,
    max_passes: usize,
    shortest: f64,
    mut sample: impl FnMut(usize) -> Result<Measurement>,
) -> Result<Measurement> {
    loop {
        let taken = sample(*passes)?;
        let seconds = taken.wall_seconds();
        if seconds >= shortest || *passes >= max_passes {
            return Ok(taken);
        }
        let growth = (1.25 * shortest / seconds).min(1000.0);
        *passes = ((*passes as f64 * growth).ceil() as usize).min(max_passes);
    }
}

/// Rotates by one each turn, and runs backwards on every other lap, so that neighbours change too.
fn order(turn: usize, lanes: usize) -> impl Iterator<Item = usize> {
    let backwards = lanes > 0 && turn / lanes % 2 == 1;
    (0..lanes).map(move |place| (turn + if backwards { lanes - 1 - place } else { place }) % lanes)
}

#[cfg(test)]
mod tests;
