//! What a command needs from the problem that the user named, whichever kind that is.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::{Dataset, Jury, Problem, Search, Selection, Validity};
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::program::{Executor, ProcessExecutor, ProgramOptions, Source};

/// One problem of any kind, or all the built-in ones when none is named.
pub trait ProblemSource: Sync {
    /// `None` if no problem was named.
    fn problem(&self) -> Option<Arc<dyn Problem>>;

    /// The variants that `--variant` may name.
    fn variant_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The programs that the user names or, with none, those that the problem brings.
    fn sources(&self, options: &ProgramOptions, notices: &Notices) -> Result<Vec<Source>> {
        options.sources(notices)
    }

    /// What `run` judges solvers on.
    fn datasets(
        &self,
        resources: &Resources,
        selection: &Selection,
        purpose: Purpose,
    ) -> Result<Vec<Dataset>>;

    /// Where `stress` gets its inputs.
    fn search<'a>(
        &self,
        resources: &'a Resources,
        selection: &Selection,
    ) -> Result<Box<dyn Search + 'a>>;

    /// What `gen` writes to a folder.
    fn datasets_to_write(
        &self,
        resources: &Resources,
        selection: &Selection,
    ) -> Result<Vec<Dataset>>;

    /// What `gen` prints: one input file, given to `write` piece by piece.
    fn print(&self, resources: &Resources, selection: &Selection, write: WritePiece) -> Result<()>;

    /// What `check` reports, in order. With no `paths`, it is about the problem's own tests.
    fn validate_files(
        &self,
        resources: &Resources,
        paths: &[PathBuf],
        report: ReportValidity,
    ) -> Result<()>;

    /// False if a validator cannot run here, or the constraints leave something open.
    fn has_every_validator(&self) -> bool {
        true
    }

    /// The name of the program that gives the right answers, if a program does.
    fn reference_name(&self) -> Option<&str> {
        None
    }

    /// Only a contest package has one.
    fn jury(&self) -> Option<&Jury> {
        None
    }

    /// The tests that the jury's submissions are held to.
    fn jury_tests(&self) -> Option<Dataset> {
        None
    }
}

/// Takes a piece of a file, and returns whether anybody is still reading.
pub type WritePiece<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool>;

/// Takes the name of a file, and whether it is valid.
pub type ReportValidity<'a> = &'a mut dyn FnMut(&str, Validity) -> Result<()>;

/// Who the tests are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Each case is a test of its own.
    Variants,
    /// A test is a whole input file, and generated cases keep to the judge's limits.
    Programs,
}

/// What every part of a command works with.
pub struct Resources {
    pub workers: Workers,
    pub executor: Box<dyn Executor>,
    pub notices: Notices,
}

impl Resources {
    pub fn new(threads: usize, notices: &Notices) -> Result<Self> {
        Ok(Self {
            workers: Workers::new(threads)?,
            executor: Box::new(ProcessExecutor::new(notices)),
            notices: notices.clone(),
        })
    }
}
