//! What a language's build function works with: a folder, the code, and a way to run the compiler.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::dependencies::{Dependencies, is_the_systems};
use super::plan::{BuildPlan, CLEANED};
use super::product::{Artifact, CompileFailure, Product};
use crate::base::display::escape::{printable_lines, printable_path};
use crate::program::code::CodeFile;
use crate::program::command;
use crate::program::run::execution::{Ending, Execution};
use crate::program::run::executor::ProcessExecutor;
use crate::program::run::job::BuildStep;

const MAX_MESSAGE_LINES: usize = 60;
/// More than a usual build writes.
const NEEDED_BYTES: usize = 8 << 20;
/// A refusal that says one of these may not hold tomorrow, so it is not kept. It is a refusal still.
const PASSING_CAUSES: [&str; 12] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "memory",
    "Resource temporarily unavailable",
    "Too many open files",
    "signal terminated program",
    "No such file",
    "not found",
    "cannot find -l",
    "cannot find lib",
    "cannot execute",
];

pub struct Compilation<'a> {
    pub plan: &'a BuildPlan<'a>,
    /// Empty at first. It is where the build stays.
    pub folder: &'a Path,
    executor: &'a ProcessExecutor,
    /// What the compiler has said that it read.
    listed: RefCell<Vec<String>>,
}

impl<'a> Compilation<'a> {
    pub fn new(plan: &'a BuildPlan, folder: &'a Path, executor: &'a ProcessExecutor) -> Self {
        Self { plan, folder, executor, listed: RefCell::default() }
    }

    /// An error of `compile` that is a [`CompileFailure`] means that the code does not compile.
    pub fn build(&self, compile: fn(&Compilation) -> Result<Artifact>) -> Result<Product> {
        if self.plan.code.needs_copies() {
            for file in &self.plan.code.files {
                let content = if file.is_changed() { file.text.as_bytes() } else { &file.bytes };
                write(&self.plan.path_in(self.folder, &file.path), content)?;
            }
        }
        let start = SystemTime::now();
        let compiled = compile(self);
        let dependencies = self.dependencies();
        Dependencies::save(dependencies.clone(), &self.plan.code.root, self.folder)?;
        if let Some(file) = self.saved_since(start, &dependencies) {
            bail!("{} changed while it was being built; try again", printable_path(&file));
        }
        let mut product = Product::of(compiled)?;
        let version = self.plan.toolchain.version(self.executor)?;
        if let Product::Made(artifact) = &mut product {
            artifact.toolchain = version.unwrap_or_default();
        } else if let Product::Refused(failure) = &mut product {
            if version.is_none() {
                return Ok(Product::NoCompiler);
            }
            ensure_room(self.folder)?;
            ensure_room(&env::temp_dir())?;
            failure.message = self.with_short_paths(&failure.message);
        }
        Ok(product)
    }

    /// The listed files that the build's key does not stand for.
    fn dependencies(&self) -> Vec<String> {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let mut known: HashSet<_> =
            self.plan.code.files.iter().map(|file| real(&file.path)).collect();
        let copies = real(self.folder);
        let mut files = self.listed.take();
        files.retain(|file| {
            let file = real(file.as_ref());
            !is_the_systems(&file) && !file.starts_with(&copies) && known.insert(file)
        });
        files.iter().map(|file| command::word_for(file.as_ref())).collect()
    }

    /// A file that was saved meanwhile would leave one code in the cache under the name of another.
    fn saved_since(&self, start: SystemTime, dependencies: &[String]) -> Option<PathBuf> {
        let is_saved = |file: &&CodeFile| fs::read(&file.path).ok().as_ref() != Some(&file.bytes);
        if let Some(file) = self.plan.code.files.iter().find(is_saved) {
            return Some(file.path.clone());
        }
        dependencies.iter().map(PathBuf::from).find(|file| {
            let date = file.metadata().and_then(|metadata| metadata.modified());
            date.is_ok_and(|date| (start..SystemTime::now()).contains(&date))
        })
    }

