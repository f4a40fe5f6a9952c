//! Makes a contest package into the definition of a problem, like any other of the user's.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

use super::definition::{Definition, ToolSource};
use super::stored::{InputFile, TestFiles};
use crate::base::files::Location;
use crate::base::notices::Notices;
use crate::model::expectation::Expectation;
use crate::problems::package::{
    Claim, Code, Package, PackageTest, PackageTool, ProblemFolder, Protocol, Stage, TestInput,
    TimeRule,
};
use crate::program::{ProgramOptions, Source};

/// The commands that read a `.ctd` grammar: the original, and the one from PyPI by its two names.
const GRAMMAR_READERS: [&str; 2] = ["checktestdata", "pyctd"];
const GRAMMAR_MODULE: &str = "python3 -m checktestdata";

/// What only a package has.
pub struct Contest {
    pub submissions: Vec<Submission>,
    pub time: TimeRule,
    /// The time limit, if none is stated and it has been worked out.
    pub inferred_seconds: OnceLock<f64>,
    pub megabytes: u64,
    pub output_megabytes: Option<u64>,
    pub lacks_checker: bool,
    pub probes: Vec<Probe>,
    pub defects: Vec<String>,
    pub loss: Option<String>,
    pub stage: Stage,
}

pub struct Submission {
    pub source: Source,
    pub expectation: Expectation,
    is_main: bool,
}

/// Data that tests a tool.
pub struct Probe {
    pub test: TestFiles,
    pub claim: Claim,
}

pub fn define(package: Package, folder: &ProblemFolder, notices: &Notices) -> Result<Definition> {
    let stage = Stage::new(&package)?;
    let own_test = |test| own_test(test, folder, package.has_foreign_line_ends);
    let tools = |tools: &[PackageTool]| -> Result<Vec<_>> {
        tools.iter().map(|tool| tool_source(tool, &stage)).collect()
    };
    let generator = |code: &Code| stage.tool(code);
    let mut submissions = Vec::new();
    for submission in package.submissions {
        let source = stage.submission(&submission.code)?;
        let is_main = submission.is_main;
        submissions.push(Submission { source, expectation: submission.expectation, is_main });
    }
    let probes = package.probes.into_iter();
    notices.note_all(package.notices);
    Ok(Definition {
        name: package.name,
        script_generators: package.generators.iter().map(generator).collect::<Result<_>>()?,
        references: references(&submissions),
        validators: tools(&package.validators)?,
        checkers: tools(&package.checkers)?,
        tests: package.tests.into_iter().map(own_test).collect(),
        contest: Some(Contest {
            submissions,
            time: package.time,
            inferred_seconds: OnceLock::new(),
            megabytes: package.megabytes,
            output_megabytes: package.output_megabytes,
            probes: probes.map(|it| Probe { test: own_test(it.test), claim: it.claim }).collect(),
            lacks_checker: package.lacks_checker,
            defects: package.defects,
            loss: package.loss,
            stage,
        }),
        ..Definition::default()
    })
}

impl Contest {
    pub fn sources(&self) -> Vec<Source> {
        self.submissions.iter().map(|submission| submission.source.clone()).collect()
    }

    /// The programs that the user names or, with none, the submissions.
    pub fn sources_for(&self, options: &ProgramOptions, notices: &Notices) -> Result<Vec<Source>> {
        notices.note_all(&self.defects);
        if options.commands.is_empty() {
            ensure!(!self.submissions.is_empty(), "the package has no submissions; give --program");
            return options.apply_to(self.sources(), notices);
        }
        options.sources(notices)?.into_iter().map(|source| self.stage.adopt(source)).collect()
    }

    pub fn has_checker_probes(&self) -> bool {
        self.probes.iter().any(|probe| !probe.is_about_input())
    }

    /// `None` while it has yet to be inferred.
    pub fn seconds(&self) -> Option<f64> {
        let stated = self.time.stated.as_ref().map(|stated| stated.seconds);
        stated.or(self.inferred_seconds.get().copied())
    }
}

impl Probe {
    /// Its path, and what is claimed of it.
    pub fn label(&self) -> String {
        let claim = match self.claim {
            Claim::ValidInput => "a valid input",
            Claim::InvalidInput => "invalid, as it is meant to be",
            Claim::RightOutput(_) => "with a right output",
            Claim::WrongOutput(_) => "with a wrong output, as it is meant to be",
        };
        format!("{} ({claim})", self.test.label())
    }

    pub fn is_about_input(&self) -> bool {
        matches!(self.claim, Claim::ValidInput | Claim::InvalidInput)
    }
}

/// The accepted submissions, with the one that the package trusts most first, and then the quick ones.
fn references(submissions: &[Submission]) -> Vec<Source> {
    let mut accepted: Vec<_> = submissions.iter().collect();
    accepted.retain(|submission| submission.expectation.is_accepted());
    accepted.sort_by_cached_key(|submission| {
        let language = submission.source.language_code();
        (!submission.is_main, !matches!(language, Some("cpp" | "c" | "rust")))
    });
    accepted.into_iter().map(|submission| submission.source.clone()).collect()
}

fn tool_source(tool: &PackageTool, stage: &Stage) -> Result<ToolSource> {
    if tool.protocol != Protocol::Checktestdata {
        return Ok(ToolSource { source: stage.tool(&tool.code)?, protocol: tool.protocol });
    }
    let grammar = stage.text(&tool.code.path)?;
    let commands = GRAMMAR_READERS.into_iter().chain([GRAMMAR_MODULE]);
    let reader = commands.map(Source::from_command).find_map(Result::ok);
    // With no reader the grammar stands for itself, and is a program in a language that is missing.
    let mut source = reader.unwrap_or_else(|| Source::from_path("", &grammar));
    source.name = tool.code.name.clone();
    source.arguments.push(format!("./{}", tool.code.name));
    source.working_files.push(grammar);
    Ok(ToolSource { source, protocol: tool.protocol })
}

fn own_test(test: PackageTest, folder: &ProblemFolder, has_foreign_line_ends: bool) -> TestFiles {
    let location = |path: PathBuf| locate(&path, folder);
    TestFiles {
        name: test.name,
        input: match test.input {
            TestInput::File(path) => InputFile::File(location(path)),
            TestInput::Script(script) => InputFile::Script(script),
        },
        answer: test.answer.map(location),
        settings: Some(Arc::new(test.settings)),
        has_foreign_line_ends,
    }
}

fn locate(path: &Path, folder: &ProblemFolder) -> Location {
    let mut location = Location::on_disk(path, folder.path());
    location.shown = folder.show(path);
    location
}
