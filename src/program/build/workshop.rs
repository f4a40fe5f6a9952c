//! What a language's build function works with: a folder, the code, and a way to run the compiler.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::product::{Artifact, Product, Refusal};
use super::recipe::{CLEANED, Recipe};
use crate::base::display::escape::{printable_lines, printable_path};
use crate::program::code::CodeFile;
use crate::program::run::BuildStep;
use crate::program::{Ending, ProcessExecutor, command};

const MAX_MESSAGE_LINES: usize = 60;
/// A compiler that says one of these has found no fault in the code.
const MACHINE_FAULTS: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
    "signal terminated program",
];
/// What is missing today may be installed tomorrow.
const MISSING_PARTS: [&str; 6] =
    ["No such file", "not found", "cannot find -l", "cannot find lib", "cannot execute", "rustup"];

/// Builds the workshop's code. An error that is a [`Refusal`] means that it does not compile.
pub type Compile = fn(&Workshop) -> Result<Artifact>;

pub struct Workshop<'a> {
    pub recipe: &'a Recipe<'a>,
    /// Empty at first. It is where the build stays.
    pub folder: &'a Path,
    /// A precompiled header that the code starts with.
    pub header: Option<&'a Path>,
    pub executor: &'a ProcessExecutor,
}

impl Workshop<'_> {
    pub fn build(&self) -> Result<Product> {
        if self.recipe.code.needs_copies() {
            for file in &self.recipe.code.files {
                let content = if file.is_changed() { file.text.as_bytes() } else { &file.bytes };
                write(&self.recipe.path_in(self.folder, &file.path), content)?;
            }
        }
        let compiled = (self.recipe.code.language.compile)(self);
        self.ensure_unchanged()?;
        let mut product = Product::of(compiled)?;
        if let Product::Refused(refusal) = &mut product {
            refusal.message = self.with_short_paths(&refusal.message);
        }
        Ok(product)
    }

    /// A file that was saved meanwhile would leave its new code in the cache under the old key.
    fn ensure_unchanged(&self) -> Result<()> {
        for file in &self.recipe.code.files {
            if fs::read(&file.path).ok().as_ref() != Some(&file.bytes) {
                bail!("{} changed while it was being built; try again", printable_path(&file.path));
            }
        }
        Ok(())
    }

    /// The word for one of the user's files or folders, or for its cleaned copy.
    pub fn input(&self, path: &Path) -> String {
        command::word_for(&self.recipe.path_in(self.folder, path))
    }

    /// The word for a file of the build.
    pub fn output(&self, name: &str) -> String {
        command::word_for(&self.folder.join(name))
    }

    /// Copies each unit under the name that `rename` gives it, for compilers that mind names.
    pub fn renamed_units(&self, rename: impl Fn(&CodeFile) -> String) -> Result<Vec<String>> {
        let mut copies = Vec::new();
        for unit in self.recipe.code.units() {
            let place =
                unit.path.strip_prefix(&self.recipe.code.root)?.with_file_name(rename(unit));
            let copy = self.folder.join("units").join(&*place.to_string_lossy());
            write(&copy, unit.text.as_bytes())?;
            copies.push(command::word_for(&copy));
        }
        Ok(copies)
    }

    /// Runs the compiler in the user's folder, where relative paths in flags hold.
    pub fn compile(&self, arguments: &[&[String]]) -> Result<()> {
        self.compile_in(None, arguments)
    }

    pub fn compile_in(&self, folder: Option<PathBuf>, arguments: &[&[String]]) -> Result<()> {
        let mut words = vec![self.recipe.toolchain.compiler.clone()];
        words.extend(arguments.concat());
        run_step(self.executor, &BuildStep { words, folder, build: Some(self.folder.into()) })
    }

    /// The user knows the files by their names, and a cached message must fit any copy of them.
    fn with_short_paths(&self, message: &str) -> String {
        let root = self.recipe.code.root.display();
        let message =
            message.replace(&self.output(CLEANED), "").replace(&self.output("units/"), "");
        if self.recipe.code.root.parent().is_none() {
            return message;
        }
        message.replace(&format!("{root}/"), "")
    }
}

/// Runs one command of a build. If the code is to blame for a failure, the error is a [`Refusal`].
pub fn run_step(executor: &ProcessExecutor, step: &BuildStep) -> Result<()> {
    let done = executor.run_build_step(step)?;
    if done.ending == Ending::Exited(0) {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&done.output).replace('\t', "    ");
    let mut message = Vec::from_iter(said.trim().lines().take(MAX_MESSAGE_LINES)).join("\n");
    let was_killed = matches!(done.ending, Ending::Signalled(_));
    if was_killed || MACHINE_FAULTS.iter().any(|fault| said.contains(fault)) {
        let compiler = printable_path(Path::new(&step.words[0]));
        bail!("{compiler} failed: {}\n{}", done.describe_ending(), printable_lines(&message));
    }
    let has_ended = matches!(done.ending, Ending::Exited(_));
    if !has_ended || message.is_empty() {
        message = format!("the compiler failed: {}\n{message}", done.describe_ending());
    }
    let is_final = has_ended && !MISSING_PARTS.iter().any(|part| said.contains(part));
    Err(Refusal { message, is_final }.into())
}

pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let context = || format!("cannot write {}", printable_path(path));
    fs::create_dir_all(path.parent().with_context(context)?).with_context(context)?;
    fs::write(path, content).with_context(context)
}
