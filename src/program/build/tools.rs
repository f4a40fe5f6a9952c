//! Finds each language's compiler and runtime, and tells when they have changed.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::program::command;
use crate::program::language::{Language, Runtime};
use crate::program::run::execution::Ending;
use crate::program::run::executor::ProcessExecutor;
use crate::program::run::job::BuildStep;

#[derive(Clone)]
pub struct Toolchain {
    /// The name that the compiler was found by.
    pub name: &'static str,
    pub compiler: String,
    /// The interpreter or the virtual machine. Native code has none.
    pub runtime: Option<String>,
    /// Changes when another version is installed.
    pub identity: String,
}

pub fn search(language: &Language, executor: &ProcessExecutor) -> Result<Option<Toolchain>> {
    for &name in language.commands {
        let Some(found) = command::on_path(name) else { continue };
        let Some(path) = unwrapped(found, language.runtime, executor)? else { continue };
        let compiler = command::word_for(&path);
        let mut runtime = (!language.is_compiled()).then(|| compiler.clone());
        if let Some(machine) = language.runtime.virtual_machine() {
            let Some(machine) = command::on_path(machine) else { return Ok(None) };
            runtime = Some(command::word_for(&machine));
        }
        let mut identity = stamp(&path);
        if name == "rustc" {
            identity.push_str(&rustup_stamp());
        }
        return Ok(Some(Toolchain { name, compiler, runtime, identity }));
    }
    Ok(None)
}

/// The real interpreter behind a version manager's script, which is slow and may have none.
fn unwrapped(
    path: PathBuf,
    runtime: Runtime,
    executor: &ProcessExecutor,
) -> Result<Option<PathBuf>> {
    let question = match runtime {
        Runtime::Python => ["-Ec", "import sys; print(sys.executable)"],
        Runtime::Node => ["-p", "process.execPath"],
        Runtime::Native | Runtime::Jvm | Runtime::Mono => return Ok(Some(path)),
    };
    if !command::is_script(&path) {
        return Ok(Some(path));
    }
    let mut words = vec![command::word_for(&path)];
    words.extend(question.map(String::from));
    let done = executor.run_build_step(&BuildStep { words, ..BuildStep::default() })?;
    let said = String::from_utf8_lossy(&done.output);
    let real = PathBuf::from(said.lines().last().unwrap_or_default());
    Ok((done.ending == Ending::Exited(0) && real.is_file()).then_some(real))
}

/// Where a file really is, its size and its date.
fn stamp(path: &Path) -> String {
    let Ok(metadata) = path.metadata() else { return String::new() };
    format!("{:?} {} {:?}\n", path.canonicalize().ok(), metadata.len(), metadata.modified().ok())
}

/// Under rustup, `rustc` itself stays the same when the compiler behind it changes.
fn rustup_stamp() -> String {
    let usual = || env::home_dir().unwrap_or_default().join(".rustup");
    let home = env::var_os("RUSTUP_HOME").map_or_else(usual, PathBuf::from);
    let mut stamps = vec![env::var("RUSTUP_TOOLCHAIN").unwrap_or_default()];
    stamps.push(stamp(&home.join("settings.toml")));
    for toolchain in fs::read_dir(home.join("toolchains")).into_iter().flatten().flatten() {
        stamps.push(stamp(&toolchain.path().join("bin/rustc")));
    }
    for folder in env::current_dir().unwrap_or_default().ancestors() {
        stamps.push(stamp(&folder.join("rust-toolchain.toml")));
        stamps.push(stamp(&folder.join("rust-toolchain")));
    }
    stamps.sort();
    stamps.concat()
}
