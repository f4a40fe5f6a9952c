//! Describes a command that needs no build, and finds the code behind it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::dependencies::add_to_hash;
use crate::base::files::files_below;
use crate::program::built::Program;
use crate::program::code::Code;
use crate::program::command;
use crate::program::language::{Language, Runtime, is_source_file};
use crate::program::mentions::{DATA_EXTENSIONS, is_in_path, path_words};
use crate::program::snapshot::private_word;
use crate::program::source::{Source, file_name};

const MAX_READ_BYTES: usize = 8 << 20;
const CODE_EXTENSIONS: [&str; 12] =
    ["sh", "bash", "awk", "sed", "pl", "rb", "lua", "php", "jar", "class", "exe", "dll"];

pub fn describe(path: &Path, program: &mut Program) {
    let mut hash = Xxh3::new();
    add_to_hash(&mut hash, format!("{:?} {:?}", program.arguments, program.named_files));
    let files = code_behind(path, &program.arguments);
    let mut texts = program.arguments.clone();
    let mut own = Vec::new();
    for file in &files {
        // Code that may be run but not read is known by its name alone.
        let bytes = fs::read(file).unwrap_or_default();
        add_to_hash(&mut hash, file_name(file));
        add_to_hash(&mut hash, &bytes);
        texts.extend(telling_text(file, &bytes));
        if !bytes.is_empty() && is_the_programs_own(file) {
            own.push((file.clone(), bytes));
        }
    }
    program.digest = format!("{:016x}", hash.digest());
    let is_own = |path: &Path| {
        let real = path.canonicalize().ok();
        own.iter().any(|(file, _)| file.canonicalize().ok() == real)
    };
    program.start = vec![if is_own(path) { private_word(path) } else { command::word_for(path) }];
    for argument in &mut program.arguments {
        *argument = with_private_paths(argument, &is_own);
    }
    program.summary = "a command".into();
    program.mentions = Arc::new(program.keep(own, &texts));
    if let Some(language) = language_of(&files) {
        program.summary = format!("{}, as a command", language.name);
        program.allowance = language.allowance;
        if language.runtime == Runtime::Python {
            program.environment.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
        }
    }
}

/// Whether a file is neither a part of an installation nor, as a log is, named to be changed.
fn is_the_programs_own(file: &Path) -> bool {
    let is_in_prefix =
        file.parent().is_some_and(|bin| bin.ends_with("bin") && bin.with_file_name("lib").is_dir());
    let is_tool = is_installed(file) || (is_in_prefix && command::is_executable(file));
    !is_tool && (file.is_relative() || looks_like_code(file) || command::is_script(file))
}

/// Makes each absolute path to the program's own code lead to the private copy.
fn with_private_paths(argument: &str, is_own: &impl Fn(&Path) -> bool) -> String {
    let private = |word: &str| {
        (word.starts_with('/') && is_own(word.as_ref())).then(|| private_word(word.as_ref()))
    };
    let piece_by_piece = argument.split_inclusive(|c| !is_in_path(c)).map(|piece| {
        let word = piece.trim_end_matches(|c| !is_in_path(c));
        private(word).unwrap_or(word.into()) + &piece[word.len()..]
    });
    private(argument).unwrap_or_else(|| piece_by_piece.collect())
}

/// The executable, and then every file that a word of the arguments names.
///
/// A program can change only a file that it knows by an absolute path. So such a file may be its
/// log, and counts only if it is an installed command's script or looks like code.
fn code_behind(executable: &Path, arguments: &[String]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    add_code(executable, &mut files);
    for argument in arguments {
        for word in [argument.as_str()].into_iter().chain(path_words(argument)) {
            let path = Path::new(word);
            let wants_script = files.iter().all(|file| is_installed(file));
            if let Ok(metadata) = path.metadata()
                && metadata.is_file()
            {
                let is_small = metadata.len() <= MAX_READ_BYTES as u64;
                if looks_like_code(path) || (is_small && (wants_script || path.is_relative())) {
                    add_code(path, &mut files);
                }
            } else if wants_script && let Some(found) = command::on_path(word) {
                add_code(&found, &mut files);
            } else if let Some(language) = language_of(&files) {
                for module in modules_named(word, language) {
                    add_code(&module, &mut files);
                }
            }
        }
    }
    files
}

/// Adds a file with its modules or, for a script, with the code that it names.
fn add_code(file: &Path, files: &mut Vec<PathBuf>) {
    if files.iter().any(|known| known == file) {
        return;
    }
    if is_source_file(file)
        && let Ok(Some(code)) = Code::read(&Source::from_path("", file))
    {
        let mut modules = Vec::from_iter(code.files.into_iter().map(|file| file.path));
        modules.retain(|module| !files.contains(module));
        files.extend(modules);
        return;
    }
    files.push(file.into());
    if is_installed(file) {
        return;
    }
    let text = fs::read_to_string(file).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    for named in lines.flat_map(path_words).map(Path::new) {
        if named.is_file() && looks_like_code(named) {
            add_code(named, files);
        }
    }
}

/// What a word stands for in `python3 -m solver`, `java -cp build Main` or `java Main`.
fn modules_named(word: &str, language: &Language) -> Vec<PathBuf> {
    let module = word.replace('.', "/");
    let mut files = Vec::new();
    if language.runtime == Runtime::Python {
        files.extend([format!("{module}.py").into(), format!("{module}/__main__.py").into()]);
    } else if language.runtime == Runtime::Jvm {
        let is_here = Path::new(&format!("{module}.class")).is_file();
        files = files_below(Path::new(if is_here { "." } else { word }));
        files.retain(|file| has_extension(file, &["class", "jar"]));
    }
    files.retain(|file| file.is_file());
    files
}

/// The language whose interpreter or virtual machine on the `PATH` a file is.
pub fn installed_runtime(file: &Path) -> Option<&'static Language> {
    Language::run_by(&file_name(file)).filter(|_| is_installed(file))
}

fn language_of(files: &[PathBuf]) -> Option<&'static Language> {
    files.iter().find_map(|file| Language::run_by(&file_name(file)))
}

/// Whether a file is the one that its name finds on the `PATH`.
fn is_installed(file: &Path) -> bool {
    let found = command::on_path(&file_name(file));
    found.is_some_and(|found| found.canonicalize().ok() == file.canonicalize().ok())
}

fn looks_like_code(path: &Path) -> bool {
    is_source_file(path) || has_extension(path, &CODE_EXTENSIONS) || command::starts_by_itself(path)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

/// The part of a file that may name the program's data. The system's own commands name none.
fn telling_text(file: &Path, bytes: &[u8]) -> Option<String> {
    if bytes.len() > MAX_READ_BYTES || is_installed(file) {
        return None;
    }
    let text = String::from_utf8_lossy(bytes);
    if let Some(language) = Language::of_file(file) {
        return Some(language.syntax.literals(&text));
    }
    if !bytes.contains(&0) {
        return Some(text.into_owned());
    }
    // In a binary, a file's name is a whole string, which only its extension tells from noise.
    let strings = text.split(|c: char| !c.is_ascii_graphic());
    let is_name =
        |string: &&str| string.len() > 3 && has_extension(Path::new(string), &DATA_EXTENSIONS);
    Some(Vec::from_iter(strings.filter(is_name)).join("\n"))
}
