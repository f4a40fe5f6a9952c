//! A description of something to build or to run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command;
use super::language::{Language, is_source_file};

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub(super) origin: Origin,
    /// The program is given these whenever it runs.
    pub arguments: Vec<String>,
    /// More options for the compiler, or for the interpreter of a language that has none.
    pub flags: Vec<String>,
    /// Whether C and C++ are built with the sanitizers.
    pub sanitize: bool,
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
    /// Whether a folder may bring its own `build` and `run` scripts.
    pub may_use_scripts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A file that the system can start as it is.
    Executable(PathBuf),
    /// A source file, or a folder that holds one program.
    Code(PathBuf),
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
        let mut arguments = command::split(command)?;
        let first = arguments.remove(0);
        let path = Path::new(&first);
        let origin = if path.is_file() && is_source_file(path) {
            Origin::Code(path.into())
        } else {
            Origin::Executable(command::executable(&first, arguments.is_empty())?)
        };
        let mut name = file_name(path);
        for argument in &arguments {
            name = format!("{name} {argument}");
        }
        Ok(Self { arguments, ..Self::new(name, origin) })
    }

    /// Takes a source file, an executable, or a folder whose files make up one program.
    pub fn from_path(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let origin = if !is_source_file(&path) && command::starts_by_itself(&path) {
            Origin::Executable(path)
        } else {
            Origin::Code(path)
        };
        Self::new(name.into(), origin)
    }

    fn new(name: String, origin: Origin) -> Self {
        Self {
            name,
            origin,
            arguments: Vec::new(),
            flags: Vec::new(),
            sanitize: false,
            named_files: NamedFiles::default(),
            working_files: Vec::new(),
            includes: Vec::new(),
            language: None,
            entry_point: None,
            dialect: Dialect::default(),
            may_use_scripts: false,
        }
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.sanitize || self.flags.iter().any(|flag| flag.starts_with("-fsanitize="))
    }

    /// The source file or the folder, unless the program is an executable.
    pub fn code_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Code(path) => Some(path),
            Origin::Executable(_) => None,
        }
    }

    /// Takes the code from a copy of it.
    pub fn move_to(&mut self, copy: PathBuf) {
        self.origin = Origin::Code(copy);
    }

    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::Executable(path) | Origin::Code(path) => path,
        }
    }

    /// The language that a source file's extension stands for.
    pub(super) fn apparent_language(&self) -> Option<&'static Language> {
        match &self.origin {
            Origin::Code(path) => Language::of_file(path),
            Origin::Executable(_) => None,
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
