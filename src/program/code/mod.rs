//! The files that make up a program, and their language, as far as they are known before it is built.

mod file;

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::language::{
    CPP, LANGUAGES, Language, PYPY, PYTHON, PYTHON_2, Runtime, imports, is_source_file, syntax,
};
use super::source::{Dialect, Source, file_name};
use super::{command, environment};
use crate::base::display::escape::printable_path;
use crate::base::files::files_below;
pub use file::CodeFile;

const HEADER_FLAGS: [&str; 5] = ["-I", "-iquote", "-isystem", "-idirafter", "-include"];

pub struct Code {
    pub language: &'static Language,
    /// The folder of the source file, or the folder that is the program.
    pub root: PathBuf,
    /// First the files that the compiler is given, and then those that they use.
    pub files: Vec<CodeFile>,
    unit_count: usize,
}

impl Source {
    /// The ICPC code of the language, such as `cpp`, if it is in the table. Nothing is built.
    pub fn language_code(&self) -> Option<&'static str> {
        let code = Code::read(self).ok()??;
        Some(code.language.aliases[0])
    }
}

impl Code {
    /// Gives `None` for code in a language that is not in the table.
    pub fn read(source: &Source) -> Result<Option<Self>> {
        let path = resolved(source.path())?;
        let (root, own_files) = match path.parent() {
            Some(folder) if path.is_file() => (folder.to_owned(), vec![path]),
            _ => (path.clone(), files_below(&path)),
        };
        let Some(language) = language_by_extensions(source, &own_files) else { return Ok(None) };
        let is_alone = own_files.len() == 1;
        let mut files = Vec::new();
        for path in own_files.iter().filter(|path| is_alone || belongs_to(language, path)) {
            files.push(read_file(source, language, path)?);
        }
        if files.is_empty() {
            return Ok(None);
        }
        let mut code = Self { language, root, unit_count: files.len(), files };
        let main = code.main_unit(source);
        code.files[..=main].rotate_right(1);
        code.add_imports(source)?;
        if source.language.is_none() {
            code.language = language_by_text(code.language, &code.files, source.dialect);
        }
        Ok(Some(code))
    }

    /// The files that the compiler is given, with the main one first.
    pub fn units(&self) -> &[CodeFile] {
        &self.files[..self.unit_count]
    }

    /// Whether it is built from cleaned copies. A path that is not UTF-8 needs cleaning too.
    pub fn needs_copies(&self) -> bool {
        self.files.iter().any(|file| file.is_changed() || file.path.to_str().is_none())
    }

    fn main_unit(&self, source: &Source) -> usize {
        let entry_point = source.entry_point.as_deref();
        for name in entry_point.into_iter().chain(["__main__.py", "main.py", "main.rs", "main.js"])
        {
            if let Some(found) = self.units().iter().position(|unit| unit.path.ends_with(name)) {
                return found;
            }
        }
        // Failing that, it is a file that no other one uses.
        let mut used = HashSet::new();
        for unit in self.units() {
            let paths = self.language.imports.paths(&unit.text);
            used.extend(paths.iter().map(|path| file_name(path)));
        }
        used.insert("__init__.py".into());
        self.units().iter().position(|unit| !used.contains(&file_name(&unit.path))).unwrap_or(0)
    }

    fn add_imports(&mut self, source: &Source) -> Result<()> {
        let folders = self.search_folders(source);
        let mut known: HashSet<_> = self.files.iter().map(|file| file.path.clone()).collect();
        let mut found = files_in_flags(&source.flags, &folders);
        let mut scanned = 0;
        loop {
            for path in found.drain(..) {
                let path = resolved(&path)?;
                if known.insert(path.clone()) {
                    self.files.push(read_file(source, self.language, &path)?);
                }
            }
            let Some(file) = self.files.get(scanned) else { return Ok(()) };
            found = self.imported_by(file, &folders);
            scanned += 1;
        }
    }

    fn imported_by(&self, file: &CodeFile, folders: &[PathBuf]) -> Vec<PathBuf> {
        let own_folder = file.path.parent().unwrap_or(&self.root);
        let has_packages = !self.language.is_c_family();
        let mut found = Vec::new();
        for name in self.language.imports.paths(&file.text) {
            if name.is_absolute() && !is_source_file(&name) {
                // Such as `/dev/stdin`.
                continue;
            }
            for folder in folders.iter().map(PathBuf::as_path).chain([own_folder]) {
                let path = folder.join(&name);
                if path.is_file() {
                    found.push(path);
                } else if has_packages && name.iter().count() == 1 && path.is_dir() {
                    let files = files_below(&path).into_iter();
                    found.extend(files.filter(|file| belongs_to(self.language, file)));
                }
            }
        }
        found
    }

