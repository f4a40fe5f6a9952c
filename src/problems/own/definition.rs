//! What a user's problem consists of, before anything is built.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::contest::{self, Contest};
use super::folder;
use super::stored::TestFiles;
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::problems::package::{ProblemFolder, Protocol};
use crate::program::Source;

/// The name of a problem that has no folder.
const UNNAMED: &str = "custom";

/// The options that define a problem, or add to a folder's own. Each is a command or a source file.
#[derive(Clone, Debug, Default)]
pub struct ToolOptions {
    pub generators: Vec<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub tolerance: Option<f64>,
}

/// What a command will do with a problem. Tools that it does not need are not built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Judge programs on inputs from anywhere.
    Judge,
    /// Judge programs on the problem's own tests and generators alone.
    Race {
        /// The user names the programs, so those that the problem brings do not run.
        has_programs: bool,
    },
    Generate,
    Validate,
}

#[derive(Default)]
pub struct Definition {
    pub name: String,
    pub folder_generators: Vec<Source>,
    pub generators: Vec<Source>,
    /// The programs that the scripts of a package's tests name.
    pub script_generators: Vec<Source>,
    /// The first that can run here gives the answers.
    pub references: Vec<Source>,
    /// All must accept an input.
    pub validators: Vec<ToolSource>,
    /// All must accept an output.
    pub checkers: Vec<ToolSource>,
    pub tolerance: Option<f64>,
    pub tests: Vec<TestFiles>,
    /// A folder of programs, to run when the user names none.
    pub solutions: Option<PathBuf>,
    pub contest: Option<Contest>,
    /// Keeps an unpacked archive on the disk.
    pub folder: Option<ProblemFolder>,
}

/// A validator or a checker that has not been built.
pub struct ToolSource {
    pub source: Source,
    pub protocol: Protocol,
}

impl From<Source> for ToolSource {
    fn from(source: Source) -> Self {
        Self { source, protocol: Protocol::Plain }
    }
}

impl ToolOptions {
    pub fn is_empty(&self) -> bool {
        let tools = [&self.reference, &self.validator, &self.checker];
        self.generators.is_empty()
            && tools.iter().all(|tool| tool.is_none())
            && self.tolerance.is_none()
    }
}

impl Definition {
    /// Generators and validators add to the folder's. A reference or a checker replaces its own.
    pub fn read(path: Option<&Path>, options: &ToolOptions, notices: &Notices) -> Result<Self> {
        let mut definition = match path {
            Some(path) => Self::of_folder(path, notices)?,
            None => Self { name: UNNAMED.into(), ..Self::default() },
        };
        let source = |option, command: &String| Source::from_command(command).context(option);
        for command in &options.generators {
            definition.generators.push(source("--generator", command)?);
        }
        if let Some(command) = &options.validator {
            definition.validators.push(source("--validator", command)?.into());
        }
        if let Some(command) = &options.reference {
            definition.references = vec![source("--reference", command)?];
        }
        if let Some(command) = &options.checker {
            definition.checkers = vec![source("--checker", command)?.into()];
        }
        if !definition.checkers.is_empty() && options.tolerance.is_some() {
            notices.note("--tolerance changes nothing: the checker decides");
        }
        definition.tolerance = options.tolerance;
        Ok(definition)
    }

    fn of_folder(path: &Path, notices: &Notices) -> Result<Self> {
        let folder = ProblemFolder::open(path)?;
        let definition = match folder.package()? {
            Some(package) => contest::define(package, &folder, notices)?,
            None if path.is_dir() => folder::read(path, notices)?,
            None => folder::read(folder.path(), notices)?,
        };
        Ok(Self { folder: Some(folder), ..definition })
    }

    /// Comparing tokens in place of a missing checker would fail outputs that are right.
    pub(super) fn ensure_checker(&self, task: Task) -> Result<()> {
        let lacks_checker = self.contest.as_ref().is_some_and(|contest| contest.lacks_checker);
        let is_replaced = !self.checkers.is_empty() || self.tolerance.is_some();
        ensure!(
            !lacks_checker || is_replaced || matches!(task, Task::Generate | Task::Validate),
            "{} asks for a custom checker, but has none in output_validators/; give --checker, or \
             --tolerance 0 to compare tokens",
            printable(&self.name)
        );
        Ok(())
    }

    /// Drops the tools that `task` never runs.
    pub(super) fn narrow_to(&mut self, task: Task) {
        let has_probes = self.contest.as_ref().is_some_and(Contest::has_checker_probes);
        match task {
            Task::Judge => {}
            Task::Race { .. } => self.trust_package(),
            Task::Generate => {
                self.checkers.clear();
                self.trust_package();
            }
            Task::Validate => {
                self.folder_generators.clear();
                self.generators.clear();
                self.references.clear();
                self.checkers.retain(|_| has_probes);
            }
        }
    }

    /// A package's stored tests have been validated by their authors, and `check` does it again.
    fn trust_package(&mut self) {
        if self.contest.is_none() || !self.generators.is_empty() {
            return;
        }
        if self.script_generators.is_empty() {
            self.validators.retain(|validator| validator.protocol == Protocol::Plain);
        }
        if self.tests.iter().all(|test| test.answer.is_some()) {
            self.references.clear();
        }
    }
}
