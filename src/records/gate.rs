//! What the regression gate says of a run's timings.

use std::collections::HashMap;

use super::contents::Records;
use super::manifest::RunManifest;
use super::rows::SolverRow;
use super::run::RunRecord;
use crate::base::stats::Estimate;
use crate::model::{Decision, Gate, Timing, TimingKey};

/// One solver against the baseline, on one dataset.
pub struct GateResult<'a> {
    pub timing: &'a Timing,
    /// How many times as long as the baseline it takes: the median of the rounds.
    pub ratio: f64,
    pub decision: Decision,
}

fn gate(run: &RunRecord, solvers: &[SolverRow], datasets: usize) -> Option<Gate> {
    let baseline = run.baseline.as_ref()?.to_string();
    let by_problem = solvers.chunk_by(|one, other| one.problem == other.problem);
    let rivals = by_problem.map(|solvers| solvers.len() - 1).max()?;
    Some(Gate {
        baseline,
        threshold_percent: run.threshold_percent?,
        clock: run.clock,
        comparisons: (datasets * rivals * run.threads.len()).max(1),
        budget_seconds: run.budget_seconds,
    })
}

impl RunManifest {
    pub fn gate(&self) -> Option<Gate> {
        gate(&self.run, &self.solvers, self.datasets.len())
    }
}

impl Records {
    pub fn gate(&self) -> Option<Gate> {
        gate(&self.run, &self.solvers, self.datasets.len())
    }

    /// Every timing that was taken in turns with one of the baseline's.
    pub fn gate_results(&self) -> Vec<GateResult<'_>> {
        let Some(gate) = self.gate() else { return Vec::new() };
        let of_baseline = self.timings.iter().filter(|timing| timing.solver == gate.baseline);
        let baselines: HashMap<_, _> = of_baseline.map(|timing| (timing.key(), timing)).collect();
        let mut results = Vec::new();
        for timing in self.timings.iter().filter(|timing| timing.solver != gate.baseline) {
            let key = TimingKey { solver: gate.baseline.clone(), ..timing.key() };
            if let Some(baseline) =
                baselines.get(&key).filter(|baseline| baseline.kind == timing.kind)
            {
                let rounds = timing.rounds_by(gate.clock);
                let baseline = baseline.rounds_by(gate.clock);
                let ratio = Estimate::paired(&rounds, &baseline).median;
                results.push(GateResult {
                    timing,
                    ratio,
                    decision: gate.decide(&rounds, &baseline),
                });
            }
        }
        results
    }
}
