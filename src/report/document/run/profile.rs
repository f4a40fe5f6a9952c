//! The functions and lines that take more instructions than in the baseline.

use crate::base::display::escape::shorten;
use crate::base::display::human::grouped;
use crate::model::Metric;
use crate::records::{GateResult, Records};
use crate::report::analysis::profile::{CodeChange, CodeGrowth};
use crate::report::analysis::standings::ProblemResults;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Emphasis, HeadedField, Node, Sentence, TextTable};

const MAX_ROWS: usize = 8;
const MAX_CHARACTERS: usize = 70;

/// For each rival of the baseline, on the dataset where it has grown most.
pub fn section(records: &Records, problem: &ProblemResults) -> Node {
    let mut results = records.gate_results();
    results.retain(|result| {
        let has_grown = result.ratio.median > 1.0 && !result.metric.is_tie(result.ratio);
        result.metric == Metric::Instructions && has_grown
    });
    let mut nodes = Vec::new();
    for solver in &problem.solvers {
        let own = results.iter().filter(|result| result.timing.solver == solver.name());
        if let Some(worst) =
            own.max_by(|one, other| one.ratio.median.total_cmp(&other.ratio.median))
        {
            nodes.extend(of_rival(records, worst));
        }
    }
    Node::section("What grew", nodes)
}

fn of_rival(records: &Records, result: &GateResult) -> Vec<Node> {
    let [baseline, rival] = [result.baseline, result.timing].map(|timing| &*timing.solver);
    let CodeGrowth { functions, lines } = CodeGrowth::of(records, result);
    if functions.is_empty() && lines.is_empty() {
        return Vec::new();
    }
    let lead =
        Sentence::plain("Where ").name(rival).text(" takes more instructions than ").name(baseline);
    let lead = lead.text(format!(
        " on {}. A dash marks code that is new, or was hardly run.",
        result.timing.dataset
    ));
    let names = [baseline, rival];
    vec![Node::Paragraph(lead), table(names, &functions), table(names, &lines)]
}

fn table([baseline, rival]: [&str; 2], changes: &[CodeChange]) -> Node {
    let mut table = TextTable::default();
    for &CodeChange { function, code, ref places, old, new } in changes.iter().take(MAX_ROWS) {
        let place = |(file, line): &(&str, u32)| {
            format!("{}:{line}", file.rsplit('/').next().unwrap_or(file))
        };
        let old_count = if old == 0 { "–".into() } else { grouped(old) };
        let fields: &[HeadedField] = &[
            (Left, "line", &Vec::from_iter(places.iter().map(place)).join(", ")),
            (Left, "function", &shorten(function, MAX_CHARACTERS)),
            (Right, baseline, &old_count),
            (Right, rival, &grouped(new)),
            (Right, "increase", &format!("+{}", grouped(new - old))),
            (Left, "code", &shorten(code, MAX_CHARACTERS)),
        ];
        table.add_headed(Emphasis::Neutral, fields);
    }
    Node::Table(table.without_empty_columns())
}
