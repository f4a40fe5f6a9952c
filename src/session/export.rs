//! Generates inputs for the user: as one file, or as pairs of input and answer files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::{ExactLimits, ProblemOptions, Subject, share};
use crate::base::cores;
use crate::base::display::escape::{printable, printable_path};
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::{Dataset, Problem, Selection, Test};
use crate::problems::grid::datasets::{self, Purpose};
use crate::problems::own::{Generated, OwnProblem, Task};
use crate::program::ProcessExecutor;

const NO_PROBLEM: &str = "name a problem, or give --generator";

pub struct Export {
    subject: Subject,
    selection: Selection,
    executor: ProcessExecutor,
}

pub struct Written {
    pub inputs: u64,
    pub has_answers: bool,
}

impl Export {
    pub fn new(
        problem: &ProblemOptions,
        mut selection: Selection,
        notices: &Notices,
    ) -> Result<Self> {
        let subject = Subject::open(problem, Task::Generate, ExactLimits::default(), notices)?;
        if selection.suite.is_none() && !exports_package(&subject) {
            selection.count = selection.count.or(Some(1));
        }
        Ok(Self { subject, selection, executor: ProcessExecutor::new(notices) })
    }

    /// Gives one input file to `write` piece by piece, until that returns false.
    pub fn print(
        &self,
        mut write: impl FnMut(&[u8]) -> Result<bool>,
        notices: &Notices,
    ) -> Result<()> {
        let problem = match &self.subject {
            Subject::Grids(problem) => {
                return datasets::print(problem.context(NO_PROBLEM)?, &self.selection, write);
            }
            Subject::Custom(problem) => problem,
        };
        ensure!(!exports_package(&self.subject), "give --out DIR to write the tests of a package");
        let generated = self.generated(problem, notices)?;
        let count: u64 = generated.iter().map(|generated| generated.count).sum();
        ensure!(
            count == 1,
            "a file holds one input; give --out DIR to make {count}, or choose one --family and --size"
        );
        let test = generated[0].input(&self.executor, 0)?;
        problem.ensure_valid(&self.executor, &test)?;
        write(&test.input)?;
        Ok(())
    }

    /// No file is overwritten, and none is left half written.
    pub fn write_to(&self, folder: &Path, notices: &Notices) -> Result<Written> {
        let datasets = self.datasets(notices)?;
        ensure_new(folder, &datasets)?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", printable_path(folder)))?;

        let workers = Workers::new(cores::available())?;
        let mut written = Written { inputs: 0, has_answers: true };
        for dataset in &datasets {
            share::each_chunk(dataset, &workers, &self.executor, |first, tests| {
                let numbered: Vec<_> = (first..).zip(tests).collect();
                workers
                    .map(&numbered, |&(number, test)| write_pair(folder, dataset, number, test))?;
                written.inputs += tests.len() as u64;
                written.has_answers &= tests.iter().all(|test| test.answer.is_some());
                Ok(())
            })?;
        }
        Ok(written)
    }

    fn datasets(&self, notices: &Notices) -> Result<Vec<Dataset>> {
        match &self.subject {
            Subject::Grids(None) => bail!(NO_PROBLEM),
            Subject::Grids(problem) => {
                let purpose = if self.selection.suite.is_some() {
                    Purpose::Programs
                } else {
                    Purpose::Variants
                };
                datasets::select(*problem, &self.selection, purpose, notices)
            }
            Subject::Custom(problem) if exports_package(&self.subject) => {
                problem.datasets(&self.executor, &self.selection, notices)
            }
            Subject::Custom(problem) => Ok(self
                .generated(problem, notices)?
                .into_iter()
                .map(Generated::into_dataset)
                .collect()),
        }
    }

    fn generated(&self, problem: &Arc<OwnProblem>, notices: &Notices) -> Result<Vec<Generated>> {
        let name = printable(problem.name());
        ensure!(
            problem.has_generator(),
            "{name} has no generator; give --generator, or put a gen.* program in its folder"
        );
        problem.generated(&self.executor, &self.selection, notices)
    }
}

/// A package has no generator that takes a seed, so what it gives is its own tests.
fn exports_package(subject: &Subject) -> bool {
    matches!(subject, Subject::Custom(problem) if problem.contest.is_some() && !problem.has_generator())
}

fn ensure_new(folder: &Path, datasets: &[Dataset]) -> Result<()> {
    for dataset in datasets {
        for number in 0..dataset.outline.tests() {
            for extension in ["in", "ans"] {
                let path = path_of(folder, dataset, number, extension);
                let shown = printable_path(&path);
                ensure!(
                    !path.exists(),
                    "{shown} exists and is never overwritten; give another --out"
                );
            }
        }
    }
    Ok(())
}

fn path_of(folder: &Path, dataset: &Dataset, number: u64, extension: &str) -> PathBuf {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let name: String = dataset.name.chars().map(|c| if is_plain(c) { c } else { '-' }).collect();
    let digits = dataset.outline.tests().to_string().len();
    folder.join(format!("{}-{:0digits$}.{extension}", name.trim_matches(['-', '.']), number + 1))
}

/// The answer comes first, so that a full disk never leaves an input without it.
fn write_pair(folder: &Path, dataset: &Dataset, number: u64, test: &Test) -> Result<()> {
    let answer_path = path_of(folder, dataset, number, "ans");
    if let Some(answer) = test.answer_text() {
        write_new(folder, &answer_path, answer)?;
    }
    write_new(folder, &path_of(folder, dataset, number, "in"), &test.input).inspect_err(|_| {
        let _ = fs::remove_file(&answer_path);
    })
}

/// The file gets its name only when it is whole.
fn write_new(folder: &Path, path: &Path, content: &[u8]) -> Result<()> {
    // Unlike a usual temporary file, this one may be read by all whom the user's mask allows.
    let unnamed = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    let written = unnamed.and_then(|mut file| {
        file.as_file_mut().write_all(content)?;
        file.persist_noclobber(path).map_err(|failure| failure.error)
    });
    written.with_context(|| format!("cannot write {}", printable_path(path)))?;
    Ok(())
}
