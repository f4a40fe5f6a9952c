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

/// Prints, parses and answers the cases of one input file, in the memory that `test` has already.
pub(super) fn fill_test(
    test: &mut Test,
    problem: &GridProblem,
    truth: &mut Truth,
    drafts: impl ExactSizeIterator<Item = NamedDraft>,
) -> Result<()> {
    test.work = 0;
    test.input.clear();
    problem.format.print_count(drafts.len() as u64, &mut test.input);
    test.cases.reserve_exact(drafts.len().saturating_sub(test.cases.len()));
    test.cases.resize_with(drafts.len(), || ParsedCase {
        name: String::new(),
        parsed: (problem.blank)(),
        answer: 0,
        answer_source: AnswerSource::Reference,
    });
    for (case, NamedDraft { name, draft, answer }) in test.cases.iter_mut().zip(drafts) {
        interrupt::check()?;
        let parsed = (problem.as_case)(&mut *case.parsed);
        parsed.load_draft(&draft);
        (case.answer, case.answer_source) = match answer {
            Some(answer) => (answer, AnswerSource::File),
            None => truth
                .answer_draft(&draft, parsed)
                .with_context(|| format!("case {name} has no answer"))?,
        };
        case.name.clone_from(&name);
        test.work += draft.size().cells() as u64;
        problem.format.print_case(&draft, &mut test.input);
    }

    let answers = test.cases.iter().map(|case| (case.answer, case.answer_source.clone()));
    test.answer = Some(answers::of_file(answers));
    Ok(())
}
