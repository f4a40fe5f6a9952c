//! Makes a contest package into the definition of a problem, like any other of the user's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::staging::Staging;
use super::{Package, PackageProgram, PackageTest, PackageTool, ProblemFolder, TestInput};
use crate::base::files::Location;
use crate::model::{Jury, Submission};
use crate::problems::own::stored::{InputFile, TestFiles};
use crate::problems::own::{Definition, Protocol, ToolSource};
use crate::program::Source;

/// The commands that read a `.ctd` grammar: the original, and the one from PyPI by its two names.
const GRAMMAR_READERS: [&str; 2] = ["checktestdata", "pyctd"];
const GRAMMAR_MODULE: &str = "python3 -m checktestdata";

pub fn jury(package: &Package, staging: &Staging) -> Result<Jury> {
    let mut submissions = Vec::new();
    for submission in &package.submissions {
        let source = staging.submission(&submission.code)?;
        submissions.push(Submission { source, expectation: submission.expectation.clone() });
    }
    // A score from a part of the tests or of the rules would pass for the whole.
    let is_whole = package.losses.is_empty() && package.left_out.is_none();
    Ok(Jury {
        submissions,
        time: package.time.clone(),
        scoring: package.scoring.clone().filter(|_| is_whole),
        grader: package.grader.as_ref().map(|grader| staging.tool(grader)).transpose()?,
        left_out: package.left_out,
    })
}

pub fn define(
    package: &Package,
    jury: &Jury,
    staging: &Staging,
    folder: &ProblemFolder,
) -> Result<Definition> {
    let tools = |tools: &[PackageTool]| -> Result<Vec<_>> {
        tools.iter().map(|tool| tool_source(tool, staging)).collect()
    };
    let generator = |code: &PackageProgram| staging.tool(code);
    Ok(Definition {
        name: package.name.clone(),
        script_generators: package.generators.iter().map(generator).collect::<Result<_>>()?,
        references: references(package, jury),
        validators: tools(&package.validators)?,
        checkers: tools(&package.checkers)?,
        interactor: tools(package.interactor.as_slice())?.pop(),
        passes: package.passes,
        tests: package.tests.iter().map(|test| test_files(test, package, folder)).collect(),
        solutions: package.default_program.clone(),
        seconds: package.time.stated.as_ref().map(|stated| stated.seconds),
        megabytes: Some(package.megabytes),
        output_limit: package.output_limit,
        checker_limits: package.checker_limits,
        // The flags of a checker that is missing mean nothing to the default one.
        compares_as_icpc: !package.lacks_checker,
        ..Definition::default()
    })
}

/// The accepted submissions, with the one that the package trusts most first, and then the quick ones.
fn references(package: &Package, jury: &Jury) -> Vec<Source> {
    let mut accepted: Vec<_> = package.submissions.iter().zip(jury.sources()).collect();
    accepted.retain(|(submission, _)| submission.expectation.is_accepted());
    accepted.sort_by_cached_key(|(submission, source)| {
        (!submission.is_main, !matches!(source.language_code(), Some("cpp" | "c" | "rust")))
    });
    accepted.into_iter().map(|(_, source)| source).collect()
}

fn tool_source(tool: &PackageTool, staging: &Staging) -> Result<ToolSource> {
    if tool.protocol != Protocol::Checktestdata {
        return Ok(ToolSource { source: staging.tool(&tool.code)?, protocol: tool.protocol });
    }
    let grammar = staging.text(&tool.code.path)?;
    let commands = GRAMMAR_READERS.into_iter().chain([GRAMMAR_MODULE]);
    let reader = commands.map(Source::from_command).find_map(Result::ok);
    // With no reader the grammar stands for itself, and is a program in a language that is missing.
    let mut source = reader.unwrap_or_else(|| Source::from_path("", &grammar));
    source.name = tool.code.name.clone();
    source.arguments.push(format!("./{}", tool.code.name));
    source.working_files.push(grammar);
    Ok(ToolSource { source, protocol: tool.protocol })
}

pub fn test_files(test: &PackageTest, package: &Package, folder: &ProblemFolder) -> TestFiles {
    let location = |path: &PathBuf| locate(path, folder);
    TestFiles {
        name: test.name.clone(),
        input: match &test.input {
            TestInput::File(path) => InputFile::File(location(path)),
            TestInput::Script(script) => InputFile::Script(script.clone()),
        },
        answer: test.answer.as_ref().map(location),
        settings: Some(Arc::new(test.settings.clone())),
        has_foreign_line_ends: package.has_foreign_line_ends,
    }
}

fn locate(path: &Path, folder: &ProblemFolder) -> Location {
    let mut location = Location::on_disk(path, folder.path());
    location.shown = folder.show(path);
    location
}