    /// Where headers and modules are looked for, apart from the system's own. The root comes first.
    pub fn search_folders(&self, source: &Source) -> Vec<PathBuf> {
        let mut folders = vec![self.root.clone()];
        folders.extend_from_slice(&source.includes);
        if self.language.is_c_family() {
            folders.extend(flag_paths(&source.flags).into_iter().filter(|path| path.is_dir()));
        } else if self.language.runtime == Runtime::Python {
            // Python follows a link to the script before it looks beside it.
            let script = self.files[0].path.canonicalize().unwrap_or_default();
            folders.extend(script.parent().map(Path::to_owned));
            folders.extend(environment::named("PYTHONPATH").iter().flat_map(env::split_paths));
        }
        folders
    }
}

/// An absolute path without `..`. A link to a file keeps its name, since the name has the extension.
fn resolved(path: &Path) -> Result<PathBuf> {
    let context = || format!("cannot read {}", printable_path(path));
    let path = Path::new(".").join(path);
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_file() => {
            Ok(folder.canonicalize().with_context(context)?.join(name))
        }
        _ => path.canonicalize().with_context(context),
    }
}

fn belongs_to(language: &Language, file: &Path) -> bool {
    Language::of_file(file).is_some_and(|own| {
        own == language
            || (own.is_c_family() && language.is_c_family())
            || (own.runtime == Runtime::Python && language.runtime == Runtime::Python)
    })
}

/// A contest's files were accepted as they are, and data that a program embeds must not change.
fn read_file(source: &Source, language: &Language, path: &Path) -> Result<CodeFile> {
    let mut file = CodeFile::read(path)?;
    let is_header = language.is_c_family() && !file.text.is_empty();
    if !source.is_shipped && (belongs_to(language, path) || is_header) {
        file.clean(language).map_err(|fault| fault.in_file(&file_name(path)))?;
    }
    Ok(file)
}

/// Flags may name more units, libraries, or a header to include first.
fn files_in_flags(flags: &[String], folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in flag_paths(flags) {
        files.extend(folders.iter().map(|folder| folder.join(&path)));
        files.push(path);
    }
    files.retain(|file| file.is_file());
    files
}

fn flag_paths(flags: &[String]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for flag in flags {
        let joined = HEADER_FLAGS.iter().find_map(|start| flag.strip_prefix(start));
        let value = joined.or(flag.rsplit(['=', ':']).next()).unwrap_or_default();
        if !value.is_empty() {
            paths.push(value.into());
        }
    }
    paths
}

/// A language is settled by the extensions first, and then by the text.
fn language_by_extensions(source: &Source, files: &[PathBuf]) -> Option<&'static Language> {
    if let Some(name) = &source.language {
        return Language::named(name);
    }
    let present: Vec<_> = files.iter().filter_map(|file| Language::of_file(file)).collect();
    LANGUAGES.into_iter().find(|language| present.contains(language))
}

/// Some extensions stand for several languages, and the text tells which.
fn language_by_text(
    language: &'static Language,
    files: &[CodeFile],
    dialect: Dialect,
) -> &'static Language {
    let main = &files[0];
    let is_contest = dialect == Dialect::Contest;
    let is_capital_c = main.path.extension().is_some_and(|extension| extension == "C");
    if is_capital_c && (is_contest || has_cpp_header(main)) {
        &CPP
    } else if *language == PYTHON {
        kind_of_python(files, is_contest)
    } else {
        language
    }
}

fn kind_of_python(files: &[CodeFile], is_contest: bool) -> &'static Language {
    let text = &files[0].text;
    let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let says_2 = shebang.contains("python2") || shebang.contains("pypy2");
    if is_contest && (says_2 || (!shebang.contains('3') && reads_as_python_2(text))) {
        return &PYTHON_2;
    }
    let needs_cpython = files.iter().any(|file| file.text.contains("numpy"));
    let prefers_pypy = shebang.contains("pypy") || (is_contest && !needs_cpython);
    if prefers_pypy && command::on_path(PYPY.commands[0]).is_some() { &PYPY } else { &PYTHON }
}

fn has_cpp_header(file: &CodeFile) -> bool {
    let code = syntax::C.bare_code(&file.text);
    let mut headers =
        code.lines().filter_map(|line| line.split_once("include")?.1.trim().strip_prefix('<'));
    headers.any(|header| !header.contains('.') || header.starts_with("bits/"))
}

/// Old packages have Python 2 with nothing to mark it but `print` statements or `raw_input`.
fn reads_as_python_2(text: &str) -> bool {
    let code = syntax::PYTHON.bare_code(text);
    let mut printed = code.split(['\n', ':']).filter_map(|line| line.trim().strip_prefix("print "));
    let has_statement = printed.any(|rest| !rest.trim_start().starts_with(['(', '=']));
    // Code that is meant for both versions defines the old name, or asks which one runs it.
    let uses = imports::identifiers(&code).filter(|word| *word == "raw_input").count();
    let is_for_both = uses > code.matches("raw_input(").count()
        || ["def raw_input", "version", "except"].iter().any(|sign| code.contains(sign));
    let has_new_name = imports::identifiers(&code).any(|word| word == "input");
    has_statement || (code.contains("raw_input(") && !(has_new_name && is_for_both))
}
