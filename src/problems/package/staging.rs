//! Turns a package's programs into sources that can be built.
//!
//! A program that needs files from elsewhere, or constants filled in, is put together in a scratch
//! folder. The package itself is never written to.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

use super::files::{is_hidden, walk};
use super::{Constants, Package, PackageProgram, SubmissionRules};
use crate::base::display::escape::printable;
use crate::base::files::{bytes_below, is_binary_program, make_executable, starts_with};
use crate::base::sys::temporary::TemporaryFolder;
use crate::program::{Dialect, Source, is_source_file};

/// An included file with one of these names is a driver, which calls a submission in that language.
const DRIVERS: [(&str, &str); 4] = [
    ("__main__.py", "python"),
    ("main.py", "python"),
    ("main.js", "javascript"),
    ("main.rs", "rust"),
];
/// What the code of a language ends in if it comes with a library, as in `cppgmp`.
const LIBRARIES: [&str; 4] = ["", "gmp", "numpy", "algs4"];

pub struct Staging {
    constants: Constants,
    rules: SubmissionRules,
    root: PathBuf,
    /// Scripts run from their copies, so it must outlive them.
    scratch: TemporaryFolder,
    copies: AtomicUsize,
}

impl Staging {
    pub fn new(package: &Package, root: &Path) -> Result<Self> {
        Ok(Self {
            constants: package.constants.clone(),
            rules: package.submission_rules.clone(),
            root: root.into(),
            scratch: TemporaryFolder::new("stage")?,
            copies: AtomicUsize::new(0),
        })
    }

    pub fn tool(&self, code: &PackageProgram) -> Result<Source> {
        let mut source = self.source(code)?;
        source.may_use_scripts = true;
        self.assemble(&mut source, &self.constants, &code.companions)?;
        if code.path.is_dir() {
            source.working_files = children(source.path());
        }
        Ok(source)
    }

    pub fn submission(&self, code: &PackageProgram) -> Result<Source> {
        self.solution(self.source(code)?, &self.constants, code.companions.clone())
    }

    /// Treats a program that the user names as a submission.
    pub fn adopt(&self, mut source: Source) -> Result<Source> {
        source.dialect = Dialect::Contest;
        // Constants are for the package's own files. In anybody else's, `{{n}}` is code.
        let folder = path::absolute(source.path())?.with_file_name("").canonicalize()?;
        let none = Constants::default();
        let constants = if folder.starts_with(&self.root) { &self.constants } else { &none };
        self.solution(source, constants, Vec::new())
    }

    /// Gives a solution what the package gives every solution: its streams and the included files.
    fn solution(
        &self,
        mut source: Source,
        constants: &Constants,
        mut more: Vec<PathBuf>,
    ) -> Result<Source> {
        let stated = &self.rules.named_files;
        source.named_files.input = source.named_files.input.or(stated.input.clone());
        source.named_files.output = source.named_files.output.or(stated.output.clone());
        let language = source.language_code();
        source.refusal = self.refusal(&source, language);
        let codes = [source.language.as_deref(), language, Some("default")];
        let included = codes.into_iter().find_map(|code| self.rules.included.get(code?));
        more.extend(included.into_iter().flatten().cloned());
        if source.code_path().is_none() {
            let folder = self.new_folder()?;
            copy_all(&more, &folder, &self.constants)?;
            source.working_files.extend(children(&folder));
            return Ok(source);
        }
        self.assemble(&mut source, constants, &more)?;
        // The included files may be in other languages, which have no say.
        if !more.is_empty() && source.language_code() != language {
            source.language = language.map(String::from).or(source.language);
        }
        source.working_files = children(source.path());
        Ok(source)
    }

