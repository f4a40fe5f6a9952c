//! What a package holds, in terms that belong to no format.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::constants::Constants;
use crate::model::expectation::Expectation;
use crate::model::scoring::Scoring;
use crate::model::{StatedLimit, TestSettings, TimeRule};
use crate::problems::own::{CheckerLimits, OutputLimit, Passes, Protocol, Script};
use crate::program::NamedFiles;

#[derive(Default)]
pub struct Package {
    pub name: String,
    pub time: TimeRule,
    pub megabytes: u64,
    pub output_limit: Option<OutputLimit>,
    pub checker_limits: CheckerLimits,
    /// The tests were saved on Windows, and are meant to have the line ends of the judge's system.
    pub has_foreign_line_ends: bool,
    pub tests: Vec<PackageTest>,
    pub probes: Vec<Probe>,
    /// All must accept an output. With none, it is compared with the answer.
    pub checkers: Vec<PackageTool>,
    pub interactor: Option<PackageTool>,
    pub passes: Passes,
    /// The package says that it has a checker of its own, but ships none.
    pub lacks_checker: bool,
    pub validators: Vec<PackageTool>,
    /// It also has a validator of a kind that is never run.
    pub has_unusable_validator: bool,
    /// Says what has a say in the verdicts, and is never run.
    pub left_out: Option<&'static str>,
    /// The programs that the tests' scripts name.
    pub generators: Vec<PackageProgram>,
    pub scoring: Option<Scoring>,
    /// There is one only if some group uses it.
    pub grader: Option<PackageProgram>,
    pub submissions: Vec<PackageSubmission>,
    pub submission_rules: SubmissionRules,
    pub constants: Constants,
    pub notices: Vec<String>,
    /// What is wrong with the data, but does not keep the rest from being judged.
    pub defects: Vec<String>,
    /// Each names some tests that are missing. Without them, no run is complete.
    pub losses: Vec<Loss>,
    /// Why it has only samples, though it can make more tests. Only new inputs can then be judged.
    pub secret_data_error: Option<anyhow::Error>,
    pub dead_links: Vec<DeadLink>,
    /// The user's own solution, which runs if none is named. Nothing is expected of it.
    pub default_program: Option<PathBuf>,
    /// Each keeps some files that the reader has made on the disk.
    pub made_files: Vec<Box<dyn Send + Sync>>,
}

/// What holds for every solution, be it the package's or the user's.
#[derive(Clone, Default)]
pub struct SubmissionRules {
    pub named_files: NamedFiles,
    /// The files that are laid over a solution, by the ICPC code of its language, or `default`.
    pub included: BTreeMap<String, Vec<PathBuf>>,
    /// The codes of the languages that are allowed. With none, all are.
    pub languages: Vec<String>,
    pub code_kilobytes: Option<u64>,
}

pub struct Loss {
    pub message: String,
    pub kind: LossKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LossKind {
    /// Tests that belong beside those that are there.
    Gap,
    /// A trace of secret data that is missing as a whole. New inputs can do without that.
    SecretData,
}

/// A symbolic link whose target is missing.
pub struct DeadLink {
    pub message: String,
    pub part: PackagePart,
}

#[derive(Clone, Copy)]
pub enum PackagePart {
    Validators,
    Submissions,
    /// The data, the checker, and all else that every verdict depends on.
    Judging,
}

#[derive(Clone, Debug)]
pub struct PackageTest {
    /// Its path in the package's data, such as `secret/large/03`.
    pub name: String,
    pub input: TestInput,
    /// With none, the main solution gives the answer.
    pub answer: Option<PathBuf>,
    pub settings: TestSettings,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TestInput {
    File(PathBuf),
    Script(Script),
}

/// Data that tests the validators or the checker, and is never given to a submission.
pub struct Probe {
    pub test: PackageTest,
    pub claim: ProbeClaim,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProbeClaim {
    ValidInput,
    InvalidInput,
    RightOutput(PathBuf),
    WrongOutput(PathBuf),
}

/// A checker or a validator.
pub struct PackageTool {
    pub code: PackageProgram,
    pub protocol: Protocol,
}

pub struct PackageSubmission {
    pub code: PackageProgram,
    pub expectation: Expectation,
    /// The package trusts it most, so it gives any answer that is missing.
    pub is_main: bool,
}

/// A program as a package ships it.
#[derive(Clone, Debug, Default)]
pub struct PackageProgram {
    pub name: String,
    /// A source file, or a folder that is one program.
    pub path: PathBuf,
    /// A code of the ICPC format, such as `python2`, if the package does not leave it to the extension.
    pub language: Option<String>,
    pub entry_point: Option<String>,
    /// Files from elsewhere in the package that are built with it, such as headers and graders.
    pub companions: Vec<PathBuf>,
    /// More folders to find headers in.
    pub includes: Vec<PathBuf>,
}

impl Package {
    /// One that has nothing yet but its limits. `source` says where the time is stated.
    pub fn new(name: String, seconds: f64, source: &'static str, megabytes: u64) -> Self {
        let time =
            TimeRule { stated: Some(StatedLimit { seconds, source }), ..TimeRule::default() };
        Self { name, time, megabytes, ..Self::default() }
    }
}

impl PackageTest {
    pub fn group(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(group, _)| group)
    }
}

impl PackageProgram {
    pub fn new(name: impl Into<String>, path: PathBuf) -> Self {
        Self { name: name.into(), path, ..Self::default() }
    }
}
