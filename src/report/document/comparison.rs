//! What got faster, slower or wrong between two runs.

use super::Align::{Left, Right};
use super::{Document, Emphasis, HeadedField, Node, Sentence, TextTable, run};
use crate::base::display::escape::printable;
use crate::base::display::human::{counted, factor, grouped};
use crate::base::stats;
use crate::model::{Exit, Verdict};
use crate::records::{Machine, Records};
use crate::report::analysis::compare::{RunComparison, TimeChange, Trend};
use crate::report::analysis::standings::interval;

pub fn build(comparison: &RunComparison) -> Document {
    let mut body = vec![Node::section("Changed verdicts", vec![verdict_table(comparison)])];
    for (submission, reason) in &comparison.verdicts.newly_broken {
        let sentence = Sentence::new(Emphasis::Bad).name(submission);
        body.push(Node::Paragraph(sentence.text(format!(" is no longer as expected: {reason}"))));
    }
    let title = if is_by_time(comparison) { "Times" } else { "Measurements" };
    let title = format!("{title} (the interval allows for drift between runs)");
    body.push(Node::section(title, vec![time_table(comparison)]));

    let mut summary = Vec::new();
    if !comparison.times.is_empty() && is_by_time(comparison) {
        summary.push(Node::note(format!(
            "These runs can show a slowdown of about {:.0}% or more. To see less, race both \
             versions in one run with --baseline.",
            100.0 * (comparison.least_visible_slowdown() - 1.0)
        )));
    }
    Document { headline: Some(headline(comparison)), summary, body, ..Document::default() }
}

fn is_by_time(comparison: &RunComparison) -> bool {
    comparison.times.iter().all(|change| change.metric.is_time())
}

/// The words for a row that has got worse, and for one that has got better.
fn trend_words(comparison: &RunComparison) -> [&'static str; 2] {
    if is_by_time(comparison) { ["slower", "faster"] } else { ["worse", "better"] }
}

fn headline(comparison: &RunComparison) -> Sentence {
    let [worse, better] = trend_words(comparison);
    let mut text = format!(
        "{}; of {}, {} {worse} and {} {better}.",
        counted(comparison.verdicts.new_failures, "new failure"),
        counted(
            comparison.times.len(),
            if is_by_time(comparison) { "timing" } else { "measurement" }
        ),
        comparison.count(Trend::Slower),
        comparison.count(Trend::Faster),
    );
    let ratios = comparison.times.iter().map(|change| change.metric.cost(change.ratio.median));
    let mean = stats::geometric_mean(ratios);
    if mean.is_normal() {
        text += &format!(" Geometric mean of new over old: {}×.", factor(mean));
    }
    let emphasis = match comparison.exit() {
        Exit::Held => Emphasis::Good,
        Exit::Unknown => Emphasis::Warning,
        Exit::Found | Exit::Unable => Emphasis::Bad,
    };
    Sentence::new(emphasis).text(text)
}

fn verdict_table(comparison: &RunComparison) -> Node {
    let mut table = TextTable::default();
    for (change, cases) in &comparison.verdicts.changes {
        let emphasis = if change.new.is_failure() { Emphasis::Bad } else { Emphasis::Neutral };
        let fields: &[HeadedField] = &[
            (Left, "problem", &change.problem),
            (Left, "dataset", &change.dataset),
            (Left, "solver", &change.solver),
            (Left, "old", change.old.map_or("not run", Verdict::code)),
            (Left, "new", change.new.code()),
            (Right, "cases", &grouped(cases.count)),
            (Left, "such as", &cases.example),
        ];
        table.add_headed(emphasis, fields);
    }
    Node::Table(table)
}

fn time_table(comparison: &RunComparison) -> Node {
    let mut table = TextTable::default();
    let [worse, better] = trend_words(comparison);
    for TimeChange { old, new, metric, ratio, trend } in &comparison.times {
        let ratio = if metric.higher_is_better() { ratio.rate(1.0) } else { *ratio };
        let (emphasis, word) = match trend {
            Trend::Slower => (Emphasis::Bad, worse),
            Trend::Faster => (Emphasis::Good, better),
            Trend::Steady => (Emphasis::Neutral, ""),
        };
        let fields: &[HeadedField] = &[
            (Left, "problem", &new.problem),
            (Left, "dataset", &new.dataset),
            (Left, "solver", &new.solver),
            (Right, "threads", &new.threads.to_string()),
            (Left, "metric", metric.name()),
            (Right, "old", &metric.show(stats::median(&old.rounds_by(*metric)))),
            (Right, "new", &metric.show(stats::median(&new.rounds_by(*metric)))),
            (Right, "new/old", &format!("{}×", factor(ratio.median))),
            (Left, "interval", &interval(ratio)),
            (Left, "", word),
        ];
        table.add_headed(emphasis, fields);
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
