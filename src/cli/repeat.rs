//! The `run` command that repeats a failure which `stress` found.
//!
//! It is the user's own command line without the options that only steer the hunt, so no option
//! that bears on the verdict can be forgotten.

use std::path::Path;

use super::arguments::command_without;
use crate::base::display::escape;
use crate::program::{Limits, Source};
use crate::records::hunt::Outcome;
use crate::session::{FinishedHunt, HuntOptions};

const HUNT_OPTIONS: [&str; 10] = [
    "--cases",
    "--count",
    "--family",
    "--out",
    "--seed",
    "--shrink-time",
    "--size",
    "--steps",
    "--threads",
    "--time",
];
const PROGRAM_OPTIONS: [&str; 4] = ["--program", "--flags", "--input-file", "--output-file"];

/// For the program with this number, and its saved input.
pub fn command(options: &HuntOptions, hunt: &FinishedHunt, program: usize, input: &Path) -> String {
    let finding = &hunt.findings.programs[program];
    let source = &hunt.sources[program];
    let cases = escape::command(["--cases", &input.to_string_lossy()]);
    // A problem's own programs may lie in an archive, so only the user's can be singled out.
    let is_users = !options.programs.commands.is_empty();
    let lacks_answer = matches!(&finding.outcome, Outcome::Failed(failure) if failure.witness.test.answer.is_none());
    if is_users && lacks_answer {
        // With the problem named, `run` would wait for the same reference in vain. The checker that
        // accepts anything keeps the input from being taken for a mistyped grid.
        let words = [program_words(source), limit_words(finding.limits)].concat();
        return format!("gridrace run {} --checker true {cases}", escape::command(words));
    }

    let mut with_values = HUNT_OPTIONS.to_vec();
    let mut flags = vec!["--"];
    let mut added = String::new();
    let mut other_tools = options.problem.tools.clone();
    other_tools.generators.clear();
    // A generator stays only if nothing else says that the problem is the user's own.
    if options.problem.name.is_some() || !other_tools.is_empty() {
        with_values.push("--generator");
    }
    if is_users && hunt.sources.len() > 1 {
        with_values.extend(PROGRAM_OPTIONS);
        flags.push("--sanitize");
        added = format!(" {}", escape::command(program_words(source)));
    }
    let own = command_without(&with_values, &flags).replacen("stress", "run", 1);
    format!("{own}{added} {cases}")
}

/// The options that give one program alone.
fn program_words(source: &Source) -> Vec<String> {
    let mut command = vec![source.path().to_string_lossy().into_owned()];
    command.extend_from_slice(&source.arguments);
    let mut words = vec!["--program".to_owned(), escape::command(command)];
    if !source.flags.is_empty() {
        words.push(format!("--flags={}", escape::command(&source.flags)));
    }
    if source.sanitize {
        words.push("--sanitize".into());
    }
    words.extend(source.named_files.input.iter().map(|name| format!("--input-file={name}")));
    words.extend(source.named_files.output.iter().map(|name| format!("--output-file={name}")));
    words
}

fn limit_words(limits: Limits) -> Vec<String> {
    vec![format!("--time-limit={}", limits.seconds), format!("--memory-limit={}", limits.megabytes)]
}
