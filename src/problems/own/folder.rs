//! A plain folder as a problem: its tools are known by their names, and its tests by their layout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::definition::{Definition, ToolSource};
use super::statement::{self, Statement};
use super::stored::{self, TestFiles};
use crate::base::display::escape::{self, printable_path};
use crate::base::files::{self, Layout, Listing};
use crate::base::notices::Notices;
use crate::program::{Source, is_source_file};

/// A file with one of these extensions is no tool, whatever its name.
const OTHER_EXTENSIONS: [&str; 27] = [
    "a", "ans", "bak", "class", "csv", "dat", "exe", "gz", "h", "hh", "hpp", "html", "in", "inp",
    "json", "log", "md", "o", "ok", "orig", "out", "pdf", "pyc", "tex", "txt", "yaml", "zip",
];
/// Other names that people give to tools, each with the tool's role.
const NEAR_MISSES: [(&str, &str); 8] = [
    ("check", "checker"),
    ("chk", "checker"),
    ("interact", "interactor"),
    ("ref", "reference"),
    ("val", "validator"),
    ("valid", "validator"),
    ("validate", "validator"),
    ("verify", "validator"),
];
/// Without `--program`, the programs in this subfolder run.
const SOLUTIONS: &str = "solutions";

pub fn read(folder: &Path, notices: &Notices) -> Result<Definition> {
    let tools = tool_files(folder)?;
    notices.warn_all(near_misses(folder, &tools));
    let named = |stem| the_only(&tools, stem);
    let reference = match named("reference")? {
        Some(reference) => Some(reference),
        None => named("brute")?,
    };
    let generators = tools.iter().filter(|path| stem(path).starts_with("gen"));
    let constraints = folder.join(statement::FILE_NAME);
    Ok(Definition {
        name: files::short_name(folder),
        folder_generators: generators.map(|path| source(path)).collect::<Result<_>>()?,
        references: Vec::from_iter(reference),
        validators: Vec::from_iter(named("validator")?.map(ToolSource::from)),
        checkers: Vec::from_iter(named("checker")?.map(ToolSource::from)),
        interactor: named("interactor")?.map(ToolSource::from),
        constraints: constraints
            .is_file()
            .then(|| Statement::from_file(&constraints))
            .transpose()?,
        tests: tests(folder, notices)?,
        solutions: Some(folder.join(SOLUTIONS)).filter(|solutions| solutions.is_dir()),
        ..Definition::default()
    })
}

/// Whether a path is a folder that has a tool or constraints, and so is more than a folder of tests.
pub fn has_tools(path: &Path) -> bool {
    tool_files(path).is_ok_and(|tools| !tools.is_empty())
        || path.join(statement::FILE_NAME).is_file()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn tool_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        folder.read_dir().with_context(|| format!("cannot read {}", printable_path(folder)))?;
    let mut named: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    named.retain(|path| has_tool_name(path));
    named.iter().try_for_each(|path| files::ensure_no_dead_link(path))?;
    let (mut tools, binaries): (Vec<_>, Vec<_>) = named
        .into_iter()
        .filter(|path| path.is_file() && may_be_program(path))
        .partition(|path| path.extension().is_some());
    // A file with no extension that stands beside its source is only that source, compiled.
    for binary in binaries {
        if tools.iter().all(|tool| stem(tool) != stem(&binary)) {
            tools.push(binary);
        }
    }
    tools.sort();
    Ok(tools)
}

fn has_tool_name(path: &Path) -> bool {
    let stem = stem(path);
    stem.starts_with("gen")
        || ["reference", "brute", "validator", "checker", "interactor"].contains(&&*stem)
}

fn may_be_program(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return files::is_binary_program(path) || files::starts_with(path, b"#!");
    };
    let extension = extension.to_string_lossy().to_lowercase();
    !OTHER_EXTENSIONS.contains(&&*extension)
        && !extension.ends_with('~')
        && extension.parse::<u64>().is_err()
}

/// A checker that is passed over gives wrong verdicts, so a name that is nearly a tool's gets a warning.
fn near_misses(folder: &Path, tools: &[PathBuf]) -> Vec<String> {
    let mut warnings = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let Some((_, role)) = NEAR_MISSES.iter().find(|(name, _)| *name == stem(&path)) else {
            continue;
        };
        if path.is_file() && may_be_program(&path) && tools.iter().all(|tool| stem(tool) != *role) {
            let shown = printable_path(&path);
            warnings.push(format!(
                "{shown} is not used; if it is the {role}, name it {role}.* or give --{role}"
            ));
        }
    }
    warnings.sort();
    warnings
}

fn the_only(tools: &[PathBuf], name: &str) -> Result<Option<Source>> {
    let mut matching = tools.iter().filter(|path| stem(path) == name);
    let Some(first) = matching.next() else { return Ok(None) };
    if let Some(second) = matching.next() {
        bail!(
            "{} and {} both claim to be the {name}; keep one",
            printable_path(first),
            printable_path(second)
        );
    }
    source(first).map(Some)
}

fn source(path: &Path) -> Result<Source> {
    let name = files::short_name(path);
    let is_plain_script =
        path.extension() == Some("sh".as_ref()) && !std::fs::read(path)?.starts_with(b"#!");
    if !is_plain_script {
        return Ok(Source::from_path(name, path));
    }
    let mut source = Source::from_command(&escape::command(["sh", &path.to_string_lossy()]))?;
    source.name = name;
    Ok(source)
}

/// The files that are named as inputs or have an answer file.
fn tests(folder: &Path, notices: &Notices) -> Result<Vec<TestFiles>> {
    let Listing { pairs, mut strays } = files::find(folder, &Layout::default(), notices)?;
    // Running in the folder leaves results in it, and their failing inputs are no tests.
    let names = strays.iter().chain(pairs.iter().map(|pair| &pair.input.name));
    let locks =
        names.filter_map(|name| name.strip_suffix(".lock").or(name.strip_suffix("run.csv")));
    let results: Vec<_> = locks.filter(|folder| folder.ends_with('/')).map(str::to_owned).collect();
    let is_result = |name: &str| results.iter().any(|folder| name.starts_with(folder));

    let mut tests = Vec::new();
    for pair in pairs.into_iter().filter(|pair| !is_result(&pair.input.name)) {
        if pair.is_certain && !is_source_file(pair.input.name.as_ref()) {
            tests.push(pair.into());
        } else {
            strays.push(pair.input.name);
        }
    }
    strays.retain(|name| {
        let path = Path::new(name);
        let is_data = ["a", "ans", "ok", "out", "sol", "txt"]
            .iter()
            .any(|data| path.extension() == Some(data.as_ref()));
        is_data && !is_result(name) && !stored::is_prose(name)
    });
    stored::report_strays(folder, strays, &tests, notices);
    Ok(tests)
}
