//! What a hunt that found no failure did and did not try.

use super::Emphasis::{self, Good, Neutral, Warning};
use super::{Node, Sentence};
use crate::base::display::human::{counted, grouped};
use crate::records::hunt::Coverage;

const MAX_NAMES: usize = 8;

/// Says that all is well only if the hunt was complete, and had answers to compare with.
pub fn result(coverage: &Coverage) -> (Emphasis, &'static str) {
    match Assurance::of(coverage) {
        Assurance::Incomplete => (Warning, "incomplete"),
        Assurance::Inconclusive => (Warning, "inconclusive"),
        Assurance::Unchecked => (Warning, "no answer checked"),
        Assurance::Full => (Good, "no failure"),
    }
}

/// What it proves that no input failed.
enum Assurance {
    Incomplete,
    Inconclusive,
    Unchecked,
    Full,
}

impl Assurance {
    fn of(coverage: &Coverage) -> Self {
        if !coverage.is_complete() {
            Self::Incomplete
        } else if coverage.excused.is_some() {
            Self::Inconclusive
        } else if coverage.unchecked == coverage.inputs {
            Self::Unchecked
        } else {
            Self::Full
        }
    }
}

pub fn nodes(coverage: &Coverage) -> Vec<Node> {
    let mut nodes = vec![Node::Paragraph(opening(coverage))];
    if !coverage.left_out.is_empty() {
        nodes.push(Node::text(left_out(&coverage.left_out)));
    }
    if let Some(excused) = &coverage.excused {
        let inputs = counted(excused.count, "input");
        let (first, rest) = excused.first.split_once('\n').unwrap_or((&excused.first, ""));
        nodes.push(warning(
            format!("The reference or the checker failed on {inputs}"),
            format!(", which may be invalid; a --validator would tell. At first, {first}"),
        ));
        nodes.extend(Node::lines(rest));
    }
    if let Some(smallest) = &coverage.smallest_unchecked {
        let cause = if coverage.has_reference {
            let size = counted(smallest.size.amount, smallest.size.unit);
            format!(": the reference did not answer. The smallest is {}, of {size}.", smallest.name)
        } else {
            ": there is no --reference to answer them.".into()
        };
        let unchecked = counted(coverage.unchecked, "input");
        nodes.push(warning(format!("{unchecked} tested only time, memory and crashes"), cause));
    }
    if coverage.only_compared > 0 {
        nodes.push(Node::text(format!(
            "On {}, the programs were only compared with each other.",
            counted(coverage.only_compared, "input")
        )));
    }
    if coverage.is_validity_inferred {
        nodes.push(Node::text(
            "Validity was inferred, so only what held in the inputs seen was tried. A --validator \
             widens the hunt.",
        ));
    }
    nodes
}

fn opening(coverage: &Coverage) -> Sentence {
    let inputs = counted(coverage.inputs, "input");
    let (emphasis, result) = result(coverage);
    let the_hunt_is = Sentence::plain("The hunt is ").marked(emphasis, result);
    let starting = |words| Sentence::new(Neutral).marked(emphasis, words);
    match Assurance::of(coverage) {
        Assurance::Incomplete => {
            the_hunt_is.text(format!(": {inputs} passed, but {}", gap(coverage)))
        }
        Assurance::Inconclusive => the_hunt_is.text(format!(": tried {inputs}.")),
        Assurance::Unchecked => {
            starting("No answer was checked").text(format!(": tried {inputs}."))
        }
        Assurance::Full if coverage.required == 0 => {
            starting("No failure").text(format!(": tried {inputs}."))
        }
        Assurance::Full => starting("No failure").text(format!(
            ": tried {inputs}, including the problem's {}.",
            counted(coverage.required, "test")
        )),
    }
}

fn warning(news: String, detail: String) -> Node {
    Node::Paragraph(Sentence::new(Neutral).marked(Warning, news).text(detail))
}

/// Why a hunt is incomplete.
fn gap(coverage: &Coverage) -> String {
    if coverage.left_out.is_empty() {
        return "it was stopped early.".into();
    }
    let cause = if coverage.was_cut_short { "it was stopped" } else { "the time ran out" };
    let advice = if coverage.was_cut_short { "" } else { " Give more --time." };
    format!(
        "{cause} before {} of the problem's {}.{advice}",
        grouped(coverage.left_out.len() as u64),
        counted(coverage.required, "test"),
    )
}

fn left_out(tests: &[String]) -> String {
    let mut names = tests[..tests.len().min(MAX_NAMES)].join(", ");
    if tests.len() > MAX_NAMES {
        names += &format!(" and {} more", grouped((tests.len() - MAX_NAMES) as u64));
    }
    format!("Left out: {names}.")
}
