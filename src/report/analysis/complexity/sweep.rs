//! Finds the datasets of one family that differ in one thing, and were timed in the same way.

use std::collections::HashMap;

use crate::base::order::Order;
use crate::model::{Kind, Timing};
use crate::report::analysis::standings::{DatasetRace, DatasetResults, ProblemResults};

/// What the races of one sweep have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SweepKey<'a> {
    pub name: String,
    pub variable: String,
    pub host: &'a str,
    pub kind: Kind,
    pub threads: usize,
}

/// A race with its place in a sweep.
pub struct SweepStep<'a> {
    pub x: f64,
    pub dataset: &'a DatasetResults<'a>,
    pub race: &'a DatasetRace<'a>,
}

/// Each sweep in the order of the run, with its steps from the smallest to the largest.
pub fn steps_by_sweep<'a>(
    problem: &'a ProblemResults<'a>,
) -> Vec<(SweepKey<'a>, Vec<SweepStep<'a>>)> {
    let mut places = HashMap::new();
    let mut sweeps = Vec::new();
    for dataset in &problem.datasets {
        for race in &dataset.races {
            for (key, x) in positions(problem, dataset, race) {
                let place = *places.entry(key.clone()).or_insert(sweeps.len());
                if place == sweeps.len() {
                    sweeps.push((key, Vec::new()));
                }
                sweeps[place].1.push(SweepStep { x, dataset, race });
            }
        }
    }
    for (_, steps) in &mut sweeps {
        steps.order_by(|one, other| one.x.total_cmp(&other.x));
    }
    sweeps
}

/// Each sweep that a race could belong to, with its place there.
fn positions<'a>(
    problem: &ProblemResults,
    dataset: &DatasetResults,
    race: &DatasetRace<'a>,
) -> Vec<(SweepKey<'a>, f64)> {
    let &Timing { ref host, kind, threads, work, cases, .. } = race.setting();
    let key = |name, variable| SweepKey { name, variable, host, kind, threads };
    let row = dataset.row;
    let family = &row.family;
    let mut positions = Vec::new();
    if let Some(size) = row.size {
        positions.push((key(family.to_string(), "size".into()), size as f64));
    }
    if let Some((height, width)) = row.height.zip(row.width) {
        let fixed = row.steps.map(|steps| format!(", K = {steps}")).unwrap_or_default();
        let x = work as f64 / cases as f64;
        positions.push((key(format!("{family}{fixed}"), problem.units()), x));
        if let Some(steps) = row.steps {
            positions.push((key(format!("{family}, {height}x{width}"), "K".into()), steps as f64));
        }
    }
    positions.retain(|(_, x)| *x > 0.0 && x.is_finite());
    positions
}
