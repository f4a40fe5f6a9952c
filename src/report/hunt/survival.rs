//! The account of a hunt that found no failure: what it did and did not try, and the worst costs.

use std::fmt::Write;

use anstyle::Style;

use super::{HuntFiles, size};
use crate::base::display::escape::printable;
use crate::base::display::human::{bytes, counted, grouped, seconds};
use crate::program::Limits;
use crate::records::hunt::{Coverage, Survival};
use crate::report::terminal::{GOOD, WARNING};

const MAX_NAMES: usize = 8;

/// Says that all is well only if the hunt was complete, and had answers to compare with.
pub fn coverage(coverage: &Coverage) -> String {
    let warning = WARNING.bold();
    let good = GOOD.bold();
    let inputs = counted(coverage.inputs, "input");
    let mut out = if !coverage.is_complete() {
        format!(
            "The hunt is {warning}incomplete{warning:#}: {inputs} passed, but {}",
            gap(coverage)
        )
    } else if coverage.excused.is_some() {
        format!("The hunt is {warning}inconclusive{warning:#}: tried {inputs}.\n")
    } else if coverage.unchecked == coverage.inputs {
        format!("{warning}No answer was checked{warning:#}: tried {inputs}.\n")
    } else if coverage.required == 0 {
        format!("{good}No failure{good:#}: tried {inputs}.\n")
    } else {
        let required = counted(coverage.required, "test");
        format!("{good}No failure{good:#}: tried {inputs}, including the problem's {required}.\n")
    };
    if let Some(excused) = &coverage.excused {
        let inputs = counted(excused.count, "input");
        let _ = writeln!(
            out,
            "{WARNING}The reference or the checker failed on {inputs}{WARNING:#}, which may be \
             invalid; a --validator would tell. At first, {}",
            excused.first
        );
    }
    out += &missing_answers(coverage);
    if coverage.is_validity_inferred {
        out += "Validity was inferred, so only what held in the inputs seen was tried. A --validator widens the hunt.\n";
    }
    out
}

/// The same for a row of a table.
pub fn result(coverage: &Coverage) -> (Style, &'static str) {
    if !coverage.is_complete() {
        (WARNING, "incomplete")
    } else if coverage.excused.is_some() {
        (WARNING, "inconclusive")
    } else if coverage.unchecked == coverage.inputs {
        (WARNING, "no answer checked")
    } else {
        (GOOD, "no failure")
    }
}

fn missing_answers(coverage: &Coverage) -> String {
    let mut out = String::new();
    if let Some(smallest) = &coverage.smallest_unchecked {
        let unchecked = counted(coverage.unchecked, "input");
        let _ =
            write!(out, "{WARNING}{unchecked} tested only time, memory and crashes{WARNING:#}: ");
        if coverage.has_reference {
            let name = printable(&smallest.name);
            let size = size(smallest.size);
            let _ =
                writeln!(out, "the reference did not answer. The smallest is {name}, of {size}.");
        } else {
            out += "there is no --reference to answer them.\n";
        }
    }
    if coverage.only_compared > 0 {
        let compared = counted(coverage.only_compared, "input");
        let _ = writeln!(out, "On {compared}, the programs were only compared with each other.");
    }
    out
}

/// What an incomplete hunt left out.
fn gap(coverage: &Coverage) -> String {
    let left_out = &coverage.left_out;
    if left_out.is_empty() {
        return "it was stopped early.\n".into();
    }
    let cause = if coverage.was_cut_short { "it was stopped" } else { "the time ran out" };
    let mut names = left_out[..left_out.len().min(MAX_NAMES)].join(", ");
    if left_out.len() > MAX_NAMES {
        let _ = write!(names, " and {} more", grouped((left_out.len() - MAX_NAMES) as u64));
    }
    let advice = if coverage.was_cut_short { "" } else { " Give more --time." };
    format!(
        "{cause} before {} of the problem's {}.{advice}\nLeft out: {}.\n",
        grouped(left_out.len() as u64),
        counted(coverage.required, "test"),
        printable(&names)
    )
}

/// The highest time and memory of a lone program.
pub fn costs(survival: &Survival, limits: Limits, files: &HuntFiles) -> String {
    let Survival { slowest, hungriest } = survival;
    format!(
        "Highest time    {}, {:.0}% of the {} limit: {}\n\
         Highest memory  {}, {:.0}% of the {} limit: {}\n",
        seconds(slowest.judgement.cost.cpu_seconds),
        percent_of_time(survival, limits),
        seconds(limits.seconds),
        files.shown(&files.slowest(0)),
        bytes(hungriest.judgement.cost.peak_bytes),
        percent_of_memory(survival, limits),
        bytes(limits.bytes()),
        files.shown(&files.hungriest(0)),
    )
}

/// The same for a row of a table.
pub fn brief_costs(survival: &Survival, limits: Limits) -> String {
    format!(
        "{:.0}% of the time, {:.0}% of the memory",
        percent_of_time(survival, limits),
        percent_of_memory(survival, limits)
    )
}

fn percent_of_time(survival: &Survival, limits: Limits) -> f64 {
    100.0 * survival.slowest.judgement.cost.cpu_seconds / limits.seconds
}

fn percent_of_memory(survival: &Survival, limits: Limits) -> f64 {
    100.0 * survival.hungriest.judgement.cost.peak_bytes as f64 / limits.bytes() as f64
}
