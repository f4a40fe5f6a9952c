//! The scores of a scored problem: a table of programs by group, and what stands out in it.

use crate::base::display::human::number;
use crate::model::Verdict;
use crate::model::scoring::GroupScore;
use crate::records::Records;
use crate::report::analysis::standings::{ProblemResults, SolverResults};
use crate::report::document::Align::Left;
use crate::report::document::{Emphasis, Node, Sentence, TextTable};

/// What stands in place of `AC` where points were lost.
pub const PARTIAL: &str = "partial";

pub fn table(problem: &ProblemResults) -> Node {
    let cards: Vec<_> = problem.solvers.iter().filter_map(|it| Some((it, it.scorecard?))).collect();
    let groups = cards.first().map_or(&[][..], |(_, card)| &card.groups);
    // Beside its groups, `secret` would only repeat the total.
    let has_subgroups = groups.iter().any(|group| group.name.starts_with("secret/"));
    let is_shown = |group: &&GroupScore| !has_subgroups || group.name != "secret";
    let headings: Vec<_> = groups.iter().filter(is_shown).map(heading).collect();
    let columns = ["program"].into_iter().chain(headings.iter().map(String::as_str));
    let mut table = TextTable::new(&columns.map(|heading| (Left, heading)).collect::<Vec<_>>());
    for (solver, card) in &cards {
        let emphasis = if solver.is_finding() { Emphasis::Bad } else { Emphasis::Neutral };
        let scores = card.groups.iter().filter(is_shown).map(field);
        table.add(emphasis, [solver.name().to_owned()].into_iter().chain(scores));
    }
    Node::Table(table)
}

fn heading(group: &GroupScore) -> String {
    let name =
        if group.name.is_empty() { "score" } else { group.name.trim_start_matches("secret/") };
    group.max_score.map_or(name.into(), |max_score| format!("{name} ({})", number(max_score)))
}

/// A group's score with why it is no more, as in `10 WA`.
fn field(group: &GroupScore) -> String {
    let Some(grade) = group.grade else { return "unknown".into() };
    let reason = match group.flaw {
        _ if group.name.is_empty() => "",
        Some(flaw) if flaw.is_partial && grade.verdict == Verdict::Ac => PARTIAL,
        Some(flaw) if !flaw.is_partial => flaw.verdict.code(),
        _ if grade.verdict == Verdict::Skip => "not counted",
        _ if grade.verdict != Verdict::Ac => grade.verdict.code(),
        _ => "",
    };
    format!("{} {reason}", number(grade.score)).trim_end().into()
}

/// Such as `70 of 100`.
pub fn total(solver: &SolverResults) -> Option<String> {
    let total = solver.scorecard?.total();
    Some(out_of(total.grade?.score, total.max_score))
}

pub fn out_of(score: f64, max_score: Option<f64>) -> String {
    let of = max_score.map(|max_score| format!(" of {}", number(max_score)));
    number(score) + &of.unwrap_or_default()
}

/// What follows a count of `AC` if points were lost all the same.
pub fn remark(solver: &SolverResults) -> String {
    if solver.is_partial() { format!(", {PARTIAL}") } else { String::new() }
}

/// A score that the package rules out, and each program that lost points where none was meant to.
pub fn sentences(records: &Records, problem: &ProblemResults) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    if let Some((solver, group)) = records.impossible_score() {
        let score = number(group.grade.map_or(0.0, |grade| grade.score));
        let fault =
            format!(" scores {score} in data/{}, outside the range of that group.", group.name);
        sentences.push(
            Sentence::new(Emphasis::Bad).text("The package is broken: ").name(solver).text(fault),
        );
    }
    for solver in problem.solvers.iter().filter(|solver| solver.is_partial()) {
        let emphasis = match &solver.row.expectation {
            None => Emphasis::Bad,
            Some(expected) if expected.is_accepted() && expected.scores.is_empty() => {
                Emphasis::Warning
            }
            Some(_) => continue,
        };
        let total = total(solver).map(|total| format!(": {total}")).unwrap_or_default();
        let text = format!(" fails no test, but gets only partial points{total}.");
        sentences.push(Sentence::new(emphasis).name(solver.name()).text(text));
    }
    sentences
}