    /// The word for one of the user's files or folders, or for its cleaned copy.
    pub fn input(&self, path: &Path) -> String {
        command::word_for(&self.plan.path_in(self.folder, path))
    }

    /// The word for a file of the build.
    pub fn output(&self, name: &str) -> String {
        command::word_for(&self.folder.join(name))
    }

    /// Copies each unit under the name that `rename` gives it, for compilers that mind names.
    pub fn renamed_units(&self, rename: impl Fn(&CodeFile) -> String) -> Result<Vec<String>> {
        let mut copies = Vec::new();
        for unit in self.plan.code.units() {
            let place = unit.path.strip_prefix(&self.plan.code.root)?.with_file_name(rename(unit));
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
        run_step(self.executor, &self.step(folder, arguments))
    }

    /// Runs a compiler that lists what it reads. `take_list` gets that list, and leaves the messages.
    pub fn compile_listing(
        &self,
        arguments: &[&[String]],
        take_list: impl FnOnce(&str) -> (Vec<String>, String),
    ) -> Result<()> {
        let step = self.step(None, arguments);
        let mut done = self.executor.run_build_step(&step)?;
        let (files, messages) = take_list(&String::from_utf8_lossy(&done.output));
        done.output = messages.into_bytes();
        let has_listed = !files.is_empty();
        self.listed.borrow_mut().extend(files);
        ensure_success(&step, &done, has_listed)
    }

    fn step(&self, folder: Option<PathBuf>, arguments: &[&[String]]) -> BuildStep {
        let mut words = self.plan.toolchain.compiler.clone();
        words.extend(arguments.concat());
        BuildStep { words, folder, build: Some(self.folder.into()) }
    }

    /// The user knows the files by their names, and a cached message must fit any copy of them.
    fn with_short_paths(&self, message: &str) -> String {
        let root = self.plan.code.root.display();
        let message =
            message.replace(&self.output(CLEANED), "").replace(&self.output("units/"), "");
        if self.plan.code.root.parent().is_none() {
            return message;
        }
        message.replace(&format!("{root}/"), "")
    }
}

/// Runs one command of a build. If the code is to blame for a failure, the error is a [`CompileFailure`].
pub fn run_step(executor: &ProcessExecutor, step: &BuildStep) -> Result<()> {
    ensure_success(step, &executor.run_build_step(step)?, true)
}

/// A failure is final only if all that the compiler read is known.
fn ensure_success(step: &BuildStep, done: &Execution, knows_inputs: bool) -> Result<()> {
    if done.ending == Ending::Exited(0) {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&done.output).replace('\t', "    ");
    let mut message = Vec::from_iter(said.trim().lines().take(MAX_MESSAGE_LINES)).join("\n");
    if matches!(done.ending, Ending::Signalled(_)) {
        let compiler = printable_path(Path::new(&step.words[0]));
        bail!("{compiler} failed: {}\n{}", done.describe_ending(), printable_lines(&message));
    }
    let has_ended = matches!(done.ending, Ending::Exited(_));
    if !has_ended || message.is_empty() {
        message = format!("the compiler failed: {}\n{message}", done.describe_ending());
    }
    let is_final =
        has_ended && knows_inputs && !PASSING_CAUSES.iter().any(|cause| said.contains(cause));
    Err(CompileFailure { message, is_final }.into())
}

/// A compiler also fails on a full disk, which says nothing of the code.
fn ensure_room(folder: &Path) -> Result<()> {
    let trial = tempfile::tempfile_in(folder);
    let written = trial.and_then(|mut file| file.write_all(&vec![1; NEEDED_BYTES]));
    written.with_context(|| format!("there is no room to build in {}", printable_path(folder)))
}

pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let context = || format!("cannot write {}", printable_path(path));
    fs::create_dir_all(path.parent().with_context(context)?).with_context(context)?;
    fs::write(path, content).with_context(context)
}
