//! Makes a problem's inputs and answers once, keeps them in the cache, and holds them to `hash.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::info::{self, Info};
use super::sources::Sources;
use crate::base::cores;
use crate::base::display::escape::printable_path;
use crate::base::files::{Location, is_binary_program};
use crate::model::{Problem, Resources, TestSettings, Validity};
use crate::problems::own::stored::{InputFile, TestFiles};
use crate::problems::own::{Definition, OwnProblem, Protocol, Script, ToolSource};
use crate::problems::package::files::{Root, fingerprint};
use crate::problems::package::staging::Staging;
use crate::problems::package::{Loss, LossKind, Package, PackageProgram, PackageTest, TestInput};
use crate::program::{self, ExactLimits};

const HASHES: &str = "hash.json";
/// Lies beside the tests in the cache.
const RECORD: &str = "tests.json";

#[derive(Serialize, Deserialize)]
struct MadeTest {
    name: String,
    /// The SHA-256 of its input and of its answer, or why the verifier rejects it.
    hashes: Result<[String; 2], String>,
}

/// A test that is invalid, or is not the one that `hash.json` means, is left out as a loss.
pub fn add_tests(root: &Root, info: &Info, sources: &Sources, package: &mut Package) -> Result<()> {
    // Saving another solution must not cost the data.
    let copy = sources.folder.path();
    let others = &package.submissions[1..];
    let is_needed = |path: &Path| {
        ![HASHES, info::FILE, "task.md"].iter().any(|name| path == copy.join(name))
            && others.iter().all(|other| other.code.path != path)
            && !is_binary_program(path)
    };
    let folders = [copy].into_iter().chain(sources.common.as_deref());
    let key = fingerprint(&format!("{:?} {}", info.tests, info.verifier), folders, is_needed)?;
    let entry = program::cached_data(&key, &root.notices, |folder| {
        let made = make(root, info, sources, package, folder)?;
        Ok(fs::write(folder.join(RECORD), serde_json::to_vec(&made)?)?)
    })?;
    let made: Vec<MadeTest> = serde_json::from_slice(&fs::read(entry.folder.join(RECORD))?)?;

    let mut stated: Option<BTreeMap<String, String>> =
        root.manifest(HASHES)?.map(|file| file.json()).transpose()?;
    let gap = |message| Loss { message, kind: LossKind::Gap };
    let mut differing = Vec::new();
    for MadeTest { name, hashes } in made {
        let files = [".in", ".out"].map(|extension| format!("{name}{extension}"));
        let wanted = stated.as_mut().map(|stated| files.clone().map(|file| stated.remove(&file)));
        let hashes = match hashes {
            Ok(hashes) => hashes,
            Err(objection) => {
                package.losses.push(gap(format!("the verifier rejects {objection}")));
                continue;
            }
        };
        let differs = |&side: &usize| {
            wanted.as_ref().is_some_and(|it| it[side].as_ref() != Some(&hashes[side]))
        };
        if let Some(side) = (0..2).find(differs) {
            differing.push(files[side].clone());
            continue;
        }
        let [input, answer] = files.map(|file| entry.folder.join(file));
        let settings = TestSettings::default();
        package.tests.push(PackageTest {
            name,
            input: TestInput::File(input),
            answer: Some(answer),
            settings,
        });
    }
    match stated {
        Some(unmade) => differing.extend(unmade.into_keys()),
        None => package.defects.push(format!("there is no {HASHES} to hold the tests to")),
    }
    if !differing.is_empty() {
        package.losses.push(gap(format!(
            "left out, since {HASHES} does not match what was made: {}; if that is meant, \
             `generate.py --dev` writes it anew",
            differing.join(", ")
        )));
    }
    package.made_files.push(Box::new(entry));
    Ok(())
}

/// Until they are made, the tests are scripts of a problem that has the main solution for a reference.
fn make(
    root: &Root,
    info: &Info,
    sources: &Sources,
    package: &Package,
    folder: &Path,
) -> Result<Vec<MadeTest>> {
    root.notices.status("making the tests");
    let staging = Staging::new(package, &root.path)?;
    let source = |code: &PackageProgram| staging.tool(code);
    let verifier =
        ToolSource { source: source(&package.validators[0].code)?, protocol: Protocol::Testlib };
    let mut definition = Definition {
        references: vec![source(&package.submissions[0].code)?],
        validators: vec![verifier],
        seconds: Some(info.timelimit),
        ..Definition::default()
    };
    for series in &info.tests {
        let (stem, extension) = series.name.rsplit_once('.').unwrap_or((&series.name, ""));
        if extension != "in" {
            let generator = sources.program(root, &format!("gen/{}", series.name))?;
            definition.script_generators.push(source(&generator)?);
        }
        for number in 0..series.number {
            let name = format!("{}_{number:02}", stem.rsplit('/').next().unwrap_or(stem));
            let input = if extension == "in" {
                let path = root.join(format!("gen/{stem}_{number:02}.in"));
                InputFile::File(Location::on_disk(&path, &root.path))
            } else {
                let generator = series.name.rsplit('/').next().unwrap_or_default().into();
                InputFile::Script(Script {
                    commands: vec![vec![generator, number.to_string()]],
                    file: None,
                })
            };
            definition.tests.push(TestFiles {
                name,
                input,
                answer: None,
                settings: None,
                has_foreign_line_ends: true,
            });
        }
    }

    let problem = OwnProblem::build(definition, ExactLimits::default(), &root.notices)?;
    let Resources { workers, executor, .. } = Resources::new(cores::available(), &root.notices)?;
    workers.map(&problem.tests, |files| {
        let name = files.name.clone();
        let test = problem.read(&*executor, files)?;
        if let Validity::Invalid(objection) = problem.validate(&*executor, &test)? {
            return Ok(MadeTest { name, hashes: Err(objection) });
        }
        let answer = problem.answer(&*executor, &test)?.context("there is no main solution")?;
        let hashes = [
            save(&folder.join(format!("{name}.in")), &test.input)?,
            save(&folder.join(format!("{name}.out")), &answer.text)?,
        ];
        Ok(MadeTest { name, hashes: Ok(hashes) })
    })
}

/// Returns the file's hash.
fn save(path: &Path, bytes: &[u8]) -> Result<String> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", printable_path(path)))?;
    Ok(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
}
