//! Where grid cases come from: families, suites and users' files.

mod batch;
mod generated;
mod import;
mod making;
mod stored;
pub mod suite;

use std::path::Path;

use anyhow::{Result, ensure};

use batch::Batch;

pub use generated::print;
pub use import::files_under;

use super::GridProblem;

use crate::base::display::escape::printable;
use crate::base::names::UniqueNames;
use crate::base::notices::Notices;
use crate::model::{Dataset, Purpose, Selection};

/// The datasets that the options choose. With no problem named, they may be of any grid problem.
pub fn select(
    problem: Option<&'static GridProblem>,
    selection: &Selection,
    purpose: Purpose,
    notices: &Notices,
) -> Result<Vec<Dataset>> {
    let mut names = UniqueNames::default();
    let mut datasets = Vec::new();
    for mut batch in batches(problem, selection, purpose, notices)? {
        batch.name = names.claim(batch.problem.name, &batch.name);
        if purpose == Purpose::Programs
            && let Some(rule) = batch.confine()
        {
            let name = printable(&batch.name);
            notices.note(format!("{name} is past the judge's limits: {rule}"));
        }
        datasets.push(batch.into_dataset(purpose));
    }
    Ok(datasets)
}

fn batches(
    problem: Option<&'static GridProblem>,
    selection: &Selection,
    purpose: Purpose,
    notices: &Notices,
) -> Result<Vec<Batch>> {
    // A mistyped option is refused before any file is read.
    generated::sizes(selection)?;
    let Selection { suite, paths, families, sizes, steps, count, seed } = selection;
    let has_files = !paths.is_empty() || suite.as_ref().is_some_and(|suite| suite.is_file());
    let has_shape = !sizes.is_empty() || count.is_some() || !steps.is_empty() && !has_files;
    let names_cases = suite.is_some() || !paths.is_empty();
    ensure!(
        !(names_cases && has_shape && families.is_empty()),
        "--size, --count and --steps shape generated cases, so add --family; a suite and files have their own"
    );
    ensure!(!has_files || steps.len() <= 1, "files take one --steps, not a list");

    let generates = has_shape || !families.is_empty();
    let usual_suite = Path::new(if purpose == Purpose::Programs { "judge" } else { "standard" });
    let suite = if names_cases || generates { suite.as_deref() } else { Some(usual_suite) };
    let steps = steps.first().copied();
    let mut batches = Vec::new();
    if let Some(suite) = suite {
        batches.extend(suite::load(suite, problem, *seed, steps, notices)?);
    }
    for path in paths {
        match import::batches(path, problem, steps, notices) {
            Ok(imported) => batches.extend(imported),
            Err(error) => notices.bad_file(error),
        }
    }
    if generates {
        batches.extend(generated::batches(selection, problem)?.into_iter().map(Batch::from));
    }
    Ok(batches)
}
