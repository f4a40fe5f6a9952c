//! What a user's problem consists of, before anything is built.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::checker::CheckerLimits;
use super::statement::Statement;
use super::stored::TestFiles;
use super::tool::Protocol;
use crate::base::notices::Notices;
use crate::base::sys::temporary::TemporaryFolder;
use crate::program::Source;

/// The name of a problem that has no folder.
const UNNAMED: &str = "custom";

/// The options that define a problem, or add to a folder's own. Each is a command or a source file.
#[derive(Clone, Debug, Default)]
pub struct ToolOptions {
    pub generators: Vec<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    /// A file, or the text itself.
    pub constraints: Option<String>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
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
    pub constraints: Option<Statement>,
    /// All must accept an output.
    pub checkers: Vec<ToolSource>,
    pub interactor: Option<ToolSource>,
    pub passes: Passes,
    pub tolerance: Option<f64>,
    pub tests: Vec<TestFiles>,
    /// A folder of programs, to run when the user names none.
    pub solutions: Option<PathBuf>,
    /// Programs that will be wanted next. They are built into the cache beside the tools, so that no
    /// core waits for a slow checker to compile.
    pub prebuilt: Vec<Source>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
    pub output_limit: Option<OutputLimit>,
    pub checker_limits: CheckerLimits,
    /// With no checker, outputs are compared as the ICPC format does, with each test's flags.
    pub compares_as_icpc: bool,
    /// The constraints also hold the white space of an input to be exact.
    pub is_strict: bool,
    /// Paths of tests that the user names, which show what the constraints leave open.
    pub named_tests: Vec<PathBuf>,
    /// Keeps an unpacked archive on the disk.
    pub scratch: Option<TemporaryFolder>,
}

/// How often a solution runs on one test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Passes {
    #[default]
    One,
    /// As often as an ICPC checker or interactor asks for.
    AtMost(u64),
    /// As in Polygon. The second input is what the interactor wrote, or else what the checker printed.
    Two { is_second_interactive: bool },
}

/// How much a package lets a solution print.
#[derive(Clone, Copy)]
pub struct OutputLimit {
    pub bytes: u64,
    /// A package that leaves the limit to the judge may have answers that are longer.
    pub is_stated: bool,
    pub counts_errors: bool,
}

/// A validator or a checker that has not been built.
#[derive(Clone)]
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
        let tools =
            [&self.reference, &self.validator, &self.constraints, &self.checker, &self.interactor];
        self.generators.is_empty()
            && tools.iter().all(|tool| tool.is_none())
            && self.tolerance.is_none()
    }
}

impl Definition {
    /// A problem that has no folder, and so only what the options give it.
    pub fn unnamed() -> Self {
        Self { name: UNNAMED.into(), ..Self::default() }
    }

    /// Generators and validators add to the folder's. The rest replace its own.
    pub fn add(&mut self, options: &ToolOptions, notices: &Notices) -> Result<()> {
        let source = |option, command: &String| Source::from_command(command).context(option);
        for command in &options.generators {
            self.generators.push(source("--generator", command)?);
        }
        if let Some(command) = &options.validator {
            self.validators.push(source("--validator", command)?.into());
        }
        if let Some(argument) = &options.constraints {
            self.constraints = Some(Statement::from_argument(argument)?);
        }
        if let Some(command) = &options.reference {
            self.references = vec![source("--reference", command)?];
        }
        if let Some(command) = &options.interactor {
            self.interactor = Some(source("--interactor", command)?.into());
        }
        let has_icpc_interactor =
            self.interactor.as_ref().is_some_and(|it| it.protocol == Protocol::Icpc);
        ensure!(
            options.checker.is_none() || !has_icpc_interactor,
            "--checker would have nothing to check: the package's validator talks to the program"
        );
        ensure!(
            options.checker.as_ref().or(options.interactor.as_ref()).is_none()
                || !matches!(self.passes, Passes::AtMost(_)),
            "only the package's own validator can ask for passes, so --checker and --interactor cannot replace it"
        );
        if let Some(command) = &options.checker {
            self.checkers = vec![source("--checker", command)?.into()];
        }
        if !self.checkers.is_empty() && options.tolerance.is_some() {
            notices.note("--tolerance changes nothing: the checker decides");
        }
        self.tolerance = options.tolerance;
        Ok(())
    }

    /// Drops the tools that `task` never runs.
    pub fn narrow_to(&mut self, task: Task) {
        match task {
            Task::Generate if self.passes == Passes::One => self.checkers.clear(),
            Task::Judge | Task::Race { .. } | Task::Generate => {}
            Task::Validate => {
                self.is_strict = true;
                self.folder_generators.clear();
                self.generators.clear();
                self.references.clear();
                self.interactor = None;
                self.checkers.clear();
            }
        }
    }
}
