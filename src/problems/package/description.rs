//! What a package holds, in terms that belong to no format. Reading one builds and runs nothing.

use std::fmt;
use std::path::PathBuf;

use crate::base::display::escape;
use crate::model::TestSettings;
use crate::model::expectation::{Expectation, Margins};

pub struct Package {
    pub name: String,
    pub time: TimeRule,
    pub megabytes: u64,
    pub output_megabytes: Option<u64>,
    /// The file that submissions read, if it is not standard input.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The tests were saved on Windows, and are meant to have the line ends of the judge's system.
    pub has_foreign_line_ends: bool,
    pub tests: Vec<PackageTest>,
    pub probes: Vec<Probe>,
    /// All must accept an output. With none, it is compared with the answer.
    pub checkers: Vec<PackageTool>,
    /// The package says that it has a checker of its own, but ships none.
    pub lacks_checker: bool,
    pub validators: Vec<PackageTool>,
    /// The programs that the tests' scripts name.
    pub generators: Vec<Code>,
    pub submissions: Vec<Submission>,
    /// A folder with a subfolder for each language, whose files are laid over every submission.
    pub included: Option<PathBuf>,
    pub constants: super::Constants,
    pub notices: Vec<String>,
    /// What is wrong with the data, but does not keep the rest from being judged.
    pub defects: Vec<String>,
    /// Names the tests whose inputs are missing. Without them, no run is complete.
    pub loss: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimeRule {
    pub stated: Option<StatedLimit>,
    pub margins: Margins,
    /// An inferred limit is a multiple of this many seconds.
    pub resolution: f64,
    /// A wrong submission that has no say in an inferred limit gets this many times as long, so that
    /// the speed of the machine does not hide its mistake.
    pub extra_time: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatedLimit {
    pub seconds: f64,
    /// The file that states it.
    pub source: &'static str,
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

/// Generators that make a test, each reading what the one before printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Each is a generator's name and then its arguments.
    pub commands: Vec<Vec<String>>,
    /// The file that the last one writes, if it does not print the test.
    pub file: Option<String>,
}

/// Data that tests the validators or the checker, and is never given to a submission.
pub struct Probe {
    pub test: PackageTest,
    pub claim: Claim,
}

#[derive(Debug, PartialEq)]
pub enum Claim {
    ValidInput,
    InvalidInput,
    RightOutput(PathBuf),
    WrongOutput(PathBuf),
}

/// A checker or a validator.
pub struct PackageTool {
    pub code: Code,
    pub protocol: Protocol,
}

/// How a tool is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// A tool that belongs to no package, and may follow the habits of any format.
    Plain,
    Icpc,
    Testlib,
    /// A grammar for the `checktestdata` program.
    Checktestdata,
}

pub struct Submission {
    pub code: Code,
    pub expectation: Expectation,
    /// The package trusts it most, so it gives any answer that is missing.
    pub is_main: bool,
}

/// A program as a package ships it.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub name: String,
    /// A source file, or a folder that is one program.
    pub path: PathBuf,
    /// A code of the ICPC format, such as `python2`, if the package does not leave it to the extension.
    pub language: Option<String>,
    pub entry_point: Option<String>,
    /// Files from elsewhere in the package that are built with it, such as headers and graders.
    pub companions: Vec<PathBuf>,
}

impl PackageTest {
    pub fn group(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(group, _)| group)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let commands: Vec<String> = self.commands.iter().map(escape::command).collect();
        f.write_str(&commands.join(" | "))
    }
}

impl Code {
    pub fn new(name: impl Into<String>, path: PathBuf) -> Self {
        Self { name: name.into(), path, ..Self::default() }
    }
}
