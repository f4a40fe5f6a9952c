//! Packages exported from Polygon, which `problem.xml` describes.
//!
//! Their binaries and shell scripts are for Windows, so all is built from source, and the tests that a
//! package leaves out are made from the commands in the manifest.

mod scoring;
mod solutions;
mod testsets;
mod xml;

use std::path::Path;

use anyhow::Result;

use super::files::{PackageFormat, Root};
use super::{Package, PackageProgram, PackageTest, PackageTool, SubmissionRules, TestInput};
use crate::problems::own::{Passes, Protocol};
use crate::program::NamedFiles;
use solutions::code;
use testsets::name_of;
use xml::Element;

pub(super) const FORMAT: PackageFormat = PackageFormat { recognises, read };

const MANIFEST: &str = "problem.xml";

fn recognises(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

fn read(root: &Root) -> Result<Package> {
    let manifest = root.manifest(MANIFEST)?.ok_or_else(|| anyhow::anyhow!("{MANIFEST} is gone"))?;
    let document = xml::parse(&manifest)?;
    let problem = Element::top(&document, &manifest, root);
    let judging = problem.child("judging")?;

    let mut notices = Vec::new();
    let testset = testsets::main_testset(judging)?;
    let main = name_of(testset);
    for other in judging.all("testset").into_iter().map(name_of).filter(|name| *name != main) {
        notices.push(format!("the testset `{other}` is not judged, only `{main}`"));
    }
    let mut tests = testsets::tests(testset)?;
    let scoring = scoring::read(judging, testset, &mut tests)?;
    let (submissions, unjudged) = solutions::read(problem, testset, &tests)?;
    notices.extend(unjudged);
    let name = problem.attribute("short-name").map_or_else(|| root.name(), String::from);
    let seconds = testset.child("time-limit")?.positive()? as f64 / 1000.0;
    let megabytes = testset.child("memory-limit")?.positive()?.div_ceil(1 << 20);
    let stream_file = |key, standard| judging.attribute(key).filter(|name| *name != standard);
    let named_files = NamedFiles {
        input: stream_file("input-file", "stdin").map(String::from),
        output: stream_file("output-file", "stdout").map(String::from),
    };
    Ok(Package {
        has_foreign_line_ends: true,
        probes: testsets::probes(problem)?,
        checkers: tools(problem, &["assets/checker"])?,
        interactor: tools(problem, &["assets/interactor"])?.pop(),
        passes: passes(problem, judging)?,
        validators: tools(problem, &["assets/validators/validator", "assets/validator"])?,
        left_out: problem.all("assets/scorer").first().map(|_| "the scorer is not supported"),
        generators: generators(problem, &tests)?,
        scoring,
        submissions,
        tests,
        submission_rules: SubmissionRules {
            named_files,
            included: solutions::graders(problem)?,
            ..SubmissionRules::default()
        },
        notices,
        ..Package::new(name, seconds, MANIFEST, megabytes)
    })
}

/// Older packages mark two runs only with a tag.
fn passes(problem: Element, judging: Element) -> Result<Passes> {
    let is_tagged =
        problem.all("tags/tag").iter().any(|tag| tag.attribute("value") == Some("run-twice"));
    let runs = problem.all("assets/interactor/runs/run");
    Ok(match judging.attribute("run-count") {
        Some("2") => {
            Passes::Two { is_second_interactive: runs.iter().any(|run| run.text().trim() == "2") }
        }
        None | Some("1") if is_tagged => Passes::Two { is_second_interactive: true },
        None | Some("1") => Passes::One,
        Some(_) => return Err(judging.fault("`run-count` must be 1 or 2")),
    })
}

fn tools(problem: Element, places: &[&str]) -> Result<Vec<PackageTool>> {
    let mut tools = Vec::new();
    for element in places.iter().flat_map(|place| problem.all(place)) {
        let code = code(problem, element.child("source")?)?;
        tools.push(PackageTool { code, protocol: Protocol::Testlib });
    }
    Ok(tools)
}

/// Only those that a missing test needs. A command names a generator by its file's stem.
fn generators(problem: Element, tests: &[PackageTest]) -> Result<Vec<PackageProgram>> {
    let sources = problem.all("files/executables/executable/source");
    let mut generators: Vec<PackageProgram> = Vec::new();
    for test in tests {
        let TestInput::Script(script) = &test.input else { continue };
        for name in script.commands.iter().map(|words| &words[0]) {
            if generators.iter().any(|known| known.name == *name) {
                continue;
            }
            let is_named = |source: &&Element| {
                let path = Path::new(source.attribute("path").unwrap_or_default());
                path.file_stem() == Some(name.as_ref()) || path.file_name() == Some(name.as_ref())
            };
            let Some(source) = sources.iter().find(is_named) else {
                return Err(problem.fault_near(
                    &format!("cmd=\"{name}"),
                    format!("{} needs the generator `{name}`, which is not listed", test.name),
                ));
            };
            generators.push(PackageProgram { name: name.clone(), ..code(problem, *source)? });
        }
    }
    Ok(generators)
}
