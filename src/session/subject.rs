//! Decides which problem a command is about: the built-in grid problems, or one of the user's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::ExactLimits;
use crate::base::notices::Notices;
use crate::model::expectation::Expectation;
use crate::model::{Dataset, Problem, Selection};
use crate::problems::grid::datasets::{self, Purpose};
use crate::problems::grid::{GridProblem, catalog};
use crate::problems::own::{self, Contest, Definition, OwnProblem, Task, ToolOptions};
use crate::program::{Executor, ProgramOptions, Source};

#[derive(Clone, Debug, Default)]
pub struct ProblemOptions {
    /// A built-in name, or else a path.
    pub name: Option<PathBuf>,
    pub tools: ToolOptions,
}

pub enum Subject {
    /// With no problem named, the cases decide which of them run.
    Grids(Option<&'static GridProblem>),
    Custom(Arc<OwnProblem>),
}

/// The built-in problem with this name, if there is one.
pub fn built_in(name: &Path) -> Option<&'static GridProblem> {
    catalog::named(name.to_str()?).ok()
}

impl Subject {
    /// Builds the tools that `task` needs. Their limits grow with the user's `limits`.
    pub fn open(
        options: &ProblemOptions,
        task: Task,
        limits: ExactLimits,
        notices: &Notices,
    ) -> Result<Self> {
        let Some(name) = &options.name else {
            if options.tools.is_empty() {
                return Ok(Self::Grids(None));
            }
            return Self::custom(None, &options.tools, task, limits, notices);
        };
        match catalog::named(&name.to_string_lossy()) {
            Ok(problem) => {
                ensure!(
                    options.tools.is_empty(),
                    "{0} has its own generators, reference and checker; for a folder, write ./{0}",
                    problem.name
                );
                Ok(Self::Grids(Some(problem)))
            }
            Err(unknown) if !name.exists() => Err(anyhow!("{unknown}, or give a problem's folder")),
            Err(_) => Self::custom(Some(name), &options.tools, task, limits, notices),
        }
    }

    /// As [`Self::open`], for judging programs. If no problem is named and the files that
    /// `selection` names are no grids, they are the tests of a problem of their own.
    pub fn for_programs(
        options: &ProblemOptions,
        selection: &Selection,
        limits: ExactLimits,
        notices: &Notices,
    ) -> Result<Self> {
        let subject = Self::open(options, Task::Judge, limits, notices)?;
        if matches!(subject, Self::Grids(None)) && names_other_files(selection) {
            notices.note("the files are no built-in problem's, so programs get them as they are");
            return Self::custom(None, &options.tools, Task::Judge, limits, notices);
        }
        Ok(subject)
    }

    fn custom(
        path: Option<&Path>,
        tools: &ToolOptions,
        task: Task,
        limits: ExactLimits,
        notices: &Notices,
    ) -> Result<Self> {
        let definition = Definition::read(path, tools, notices)?;
        let megabytes = definition.contest.as_ref().map(|contest| contest.megabytes);
        let stated = definition.contest.as_ref().and_then(Contest::seconds);
        let limits =
            own::USUAL_LIMITS.with(limits.seconds.or(stated), limits.megabytes.or(megabytes));
        let problem = OwnProblem::build(definition, task, limits, notices)?;
        Ok(Self::Custom(Arc::new(problem)))
    }

    /// `None` if no problem was named.
    pub fn problem(&self) -> Option<Arc<dyn Problem>> {
        match self {
            Self::Grids(problem) => problem.map(GridProblem::shared),
            Self::Custom(problem) => Some(Arc::clone(problem) as Arc<dyn Problem>),
        }
    }

    /// `None` unless the problem is a contest package.
    pub fn contest(&self) -> Option<&Contest> {
        match self {
            Self::Grids(_) => None,
            Self::Custom(problem) => problem.contest.as_ref(),
        }
    }

    /// What its package expects of a program. `None` if the user has named the programs.
    pub fn expectation_of(&self, options: &ProgramOptions, name: &str) -> Option<&Expectation> {
        let submissions = &self.contest().filter(|_| options.commands.is_empty())?.submissions;
        let submission = submissions.iter().find(|submission| submission.source.name == name)?;
        Some(&submission.expectation)
    }

    /// The programs that the user names or, with none, those that the problem brings.
    pub fn sources(&self, options: &ProgramOptions, notices: &Notices) -> Result<Vec<Source>> {
        if let Some(contest) = self.contest() {
            return contest.sources_for(options, notices);
        }
        let mut options = options.clone();
        if let Self::Custom(problem) = self
            && options.commands.is_empty()
        {
            let folder = problem.solutions.as_ref().context(
                "there is nothing to run; give --program, or put programs in the problem's solutions/ folder",
            )?;
            options.commands.push(folder.to_string_lossy().into_owned());
        }
        options.sources(notices)
    }

    pub fn datasets(
        &self,
        executor: &dyn Executor,
        selection: &Selection,
        purpose: Purpose,
        notices: &Notices,
    ) -> Result<Vec<Dataset>> {
        match self {
            Self::Grids(problem) => datasets::select(*problem, selection, purpose, notices),
            Self::Custom(problem) => problem.datasets(executor, selection, notices),
        }
    }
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
    let holds_tests = |path: &PathBuf| match own::inputs_under(path, &Notices::default()).as_deref()
    {
        Ok([lone]) => lone.answer.is_some(),
        other => other.is_ok(),
    };
    notices.bad_files().len() as u64 > readable && selection.paths.iter().all(holds_tests)
}
