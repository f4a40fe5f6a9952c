//! Makes tests of cases, whether they are generated or stored.

use anyhow::{Context, Result};

use crate::base::sys::interrupt;
use crate::model::{AnswerSource, ParsedCase, Test};
use crate::problems::grid::GridProblem;
use crate::problems::grid::format::{Draft, answers};
use crate::problems::grid::storage::Size;
use crate::problems::grid::truth::Truth;

/// A case on its way into a test.
pub(super) struct NamedDraft {
    pub name: String,
    pub draft: Draft,
    /// What its answer file says.
    pub answer: Option<u64>,
}

/// About how much work a case is, in cells: its own, those it grows into, and some for handling.
pub(super) fn weight(size: Size, steps: Option<u64>) -> u64 {
    const HANDLING: u64 = 400;
    const FARTHEST_SEARCHED: u64 = 2000;
    HANDLING + size.with_margin(steps.unwrap_or(0).min(FARTHEST_SEARCHED) as usize).cells() as u64
}

/// Prints, parses and answers the cases of one input file. `index` is the number of the first.
pub(super) fn make_test(
    problem: &GridProblem,
    truth: &mut Truth,
    name: String,
    index: u64,
    drafts: Vec<NamedDraft>,
) -> Result<Test> {
    let cases = Vec::with_capacity(drafts.len());
    let mut test = Test { name, index, cases, ..Test::default() };
    let mut printed = Vec::with_capacity(drafts.len());
    for NamedDraft { name, draft, answer } in drafts {
        interrupt::check()?;
        let case = problem.case(&draft);
        let (answer, answer_source) = match answer {
            Some(answer) => (answer, AnswerSource::File),
            None => truth.answer(&*case).with_context(|| format!("case {name} has no answer"))?,
        };
        test.work += draft.size().cells() as u64;
        test.cases.push(ParsedCase { name, parsed: case, answer, answer_source });
        printed.push(draft);
    }
    test.input = problem.format.print(&printed);

    let answers = test.cases.iter().map(|case| (case.answer, case.answer_source.clone()));
    test.answer = Some(answers::of_file(answers));
    Ok(test)
}
