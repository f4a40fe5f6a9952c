//! Tells whether files are valid inputs of a problem.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{ExactLimits, ProblemOptions, Subject};
use crate::base::cores;
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::{Problem, Test, Validity};
use crate::problems::grid::datasets;
use crate::problems::own::{self, Task, TestFiles};
use crate::program::Executor;
use crate::program::ProcessExecutor;

/// Files are validated side by side in groups of this many, so that results appear as they come.
const FILES_IN_GROUP: usize = 32;

/// Gives `report` each file's path and validity, in order. With no `paths`, the files are the
/// problem's own tests.
pub fn validate(
    options: &ProblemOptions,
    paths: &[PathBuf],
    notices: &Notices,
    mut report: impl FnMut(&str, Validity) -> Result<()>,
) -> Result<()> {
    let subject = Subject::open(options, Task::Validate, ExactLimits::default(), notices)?;
    let problem = subject.problem().context("name a problem, or give --validator")?;
    let files = files(&subject, paths, notices)?;
    let workers = Workers::new(cores::available())?;
    let executor = ProcessExecutor::new(notices);
    for group in files.chunks(FILES_IN_GROUP) {
        let results = workers.map(group, |file| match read(&subject, &executor, file) {
            Ok(test) => problem.validate(&executor, &test).map(Ok),
            Err(unreadable) => Ok(Err(unreadable)),
        })?;
        for (file, result) in group.iter().zip(results) {
            match result {
                Ok(validity) => report(&file.label(), validity)?,
                Err(unreadable) => notices.bad_file(unreadable),
            }
        }
    }
    if let Subject::Custom(problem) = &subject
        && let Some(contest) = problem.contest.as_ref().filter(|_| paths.is_empty())
    {
        let probes = problem.probes();
        let results = workers.map(&probes, |probe| problem.try_probe(&executor, probe))?;
        for (probe, validity) in probes.iter().zip(results) {
            report(&probe.label(), validity)?;
        }
        for defect in contest.defects.iter().chain(&contest.loss) {
            report(problem.name(), Validity::Invalid(defect.clone()))?;
        }
    }
    Ok(())
}

fn files(subject: &Subject, paths: &[PathBuf], notices: &Notices) -> Result<Vec<TestFiles>> {
    let mut files = Vec::new();
    if let Subject::Custom(problem) = subject {
        let name = printable(problem.name());
        let advice = match problem.contest {
            Some(_) => " that can run here; give --validator",
            None => "; give --validator, or put a validator.* program in its folder",
        };
        ensure!(problem.has_validator(), "{name} has no validator{advice}");
        if paths.is_empty() {
            files.clone_from(&problem.tests);
        }
    }
    ensure!(!paths.is_empty() || !files.is_empty(), "name the files to check");
    for path in paths {
        let found = match subject {
            Subject::Grids(_) => datasets::files_under(path, notices)
                .map(|pairs| pairs.into_iter().map(TestFiles::from).collect()),
            Subject::Custom(_) => own::inputs_under(path, notices),
        };
        match found {
            Ok(found) => files.extend(found),
            Err(error) => notices.bad_file(error),
        }
    }
    Ok(files)
}

fn read(subject: &Subject, executor: &dyn Executor, file: &TestFiles) -> Result<Test> {
    match subject {
        // A packed grid file is not what the judge would send, so it stays packed.
        Subject::Grids(_) => Ok(Test::new(file.label(), file.raw_input()?)),
        Subject::Custom(problem) => problem.read(executor, file),
    }
}
