//! What there is to say about one problem: failures first, then who wins and by how much.

use super::headline::answering_programs;
use super::lead::{self, MAX_NAMED};
use super::tables::verdicts;
use super::{gate, parameters, scores};
use crate::base::display::human::{counted, seconds};
use crate::base::order::Order;
use crate::model::expectation::{Bound, Fulfilment};
use crate::model::{Kind, Verdict};
use crate::records::Records;
use crate::report::analysis::standings::{ParameterSweep, ProblemResults, SolverResults};
use crate::report::document::{Emphasis, Sentence};

pub fn conclusion(records: &Records, problem: &ProblemResults) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let programs: Vec<_> = problem.solvers_of(Kind::Program).collect();
    let flaws: Vec<_> = programs.iter().filter_map(|program| flaw(program)).collect();
    if flaws.len() > MAX_NAMED {
        sentences.extend(counted_flaws(&programs));
    } else {
        sentences.extend(flaws);
    }
    sentences.extend(problem.solvers_of(Kind::Variant).filter_map(flaw));
    sentences.extend(scores::sentences(records, problem));

    let tallies = problem.solvers.iter().flat_map(|solver| solver.tallies.iter().copied());
    let is_only_agreement = !answering_programs(tallies).is_empty();
    sentences.extend(lead::sentences(problem));
    sentences.extend(ParameterSweep::all(problem).iter().map(parameters::sentence));
    let is_faultless = |solver: &SolverResults| solver.is_all_right() && !solver.is_partial();
    if sentences.is_empty() && problem.solvers.iter().all(is_faultless) {
        sentences.push(if is_only_agreement {
            Sentence::plain("No answers differ. Nothing was timed.")
        } else {
            Sentence::new(Emphasis::Good).text("Every answer is right. Nothing was timed.")
        });
    }
    sentences.extend(gate::sentences(records, problem));
    sentences.extend(gate::choice_of_clock(records));
    sentences.extend(time_limit(records));
    sentences.order_by_key(|sentence| sentence.emphasis);
    sentences
}

fn flaw(solver: &SolverResults) -> Option<Sentence> {
    let about = |emphasis| Sentence::new(emphasis).name(solver.name());
    let counts = verdicts(&solver.verdicts);
    if let Some(Fulfilment::Broken(why)) = solver.fulfilment {
        let expected = &solver.row.expectation.as_ref()?.description;
        Some(about(Emphasis::Bad).text(format!(" should get {expected}, but: {why}.")))
    } else if solver.fulfilment.is_some() || solver.is_all_right() {
        None
    } else if solver.verdict() == Verdict::Ce {
        Some(about(Emphasis::Bad).text(" does not compile."))
    } else if solver.failures() > 0 {
        Some(about(Emphasis::Bad).text(format!(" fails: {counts}.")))
    } else if solver.row.kind == Kind::Program {
        Some(about(Emphasis::Warning).text(format!(" was not judged: {counts}.")))
    } else {
        Some(about(Emphasis::Neutral).text(format!(" is not ranked overall: {counts}.")))
    }
}

fn counted_flaws(programs: &[&SolverResults]) -> Vec<Sentence> {
    let all = counted(programs.len(), "program");
    let findings = programs.iter().filter(|program| program.is_finding()).count();
    let skipped = programs.iter().filter(|program| program.verdict() == Verdict::Skip).count();
    let mut sentences = Vec::new();
    if findings > 0 {
        let is_package = programs.iter().any(|program| program.fulfilment.is_some());
        let did = if is_package { "did not do as expected" } else { "failed" };
        sentences.push(Sentence::new(Emphasis::Bad).text(format!("{findings} of {all} {did}.")));
    }
    if skipped > 0 {
        let text = format!("{skipped} of {all} could not be judged.");
        sentences.push(Sentence::new(Emphasis::Warning).text(text));
    }
    sentences
}

/// A package's time limit, and which other limits would tell its submissions apart.
fn time_limit(records: &Records) -> Vec<Sentence> {
    let run = &records.run;
    let separation = &records.separation;
    let mut sentences = Vec::new();
    let limit = run.inferred_time_limit.or(run.time_limit);
    if let Some((limit, source)) = limit.zip(run.time_limit_from.as_ref()) {
        let text = format!("The time limit is {} ({source}).", seconds(limit));
        sentences.push(Sentence::plain(text));
    }
    sentences.extend(range(separation.floor(), separation.ceiling()));
    if let Some((limit, margins)) = limit.zip(run.margins) {
        for warning in separation.warnings(limit, margins) {
            sentences.push(Sentence::new(Emphasis::Warning).text(warning + "."));
        }
    }
    sentences
}

/// `floor` is the slowest of those that must pass, and `ceiling` the fastest of those that must not.
fn range(floor: Option<&Bound>, ceiling: Option<&Bound>) -> Option<Sentence> {
    let floor = floor?;
    let Some(ceiling) = ceiling else {
        let text =
            format!("A limit must be above {}; nothing bounds it from above.", describe(floor));
        return Some(Sentence::plain(text));
    };
    let low = describe(floor);
    let high = describe(ceiling);
    Some(if floor.is_timeout && ceiling.is_timeout {
        Sentence::new(Emphasis::Warning).text(format!(
            "It is not known whether any limit separates the fast submissions from the slow: \
             both kinds ran out of time, at {low} and {high}."
        ))
    } else if floor.is_timeout || !ceiling.is_timeout && floor.seconds >= ceiling.seconds {
        Sentence::new(Emphasis::Warning).text(format!(
            "No limit separates the fast submissions from the slow: it would have to be above \
             {low}, and below {high}."
        ))
    } else if floor.seconds >= ceiling.seconds {
        // The slow one was stopped for sleeping or blocking, so its CPU time says nothing.
        Sentence::plain(format!("A limit must be above {low}."))
    } else {
        Sentence::plain(format!(
            "Limits from {low} to {high} separate the fast submissions from the slow."
        ))
    })
}

fn describe(bound: &Bound) -> String {
    let at_least = if bound.is_timeout { "at least " } else { "" };
    format!("{at_least}{} ({} on {})", seconds(bound.seconds), bound.submission, bound.test)
}
