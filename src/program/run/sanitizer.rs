//! Reads a sanitizer's report for the fault, and for the line of the user's code that made it.

use super::execution::{Ending, Execution};
use crate::base::display::escape::shorten;
use crate::program::built::Program;

/// The sanitizers are told to exit with this, so that a program's own words are never a finding.
const EXIT_CODE: i32 = 86;
const SETTINGS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:halt_on_error=1"),
];
const ADDRESS_MARK: &str = "ERROR: AddressSanitizer: ";
const BEHAVIOUR_MARK: &str = ": runtime error: ";
const ASSERTION_MARK: &str = ": Assertion ";
const MAX_ERROR_CHARACTERS: usize = 2000;
const MAX_PLACES: usize = 4;

/// A line of the user's code.
#[derive(PartialEq)]
struct CodeLine<'a> {
    file: &'a str,
    line: usize,
    code: &'a str,
}

pub fn variables() -> [(&'static str, String); 2] {
    SETTINGS.map(|(name, value)| (name, format!("{value}:exitcode={EXIT_CODE}")))
}

/// Sets the execution's finding, and cuts its errors down to what a reader needs.
pub fn read_report(program: &Program, execution: &mut Execution) {
    let lines: Vec<_> = execution.errors.lines().collect();
    let start = lines.iter().position(|line| fault_in(line).is_some());
    let Some(start) = start.filter(|_| execution.ending == Ending::Exited(EXIT_CODE)) else {
        let excess = execution.errors.chars().count().saturating_sub(MAX_ERROR_CHARACTERS);
        execution.errors = execution.errors.chars().skip(excess).collect();
        return;
    };
    let fault = fault_in(lines[start]).unwrap_or_default();
    // Later stacks tell where the memory came from, not where the fault is.
    let stack = lines[start..].iter().take_while(|line| !line.contains(" is located "));
    let mut places = Vec::new();
    for place in stack.filter_map(|line| place_in(line, &program.mentions.texts)) {
        if places.len() < MAX_PLACES && !places.contains(&place) {
            places.push(place);
        }
    }
    let finding = match places.first() {
        Some(place) => format!("{fault} at {}:{}", place.file, place.line),
        None => fault,
    };
    let quoted =
        places.iter().map(|at| format!("{}:{}: {}", at.file, at.line, shorten(at.code, 200)));
    execution.errors = Vec::from_iter(quoted).join("\n");
    execution.finding = Some(finding);
}

fn fault_in(line: &str) -> Option<String> {
    if let Some((_, rest)) = line.split_once(ADDRESS_MARK) {
        let fault = rest.split(" on ").next()?.split([':', '(']).next()?;
        return Some(fault.trim().into());
    }
    if let Some((_, rest)) = line.split_once(BEHAVIOUR_MARK) {
        return Some(shorten(rest, 200));
    }
    let (_, rest) = line.split_once(ASSERTION_MARK)?;
    Some(format!("assertion {}", shorten(rest.trim_end_matches('.'), 200)))
}

/// Goes by the file's name alone, because a cached build may come from a copy in another folder.
fn place_in<'a>(line: &str, texts: &'a [(String, String)]) -> Option<CodeLine<'a>> {
    for (file, text) in texts {
        let Some((_, rest)) = line.split_once(&format!("/{file}:")) else { continue };
        let line: usize = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let code = text.lines().nth(line.checked_sub(1)?)?.trim();
        return Some(CodeLine { file, line, code });
    }
    None
}
