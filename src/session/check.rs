//! Tells whether files are valid inputs of a problem.

use anyhow::Result;

use super::Plan;
use super::setup::Setup;
use crate::base::notices::Notices;
use crate::model::ReportValidity;
use crate::problems::own::Task;

/// Reports on each file in order. If the plan names none, they are the problem's own tests.
///
/// Returns whether the files were held to all of the problem's rules.
pub fn check(plan: &Plan, notices: &Notices, report: ReportValidity) -> Result<bool> {
    let Setup { source, resources, .. } = Setup::new(plan, Task::Validate, notices)?;
    source.validate_files(&resources, &plan.selection.paths, report)?;
    Ok(source.has_every_validator())
}
