//! The account of a hunt: each failure, what the other programs survived, and their worst costs.

use std::path::Path;

use super::Align::Left;
use super::Emphasis::{Bad, Neutral, Warning};
use super::{Document, FailureView, Node, Sentence, TextTable, coverage, growth};
use crate::base::display::escape::printable_path;
use crate::base::display::human::{bytes, counted, seconds};
use crate::model::{
    Answer, AnswerSource, Exit, InputSize, Judgement, PictureRoom, Problem, Verdict,
};
use crate::program::{Limits, Obstacle};
use crate::records::hunt::{
    Attempt, Failure, HuntFiles, HuntRecord, Outcome, Reruns, Shrinking, SizedRecipe, Survival,
};

const MAX_PICTURE_ROWS: usize = 30;

pub struct HuntReport<'a> {
    pub problem: &'a dyn Problem,
    pub findings: &'a HuntRecord,
    pub files: &'a HuntFiles,
    /// The most dots in a row of a picture.
    pub picture_columns: usize,
    /// The command that makes a program, by its number, fail again on a saved input.
    pub repeat_command: &'a dyn Fn(usize, &Path) -> String,
    /// The command that prints a recipe's input.
    pub make_command: &'a dyn Fn(&SizedRecipe) -> String,
}

impl HuntReport<'_> {
    pub fn document(&self) -> Document {
        let mut body = match &self.findings.programs[..] {
            [only] => match &only.outcome {
                Outcome::Failed(found) => vec![self.failure(0, found)],
                Outcome::Survived(survival) => self.lone_survivor(survival, only.limits),
                Outcome::Unrunnable(_) | Outcome::Untried => Vec::new(),
            },
            _ => self.several(),
        };
        if let Some(gap) = self.findings.gap().filter(|_| self.findings.exit() == Exit::Unknown) {
            body.push(coverage::conclusion(&gap, &self.findings.coverage));
        }
        Document { body, ..Document::default() }
    }

    fn lone_survivor(&self, survival: &Survival, limits: Limits) -> Vec<Node> {
        let time = format!(
            "Highest time    {}, {:.0}% of the {} limit: {}",
            seconds(survival.slowest.judgement.cost.cpu_seconds),
            percent_of_time(survival, limits),
            seconds(limits.seconds),
            self.files.shown(&self.files.slowest(0)),
        );
        let memory = format!(
            "Highest memory  {}, {:.0}% of the {} limit: {}",
            bytes(survival.hungriest.judgement.cost.peak_bytes),
            percent_of_memory(survival, limits),
            bytes(limits.bytes()),
            self.files.shown(&self.files.hungriest(0)),
        );
        let mut nodes = coverage::nodes(&self.findings.coverage);
        nodes.extend([time, memory].map(Node::text));
        nodes.extend(slowest_recipe("The slowest input", survival));
        nodes
    }

    fn several(&self) -> Vec<Node> {
        let section = |title: &str, nodes| Node::section(format!("== {title} =="), nodes);
        let mut nodes = Vec::new();
        let mut survivals = Vec::new();
        for (program, finding) in self.findings.programs.iter().enumerate() {
            match &finding.outcome {
                Outcome::Failed(found) => {
                    nodes.push(section(&finding.name, vec![self.failure(program, found)]));
                }
                Outcome::Unrunnable(obstacle) => {
                    nodes.push(section(&finding.name, Node::lines(&format!("It {obstacle}"))));
                }
                Outcome::Survived(survival) => survivals.push((&finding.name, survival)),
                Outcome::Untried => {}
            }
        }
        if !survivals.is_empty() {
            let title = if nodes.is_empty() { "All programs" } else { "The other programs" };
            let mut account = coverage::nodes(&self.findings.coverage);
            for (name, survival) in survivals {
                account.extend(slowest_recipe(&format!("The slowest input of {name}"), survival));
            }
            nodes.push(section(title, account));
        }
        nodes.push(self.table());
        nodes
    }

    fn table(&self) -> Node {
        let headings = ["program", "result", "detail", "input"];
        let mut table = TextTable::new(&headings.map(|heading| (Left, heading)));
        for (program, finding) in self.findings.programs.iter().enumerate() {
            let name = &*finding.name;
            match &finding.outcome {
                Outcome::Failed(found) => {
                    let mut result = found.witness.judgement.verdict.to_string();
                    if found.reruns.is_unstable() {
                        result += ", unstable";
                    }
                    let input = self.files.shown(&self.files.smallest(program));
                    table.add(Bad, [name, &result, &size(found.size), &input]);
                }
                Outcome::Survived(survival) => {
                    let (emphasis, result) = coverage::result(&self.findings.coverage);
                    let detail = format!(
                        "{:.0}% of the time, {:.0}% of the memory",
                        percent_of_time(survival, finding.limits),
                        percent_of_memory(survival, finding.limits)
                    );
                    let input = self.files.shown(&self.files.slowest(program));
                    table.add(emphasis, [name, result, &detail, &input]);
                }
                Outcome::Unrunnable(Obstacle::CompileError(_)) => {
                    table.add(Bad, [name, Verdict::Ce.code(), Verdict::Ce.meaning()]);
                }
                Outcome::Unrunnable(Obstacle::MissingLanguage(_)) => {
                    table.add(Warning, [name, Verdict::Skip.code(), "its language is missing"]);
                }
                Outcome::Untried => table.add(Warning, [name, "not tried"]),
            }
        }
        Node::Table(table)
    }

    fn failure(&self, program: usize, failure: &Failure) -> Node {
        let Attempt { test, judgement, .. } = &failure.witness;
        let room = PictureRoom { rows: MAX_PICTURE_ROWS, columns: self.picture_columns };
        let expected = match test.answer_text() {
            Some(answer) => or_nothing(&String::from_utf8_lossy(answer)),
            None => "(not known: no reference answered this input)".into(),
        };
        let mut view = FailureView {
            verdict: format!("{} ({})", judgement.verdict, judgement.verdict.meaning()),
            note: judgement.note.clone(),
            remarks: self.remarks(failure),
            input: String::from_utf8_lossy(&test.input).into(),
            picture: self.problem.picture(test, judgement.actual.as_bytes(), room),
            expected,
            actual: or_nothing(&judgement.output_start),
            dialogue: judgement.dialogue.clone(),
            stderr: judgement.errors.clone(),
            ..FailureView::default()
        };
        if !view.dialogue.is_empty() && judgement.output_start.is_empty() {
            view.expected.clear();
            view.actual.clear();
        }
        if self.files.are_saved {
            let saved = self.files.smallest(program);
            let path = printable_path(&saved);
            let beside = if test.answer.is_some() { ", beside its answer" } else { "" };
            view.command_label = format!("Saved as {path}{beside}. To see it fail again:");
            view.command = (self.repeat_command)(program, &saved);
        }
        Node::Failures(vec![view])
    }

    /// How the failure was found, and how far it can be trusted.
    fn remarks(&self, failure: &Failure) -> Vec<Sentence> {
        let Attempt { test, judgement, is_made_up, recipe } = &failure.witness;
        let mut remarks = history(failure);
        if let Some(made) = recipe.as_ref().or(failure.recipe.as_ref()) {
            let (subject, object) = if recipe.is_some() {
                ("The input", "it")
            } else {
                ("It was cut down from", "that input")
            };
            remarks.push(Sentence::plain(format!("{subject}: {}.", made.words)));
            remarks.push(Sentence::plain(format!(
                "To make {object} again: {}",
                (self.make_command)(made)
            )));
        }
        remarks.extend(growth::sentences(&failure.growth, judgement.verdict));
        remarks.extend(stability(failure.reruns, judgement));
        if failure.is_near_miss {
            remarks.push(Sentence::plain("The hunt found no input that fails by a clear margin."));
        }
        if *is_made_up && self.findings.coverage.is_validity_inferred {
            remarks.push(Sentence::new(Neutral).marked(Warning, "Validity was inferred").text(
                " from the inputs seen, with no validator to vouch for it. Check this input \
                 against the statement.",
            ));
        }
        if let Some(Answer { source: AnswerSource::Program(program), .. }) = &test.answer {
            remarks.push(Sentence::plain(format!(
                "The expected output is that of {program}, which may be the wrong one."
            )));
        }
        remarks
    }
}

