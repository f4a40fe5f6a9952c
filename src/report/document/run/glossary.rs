//! The few words that a first-time reader of a report must know.

use crate::model::{Kind, Verdict};
use crate::records::{Records, Tally};

/// Only the words that this run's report uses, each with its meaning.
pub fn terms(records: &Records) -> Vec<(&'static str, &'static str)> {
    let has = |kind| records.solvers.iter().any(|solver| solver.kind == kind);
    let mut terms = Vec::new();
    let mut add = |is_used: bool, word, meaning| {
        if is_used {
            terms.push((word, meaning));
        }
    };
    add(true, "problem", "A task, with a format for its inputs and a way to check an answer.");
    add(true, "dataset", "Inputs, called cases, that are run and timed together.");
    add(
        records.datasets.iter().any(|dataset| !dataset.family.is_empty()),
        "family",
        "A recipe that makes cases of one kind, at any size.",
    );
    add(true, "solver", "Whatever answers the cases: a variant or a program.");
    add(has(Kind::Variant), "variant", "An algorithm for the problem that runs inside gridrace.");
    add(has(Kind::Program), "program", "A solution that runs as a process, as on a judge.");
    add(
        records.solvers.iter().any(|solver| solver.expectation.is_some()),
        "submission",
        "A program of a contest package, which says what verdict it should get.",
    );
    let is_timed = !records.timings.is_empty();
    add(
        is_timed,
        "round",
        "One measurement of each solver on a dataset, with every answer checked.",
    );
    add(
        is_timed && records.solvers.len() > 1,
        "leads",
        "Is first, or tied: the rounds cannot tell it from the first. The brackets after a factor hold \
         its 95% interval. A solver that fails anywhere on a problem leads nowhere.",
    );
    add(true, "verdict", "How a solver did on a case.");
    add(
        records.scorecards.values().any(|card| card.has_lost_points),
        super::scores::PARTIAL,
        "The output is accepted, but earns fewer points than there are.",
    );
    for verdict in Tally::sum(&records.tallies).into_keys() {
        add(true, verdict.code(), explanation(verdict));
    }
    terms
}

fn explanation(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ac => "Accepted: it gave the expected answer.",
        Verdict::Wa => "Wrong answer.",
        Verdict::Tle => "Time limit exceeded.",
        Verdict::Mle => "Memory limit exceeded.",
        Verdict::Ole => "Output limit exceeded.",
        Verdict::Rte => "Run-time error: it crashed.",
        Verdict::Ce => "Compile error: it did not compile.",
        Verdict::Skip => "Skipped: it declined the case, or could not be run here.",
    }
}
