//! A run's failures, and the commands that repeat one of them or the whole run.

use std::path::Path;

use crate::base::display::escape::printable_path;
use crate::base::display::human::counted;
use crate::model::{CommandLine, Kind, Shard, Verdict};
use crate::records::{FailureRow, Records, picture_from_text};
use crate::report::analysis::failures::ShownFailures;
use crate::report::analysis::standings::ProblemResults;
use crate::report::document::Medium::{Html, Markdown, Terminal};
use crate::report::document::{FailureView, Node};

/// A compiler's first error is the one to read.
const COMPILER_LINES: usize = 12;

/// In brief for the terminal, and on the pages with all that repeats them.
pub fn nodes(records: &Records, problem: &ProblemResults) -> Vec<Node> {
    let ShownFailures { rows, hidden } = ShownFailures::choose(records, problem);
    let views = |view: fn(&Records, &FailureRow) -> FailureView| {
        vec![Node::Failures(rows.iter().map(|row| view(records, row)).collect())]
    };
    let mut nodes =
        vec![Node::Only(&[Terminal], views(brief)), Node::Only(&[Markdown, Html], views(whole))];
    if hidden > 0 && !rows.is_empty() {
        nodes.push(Node::note(format!(
            "{} not shown: correctness.csv has all, and failures.csv the saved ones.",
            counted(hidden, "more failure")
        )));
    }
    nodes
}

fn brief(records: &Records, row: &FailureRow) -> FailureView {
    let view = FailureView {
        verdict: row.verdict.code().into(),
        name: row.solver.to_string(),
        ..FailureView::default()
    };
    if row.verdict == Verdict::Ce {
        let message = if row.stderr.is_empty() { &row.note } else { &row.stderr };
        let lines: Vec<_> = message.lines().take(COMPILER_LINES).collect();
        return FailureView { compiler_message: lines.join("\n"), ..view };
    }
    let file = row.saved_input().map(|input| printable_path(&records.folder.join(input)));
    FailureView {
        place: row.place(),
        note: row.note.to_string(),
        dialogue: row.dialogue.to_string(),
        stderr: row.stderr.to_string(),
        file: file.unwrap_or_default(),
        ..view
    }
}

fn whole(records: &Records, row: &FailureRow) -> FailureView {
    let view = brief(records, row);
    if row.verdict == Verdict::Ce {
        return view;
    }
    FailureView {
        input: row.input_text.to_string(),
        picture: picture_from_text(&row.picture),
        expected: row.expected.to_string(),
        actual: row.actual.to_string(),
        // The pages lie in the result folder, and move with it.
        file: row.saved_input().unwrap_or_default().into(),
        command: failure_command(records, row).unwrap_or_default(),
        command_label: "To repeat it, from where the run was started".into(),
        ..view
    }
}

pub fn run_command(records: &Records) -> String {
    let run = &records.run;
    if run.shard == Shard::WHOLE {
        run.command.to_string()
    } else {
        format!("{} --shard {}", run.command, run.shard)
    }
}

/// The run's own command, on the saved input alone. Its paths hold from where the run was started.
pub fn failure_command(records: &Records, failure: &FailureRow) -> Option<String> {
    let folder = records.run.folder.as_deref().map_or(&*records.folder, Path::new);
    let input = folder.join(failure.saved_input()?);
    let solver = &records.solvers[records.order.solver(&failure.problem, &failure.solver)?];
    let line = match solver.kind {
        // Only built-in problems have variants, and they need nothing else of the command.
        Kind::Variant => CommandLine::default()
            .with_problem(&failure.problem)
            .with("--memory-limit", records.run.memory_limit)
            .repeating(&input)
            .with("--variant", [&*solver.solver]),
        Kind::Program => CommandLine::parse(&records.run.command)?.repeating(&input),
    };
    Some(line.with("--rounds", [0]).to_string())
}
