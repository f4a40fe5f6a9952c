//! The account of one program's failure: the verdict, the input, and how to see it again.

use std::fmt::Write;

use super::{HuntReport, size};
use crate::base::display::escape::{printable, printable_lines, printable_path, shorten};
use crate::base::display::human::counted;
use crate::model::{Answer, AnswerSource, Room, Verdict};
use crate::records::hunt::{Attempt, Failure, Reruns, Shrinking};
use crate::report::terminal::{BAD, BOLD, WARNING, error_tail};

/// An input is printed if it has no more lines, and no longer ones, than this.
const MAX_INPUT_LINES: usize = 60;
const MAX_LINE_LENGTH: usize = 120;
const MAX_PICTURE_ROWS: usize = 30;
const MAX_OUTPUT_LINES: usize = 10;

pub fn describe(report: &HuntReport, program: usize, failure: &Failure) -> String {
    let Attempt { test, judgement, is_made_up } = &failure.witness;
    let verdict = judgement.verdict;
    let style = BAD.bold();
    let note = printable(&judgement.note);
    let mut out = format!("{style}{verdict} ({}){style:#}: {note}\n", verdict.meaning());
    out += &history(failure);
    out += &stability(failure.reruns, judgement.verdict, judgement.is_clear);
    if *is_made_up && report.findings.coverage.is_validity_inferred {
        let _ = writeln!(
            out,
            "{WARNING}Validity was inferred{WARNING:#} from the inputs seen, with no validator to \
             vouch for it. Check this input against the statement."
        );
    }

    if let Some(Answer { source: AnswerSource::Program(lender), .. }) = &test.answer {
        let lender = printable(lender);
        let _ =
            writeln!(out, "The expected output is that of {lender}, which may be the wrong one.");
    }

    out += &input(&test.input);
    let room = Room { rows: MAX_PICTURE_ROWS, columns: report.screen.columns };
    if let Some(picture) = report.problem.picture(test, judgement.actual.as_bytes(), room) {
        let _ = write!(out, "\n{BOLD}Picture{BOLD:#}\n{}", report.screen.show(&picture));
    }
    out.push('\n');
    match test.answer_text() {
        Some(answer) => out += &labelled("Expected", &String::from_utf8_lossy(answer)),
        None => out += &labelled("Expected", "(not known: no reference answered this input)"),
    }
    out += &labelled("Actual", &judgement.output_start);
    out += &error_tail(&judgement.errors);

    if !report.files.are_saved {
        return out;
    }
    let saved = report.files.smallest(program);
    let beside = if test.answer.is_some() { ", beside its answer" } else { "" };
    let _ = writeln!(out, "\nSaved as {}{beside}. To see it fail again:", printable_path(&saved));
    let _ = writeln!(out, "  {}", printable(&(report.repeat_command)(program, &saved)));
    out
}

fn history(failure: &Failure) -> String {
    let mut out = format!(
        "Found on {}, after {}; ",
        printable(&failure.first.name),
        counted(failure.inputs_tried, "input")
    );
    if failure.size.amount < failure.first.size.amount {
        let _ =
            writeln!(out, "shrunk from {} to {}.", size(failure.first.size), size(failure.size));
    } else {
        let _ = writeln!(out, "it has {}.", size(failure.size));
    }
    out + match failure.shrinking {
        Shrinking::Finished => "",
        Shrinking::CutShort => "Shrinking was cut short, so a smaller input may fail too.\n",
        Shrinking::LacksAnswers => "To shrink it, give a right solution with --reference.\n",
    }
}

fn stability(reruns: Reruns, verdict: Verdict, is_clear: bool) -> String {
    let Reruns { runs, failures } = reruns;
    if runs == 0 {
        return "It was not run again, so it may not fail every time.\n".into();
    }
    if !reruns.is_unstable() {
        let caveat = if is_clear { "" } else { " It is close to the limit, though." };
        return format!("Run again alone, it failed {runs} of {runs} times.{caveat}\n");
    }
    let style = WARNING.bold();
    let cause = match verdict {
        Verdict::Tle | Verdict::Mle => "It may be close to the limit. If not,",
        _ => "Undefined behaviour is a common cause:",
    };
    format!(
        "The failure is {style}unstable{style:#}: run again alone, it failed {failures} of {runs} \
         times.\n{cause} for C and C++, --sanitize may tell why.\n"
    )
}

/// The whole input, or nothing if it is too large to read.
fn input(input: &[u8]) -> String {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines().enumerate();
    if !lines.all(|(number, line)| number < MAX_INPUT_LINES && line.len() <= MAX_LINE_LENGTH) {
        return String::new();
    }
    format!("\n{BOLD}Input{BOLD:#}\n{}\n", printable_lines(&text))
}

/// The start of an output, with its lines under each other beside the label.
fn labelled(label: &str, text: &str) -> String {
    let mut lines: Vec<_> = text.trim_end().lines().take(MAX_OUTPUT_LINES + 1).collect();
    if lines.is_empty() {
        lines.push("(nothing)");
    }
    if let Some(one_too_many) = lines.get_mut(MAX_OUTPUT_LINES) {
        *one_too_many = "…";
    }
    let mut out = String::new();
    for (number, line) in lines.into_iter().enumerate() {
        let label = if number == 0 { label } else { "" };
        let _ = writeln!(
            out,
            "{BOLD}{label:8}{BOLD:#}  {}",
            printable(&shorten(line, MAX_LINE_LENGTH))
        );
    }
    out
}
