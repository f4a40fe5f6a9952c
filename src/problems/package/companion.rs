//! A problem that Competitive Companion has sent as JSON, or that cph has saved as a `.prob` file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::files::{PackageFormat, Root};
use super::{Package, PackageProgram, PackageTest, PackageTool, TestInput};
use crate::base::display::escape::{printable, printable_path};
use crate::base::sys::temporary::TemporaryFolder;
use crate::model::TestSettings;
use crate::problems::own::{Protocol, USUAL_LIMITS};
use crate::program::NamedFiles;

pub(super) const FORMAT: PackageFormat = PackageFormat { recognises, read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedProblem {
    name: Option<String>,
    interactive: Option<bool>,
    /// In megabytes and milliseconds. A site that states none leaves 0 or null.
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
    src_path: Option<String>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    #[serde(default)]
    output: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// Other JSON may well be a test's input.
fn recognises(path: &Path) -> bool {
    let has_extension =
        |wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let has_limit = |mut bytes: Vec<u8>| {
        bytes.retain(|&byte| byte != 0);
        String::from_utf8_lossy(&bytes).contains("\"timeLimit\"")
    };
    path.is_file()
        && (has_extension("prob") || has_extension("json") && fs::read(path).is_ok_and(has_limit))
}

fn read(root: &Root) -> Result<Package> {
    let saved: SavedProblem = root.manifest("")?.context("the file is gone")?.json()?;
    ensure!(
        saved.interactive != Some(true),
        "cannot judge {}: the problem is interactive, so its samples are dialogues, not tests; \
         in its place, give --cases and --interactor",
        printable_path(&root.shown)
    );
    let stem = root.path.file_stem().unwrap_or_default().to_string_lossy();
    let stated = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0);
    let mut package = Package::new(
        saved.name.filter(|name| !name.is_empty()).unwrap_or(stem.into()),
        stated(saved.time_limit).map_or(USUAL_LIMITS.seconds, |limit| limit / 1000.0),
        "timeLimit",
        stated(saved.memory_limit).map_or(USUAL_LIMITS.megabytes, |limit| limit.ceil() as u64),
    );
    package.has_foreign_line_ends = true;
    package.submission_rules.named_files =
        NamedFiles { input: saved.input.file()?, output: saved.output.file()? };
    if saved.input.kind == "regex" {
        package.notices.push("the input is given on standard input, not as a file".into());
    }
    package.default_program = saved.src_path.and_then(|path| locate(root, &path));
    if let Some(path) = saved.custom_checker_path.filter(|path| !path.trim().is_empty()) {
        let checker = |path| PackageTool {
            code: PackageProgram::new("checker", path),
            protocol: Protocol::Plain,
        };
        package.checkers.extend(locate(root, &path).map(checker));
        package.lacks_checker = package.checkers.is_empty();
    }

    let folder = TemporaryFolder::new("samples")?;
    for (number, sample) in (1..).zip(saved.tests) {
        let input = folder.path().join(format!("{number}.in"));
        fs::write(&input, sample.input).with_context(|| printable_path(&input))?;
        // cph lets a test be added with no expected output, which its checkers never read.
        let has_answer = !sample.output.trim().is_empty() || !package.checkers.is_empty();
        let answer = has_answer.then(|| input.with_extension("ans"));
        answer.iter().try_for_each(|answer| fs::write(answer, &sample.output))?;
        let checker_arguments = vec!["case_sensitive".into()];
        package.tests.push(PackageTest {
            name: format!("sample/{number}"),
            input: TestInput::File(input),
            answer,
            settings: TestSettings { checker_arguments, ..TestSettings::default() },
        });
    }
    package.made_files.push(Box::new(folder));
    Ok(package)
}

impl Stream {
    fn file(&self) -> Result<Option<String>> {
        let Some(name) = self.file_name.as_ref().filter(|_| self.kind == "file") else {
            return Ok(None);
        };
        let is_plain = Path::new(name).file_name() == Some(name.as_ref());
        ensure!(is_plain, "`fileName` must be a file's bare name, not `{}`", printable(name));
        Ok(Some(name.clone()))
    }
}

/// cph saves whole paths, in a folder `.cph` beside the source. A copy of both may be elsewhere now.
fn locate(root: &Root, saved: &str) -> Option<PathBuf> {
    let name = saved.rsplit(['/', '\\']).next()?;
    let folder = root.path.parent()?;
    let beside = folder
        .parent()
        .filter(|_| folder.file_name() == Some(".cph".as_ref()))
        .map(|above| above.join(name));
    let saved = folder.join(saved);
    // A checker may lie anywhere, but one that was copied along with the source is the one meant.
    beside.into_iter().chain([saved]).find(|path| path.is_file())
}
