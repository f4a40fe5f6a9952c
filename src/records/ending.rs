//! What the regression gate says of a run's timings, and how the run ended, which decides its exit code.

use std::collections::HashMap;

use super::contents::Records;
use super::manifest::RunManifest;
use super::rows::{GateRow, SolverRow};
use super::run::{RunRecord, Status};
use super::tally::Tally;
use crate::base::stats::Estimate;
use crate::model::expectation::Fulfilment;
use crate::model::{Decision, Gate, Kind, Measurement, Metric, Shard, Timing, TimingKey, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunResult {
    /// Every solver was right, or did what its package expects of it.
    Held,
    /// A solver failed, fell behind the baseline, or did not do what was expected of it.
    Found,
    /// Not all that was asked for was judged.
    Incomplete,
}

impl Records {
    pub fn ending(&self) -> RunResult {
        if self.run.bad_files > 0 || self.lacks_a_program() {
            RunResult::Incomplete
        } else if self.has_finding() {
            RunResult::Found
        } else if self.run.status == Status::Partial || self.has_idle_gate() {
            RunResult::Incomplete
        } else {
            RunResult::Held
        }
    }

    fn has_finding(&self) -> bool {
        let mut fulfilments = self.expectations.fulfilments.values();
        let is_unexpected = |tally: &Tally| {
            tally.failures() > 0
                && self.solver_of(tally).is_none_or(|solver| solver.expectation.is_none())
        };
        fulfilments.any(|fulfilment| matches!(fulfilment, Fulfilment::Broken(_)))
            || self.tallies.iter().any(is_unexpected)
            || self.gate_results().iter().any(|result| result.decision == Decision::Slower)
    }

    /// A gate that compared nothing has not passed. A shard may just have had no tests.
    fn has_idle_gate(&self) -> bool {
        self.run.baseline.is_some()
            && self.run.shard == Shard::WHOLE
            && self.gate_results().is_empty()
    }

    /// A package may hold languages that this machine lacks, as long as something could be run.
    /// A program that the user named must be run.
    fn lacks_a_program(&self) -> bool {
        let is_anything_run =
            self.tallies.iter().any(|tally| tally.count(Verdict::Skip) < tally.results());
        let is_needed = |solver: &SolverRow| {
            solver.kind == Kind::Program && (solver.expectation.is_none() || !is_anything_run)
        };
        let mut skipped = self.tallies.iter().filter(|tally| tally.count(Verdict::Skip) > 0);
        skipped.any(|tally| self.solver_of(tally).is_some_and(is_needed))
    }

    fn solver_of(&self, tally: &Tally) -> Option<&SolverRow> {
        Some(&self.solvers[self.order.solver(&tally.problem, &tally.solver)?])
    }
}

/// One solver against the baseline, on one dataset.
pub struct GateResult<'a> {
    pub timing: &'a Timing,
    pub baseline: &'a Timing,
    pub metric: Metric,
    /// How many times the baseline's cost it has.
    pub ratio: Estimate,
    pub decision: Decision,
}

impl<'a> GateResult<'a> {
    pub fn row(&self) -> GateRow<'a> {
        let timing = self.timing;
        GateRow {
            problem: (&timing.problem).into(),
            dataset: (&timing.dataset).into(),
            solver: (&timing.solver).into(),
            decision: self.decision,
            ratio: self.ratio.median,
            ratio_low: self.ratio.low,
            ratio_high: self.ratio.high,
            baseline: (&self.baseline.solver).into(),
            metric: self.metric.key().into(),
            rounds: timing.rounds.len().min(self.baseline.rounds.len()),
            threads: timing.threads,
            host: (&timing.host).into(),
        }
    }
}

fn gate(run: &RunRecord, solvers: &[SolverRow], datasets: usize) -> Option<Gate> {
    let baseline = run.baseline.as_ref()?.to_string();
    let by_problem = solvers.chunk_by(|one, other| one.problem == other.problem);
    let rivals = by_problem.map(|solvers| solvers.len() - 1).max()?;
    Some(Gate {
        baseline,
        threshold_percent: run.threshold_percent?,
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
        let [of_variants, of_programs] =
            [Kind::Variant, Kind::Program].map(|kind| self.metric(kind));
        let mut results = Vec::new();
        for timing in self.timings.iter().filter(|timing| timing.solver != gate.baseline) {
            let key = TimingKey { solver: gate.baseline.clone(), ..timing.key() };
            if let Some(baseline) =
                baselines.get(&key).filter(|baseline| baseline.kind == timing.kind)
            {
                let metric = if timing.kind == Kind::Variant { of_variants } else { of_programs };
                let [own, other] =
                    [timing, baseline].map(|timing| Measurement::costs(&timing.rounds, metric));
                let decision = gate.decide(metric, &own, &other);
                results.push(GateResult {
                    timing,
                    baseline,
                    metric,
                    ratio: metric.ratio(&own, &other),
                    decision,
                });
            }
        }
        results
    }
}