    /// The limits on code do not count the included files.
    fn refusal(&self, source: &Source, language: Option<&str>) -> Option<String> {
        let SubmissionRules { languages, code_kilobytes, .. } = &self.rules;
        let is_listed =
            |code| LIBRARIES.iter().any(|end| languages.contains(&format!("{code}{end}")));
        if !languages.is_empty() && !language.is_none_or(is_listed) {
            return Some(format!("the package only allows {}", languages.join(", ")));
        }
        let limit = (*code_kilobytes)?;
        let is_too_long = bytes_below(source.code_path()?) > limit << 10;
        is_too_long.then(|| format!("the package only allows {limit} KiB of code"))
    }

    /// A file that is not a program, with the constants filled in.
    pub fn text(&self, path: &Path) -> Result<PathBuf> {
        let copy = self.new_folder()?.join(path.file_name().unwrap_or_default());
        copy_file(path, &copy, &self.constants)?;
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
            source.language = Some("bash".into());
            source.is_shipped = true;
            return Ok(source);
        }
        // A script's first line may name an interpreter that is not there. A copy is never started so.
        let path = if is_foreign { self.text(&code.path)? } else { code.path.clone() };
        let mut source = Source::from_path(&code.name, path);
        source.dialect = Dialect::Contest;
        source.is_shipped = true;
        // Naming Python 3 where it is plain to see would rule out PyPy.
        let stated = code.language.clone().filter(|stated| source.language_code() != Some(stated));
        source.language = stated.or(is_foreign.then(|| format!(".{extension}")));
        source.entry_point = code.entry_point.clone();
        source.includes.clone_from(&code.includes);
        Ok(source)
    }

    /// Moves a source to a copy of its files, if it needs one: with `constants` filled in, and with
    /// `more` laid over them.
    fn assemble(&self, source: &mut Source, constants: &Constants, more: &[PathBuf]) -> Result<()> {
        let Some(path) = source.code_path() else { return Ok(()) };
        let path = path::absolute(path)?;
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        let has_hidden = entries.any(|entry| is_hidden(&entry.file_name().to_string_lossy()));
        let language = source.language_code().unwrap_or_default();
        let mut drivers = DRIVERS.to_vec();
        drivers.retain(|(_, of)| language.starts_with(of));
        let has_main_file = !drivers.is_empty();
        // The files beside one of the package's are other programs, and no modules of its own.
        let stands_alone = source.is_shipped && has_main_file && path.is_file();
        if constants.is_empty() && more.is_empty() && !has_hidden && !stands_alone {
            return Ok(());
        }
        let folder = self.new_folder()?;
        let own = if path.is_dir() { children(&path) } else { vec![path.clone()] };
        copy_all(&own, &folder, constants)?;
        copy_all(more, &folder, &self.constants)?;
        if path.is_file() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_driver = |file: &PathBuf| drivers.iter().any(|(name, _)| file.ends_with(name));
            if has_main_file && !more.iter().any(is_driver) {
                source.entry_point.get_or_insert(name.into());
            }
            if !stands_alone {
                source.includes.extend(path.parent().map(Path::to_owned));
            }
        }
        source.move_to(folder);
        Ok(())
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.path().join(self.copies.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder)?;
        Ok(folder)
    }
}

/// Copies files and folders into `folder`, under their own names.
pub fn copy_all(items: &[PathBuf], folder: &Path, constants: &Constants) -> Result<()> {
    for item in items {
        for entry in walk(item).flatten() {
            let copy = folder.join(entry.path().strip_prefix(item.parent().unwrap_or(item))?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
            } else {
                copy_file(entry.path(), &copy, constants)?;
                if starts_with(&copy, b"#!") || is_binary_program(&copy) {
                    make_executable(&copy)?;
                }
            }
        }
    }
    Ok(())
}

fn copy_file(from: &Path, to: &Path, constants: &Constants) -> Result<()> {
    let cannot_copy = || format!("cannot copy {}", printable(&from.to_string_lossy()));
    let text = fs::read(from).with_context(cannot_copy)?;
    fs::write(to, constants.fill(&text)).with_context(cannot_copy)
}

/// What a folder holds, in order and without hidden files. A file holds nothing.
fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = walk(folder).flatten().filter(|entry| entry.depth() == 1);
    entries.map(walkdir::DirEntry::into_path).collect()
}
