//! The last line of a command that exits with 3: why it is not known that all is well, and what
//! would settle it.

use super::Emphasis::{Neutral, Warning};
use super::{Node, Sentence};
use crate::base::display::human::counted;
use crate::records::RunGap;

pub const ONLY_COMPARED: &str = "the programs agree, but no answer is known to be right. Give \
    answer files, or name the program that you trust with --reference.";

pub fn node(why: &str) -> Node {
    let opening = Sentence::new(Neutral).marked(Warning, "Not known to hold");
    Node::Paragraph(opening.text(format!(": {why}")))
}

pub fn of_run(gap: &RunGap) -> String {
    match gap {
        RunGap::NeverRan { solver, reason, others } => {
            let others = match others.len() {
                0 => String::new(),
                count => format!(", nor did {}", counted(count, "other solver")),
            };
            format!("{solver} never ran ({reason}){others}. Mend that, or leave it out.")
        }
        RunGap::LeftOut(why) => format!("{why}. A judge that runs it may decide otherwise."),
        RunGap::NoAnswerChecked => {
            "no answer was checked. Give answer files or a --reference.".into()
        }
        RunGap::OnlyCompared => ONLY_COMPARED.into(),
        RunGap::NotCompared { solver } => format!(
            "{solver} was never timed beside the baseline. Choose cases that both of them solve."
        ),
        RunGap::GateUndecided { has_budget } => {
            let more = if *has_budget { "Raise --budget" } else { "Give more --rounds" };
            format!("the gate is undecided. {more}, or use larger cases.")
        }
    }
}
