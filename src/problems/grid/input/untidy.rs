//! Reads a file that is not clean. Each problem that it may be for has a try, and the reading that
//! assumes least wins.

use std::path::Path;

use anyhow::{Result, bail};

use super::file::{Clean, Raw};
use crate::base::display::escape::printable;
use crate::base::order::Order;
use crate::base::reading::{Fault, Notes, decode};
use crate::problems::grid::format::{Draft, tolerant};
use crate::problems::grid::{Foreign, GridProblem, catalog};

/// Why a text is no input of one problem.
struct Mismatch {
    /// Whether it is in a format from another field that this problem knows.
    is_foreign: bool,
    fault: Fault,
}

/// `bytes` is the unpacked content of `raw`.
pub fn read(raw: Raw, bytes: &[u8], candidates: &[&'static GridProblem]) -> Result<Clean<'static>> {
    let (text, decoding_notes) = decode::decode(bytes).map_err(|fault| fault.in_file(raw.name))?;
    let mut readings = Vec::new();
    let mut failures = Vec::new();
    for &problem in candidates {
        match drafts(raw, problem, &text) {
            Ok((drafts, notes)) => {
                let notes = decoding_notes.clone().and(notes);
                readings.push(Clean { problem, text: problem.format.print(&drafts).into(), notes })
            }
            Err(fault) => failures.push(Mismatch {
                is_foreign: foreign_format(raw, problem, &text).is_some(),
                fault,
            }),
        }
    }

    readings.order_by_key(|reading| reading.notes.count());
    if let [one, other, ..] = &readings[..]
        && one.notes.count() == other.notes.count()
    {
        bail!(
            "{} could be an input for {} or for {}; name the problem",
            printable(raw.name),
            one.problem.name,
            other.problem.name
        );
    }
    if let Some(reading) = readings.into_iter().next() {
        return Ok(reading);
    }

    // The problem whose reader got furthest is the one that was meant.
    let furthest = failures
        .into_iter()
        .rev()
        .max_by_key(|failure| (failure.is_foreign, failure.fault.place()));
    let mut fault = furthest.expect("there is a problem to try").fault;
    if let Some(help) = other_problem(raw, &text, candidates) {
        fault = fault.with_help(help);
    }
    Err(fault.in_file(raw.name).into())
}

fn drafts(raw: Raw, problem: &GridProblem, text: &str) -> Result<(Vec<Draft>, Notes), Fault> {
    let Some(foreign) = foreign_format(raw, problem, text) else {
        return tolerant::read(text, &problem.format, raw.steps);
    };
    let mut notes = Notes::default();
    notes.add(format!("read as {}", foreign.name));
    Ok((vec![(foreign.read)(text, raw.steps)?], notes))
}

/// A format is known by its content, or else by the file's extension.
fn foreign_format(raw: Raw, problem: &GridProblem, text: &str) -> Option<&'static Foreign> {
    let name = raw.name.strip_suffix(".gz").unwrap_or(raw.name);
    let extension = Path::new(name).extension().unwrap_or_default();
    let by_content = problem.foreign.iter().find(|foreign| (foreign.recognises)(text));
    by_content.or_else(|| {
        problem.foreign.iter().find(|foreign| extension.eq_ignore_ascii_case(foreign.extension))
    })
}

/// A hint, if the text reads as an input of a problem that was not tried.
fn other_problem(raw: Raw, text: &str, tried: &[&GridProblem]) -> Option<String> {
    let mut readings = Vec::new();
    for other in catalog::ALL {
        if tried.iter().any(|problem| problem.name == other.name) {
            continue;
        }
        if let Some(foreign) = foreign_format(raw, other, text) {
            return Some(format!(
                "this looks like {}, which is an input for {}",
                foreign.name, other.name
            ));
        }
        if let Ok((_, notes)) = tolerant::read(text, &other.format, None) {
            readings.push((notes.count(), other.name));
        }
    }
    let (_, name) = readings.into_iter().min()?;
    Some(format!("this looks like an input for {name}"))
}
