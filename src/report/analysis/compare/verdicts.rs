//! The verdicts that differ between two runs.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::base::display::human::number;
use crate::model::Verdict;
use crate::model::expectation::Fulfilment;
use crate::model::scoring::is_below;
use crate::records::{Records, SolverRow, VerdictRow};

#[derive(Default)]
pub struct VerdictChanges {
    pub changes: BTreeMap<VerdictChange, Occurrences>,
    /// Each submission that no longer does what its package expects, and each program whose score
    /// fell, with the reason.
    pub newly_broken: Vec<(String, String)>,
    /// A submission counts once, and any other solver once for each case.
    pub new_failures: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct VerdictChange {
    pub problem: String,
    pub dataset: String,
    pub solver: String,
    pub old: Option<Verdict>,
    pub new: Verdict,
}

#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    /// The first of the cases.
    pub example: String,
}

/// The problem, the dataset, the solver and the case.
type ResultKey = [String; 4];

impl VerdictChanges {
    pub fn between(old: &Records, new: &Records) -> Result<Self> {
        let mut all = Self::default();
        for ([problem, dataset, solver, case], [before, after]) in verdict_pairs(old, new)? {
            let Some(after) = after else { continue };
            if before == Some(after) || before.is_none() && !after.is_failure() {
                continue;
            }
            let is_new_failure = after.is_failure() && !before.is_some_and(Verdict::is_failure);
            if is_new_failure && fulfilment(new, &problem, &solver).is_none() {
                all.new_failures += 1;
            }
            let change = VerdictChange { problem, dataset, solver, old: before, new: after };
            let cases = all.changes.entry(change).or_default();
            if cases.count == 0 || natord::compare(&case, &cases.example).is_lt() {
                cases.example = case;
            }
            cases.count += 1;
        }
        for row in &new.solvers {
            let before = fulfilment(old, &row.problem, &row.solver);
            if let Some(Fulfilment::Broken(why)) = fulfilment(new, &row.problem, &row.solver)
                && !matches!(before, Some(Fulfilment::Broken(_)))
            {
                all.newly_broken.push((row.solver.to_string(), why.clone()));
                all.new_failures += 1;
            } else if let Some(loss) = lost_score(old, new, row) {
                all.newly_broken.push((row.solver.to_string(), loss));
                all.new_failures += 1;
            }
        }
        Ok(all)
    }
}

/// How the total of a user's program has got worse. A submission is held to its expectation instead.
fn lost_score(old: &Records, new: &Records, row: &SolverRow) -> Option<String> {
    let total = |records: &Records| {
        let card = records.scorecards.get(&records.order.solver(&row.problem, &row.solver)?)?;
        Some(card.total().grade?.score)
    };
    let (before, after) = (total(old)?, total(new)?);
    let lower_is_better = new.scored_dataset()?.scoring.as_ref()?.lower_is_better;
    let is_worse = if lower_is_better { is_below(before, after) } else { is_below(after, before) };
    let loss = format!("it scores {}, and scored {}", number(after), number(before));
    (is_worse && row.expectation.is_none()).then_some(loss)
}

fn fulfilment<'a>(records: &'a Records, problem: &str, solver: &str) -> Option<&'a Fulfilment> {
    records.fulfilments.get(&records.order.solver(problem, solver)?)
}

/// The old and the new verdict of each result that is not `AC` in both. There may be millions that
/// are, so the files are read twice rather than held.
fn verdict_pairs(old: &Records, new: &Records) -> Result<HashMap<ResultKey, [Option<Verdict>; 2]>> {
    let key = |row: &VerdictRow| [row.problem, row.dataset, row.solver, row.case].map(String::from);
    let mut pairs = HashMap::<_, [Option<Verdict>; 2]>::new();
    for (side, records) in [old, new].into_iter().enumerate() {
        if records.tallies.iter().all(|tally| tally.is_all_right()) {
            continue;
        }
        records.each_verdict(|row| {
            if row.verdict != Verdict::Ac {
                pairs.entry(key(&row)).or_default()[side] = Some(row.verdict);
            }
        })?;
    }
    for (side, records) in [old, new].into_iter().enumerate() {
        if pairs.values().all(|pair| pair[side].is_some()) {
            continue;
        }
        records.each_verdict(|row| {
            if let Some(pair) = pairs.get_mut(&key(&row)) {
                pair[side].get_or_insert(row.verdict);
            }
        })?;
    }
    Ok(pairs)
}
