//! What a hunt leaves behind: the inputs that it found, and an account of them for the terminal.

mod failure;

mod survival;

use std::fmt::Write;
use std::path::Path;

use super::picture::Screen;
use super::terminal::{BAD, BOLD, Columns, WARNING};
use crate::base::display::escape::printable;
use crate::base::display::human::counted;
use crate::model::{InputSize, Problem, Verdict};
use crate::program::Obstacle;
use crate::records::hunt::{Finding, HuntFiles, HuntRecord, Outcome};

pub struct HuntReport<'a> {
    pub problem: &'a dyn Problem,
    pub findings: &'a HuntRecord,
    pub files: &'a HuntFiles,
    pub screen: Screen,
    /// The command that makes a program, by its number, fail again on a saved input.
    pub repeat_command: &'a dyn Fn(usize, &Path) -> String,
}

impl HuntReport<'_> {
    pub fn render(&self) -> String {
        match &self.findings.programs[..] {
            [only] => self.of_one(only),
            _ => self.of_several(),
        }
    }

    fn of_one(&self, finding: &Finding) -> String {
        let coverage = &self.findings.coverage;
        match &finding.outcome {
            Outcome::Failed(found) => failure::describe(self, 0, found),
            Outcome::Survived(costs) => {
                survival::coverage(coverage) + &survival::costs(costs, finding.limits, self.files)
            }
            Outcome::Unrunnable(_) | Outcome::Untried => String::new(),
        }
    }

    fn of_several(&self) -> String {
        let mut out = String::new();
        let mut has_survivor = false;
        for (program, finding) in self.findings.programs.iter().enumerate() {
            match &finding.outcome {
                Outcome::Failed(found) => {
                    let _ = writeln!(out, "{BOLD}== {} =={BOLD:#}", printable(&finding.name));
                    let _ = writeln!(out, "{}", failure::describe(self, program, found));
                }
                Outcome::Unrunnable(obstacle) => {
                    let _ = writeln!(out, "{BOLD}== {} =={BOLD:#}", printable(&finding.name));
                    let _ = writeln!(out, "It {obstacle}\n");
                }
                Outcome::Survived(_) => has_survivor = true,
                Outcome::Untried => {}
            }
        }
        if has_survivor {
            let subject = if !out.is_empty() { "The other programs" } else { "All programs" };
            let _ = writeln!(out, "{BOLD}== {subject} =={BOLD:#}");
            let _ = writeln!(out, "{}", survival::coverage(&self.findings.coverage));
        }
        out + &self.table()
    }

    fn table(&self) -> String {
        let mut table = Columns::new(&["program", "result", "detail", "input"]);
        for (program, finding) in self.findings.programs.iter().enumerate() {
            let name = finding.name.clone();
            match &finding.outcome {
                Outcome::Failed(found) => {
                    let mut result = found.witness.judgement.verdict.to_string();
                    if found.reruns.is_unstable() {
                        result += ", unstable";
                    }
                    let input = self.files.shown(&self.files.smallest(program));
                    table.add(BAD, [name, result, size(found.size), input]);
                }
                Outcome::Survived(costs) => {
                    let (style, result) = survival::result(&self.findings.coverage);
                    let detail = survival::brief_costs(costs, finding.limits);
                    let input = self.files.shown(&self.files.slowest(program));
                    table.add(style, [name, result.into(), detail, input]);
                }
                Outcome::Unrunnable(Obstacle::CompileError(_)) => {
                    table.add(BAD, [&name, Verdict::Ce.code(), Verdict::Ce.meaning(), ""]);
                }
                Outcome::Unrunnable(Obstacle::MissingLanguage(_)) => {
                    table
                        .add(WARNING, [&name, Verdict::Skip.code(), "its language is missing", ""]);
                }
                Outcome::Untried => table.add(WARNING, [&name, "not tried", "", ""]),
            }
        }
        table.render()
    }
}

fn size(size: InputSize) -> String {
    counted(size.amount, size.unit)
}
