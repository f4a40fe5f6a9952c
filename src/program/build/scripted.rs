//! Builds a contest package's tool that brings its own `build` and `run` scripts.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3;

use super::cache::Cache;
use super::compilation::{run_step, write};
use super::dependencies::add_to_hash;
use super::product::{Artifact, CompileFailure, Product};
use crate::base::files::files_below;
use crate::base::files::make_executable;
use crate::program::built::{Obstacle, Program};
use crate::program::code::CodeFile;
use crate::program::command;
use crate::program::run::executor::ProcessExecutor;
use crate::program::run::job::BuildStep;
use crate::program::source::Source;

/// The folder of a build in which the scripts run.
const COPY: &str = "copy";

pub fn has_scripts(folder: &Path) -> bool {
    folder.join("build").is_file() || folder.join("run").is_file()
}

pub fn build(
    source: &Source,
    program: &mut Program,
    cache: &Cache,
    executor: &ProcessExecutor,
) -> Result<()> {
    let mut files = Vec::new();
    let mut hash = Xxh3::new();
    for path in files_below(source.path()) {
        let file = CodeFile::read(&path)?;
        let file = CodeFile { path: path.strip_prefix(source.path())?.into(), ..file };
        add_to_hash(&mut hash, file.path.as_os_str().as_encoded_bytes());
        add_to_hash(&mut hash, &file.bytes);
        files.push(file);
    }
    let key = format!("{:032x}", hash.digest128());
    add_to_hash(&mut hash, format!("{:?}", source.arguments));
    program.digest = format!("{:016x}", hash.digest());
    program.summary = "its own scripts".into();

    let entry = cache.obtain(&key, |folder| build_copy(&files, folder, executor))?;
    if let Product::Made(artifact) = &entry.product {
        program.start = artifact.start.clone();
        // `run` may name what `build` has made by a relative path.
        let built = entry.folder.join(COPY).read_dir()?.flatten();
        program.working_files = built.map(|file| file.path()).collect();
    } else if let Product::Refused(failure) = &entry.product {
        program.obstacle = Some(Obstacle::CompileError(failure.message.clone()));
    }
    program._entry = Some(Arc::new(entry));
    Ok(())
}

fn build_copy(files: &[CodeFile], folder: &Path, executor: &ProcessExecutor) -> Result<Product> {
    let copy = folder.join(COPY);
    for file in files {
        let path = copy.join(&file.path);
        write(&path, &file.bytes)?;
        // Archives often lose the permission to run.
        make_executable(&path)?;
    }
    if copy.join("build").is_file() {
        let words = start_of(&copy.join("build"));
        let step = BuildStep { words, folder: Some(copy.clone()), build: Some(folder.into()) };
        if let Err(error) = run_step(executor, &step) {
            // A script may fail for want of any tool, so it is tried again next time.
            return Ok(Product::Refused(CompileFailure { is_final: false, ..error.downcast()? }));
        }
    }
    let run = copy.join("run");
    if !run.is_file() {
        let message = "its `build` script made no file named `run`".into();
        return Ok(Product::Refused(CompileFailure { message, is_final: false }));
    }
    make_executable(&run)?;
    Ok(Product::Made(Artifact { start: start_of(&run), ..Artifact::default() }))
}

/// A script without a `#!` line is for the shell.
fn start_of(path: &Path) -> Vec<String> {
    let word = command::word_for(path);
    if command::starts_by_itself(path) { vec![word] } else { vec!["/bin/sh".into(), word] }
}
