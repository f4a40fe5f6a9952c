//! From the options that name users' programs to one [`Source`] for each program.

use std::collections::HashSet;
use std::path::{Component, Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::language::{self, Language, is_source_file};
use super::parameters::{self, Parameters, fill, used_in};
use super::source::{NamedFiles, Source, file_name};
use crate::base::display::escape::{printable, printable_path};
use crate::base::files;
use crate::base::names::{UniqueNames, choose};
use crate::base::notices::Notices;

/// Folders that tools fill with code that is nobody's solution.
const SKIPPED_FOLDERS: [&str; 4] = ["node_modules", "__pycache__", "__MACOSX", "venv"];
/// Languages that judges take, and gridrace does not build. Their programs are skipped by name.
const OTHER_LANGUAGES: [&str; 14] =
    ["d", "dart", "fs", "hs", "jl", "lua", "ml", "pas", "php", "pl", "rb", "scala", "swift", "ts"];
const COMPILER_FLAG_STARTS: [&str; 9] =
    ["-O", "-D", "-W", "-I", "-std=", "-march=", "-mavx", "-fsanitize", "-fno-"];

#[derive(Clone, Debug, Default)]
pub struct ProgramOptions {
    /// Each is `[NAME=]CMD` or `[NAME=]FOLDER`.
    pub commands: Vec<String>,
    /// Each is `[NAME=]FLAGS`.
    pub flags: Vec<String>,
    /// Each is `NAME=A,B,...`.
    pub parameters: Vec<String>,
    pub sanitize: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

/// A source whose name may still grow, to tell it from another.
struct SourceToName {
    source: Source,
    /// The folders that may go before the name, with the innermost last.
    folders: Vec<String>,
}

impl ProgramOptions {
    /// The programs in the order given, each with a name of its own.
    pub fn sources(&self, notices: &Notices) -> Result<Vec<Source>> {
        let combinations = parameters::combinations(&self.parameters)?;
        let mut placed = Vec::new();
        for values in &combinations {
            let mut candidates = Vec::new();
            for command in &self.commands {
                for mut candidate in candidates_of(command, values)? {
                    candidate.source.parameters = used_in(command, values);
                    candidates.push(candidate);
                }
            }
            placed.extend(
                self.configure(tell_apart(candidates), values, notices)?.into_iter().enumerate(),
            );
        }
        placed.sort_by_key(|&(place, _)| place);
        let mut sources = Vec::from_iter(placed.into_iter().map(|(_, source)| source));
        // A program comes only once for all the values of a parameter that it does not use.
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert((source.name.clone(), source.parameters.clone())));
        for name in combinations[0].keys() {
            ensure!(
                sources.iter().any(|source| source.parameters.contains_key(name)),
                "no program uses the parameter `{0}`; write {{{0}}} in --program or --flags",
                printable(name)
            );
        }
        let mut names = UniqueNames::default();
        for source in &mut sources {
            if !source.parameters.is_empty() {
                source.template = source.name.clone();
            }
            source.name =
                names.claim("program", &parameters::name(&source.name, &source.parameters));
        }
        Ok(sources)
    }

    /// Gives a package's `sources` the flags and the other options that say how to build and run.
    pub fn apply_to(&self, sources: Vec<Source>, notices: &Notices) -> Result<Vec<Source>> {
        ensure!(self.parameters.is_empty(), "--parameter is for programs given with --program");
        self.configure(sources, &Parameters::new(), notices)
    }

    fn configure(
        &self,
        mut sources: Vec<Source>,
        values: &Parameters,
        notices: &Notices,
    ) -> Result<Vec<Source>> {
        let input = plain_name("--input-file", self.input_file.as_deref())?;
        let output = plain_name("--output-file", self.output_file.as_deref())?;
        for flags in &self.flags {
            give_flags(flags, values, &mut sources, notices)?;
        }
        for source in &mut sources {
            source.named_files = NamedFiles {
                input: input.clone().or(source.named_files.input.take()),
                output: output.clone().or(source.named_files.output.take()),
            };
            source.sanitize = self.sanitize;
            notices.note_all(misplaced_flag(source));
        }
        if self.sanitize && !sources.iter().any(is_c_family) {
            notices.note("--sanitize changes nothing: it is for C and C++ source files");
        }
        Ok(sources)
    }
}

fn plain_name(option: &str, name: Option<&str>) -> Result<Option<String>> {
    let Some(name) = name else { return Ok(None) };
    let name = name.strip_prefix("./").unwrap_or(name);
    ensure!(
        !name.is_empty() && file_name(Path::new(name)) == name,
        "{option} takes the name of a file in the program's working folder, not `{}`",
        printable(name)
    );
    Ok(Some(name.to_owned()))
}

/// An `=` ends a name only if what comes before it is not a command already.
fn candidates_of(argument: &str, values: &Parameters) -> Result<Vec<SourceToName>> {
    let mut error = match read_command(None, argument, values) {
        Ok(candidates) => return Ok(candidates),
        Err(error) => error,
    };
    for (index, (at, _)) in argument.match_indices('=').filter(|&(at, _)| at > 0).enumerate() {
        let name = &argument[..at];
        match read_command(Some(name), &argument[at + 1..], values) {
            Ok(candidates) => return Ok(candidates),
            Err(likelier) if index == 0 && !name.contains(' ') => error = likelier,
            Err(_) => {}
        }
    }
    Err(error)
}

fn read_command(
    name: Option<&str>,
    command: &str,
    values: &Parameters,
) -> Result<Vec<SourceToName>> {
    let folder = fill(command, values);
    if Path::new(&folder).is_dir() {
        return read_folder(name, Path::new(&folder));
    }
    let mut source = Source::from_template(command, values)?;
    let mut folders = Vec::new();
    match name {
        Some(name) => source.name = name.to_owned(),
        None => folders = folder_names(source.path().parent().unwrap_or(Path::new(""))),
    }
    Ok(vec![SourceToName { source, folders }])
}

/// Every source file below `folder` is a program, named by its path there.
fn read_folder(name: Option<&str>, folder: &Path) -> Result<Vec<SourceToName>> {
    let walk = WalkDir::new(folder).sort_by(|one, other| {
        natord::compare(&one.file_name().to_string_lossy(), &other.file_name().to_string_lossy())
    });
    let mut candidates = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_skipped(entry)) {
        let entry = entry.with_context(|| format!("cannot read {}", printable_path(folder)))?;
        let path = entry.path();
        let is_other = OTHER_LANGUAGES.iter().any(|other| path.extension() == Some(other.as_ref()));
        if (is_source_file(path) || is_other) && !path.is_dir() {
            files::ensure_no_dead_link(path)?;
            let name = Path::new(name.unwrap_or_default()).join(path.strip_prefix(folder)?);
            let source = Source::from_path(name.to_string_lossy(), path);
            candidates.push(SourceToName { source, folders: folder_names(folder) });
        }
    }
    if candidates.is_empty() {
        bail!("{} holds no source file ({})", printable_path(folder), language::usual_extensions());
    }
    Ok(candidates)
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name))
}

