//! Holds each submission of a package to what is expected of it, from the stored rows.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::contents::{Expectations, Records};
use crate::model::Verdict;
use crate::model::expectation::{ExpectationCheck, Observation};

struct TestResult {
    name: String,
    verdict: Verdict,
    note: String,
    seconds: f64,
}

/// A test by its dataset's position and its own index.
type TestKey = (Option<usize>, u64);

pub fn of(records: &Records) -> Result<Expectations> {
    let mut expectations = Expectations::default();
    let mut results = results_of_submissions(records)?;
    // A failure that is required may yet come in another shard, or after resuming.
    let is_whole = records.run.is_whole();
    for (position, solver) in records.solvers.iter().enumerate() {
        let Some(expectation) = &solver.expectation else { continue };
        let mut check = ExpectationCheck::new(expectation);
        for test in results.remove(&position).unwrap_or_default().values() {
            check.add(Observation {
                test: &test.name,
                verdict: test.verdict,
                seconds: test.seconds,
                note: &test.note,
            });
        }
        expectations.fulfilments.insert(position, check.fulfilment(is_whole));
        expectations.separation.add(&solver.solver, &check);
    }
    Ok(expectations)
}

/// For each solver with an expectation, its results in the order of the tests.
fn results_of_submissions(
    records: &Records,
) -> Result<HashMap<usize, BTreeMap<TestKey, TestResult>>> {
    let mut results = HashMap::<_, BTreeMap<_, _>>::new();
    if records.solvers.iter().all(|solver| solver.expectation.is_none()) {
        return Ok(results);
    }
    let order = &records.order;
    records.each_verdict(|row| {
        let Some(solver) = order.solver(row.problem, row.solver) else { return };
        if records.solvers[solver].expectation.is_some() {
            let test = (order.dataset(row.problem, row.dataset), row.index);
            let result = TestResult {
                name: row.case.into(),
                verdict: row.verdict,
                note: row.note.into(),
                seconds: 0.0,
            };
            results.entry(solver).or_default().insert(test, result);
        }
    })?;
    records.each_program_run(|row| {
        let test = (order.dataset(&row.problem, &row.dataset), row.index);
        if let Some(solver) = order.solver(&row.problem, &row.solver)
            && let Some(result) = results.get_mut(&solver).and_then(|tests| tests.get_mut(&test))
        {
            result.seconds = row.cpu_seconds;
        }
    })?;
    Ok(results)
}
