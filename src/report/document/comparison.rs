//! What got faster, slower or wrong between two runs.

use super::Align::{Left, Right};
use super::{Document, Emphasis, Node, Sentence, TextTable, run};
use crate::base::display::escape::printable;
use crate::base::display::human::{counted, grouped, rounded, seconds};
use crate::base::stats;
use crate::model::{Metric, Verdict};
use crate::records::{Machine, Records};
use crate::report::analysis::compare::{RunComparison, TimeChange, Trend};
use crate::report::analysis::standings::interval;

pub fn build(comparison: &RunComparison) -> Document {
    let mut body = vec![Node::section("Changed verdicts", vec![verdict_table(comparison)])];
    for (submission, reason) in &comparison.verdicts.newly_broken {
        let sentence = Sentence::new(Emphasis::Bad).name(submission);
        body.push(Node::Paragraph(sentence.text(format!(" is no longer as expected: {reason}"))));
    }
    let title = "Times (the interval allows for drift between runs)";
    body.push(Node::section(title, vec![time_table(comparison)]));

    let mut summary = Vec::new();
    if !comparison.times.is_empty() {
        summary.push(Node::note(format!(
            "These runs can show a slowdown of about {:.0}% or more. To see less, race both \
             versions in one run with --baseline.",
            100.0 * (comparison.least_visible_slowdown() - 1.0)
        )));
    }
    Document { headline: Some(headline(comparison)), summary, body, ..Document::default() }
}

fn headline(comparison: &RunComparison) -> Sentence {
    let mut text = format!(
        "{}; of {}, {} slower and {} faster.",
        counted(comparison.verdicts.new_failures, "new failure"),
        counted(comparison.times.len(), "timing"),
        comparison.count(Trend::Slower),
        comparison.count(Trend::Faster),
    );
    if !comparison.times.is_empty() {
        let mean = stats::geometric_mean(comparison.times.iter().map(|change| change.ratio.median));
        text += &format!(" Geometric mean of new over old: {}×.", rounded(mean));
    }
    let is_bad = comparison.has_regressed() || comparison.gap.is_some();
    Sentence::new(if is_bad { Emphasis::Bad } else { Emphasis::Good }).text(text)
}

fn verdict_table(comparison: &RunComparison) -> Node {
    let mut table = TextTable::new(&[
        (Left, "problem"),
        (Left, "dataset"),
        (Left, "solver"),
        (Left, "old"),
        (Left, "new"),
        (Right, "cases"),
        (Left, "such as"),
    ]);
    for (change, cases) in &comparison.verdicts.changes {
        let fields: [&str; 7] = [
            &change.problem,
            &change.dataset,
            &change.solver,
            change.old.map_or("not run", Verdict::code),
            change.new.code(),
            &grouped(cases.count),
            &cases.example,
        ];
        table.add(if change.new.is_failure() { Emphasis::Bad } else { Emphasis::Neutral }, fields);
    }
    Node::Table(table)
}

fn time_table(comparison: &RunComparison) -> Node {
    let mut table = TextTable::new(&[
        (Left, "problem"),
        (Left, "dataset"),
        (Left, "solver"),
        (Right, "threads"),
        (Left, "clock"),
        (Right, "old"),
        (Right, "new"),
        (Right, "new/old"),
        (Left, "interval"),
        (Left, ""),
    ]);
    for TimeChange { old, new, clock, ratio, trend } in &comparison.times {
        let (emphasis, word) = match trend {
            Trend::Slower => (Emphasis::Bad, "slower"),
            Trend::Faster => (Emphasis::Good, "faster"),
            Trend::Steady => (Emphasis::Neutral, ""),
        };
        let fields: [&str; 10] = [
            &new.problem,
            &new.dataset,
            &new.solver,
            &new.threads.to_string(),
            if *clock == Metric::CpuTime { "CPU" } else { "wall" },
            &seconds(stats::median(&old.rounds_by(*clock))),
            &seconds(stats::median(&new.rounds_by(*clock))),
            &format!("{}×", rounded(ratio.median)),
            &interval(*ratio),
            word,
        ];
        table.add(emphasis, fields);
    }
    Node::Table(table)
}

/// What makes the two runs less than comparable.
pub fn warnings(comparison: &RunComparison) -> Vec<String> {
    let RunComparison { old, new, .. } = comparison;
    let mut warnings = Vec::new();
    if old.machines != new.machines {
        let [old, new] = [*old, *new].map(machines);
        warnings.push(format!("the machines differ: old is {old}; new is {new}"));
    }
    let differing = comparison.differing_datasets();
    if let Some((problem, dataset)) = differing.first() {
        warnings.push(format!(
            "the datasets differ: {} changed, added or dropped, such as {problem} {dataset}",
            differing.len()
        ));
    }
    let [only_old, only_new] = comparison.unpaired_timings();
    if only_old + only_new > 0 {
        let only_old = counted(only_old, "timing");
        warnings.push(format!("not compared: {only_old} only in old, and {only_new} only in new"));
    }
    for (side, records) in [("old", old), ("new", new)] {
        warnings.extend(run::caveats(records).iter().map(|caveat| format!("{side}: {caveat}")));
    }
    warnings.iter().map(|warning| printable(warning).into_owned()).collect()
}

fn machines(records: &Records) -> String {
    Vec::from_iter(records.machines.iter().map(Machine::summary)).join("; ")
}