fn folder_names(folder: &Path) -> Vec<String> {
    let named = folder.components().filter(|part| matches!(part, Component::Normal(_)));
    named.map(|part| part.as_os_str().to_string_lossy().into_owned()).collect()
}

/// Different files of one name get their folders before it. What is still equal gets a number.
fn tell_apart(mut candidates: Vec<SourceToName>) -> Vec<Source> {
    loop {
        let clashing: Vec<usize> = (0..candidates.len())
            .filter(|&index| candidates[index].needs_a_folder(&candidates))
            .collect();
        if clashing.is_empty() {
            break;
        }
        for index in clashing {
            let candidate = &mut candidates[index];
            let folder = candidate.folders.pop().unwrap_or_default();
            candidate.source.name = format!("{folder}/{}", candidate.source.name);
        }
    }
    let mut names = UniqueNames::default();
    let mut sources = Vec::new();
    for SourceToName { mut source, .. } in candidates {
        source.name = names.claim("program", &source.name);
        sources.push(source);
    }
    sources
}

impl SourceToName {
    fn needs_a_folder(&self, all: &[Self]) -> bool {
        let is_namesake = |other: &Self| {
            other.source.name == self.source.name && other.source.path != self.source.path
        };
        !self.folders.is_empty() && all.iter().any(is_namesake)
    }
}

/// Hands `--flags` to the programs that it is for.
fn give_flags(
    argument: &str,
    values: &Parameters,
    sources: &mut [Source],
    notices: &Notices,
) -> Result<()> {
    let is_named = |source: &&mut Source| argument.starts_with(&format!("{}=", source.name));
    if let Some(source) = sources.iter_mut().filter(is_named).max_by_key(|named| named.name.len()) {
        ensure!(
            source.apparent_language().is_some(),
            "--flags is for source files, and `{}` is a command",
            printable(&source.name)
        );
        return add_flags(source, &argument[source.name.len() + 1..], values);
    }
    if let Some((name, _)) = argument.split_once('=')
        && !name.starts_with('-')
        && !name.contains(" -")
    {
        choose("program", name, sources.iter(), |source| &source.name)?;
    }
    give_flags_to_all(argument, values, sources, notices)
}

/// One compiler refuses another's flags, so among mixed languages they are for C and C++.
fn give_flags_to_all(
    flags: &str,
    values: &Parameters,
    sources: &mut [Source],
    notices: &Notices,
) -> Result<()> {
    let is_compiled =
        |source: &Source| source.apparent_language().is_some_and(Language::is_compiled);
    let has_c_family = sources.iter().any(is_c_family);
    if !sources.iter().any(is_compiled) {
        notices.note("--flags changes nothing: no program is compiled");
    } else if has_c_family && sources.iter().any(|one| is_compiled(one) && !is_c_family(one)) {
        notices.note("--flags goes to C and C++; for another program, write NAME=FLAGS");
    }
    for source in sources {
        if is_c_family(source) || (!has_c_family && is_compiled(source)) {
            add_flags(source, flags, values)?;
        }
    }
    Ok(())
}

/// Flags are split after they are filled in, so that one value may hold several.
fn add_flags(source: &mut Source, flags: &str, values: &Parameters) -> Result<()> {
    let filled = fill(flags, values);
    let words = shell_words::split(&filled)
        .map_err(|error| anyhow!("cannot split `{}`: {error}", printable(&filled)))?;
    source.flags.extend(words);
    source.parameters.extend(used_in(flags, values));
    Ok(())
}

fn is_c_family(source: &Source) -> bool {
    source.apparent_language().is_some_and(Language::is_c_family)
}

fn misplaced_flag(source: &Source) -> Option<String> {
    source.apparent_language().filter(|language| language.is_compiled())?;
    let flag = source.arguments.iter().find(|argument| {
        ["-g", "-static", "-lm", "-pthread", "-C"].contains(&argument.as_str())
            || COMPILER_FLAG_STARTS.iter().any(|start| argument.starts_with(start))
            || (argument.starts_with("-f") && argument.len() > "-file".len())
    })?;
    Some(format!(
        "{}: `{}` goes to the program, not to its compiler; for that, use --flags",
        printable(&source.name),
        printable(flag)
    ))
}
