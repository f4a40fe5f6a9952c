//! What the regression gate decided: a sentence for each rival of the baseline.

use crate::base::display::human::counted;
use crate::model::{Decision, Gate, Metric};
use crate::records::{GateResult, Records};
use crate::report::analysis::standings::{ProblemResults, distinct};
use crate::report::document::{Emphasis, Sentence};

pub fn sentences(records: &Records, problem: &ProblemResults) -> Vec<Sentence> {
    let Some(gate) = records.gate() else { return Vec::new() };
    let results = records.gate_results();
    let mut sentences = Vec::new();
    for solver in problem.solvers.iter().filter(|solver| solver.name() != gate.baseline) {
        let is_own = |result: &&GateResult| {
            result.timing.problem == problem.name() && result.timing.solver == solver.name()
        };
        sentences.push(of_solver(
            &gate,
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
        one.decision.cmp(&other.decision).then(one.ratio.total_cmp(&other.ratio))
    });
    let Some(worst) = worst else {
        let sentence = about(Emphasis::Warning).text(" was not compared with ").name(baseline);
        return sentence.text(": the two were not timed together on any dataset.");
    };
    let alike = results.iter().filter(|result| result.decision == worst.decision);
    let datasets = distinct(alike.map(|result| &result.timing.dataset)).len();
    let change = change(worst.ratio);
    let place = place(gate, worst, datasets - 1);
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
            .text(format!(", or faster, on {}.", counted(datasets, "dataset"))),
    }
}

fn change(ratio: f64) -> String {
    if ratio >= 1.0 {
        format!("{:.1}% slower", 100.0 * (ratio - 1.0))
    } else {
        format!("{:.1}% faster", 100.0 * (1.0 / ratio - 1.0))
    }
}

fn place(gate: &Gate, result: &GateResult, others: usize) -> String {
    let timing = result.timing;
    let clock = if timing.has(gate.clock) { gate.clock } else { Metric::WallTime };
    let rounds = counted(timing.rounds.len(), "round");
    let mut place = format!("on {} ({}, {rounds})", timing.dataset, clock.name());
    if others > 0 {
        place += &format!(", the worst of {}", counted(others + 1, "such dataset"));
    }
    place
}

/// The gate's part of the headline, unless all is well.
pub fn summary(records: &Records) -> Option<Sentence> {
    let baseline = records.gate()?.baseline;
    let worst = records.gate_results().iter().map(|result| result.decision).max();
    let (emphasis, text) = match worst {
        Some(Decision::Within) => return None,
        Some(Decision::Slower) => (Emphasis::Bad, format!("Regression against {baseline}.")),
        Some(Decision::Undecided) => (Emphasis::Warning, "The gate is undecided.".into()),
        None => (Emphasis::Warning, format!("Nothing was compared with {baseline}.")),
    };
    Some(Sentence::new(emphasis).text(text))
}
