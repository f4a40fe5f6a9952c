//! The rounds against a fake machine, whose noise is seeded.

use super::*;
use crate::base::rng::Rng;
use crate::base::stats::Estimate;

const RACES: u64 = 4000;

fn lanes(count: usize) -> Vec<Lane<'static>> {
    ["old", "new", "third"][..count].iter().map(|solver| Lane { solver, threads: 1 }).collect()
}

fn sample(seconds: f64) -> Measurement {
    Measurement::of_times(seconds, seconds)
}

/// The rounds of two solvers, of which the second takes `gap` times as long. The machine wanders,
/// and slows down steadily, under the noise of each sample.
fn race(schedule: Schedule, number: u64, gap: f64, noise: f64) -> [Vec<f64>; 2] {
    let mut rng = Rng::stream(1, "clock", number);
    let mut drift = 1.0;
    let clock = |lane: usize, passes: usize| {
        drift *= 1.004 + 0.005 * rng.normal();
        let pass = 0.001 * [1.0, gap][lane] * drift * (noise * rng.normal()).exp();
        Ok(sample(pass * passes as f64))
    };
    let rounds = schedule.measure(&lanes(2), 1000, clock).unwrap();
    [0, 1].map(|lane| Measurement::series(&rounds[lane], Metric::WallTime))
}

/// The share of races in which the second solver is called slower, and faster.
fn called_different(gap: f64, noise: f64, rounds: usize) -> (f64, f64) {
    let mut slower = 0.0;
    let mut faster = 0.0;
    for number in 0..RACES {
        let [old, new] = race(Schedule::of(rounds), number, gap, noise);
        let ratio = Estimate::paired(&new, &old);
        if !Metric::WallTime.is_tie(ratio) {
            *(if ratio.median > 1.0 { &mut slower } else { &mut faster }) += 1.0;
        }
    }
    (slower / RACES as f64, faster / RACES as f64)
}

#[test]
fn equal_solvers_are_called_different_at_most_one_time_in_twenty() {
    for (noise, rounds) in
        [(0.0, 9), (0.03, 9), (0.2, 9), (0.03, 3), (0.03, 5), (0.03, 6), (0.1, 30)]
    {
        let (slower, faster) = called_different(1.0, noise, rounds);
        assert!(slower + faster <= 0.05, "{} at noise {noise} in {rounds} rounds", slower + faster);
    }
}

#[test]
fn a_gap_of_ten_percent_is_found_under_three_percent_of_noise() {
    let (slower, faster) = called_different(1.1, 0.03, 9);
    assert!(slower >= 0.95 && faster == 0.0, "{slower} {faster}");
}

#[test]
fn short_work_is_repeated_and_each_round_times_every_lane_once() {
    let cost = [1e-7, 1.0, 1e-4];
    let mut calls = Vec::new();
    let clock = |lane: usize, passes: usize| {
        calls.push((lane, cost[lane] * passes as f64));
        Ok(sample(cost[lane] * passes as f64))
    };
    let seconds = Schedule::of(3).measure(&lanes(3), 1 << 20, clock).unwrap();
    let long = calls.iter().filter(|call| call.1 >= SHORTEST_SAMPLE);
    assert_eq!(Vec::from_iter(long.map(|call| call.0)), [0, 1, 2, 1, 2, 0, 2, 0, 1]);
    assert!((seconds[0][0].wall_seconds() / cost[0] - 1.0).abs() < 1e-9);
}

/// The share of gated races that end in `decision`, and the most rounds that any took.
fn gated(gap: f64, noise: f64, budget: f64, decision: Decision) -> (f64, usize) {
    const GATED_RACES: u64 = 500;
    let gate = Gate {
        baseline: "old".into(),
        threshold_percent: 5.0,
        comparisons: 1,
        budget_seconds: Some(budget),
    };
    let overtime = Some(Overtime { gate: &gate, seconds: budget });
    let schedule = Schedule { metric: Some(Metric::CpuTime), overtime, ..Schedule::of(9) };
    let mut matching = 0.0;
    let mut max_rounds = 0;
    for number in 0..GATED_RACES {
        let [old, new] = race(schedule, number, gap, noise);
        matching += f64::from(gate.decide(Metric::CpuTime, &new, &old) == decision);
        max_rounds = max_rounds.max(old.len());
    }
    (matching / GATED_RACES as f64, max_rounds)
}

#[test]
fn the_gate_adds_rounds_until_it_sees_fifteen_percent_through_ten_of_noise() {
    let (caught, max_rounds) = gated(1.15, 0.1, 60.0, Decision::Slower);
    assert!(caught >= 0.99 && max_rounds > 9, "{caught} in {max_rounds} rounds");
    assert!(gated(1.0, 0.1, 60.0, Decision::Slower).0 <= 0.005);
    assert_eq!(gated(1.0, 0.005, 60.0, Decision::Within), (1.0, 9));
}

#[test]
fn looking_after_every_round_keeps_the_error_rate_even_at_the_threshold() {
    assert!(gated(1.05, 0.1, 60.0, Decision::Slower).0 <= 0.05);
}

#[test]
fn the_gate_gives_up_when_its_budget_ends() {
    let (undecided, max_rounds) = gated(1.05, 0.1, 0.1, Decision::Undecided);
    assert!(undecided > 0.85 && max_rounds < 25, "{undecided} in {max_rounds} rounds");
}

#[test]
fn a_chunk_needs_only_its_share_of_a_long_sample() {
    for (share, expected_passes) in [(1.0, 7), (0.5, 4), (0.01, 1)] {
        let mut last_passes = 0;
        let clock = |_, passes| {
            last_passes = passes;
            Ok(sample(0.001 * passes as f64))
        };
        Schedule { share, ..Schedule::of(2) }.measure(&lanes(1), 1000, clock).unwrap();
        assert_eq!(last_passes, expected_passes, "{share}");
    }
}
