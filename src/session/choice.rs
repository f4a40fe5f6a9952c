//! The one place that decides which kind of problem a command is about.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::Plan;
use crate::base::notices::Notices;
use crate::model::ProblemSource;
use crate::problems::grid::{GridSource, catalog};
use crate::problems::own::{Definition, OwnProblem, Task, folder};
use crate::problems::package::{self, PackageProblem, ProblemFolder};

/// Builds the tools that `task` needs.
pub fn choose(plan: &Plan, task: Task, notices: &Notices) -> Result<Box<dyn ProblemSource>> {
    let Some(path) = &plan.problem else {
        if plan.tools.is_empty() {
            if !names_only_files(plan) {
                return Ok(Box::new(GridSource(None)));
            }
            notices.note("no built-in problem is named, so programs get the files as they are");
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
    let opened = ProblemFolder::open(path, notices)?;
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

/// Whether only programs and files are named. The files may look like any problem's, and be another's.
fn names_only_files(plan: &Plan) -> bool {
    let selection = &plan.selection;
    let asks_for_grids = selection.suite.is_some()
        || selection.shapes_cases()
        || !selection.steps.is_empty()
        || !plan.variants.is_empty();
    plan.names_programs() && !selection.paths.is_empty() && !asks_for_grids
}
