//! How one solver did on all the datasets of a problem.

use std::collections::BTreeMap;

use crate::model::Verdict;
use crate::model::expectation::Fulfilment;
use crate::model::scoring::Scorecard;
use crate::records::{Costs, FirstCase, Records, SolverRow, Tally};

pub struct SolverResults<'a> {
    pub row: &'a SolverRow,
    /// Its position among the problem's solvers as they ran, which no ranking changes.
    pub number: usize,
    pub verdicts: BTreeMap<Verdict, u64>,
    pub tallies: Vec<&'a Tally>,
    pub costs: Option<&'a Costs>,
    pub time_limit: Option<f64>,
    /// Whether a submission did what its package expects.
    pub fulfilment: Option<&'a Fulfilment>,
    pub scorecard: Option<&'a Scorecard>,
}

impl<'a> SolverResults<'a> {
    /// The solvers of a problem that have results so far.
    pub fn all(records: &'a Records, problem: &str) -> Vec<Self> {
        let mut tallies = vec![Vec::new(); records.solvers.len()];
        for tally in records.tallies.iter().filter(|tally| tally.problem == problem) {
            if let Some(position) = records.order.solver(problem, &tally.solver) {
                tallies[position].push(tally);
            }
        }
        let mut solvers = Vec::new();
        for (position, tallies) in tallies.into_iter().enumerate() {
            if tallies.is_empty() {
                continue;
            }
            let row = &records.solvers[position];
            solvers.push(Self {
                row,
                number: solvers.len(),
                verdicts: Tally::sum(tallies.iter().copied()),
                tallies,
                costs: records.costs_of(row),
                time_limit: records.run.inferred_time_limit.or(row.time_limit),
                fulfilment: records.fulfilments.get(&position),
                scorecard: records.scorecards.get(&position),
            });
        }
        solvers
    }

    pub fn name(&self) -> &'a str {
        &self.row.solver
    }

    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    pub fn results(&self) -> u64 {
        self.verdicts.values().sum()
    }

    pub fn failures(&self) -> u64 {
        self.results() - self.count(Verdict::Ac) - self.count(Verdict::Skip)
    }

    pub fn is_all_right(&self) -> bool {
        self.count(Verdict::Ac) == self.results()
    }

    /// Whether it lost points without failing a test.
    pub fn is_partial(&self) -> bool {
        self.is_all_right() && self.scorecard.is_some_and(|card| card.has_lost_points)
    }

    /// Whether it did something that its reader must hear of. An expected failure is no finding.
    pub fn is_finding(&self) -> bool {
        match self.fulfilment {
            Some(fulfilment) => matches!(fulfilment, Fulfilment::Broken(_)),
            None => self.failures() > 0 || self.is_partial(),
        }
    }

    pub fn first_with(&self, verdict: Verdict) -> Option<&'a FirstCase> {
        self.tallies.iter().find_map(|tally| tally.first_cases.get(&verdict))
    }

    pub fn first_failure(&self) -> Option<(Verdict, &'a FirstCase)> {
        self.tallies.iter().find_map(|tally| tally.first_failure())
    }

    /// The verdict that a judge would give: that of the first failure.
    pub fn verdict(&self) -> Verdict {
        match self.first_failure() {
            Some((verdict, _)) => verdict,
            None if self.is_all_right() => Verdict::Ac,
            None => Verdict::Skip,
        }
    }
}
