//! What the regression gate decided: a sentence for each rival of the baseline.

use crate::base::display::human::{counted, rounded};
use crate::base::stats::median;
use crate::model::{Decision, Gate, Measurement, Metric, WallReason};
use crate::records::{GateResult, Records};
use crate::report::analysis::standings::{ProblemResults, distinct};
use crate::report::document::{Emphasis, Sentence};

pub fn sentences(records: &Records, problem: &ProblemResults) -> Vec<Sentence> {
    let Some(gate) = &records.gate else { return Vec::new() };
    let results = records.gate_results();
    let mut sentences = Vec::new();
    for solver in problem.solvers.iter().filter(|solver| solver.name() != gate.baseline) {
        let is_own = |result: &&GateResult| {
            result.timing.problem == problem.name() && result.timing.solver == solver.name()
        };
        sentences.push(of_solver(
            gate,
            solver.name(),
            &Vec::from_iter(results.iter().filter(is_own)),
        ));
    }
    sentences
}

fn of_solver(gate: &Gate, solver: &str, results: &[&GateResult]) -> Sentence {
    let about = |emphasis| Sentence::new(emphasis).name(solver);
    let baseline = &gate.baseline;
    let threshold = format!("{}%", gate.threshold_percent);
    let worst = results.iter().max_by(|one, other| {
        one.decision.cmp(&other.decision).then(one.ratio.median.total_cmp(&other.ratio.median))
    });
    let Some(worst) = worst else {
        let sentence = about(Emphasis::Warning).text(" was not compared with ").name(baseline);
        return sentence.text(": the two were not timed together on any dataset.");
    };
    let alike = results.iter().filter(|result| result.decision == worst.decision);
    let datasets = distinct(alike.map(|result| &result.timing.dataset)).len();
    let change = change(worst);
    let place = place(worst, datasets - 1);
    match worst.decision {
        Decision::Slower => about(Emphasis::Bad)
            .text(format!(" is {change} than "))
            .name(baseline)
            .text(format!(" {place}; the threshold is {threshold}.")),
        Decision::Undecided => {
            let advice = match gate.budget_seconds {
                Some(_) => "raise --budget",
                None => "give more --rounds",
            };
            about(Emphasis::Warning).text(" against ").name(baseline).text(format!(
                " is undecided: it looks {change} {place}, and the threshold is {threshold}; \
                 {advice}."
            ))
        }
        Decision::Within => about(Emphasis::Good)
            .text(format!(" is within {threshold} of "))
            .name(baseline)
            .text(format!(
                ", or {}, by {} on {}.",
                if worst.metric.is_time() { "faster" } else { "better" },
                worst.metric.name(),
                counted(datasets, "dataset")
            )),
    }
}

/// The change in the metric's own value, which is what the threshold is about.
fn change(result: &GateResult) -> String {
    let metric = result.metric;
    let ratio = metric.cost(result.ratio.median);
    let (change, word) = match (metric.is_time(), result.ratio.median >= 1.0) {
        (true, true) => (ratio - 1.0, "slower"),
        (true, false) => (1.0 / ratio - 1.0, "faster"),
        (false, true) => (ratio - 1.0, "worse"),
        (false, false) => (ratio - 1.0, "better"),
    };
    // No percentage leads away from zero.
    if change.is_finite() {
        format!("{}% {word}", rounded(100.0 * change.abs()))
    } else {
        word.into()
    }
}

fn place(result: &GateResult, others: usize) -> String {
    let GateResult { timing, baseline, metric, .. } = *result;
    let [own, other] = [timing, baseline].map(|timing| Measurement::series(&timing.rounds, metric));
    // The medians of noisy rounds need not be in the ratio that was decided on, so they are left out.
    let evidence = if metric.repeats(&own) && metric.repeats(&other) {
        format!("{} against {}", metric.show(median(&own)), metric.show(median(&other)))
    } else {
        counted(own.len().min(other.len()), "round")
    };
    let mut place = format!("on {} ({}, {evidence})", timing.dataset, metric.name());
    if others > 0 {
        place += &format!(", the worst of {}", counted(others + 1, "such dataset"));
    }
    place
}

/// Says why programs go by wall time, or that CPU time leaves something out.
pub fn choice_of_clock(records: &Records) -> Option<Sentence> {
    let (program, reason) = records.wall_reason()?;
    let does = match reason {
        WallReason::Waits => "waits",
        WallReason::UsesSeveralCores => "uses several cores",
    };
    let (emphasis, consequence) = match records.run.metric {
        None => (Emphasis::Neutral, "so programs are compared by wall time, and not by CPU time"),
        Some(Metric::CpuTime) => (Emphasis::Warning, "so its CPU time is not how long it takes"),
        Some(Metric::Instructions) => {
            (Emphasis::Warning, "which a count of instructions does not show")
        }
        Some(_) => return None,
    };
    Some(Sentence::new(emphasis).name(program).text(format!(" {does}, {consequence}.")))
}

/// The gate's part of the headline, unless all is well.
pub fn summary(records: &Records) -> Option<Sentence> {
    let baseline = &records.gate.as_ref()?.baseline;
    let worst = records.gate_results().iter().map(|result| result.decision).max();
    let (emphasis, text) = match worst {
        Some(Decision::Within) => return None,
        Some(Decision::Slower) => (Emphasis::Bad, format!("Regression against {baseline}.")),
        Some(Decision::Undecided) => (Emphasis::Warning, "The gate is undecided.".into()),
        None => (Emphasis::Warning, format!("Nothing was compared with {baseline}.")),
    };
    Some(Sentence::new(emphasis).text(text))
}