fn slowest_recipe(subject: &str, survival: &Survival) -> Option<Node> {
    Some(Node::text(format!("{subject}: {}.", survival.slowest.recipe.as_ref()?.words)))
}

fn history(failure: &Failure) -> Vec<Sentence> {
    let Failure { first, inputs_tried, .. } = failure;
    let sizes = if failure.size.amount < first.size.amount {
        format!("shrunk from {} to {}", size(first.size), size(failure.size))
    } else {
        format!("it has {}", size(failure.size))
    };
    let inputs = counted(*inputs_tried, "input");
    let found = Sentence::plain(format!("Found on {}, after {inputs}; {sizes}.", first.name));
    let advice = match failure.shrinking {
        Shrinking::Finished => return vec![found],
        Shrinking::CutShort => "Shrinking was cut short, so a smaller input may fail too.",
        Shrinking::LacksAnswers => "To shrink it, give a right solution with --reference.",
    };
    vec![found, Sentence::plain(advice)]
}

fn stability(reruns: Reruns, judgement: &Judgement) -> Vec<Sentence> {
    let Reruns { runs, failures } = reruns;
    if runs == 0 {
        return vec![Sentence::plain("It was not run again, so it may not fail every time.")];
    }
    if !reruns.is_unstable() {
        let caveat = if judgement.is_clear { "" } else { " It is close to the limit, though." };
        let text = format!("Run again alone, it failed {runs} of {runs} times.{caveat}");
        return vec![Sentence::plain(text)];
    }
    let cause = match judgement.verdict {
        Verdict::Tle | Verdict::Mle => "It may be close to the limit. If not,",
        _ => "Undefined behaviour is a common cause:",
    };
    vec![
        Sentence::plain("The failure is ")
            .marked(Warning, "unstable")
            .text(format!(": run again alone, it failed {failures} of {runs} times.")),
        Sentence::plain(format!("{cause} for C and C++, --sanitize may tell why.")),
    ]
}

fn or_nothing(output: &str) -> String {
    if output.trim().is_empty() { "(nothing)" } else { output }.into()
}

fn size(size: InputSize) -> String {
    counted(size.amount, size.unit)
}

fn percent_of_time(survival: &Survival, limits: Limits) -> f64 {
    100.0 * survival.slowest.judgement.cost.cpu_seconds / limits.seconds
}

fn percent_of_memory(survival: &Survival, limits: Limits) -> f64 {
    100.0 * survival.hungriest.judgement.cost.peak_bytes as f64 / limits.bytes() as f64
}
