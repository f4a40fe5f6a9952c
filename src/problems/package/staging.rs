//! Turns a package's programs into sources that can be built.
//!
//! A program that needs files from elsewhere, or constants filled in, is put together in a scratch
//! folder. The package itself is never written to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Constants, PackageProgram};
use crate::base::display::escape::printable;
use crate::base::sys::temporary::TemporaryFolder;
use crate::program::{Dialect, NamedFiles, Source, is_source_file};

/// An included file with one of these names is a driver, which calls the submission.
const DRIVERS: [&str; 4] = ["__main__.py", "main.py", "main.js", "main.rs"];

pub struct Staging {
    constants: Constants,
    included: Option<PathBuf>,
    named_files: NamedFiles,
    /// Scripts run from their copies, so it must outlive them.
    scratch: TemporaryFolder,
    copies: AtomicUsize,
}

impl Staging {
    pub fn new(package: &super::Package) -> Result<Self> {
        Ok(Self {
            constants: package.constants.clone(),
            included: package.included.clone(),
            named_files: NamedFiles {
                input: package.input_file.clone(),
                output: package.output_file.clone(),
            },
            scratch: TemporaryFolder::new("stage").context("cannot make a temporary folder")?,
            copies: AtomicUsize::new(0),
        })
    }

    pub fn tool(&self, code: &PackageProgram) -> Result<Source> {
        let mut source = self.source(code)?;
        source.may_use_scripts = true;
        Ok(source)
    }

    pub fn submission(&self, code: &PackageProgram) -> Result<Source> {
        self.adopt(self.source(code)?)
    }

    /// Gives a solution what the package gives every solution: its streams and the included files.
    pub fn adopt(&self, mut source: Source) -> Result<Source> {
        source.named_files.input = source.named_files.input.or(self.named_files.input.clone());
        source.named_files.output = source.named_files.output.or(self.named_files.output.clone());
        let included = self.included_for(&source);
        if !included.is_empty() {
            self.copy(&mut source, &included)?;
        }
        if let Some(folder) = source.code_path().filter(|path| path.is_dir()) {
            source.working_files = children(folder);
            source.working_files.retain(|file| file.is_file() && !is_source_file(file));
        }
        Ok(source)
    }

    /// A file that is not a program, with the constants filled in.
    pub fn text(&self, path: &Path) -> Result<PathBuf> {
        let copy = self.new_folder()?.join(path.file_name().unwrap_or_default());
        self.copy_file(path, &copy)?;
        Ok(copy)
    }

    fn source(&self, code: &PackageProgram) -> Result<Source> {
        let extension = code.path.extension().unwrap_or_default().to_string_lossy();
        let is_foreign = code.path.is_file() && !is_source_file(&code.path);
        if is_foreign && (extension == "sh" || extension == "bash") {
            let script = self.text(&code.path)?;
            let mut source =
                Source::from_command("bash").or_else(|_| Source::from_command("sh"))?;
            source.name = code.name.clone();
            source.arguments =
                vec![script.file_name().unwrap_or_default().to_string_lossy().into()];
            source.working_files = vec![script];
            return Ok(source);
        }
        // A script's first line may name an interpreter that is not there. A copy is never started so.
        let path = if is_foreign { self.text(&code.path)? } else { code.path.clone() };
        let mut source = Source::from_path(&code.name, path);
        source.dialect = Dialect::Contest;
        // Naming Python 3 where it is plain to see would rule out PyPy.
        let stated = code.language.clone().filter(|stated| source.language_code() != Some(stated));
        source.language = stated.or(is_foreign.then(|| format!(".{extension}")));
        source.entry_point = code.entry_point.clone();
        if !code.companions.is_empty() || !self.constants.is_empty() {
            self.copy(&mut source, &code.companions)?;
        }
        Ok(source)
    }

    fn included_for(&self, source: &Source) -> Vec<PathBuf> {
        let Some(included) = &self.included else { return Vec::new() };
        let own = source.language_code().map(|code| included.join(code));
        children(&own.filter(|folder| folder.is_dir()).unwrap_or(included.join("default")))
    }

    /// Moves a source to a copy of its files, with `more` laid over them.
    fn copy(&self, source: &mut Source, more: &[PathBuf]) -> Result<()> {
        let Some(path) = source.code_path().map(Path::to_owned) else { return Ok(()) };
        let folder = self.new_folder()?;
        let own = if path.is_dir() { children(&path) } else { vec![path.clone()] };
        for item in own.iter().chain(more) {
            let parent = item.parent().unwrap_or(item);
            for entry in WalkDir::new(item).follow_links(true).into_iter().flatten() {
                let copy = folder.join(entry.path().strip_prefix(parent)?);
                if entry.file_type().is_dir() {
                    fs::create_dir_all(copy)?;
                } else {
                    self.copy_file(entry.path(), &copy)?;
                }
            }
        }
        if path.is_file() {
            source.includes.extend(path.parent().map(Path::to_owned));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_driver = |file: &PathBuf| DRIVERS.iter().any(|driver| file.ends_with(driver));
            let has_main_file = [".py", ".js", ".rs"].iter().any(|ending| name.ends_with(ending));
            if has_main_file && !more.iter().any(is_driver) {
                source.entry_point.get_or_insert(name.into());
            }
        }
        source.move_to(folder);
        Ok(())
    }

    fn copy_file(&self, from: &Path, to: &Path) -> Result<()> {
        let cannot_copy = || format!("cannot copy {}", printable(&from.to_string_lossy()));
        let text = fs::read(from).with_context(cannot_copy)?;
        fs::write(to, self.constants.fill(&text)).with_context(cannot_copy)
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.path().join(self.copies.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder).context("cannot make a temporary folder")?;
        Ok(folder)
    }
}

/// What a folder holds, in order and without hidden files.
fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    let entries = entries.into_iter().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    visible.map(walkdir::DirEntry::into_path).collect()
}
