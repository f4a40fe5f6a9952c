//! What a hunt that found no failure did and did not try.

use super::Emphasis::{self, Good, Neutral, Warning};
use super::{Node, Sentence, gap};
use crate::base::display::human::{counted, grouped};
use crate::model::BoundOrigin;
use crate::records::coverage::{Coverage, HuntGap, ReachedLimit};

const MAX_NAMES: usize = 8;

/// Says that all is well only if the hunt left no gap.
pub fn result(coverage: &Coverage) -> (Emphasis, &'static str) {
    match coverage.gap() {
        None => (Good, "no failure"),
        Some(HuntGap::Inconclusive) => (Warning, "inconclusive"),
        Some(HuntGap::NoAnswerChecked) => (Warning, "no answer checked"),
        Some(HuntGap::OnlyCompared) => (Warning, "no difference"),
        Some(HuntGap::LimitsUnknown | HuntGap::LimitsNotFound | HuntGap::LimitOnlySeen(_)) => {
            (Warning, "limits unknown")
        }
        Some(_) => (Warning, "incomplete"),
    }
}

pub fn nodes(coverage: &Coverage) -> Vec<Node> {
    let mut nodes = vec![Node::Paragraph(opening(coverage))];
    if coverage.screened > 0 {
        let screened = counted(coverage.screened, "more input");
        nodes.push(Node::text(format!("{screened} ran only to guide the search.")));
    }
    if !coverage.limits.is_empty() {
        let limits = Vec::from_iter(coverage.limits.iter().map(limit));
        nodes.push(Node::text(format!("Limits: {}.", limits.join("; "))));
    }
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
    let (emphasis, result) = result(coverage);
    let start = match coverage.gap() {
        None => Sentence::new(Neutral).marked(emphasis, "No failure"),
        Some(HuntGap::OnlyCompared) => Sentence::new(Neutral).marked(emphasis, "No difference"),
        Some(HuntGap::NoAnswerChecked) => {
            Sentence::new(Neutral).marked(emphasis, "No answer was checked")
        }
        Some(HuntGap::LimitsUnknown | HuntGap::LimitsNotFound | HuntGap::LimitOnlySeen(_)) => {
            Sentence::new(Neutral).marked(emphasis, "The limits are unknown")
        }
        Some(_) => Sentence::plain("The hunt is ").marked(emphasis, result),
    };
    let mut text = format!(": tried {}", counted(coverage.inputs, "input"));
    if coverage.required > 0 && coverage.left_out.is_empty() {
        text += &format!(", including the problem's {}", counted(coverage.required, "test"));
    }
    if !matches!(coverage.gap(), Some(HuntGap::OnlyCompared))
        && coverage.unchecked < coverage.inputs
    {
        text +=
            &format!(", and checked {}", counted(coverage.inputs - coverage.unchecked, "answer"));
    }
    start.text(text + ".")
}

/// Such as "n up to 200,000 (probed, reached)".
fn limit(reached: &ReachedLimit) -> String {
    let origin = match reached.limit.origin {
        BoundOrigin::Stated => "stated",
        BoundOrigin::Probed => "probed",
        BoundOrigin::Seen => "only seen",
        BoundOrigin::Guessed => "guessed",
    };
    let reach = match reached.highest {
        Some(highest) if highest >= reached.limit.value => "reached".into(),
        Some(highest @ 0..) => format!("reached {}", grouped(highest.unsigned_abs())),
        _ => "not reached".into(),
    };
    format!("{} up to {} ({origin}, {reach})", reached.limit.name, reached.limit.text)
}

fn warning(news: String, detail: String) -> Node {
    Node::Paragraph(Sentence::new(Neutral).marked(Warning, news).text(detail))
}

/// Why it is not known that all is well, and what would settle it.
pub fn conclusion(gap: &HuntGap, coverage: &Coverage) -> Node {
    const STATE_LIMITS: &str = "Give the statement's limits with --constraints.";
    let why = match gap {
        HuntGap::NeverRan(program) => {
            format!("{program} never ran. Install its language, or leave it out.")
        }
        HuntGap::Stopped => "the hunt was stopped early. Let it run to its end.".into(),
        HuntGap::TestsLeftOut => format!(
            "the time ran out before {} of the problem's {}. Give more --time.",
            grouped(coverage.left_out.len() as u64),
            counted(coverage.required, "test"),
        ),
        HuntGap::Inconclusive => {
            "the reference or the checker failed on inputs that may be valid. Give \
             --constraints or a --validator."
                .into()
        }
        HuntGap::NoAnswerChecked => "no answer was checked. Give a --reference.".into(),
        HuntGap::OnlyCompared => gap::ONLY_COMPARED.into(),
        HuntGap::LimitMissed(missed) => format!(
            "no valid input reached the limit of {} on {}. Give more --time, or a --generator \
             that reaches it.",
            missed.limit.text, missed.limit.name
        ),
        HuntGap::NoExtremeTried => {
            "no large input of the generator was tried. Give more --time, or a --size that it can \
             make."
                .into()
        }
        HuntGap::LimitsUnknown => format!(
            "with no generator, validator or complete constraints, the limits are unknown. \
             {STATE_LIMITS}"
        ),
        HuntGap::LimitsNotFound => {
            format!("the limits could not be learnt from the validator. {STATE_LIMITS}")
        }
        HuntGap::LimitOnlySeen(seen) => format!(
            "no limit was found for {}, so larger inputs may be valid. {STATE_LIMITS}",
            seen.limit.name
        ),
    };
    gap::node(&why)
}

fn left_out(tests: &[String]) -> String {
    let mut names = tests[..tests.len().min(MAX_NAMES)].join(", ");
    if tests.len() > MAX_NAMES {
        names += &format!(" and {} more", grouped((tests.len() - MAX_NAMES) as u64));
    }
    format!("Left out: {names}.")
}
