//! The one place that decides which kind of problem a command is about.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::Plan;
use crate::base::notices::Notices;
use crate::model::{ProblemSource, Purpose, Selection};
use crate::problems::grid::{GridSource, catalog, datasets};
use crate::problems::own::{Definition, OwnProblem, Task, folder, stored};
use crate::problems::package::{self, PackageProblem, ProblemFolder};

/// Builds the tools that `task` needs.
pub fn choose(plan: &Plan, task: Task, notices: &Notices) -> Result<Box<dyn ProblemSource>> {
    let Some(path) = &plan.problem else {
        if plan.tools.is_empty() {
            if !plan.names_programs() || !names_other_files(&plan.selection) {
                return Ok(Box::new(GridSource(None)));
            }
            notices.note("the files are no built-in problem's, so programs get them as they are");
        }
        return own(Definition::unnamed(), plan, task, notices);
    };
    match catalog::named(&path.to_string_lossy()) {
        Ok(problem) => {
            ensure!(
                plan.tools.is_empty(),
                "{0} has its own generators, reference and checker; for a folder, write ./{0}",
                problem.name
            );
            return Ok(Box::new(GridSource(Some(problem))));
        }
        Err(unknown) if !path.exists() => bail!("{unknown}, or give a problem's folder"),
        Err(_) => {}
    }
    let opened = ProblemFolder::open(path)?;
    if let Some(package) = opened.package()? {
        let Plan { tools, limits, .. } = plan;
        // New inputs need the validators and the reference, which the package's own tests can do without.
        let task = if plan.selection.shapes_cases() { Task::Judge } else { task };
        return Ok(Box::new(PackageProblem::build(
            package, opened, tools, task, *limits, notices,
        )?));
    }
    let definition = folder::read(if path.is_dir() { path } else { opened.path() }, notices)?;
    own(Definition { scratch: opened.scratch, ..definition }, plan, task, notices)
}

/// Whether a path names a problem, and is more than a file or a folder of tests.
pub fn is_problem(path: &Path) -> bool {
    catalog::named(&path.to_string_lossy()).is_ok()
        || folder::has_tools(path)
        || package::is_package(path)
}

fn own(
    mut definition: Definition,
    plan: &Plan,
    task: Task,
    notices: &Notices,
) -> Result<Box<dyn ProblemSource>> {
    definition.add(&plan.tools, notices)?;
    definition.named_tests.clone_from(&plan.selection.paths);
    definition.narrow_to(task);
    Ok(Box::new(Arc::new(OwnProblem::build(definition, plan.limits, notices)?)))
}

/// Whether only files are chosen, and most of them do not read as grids.
fn names_other_files(selection: &Selection) -> bool {
    if selection.paths.is_empty() || selection.suite.is_some() || !selection.families.is_empty() {
        return false;
    }
    let notices = &Notices::default();
    let Ok(grids) = datasets::select(None, selection, Purpose::Programs, notices) else {
        return false;
    };
    let readable: u64 = grids.iter().map(|dataset| dataset.outline.tests()).sum();
    // A lone file with no answer has nothing to be judged by, and is likelier a mistyped grid.
    let holds_tests =
        |path: &PathBuf| match stored::inputs_under(path, &Notices::default()).as_deref() {
            Ok([lone]) => lone.answer.is_some(),
            other => other.is_ok(),
        };
    notices.bad_files().len() as u64 > readable && selection.paths.iter().all(holds_tests)
}
