//! Which of the saved failures a report shows.

use std::collections::{HashMap, HashSet};

use super::standings::ProblemResults;

use crate::base::order::Order;
use crate::model::Verdict;
use crate::records::{FailureRow, Records};

const MAX_SHOWN: usize = 20;
/// Further failures of the same solver and verdict are shown only up to this many in all.
const USUAL_COUNT: usize = 3;

pub struct ShownFailures<'a> {
    pub rows: Vec<&'a FailureRow>,
    /// How many failing results are left out.
    pub hidden: u64,
}

impl<'a> ShownFailures<'a> {
    /// Every kind of verdict comes first, then every solver, then each solver's other verdicts.
    /// Failures that a package expects are not shown.
    pub fn choose(records: &'a Records, problem: &ProblemResults) -> Self {
        let findings = problem.solvers.iter().filter(|solver| solver.is_finding());
        let findings: HashMap<_, _> = findings.map(|solver| (solver.name(), solver)).collect();
        let mut verdicts = HashSet::new();
        let mut solvers = HashSet::new();
        let mut pairs = HashSet::new();
        let mut datasets = HashSet::new();
        let mut candidates = Vec::new();
        for row in &records.failures {
            if *row.problem != *problem.name() || !findings.contains_key(&*row.solver) {
                continue;
            }
            let is_new = [
                verdicts.insert(row.verdict),
                solvers.insert(&row.solver),
                pairs.insert((&row.solver, row.verdict)),
                datasets.insert((&row.solver, &row.dataset)),
                true,
            ];
            let priority = is_new.iter().position(|&is_new| is_new).unwrap_or_default();
            let is_repeat = !is_new[2];
            // A compiler says the same about every test.
            if !is_repeat || row.verdict != Verdict::Ce {
                candidates.push((priority, is_repeat, row));
            }
        }
        candidates.order_by_key(|&(priority, ..)| priority);

        let mut rows = Vec::new();
        for (_, is_repeat, row) in candidates {
            if rows.len() < if is_repeat { USUAL_COUNT } else { MAX_SHOWN } {
                rows.push(row);
            }
        }
        rows.order_by_key(|row| findings[&*row.solver].number);
        let mut hidden: u64 = findings.values().map(|solver| solver.failures()).sum();
        for row in &rows {
            let covered = match row.verdict {
                Verdict::Ce => findings[&*row.solver].count(Verdict::Ce),
                _ => 1,
            };
            hidden = hidden.saturating_sub(covered);
        }
        Self { rows, hidden }
    }
}
