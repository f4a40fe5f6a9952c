//! A description of something to build or to run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command;
use super::language::{Language, is_source_file};
use super::parameters::{Parameters, fill};

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: String,
    /// The values that were filled into its command and its flags.
    pub parameters: Parameters,
    /// The name before they were, which all the programs of one sweep share.
    pub template: String,
    /// A source file, a folder that holds one program, or an executable.
    pub(super) path: PathBuf,
    /// Where the code was named, if it has been moved since.
    pub(super) original: Option<PathBuf>,
    /// Whether the system can start the file as it is.
    pub(super) is_executable: bool,
    /// The program is given these whenever it runs.
    pub arguments: Vec<String>,
    /// More options for the compiler, or for the interpreter of a language that has none.
    pub flags: Vec<String>,
    /// Whether C and C++ are built with the sanitizers.
    pub sanitize: bool,
    /// Whether a profile of the build must be able to name its lines.
    pub is_profiled: bool,
    pub named_files: NamedFiles,
    /// Files to put in its working folder for every run.
    pub working_files: Vec<PathBuf>,
    /// More folders to find headers and modules in.
    pub includes: Vec<PathBuf>,
    /// The language, whatever the extensions say. It is written as a contest package writes it,
    /// such as `cpp`, `python3` or `cpp.g++17`.
    pub language: Option<String>,
    /// The main file or the main class, where there are several.
    pub entry_point: Option<String>,
    pub dialect: Dialect,
    /// A package's program is built from its exact bytes, and knows nothing of the user's folder.
    pub is_shipped: bool,
    /// Why the judge turns it away without building it.
    pub refusal: Option<String>,
    /// Whether a folder may bring its own `build` and `run` scripts.
    pub may_use_scripts: bool,
}

/// Whose way of building is followed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// That of BOJ, the judge of the built-in problems.
    #[default]
    Boj,
    /// That of the judges which take ICPC and Polygon packages.
    Contest,
}

/// The files that a program uses in place of its standard streams.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Source {
    /// Takes an executable or a source file, with any arguments, and names it after them.
    pub fn from_command(command: &str) -> Result<Self> {
        Self::from_template(command, &Parameters::new())
    }

    /// As [`Self::from_command`]. A value never splits a word, and the name keeps its placeholders.
    pub(super) fn from_template(command: &str, parameters: &Parameters) -> Result<Self> {
        let is_one_file = Path::new(&fill(command, parameters)).is_file();
        let words = if is_one_file { vec![command.into()] } else { command::split(command)? };
        let name = [&[file_name(Path::new(&words[0]))], &words[1..]].concat().join(" ");
        let mut arguments = Vec::from_iter(words.iter().map(|word| fill(word, parameters)));
        let first = arguments.remove(0);
        let path = Path::new(&first);
        let is_executable = !(path.is_file() && is_source_file(path));
        let path = if is_executable {
            command::executable(&first, arguments.is_empty())?
        } else {
            path.into()
        };
        Ok(Self { name, path, is_executable, arguments, ..Self::default() })
    }

    /// Takes a source file, an executable, or a folder whose files make up one program.
    pub fn from_path(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let is_executable = !is_source_file(&path) && command::starts_by_itself(&path);
        Self { name: name.into(), path, is_executable, ..Self::default() }
    }

    pub fn is_sanitized(&self) -> bool {
        self.sanitize || self.flags.iter().any(|flag| flag.starts_with("-fsanitize="))
    }

    /// The source file or the folder, unless the program is an executable.
    pub fn code_path(&self) -> Option<&Path> {
        (!self.is_executable).then_some(&self.path)
    }

    /// Takes the code from a copy of it.
    pub fn move_to(&mut self, copy: PathBuf) {
        self.original.get_or_insert(std::mem::replace(&mut self.path, copy));
    }

    /// The path that the user knows.
    pub fn original_path(&self) -> &Path {
        self.original.as_ref().unwrap_or(&self.path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The language that a source file's extension stands for.
    pub(super) fn apparent_language(&self) -> Option<&'static Language> {
        Language::of_file(self.code_path()?)
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
