//! Guesses what the user could do about a run, should it turn out to be a failure.

use super::execution::Ending;
use super::slot::SlotRun;
use crate::base::display::human;
use crate::program::built::Program;

pub fn for_failure(
    program: &Program,
    outcome: &SlotRun,
    small_stack: Option<u64>,
) -> Option<String> {
    let mut options = Vec::new();
    if let Some(name) = unasked_input(program, outcome) {
        options.push(format!("--input-file {name}"));
    }
    if let Some(name) = unasked_output(program, outcome) {
        options.push(format!("--output-file {name}"));
    }
    if !options.is_empty() && program.sees_users_folder {
        return Some(format!("it seems to use a file: try {}", options.join(" ")));
    }
    if outcome.lacks_output_file {
        return Some(format!("it wrote no {}", program.named_files.output.as_ref()?));
    }
    let has_crashed = matches!(outcome.execution.ending, Ending::Signalled(_));
    let bytes = small_stack.filter(|_| has_crashed)?;
    Some(format!("this system limits the stack to {}", human::bytes(bytes)))
}

fn unasked_input<'a>(program: &'a Program, outcome: &SlotRun) -> Option<&'a String> {
    let names = &program.mentions.input_names;
    let is_given = program.named_files.input.as_ref().is_some_and(|given| names.contains(given));
    if outcome.has_read_input || is_given {
        return None;
    }
    names.iter().find(|name| !outcome.written_files.contains(name))
}

fn unasked_output<'a>(program: &'a Program, outcome: &'a SlotRun) -> Option<&'a String> {
    let names = &program.mentions.output_names;
    let is_given = program.named_files.output.as_ref().is_some_and(|given| names.contains(given));
    if !outcome.execution.output.is_empty() || is_given {
        return None;
    }
    let has_finished = outcome.execution.ending == Ending::Exited(0);
    names.first().or(outcome.written_files.first().filter(|_| has_finished))
}
