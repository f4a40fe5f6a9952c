//! Validates files side by side, for every kind of problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::base::notices::Notices;
use crate::model::{Problem, ReportValidity, Resources, Test};

/// Files are validated in groups of this many, so that results appear as they come.
const FILES_IN_GROUP: usize = 32;

/// All that `find` lists under each path. A path that it cannot list is a bad file.
pub fn files_under<F>(
    paths: &[PathBuf],
    notices: &Notices,
    find: impl Fn(&Path, &Notices) -> Result<Vec<F>>,
) -> Vec<F> {
    let mut files = Vec::new();
    for path in paths {
        match find(path, notices) {
            Ok(found) => files.extend(found),
            Err(error) => notices.bad_file(error),
        }
    }
    files
}

/// Reports each file in order. One that `read` cannot read is a bad file.
pub fn validate<F: Sync>(
    problem: &dyn Problem,
    resources: &Resources,
    files: &[F],
    read: impl Fn(&F) -> Result<Test> + Sync,
    report: ReportValidity,
) -> Result<()> {
    let Resources { workers, executor, notices } = resources;
    ensure!(!files.is_empty() || !notices.bad_files().is_empty(), "name the files to check");
    for group in files.chunks(FILES_IN_GROUP) {
        let results = workers.map(group, |file| match read(file) {
            Ok(test) => Ok(Ok((test.label().to_owned(), problem.validate(&**executor, &test)?))),
            Err(unreadable) => Ok(Err(unreadable)),
        })?;
        for result in results {
            match result {
                Ok((label, validity)) => report(&label, validity)?,
                Err(unreadable) => notices.bad_file(unreadable),
            }
        }
    }
    Ok(())
}
