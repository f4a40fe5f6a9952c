//! What the regression gate says of a run's timings, and how the run ended, which decides its exit code.

use std::collections::HashMap;

use super::contents::Records;
use super::rows::{GateRow, SolverRow};
use super::run::Status;
use super::tally::Tally;
use crate::base::stats::Estimate;
use crate::model::expectation::Fulfilment;
use crate::model::scoring::Scorecard;
use crate::model::{
    Decision, Exit, ExitReasons, Kind, Measurement, Metric, Shard, Timing, TimingKey, Verdict,
};

/// Why it is not known that all is well, though nothing failed.
#[derive(PartialEq)]
pub enum RunGap<'a> {
    NeverRan {
        solver: &'a str,
        reason: &'a str,
        /// The other solvers that never ran.
        others: Vec<&'a str>,
    },
    /// With the package's program that did not run, and why.
    LeftOut(&'a str),
    NoAnswerChecked,
    /// The only answers were the programs' own.
    OnlyCompared,
    /// A rival of the baseline has no timing beside it.
    NotCompared {
        solver: &'a str,
    },
    GateUndecided {
        has_budget: bool,
    },
}

impl Records {
    pub fn exit(&self) -> Exit {
        let has_error = self.run.bad_files > 0
            || self.impossible_score().is_some()
            || self.run.status == Status::Partial;
        ExitReasons { has_error, has_finding: self.has_finding(), has_gap: self.gap().is_some() }
            .exit()
    }

    pub fn gap(&self) -> Option<RunGap<'_>> {
        self.gap_in_verdicts().or_else(|| self.gap_in_gate())
    }

    pub fn gap_in_verdicts(&self) -> Option<RunGap<'_>> {
        let mut idle = self.solvers.iter().filter_map(|row| Some((row, self.why_never_ran(row)?)));
        if let Some((row, reason)) = idle.next() {
            let others = idle.map(|(other, _)| &*other.solver).collect();
            return Some(RunGap::NeverRan { solver: &row.solver, reason, others });
        }
        if let Some(left_out) = &self.run.left_out {
            return Some(RunGap::LeftOut(left_out));
        }
        // A shard may have had no tests.
        if self.tallies.is_empty() || self.tallies.iter().any(Tally::has_checked_answer) {
            return None;
        }
        Some(if self.solvers.len() > 1 { RunGap::OnlyCompared } else { RunGap::NoAnswerChecked })
    }

    /// A variant may decline every case, unless the user asked for it by name. In a shard, it may
    /// yet take those of another.
    fn why_never_ran(&self, solver: &SolverRow) -> Option<&str> {
        let is_needed =
            solver.kind == Kind::Program || self.run.variants_named && self.run.is_whole();
        let mut tallies = self.tallies_of(solver);
        let skip = tallies.clone().next()?.first_cases.get(&Verdict::Skip)?;
        let is_idle = tallies.all(|tally| tally.count(Verdict::Skip) == tally.results());
        (is_needed && is_idle).then_some(&skip.note)
    }

    /// A shard has only part of the rounds, so the gate is left to the merge.
    fn gap_in_gate(&self) -> Option<RunGap<'_>> {
        let gate = self.gate.as_ref().filter(|_| self.run.shard == Shard::WHOLE)?;
        let results = self.gate_results();
        let baseline = self.solvers.iter().find(|row| *row.solver == gate.baseline)?;
        let is_rival = |row: &&SolverRow| {
            row.kind == baseline.kind
                && row.solver != baseline.solver
                && self.tallies_of(row).all(|tally| tally.failures() == 0)
        };
        let is_compared = |row: &SolverRow| {
            let mut timings = results.iter().map(|result| result.timing);
            timings.any(|timing| timing.problem == *row.problem && timing.solver == *row.solver)
        };
        let left_out = self.solvers.iter().filter(is_rival).find(|row| !is_compared(row));
        if let Some(row) = left_out {
            return Some(RunGap::NotCompared { solver: &row.solver });
        }
        let is_undecided = results.iter().any(|result| result.decision == Decision::Undecided);
        (is_undecided || results.is_empty())
            .then_some(RunGap::GateUndecided { has_budget: gate.budget_seconds.is_some() })
    }

    fn has_finding(&self) -> bool {
        let mut fulfilments = self.fulfilments.values();
        let is_unexpected = |tally: &Tally| {
            tally.failures() > 0
                && self.solver_of(tally).is_none_or(|solver| solver.expectation.is_none())
        };
        let is_short = |(&solver, card): (&usize, &Scorecard)| {
            card.has_lost_points && self.solvers[solver].expectation.is_none()
        };
        fulfilments.any(|fulfilment| matches!(fulfilment, Fulfilment::Broken(_)))
            || self.tallies.iter().any(is_unexpected)
            || self.scorecards.iter().any(is_short)
            || self.gate_results().iter().any(|result| result.decision == Decision::Slower)
    }

    fn tallies_of(&self, row: &SolverRow) -> impl Iterator<Item = &Tally> + Clone {
        let is_own = |tally: &&Tally| tally.problem == *row.problem && tally.solver == *row.solver;
        self.tallies.iter().filter(is_own)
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

impl Records {
    /// Every timing that was taken in turns with one of the baseline's.
    pub fn gate_results(&self) -> Vec<GateResult<'_>> {
        let Some(gate) = &self.gate else { return Vec::new() };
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
