//! Finds each language's compiler and runtime, and tells when they have changed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{env, fs};

use anyhow::Result;

use crate::base::locks::lock;
use crate::program::built::Obstacle;
use crate::program::language::{BuildTool, Language, Runtime};
use crate::program::run::execution::Ending;
use crate::program::run::executor::ProcessExecutor;
use crate::program::run::job::BuildStep;
use crate::program::source::file_name;
use crate::program::{command, environment};

#[derive(Clone, Default)]
pub struct Toolchain {
    /// The name that the compiler was found by.
    pub name: String,
    /// The words that start the compiler.
    pub compiler: Vec<String>,
    /// The interpreter or the virtual machine. Native code has none.
    pub runtime: Option<String>,
    /// Changes when another version is installed.
    pub identity: String,
    version: Arc<Mutex<Option<String>>>,
}

/// A compiler is slow to ask whether it is a stub, so that waits until it has something to build.
pub fn search(language: &Language, executor: &ProcessExecutor) -> Result<Option<Toolchain>> {
    if let Some((_, choice)) = users_choice(language) {
        return Ok(chosen(&choice));
    }
    for &name in language.commands {
        let Some(path) = command::on_path(name) else { continue };
        let mut toolchain = Toolchain::at(name, &path);
        if !language.is_compiled() {
            let Some(real) = interpreter(&toolchain, language.runtime, executor)? else { continue };
            toolchain = real;
        } else if let Some(machine) = language.runtime.virtual_machine() {
            toolchain.runtime = command::on_path(machine).map(|path| command::word_for(&path));
            if toolchain.runtime.is_none()
                || version(toolchain.runtime.as_slice(), executor)?.is_none()
            {
                return Ok(None);
            }
        }
        if name == "rustc" {
            toolchain.identity.push_str(&rustup_stamp());
        }
        return Ok(Some(toolchain));
    }
    Ok(None)
}

/// Says what to install.
pub fn missing(language: &Language) -> Obstacle {
    Obstacle::MissingLanguage(match users_choice(language) {
        Some((variable, choice)) => format!("`{choice}`, which {variable} names"),
        None => language.install.into(),
    })
}

/// The line in which a tool tells its version. A stub, such as macOS's `javac` or a version
/// manager's shim, cannot.
pub fn version(tool: &[String], executor: &ProcessExecutor) -> Result<Option<String>> {
    let name = file_name(tool[0].as_ref());
    let option = match &*name {
        "go" => "version",
        name if name.starts_with("java") || name.starts_with("kotlin") => "-version",
        _ => "--version",
    };
    Ok(ask(tool, &[option], executor)?.map(|said| {
        // PyPy names itself only in its second line.
        let mut lines = said.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        let line = lines.clone().find(|line| line.contains("PyPy")).or(lines.next());
        let line = line.unwrap_or_default().trim_matches(['[', ']', ' ']);
        // Node.js gives a bare number.
        if line.contains(' ') { line.into() } else { format!("{name} {line}").trim_end().into() }
    }))
}

impl Toolchain {
    /// The compiler is asked once for all its builds.
    pub fn version(&self, executor: &ProcessExecutor) -> Result<Option<String>> {
        let mut known = lock(&self.version);
        if known.is_none() {
            *known = version(&self.compiler, executor)?;
        }
        Ok(known.clone())
    }

    fn at(name: &str, path: &Path) -> Self {
        let compiler = vec![command::word_for(path)];
        Self { name: name.into(), compiler, identity: stamp(path), ..Self::default() }
    }
}

/// The variable that names the language's compiler, with its value, if it is set.
fn users_choice(language: &Language) -> Option<(&'static str, String)> {
    let variable = match language.tool {
        BuildTool::C => "CC",
        BuildTool::Cpp => "CXX",
        _ => return None,
    };
    let choice = environment::named(variable).map(String::from).or(env::var(variable).ok())?;
    (!choice.trim().is_empty()).then_some((variable, choice))
}

/// The choice may have several words, as in `ccache g++`.
fn chosen(choice: &str) -> Option<Toolchain> {
    let words = command::split(choice).ok()?;
    let find = |word: &str| match word.contains('/') {
        true => command::is_executable(word.as_ref()).then(|| word.into()),
        false => command::on_path(word),
    };
    let mut toolchain = Toolchain::at(choice, &find(&words[0])?);
    for word in &words[1..] {
        toolchain.compiler.push(word.clone());
        toolchain.identity += &format!("{word:?} {}", stamp(&find(word).unwrap_or_default()));
    }
    Some(toolchain)
}

/// The real interpreter, since a version manager's script is slow and may have none behind it.
fn interpreter(
    found: &Toolchain,
    runtime: Runtime,
    executor: &ProcessExecutor,
) -> Result<Option<Toolchain>> {
    let question = match runtime {
        Runtime::Python => ["-Ec", "import sys; print(sys.executable)"],
        _ => ["-p", "process.execPath"],
    };
    let said = ask(&found.compiler, &question, executor)?.unwrap_or_default();
    let real = Path::new(said.lines().last().unwrap_or_default());
    Ok(real.is_file().then(|| Toolchain {
        runtime: Some(command::word_for(real)),
        ..Toolchain::at(&found.name, real)
    }))
}

/// What a tool prints, if it ends well.
fn ask(tool: &[String], question: &[&str], executor: &ProcessExecutor) -> Result<Option<String>> {
    let words = tool.iter().cloned().chain(question.iter().map(|&word| word.into())).collect();
    let done = executor.run_build_step(&BuildStep { words, ..BuildStep::default() })?;
    Ok((done.ending == Ending::Exited(0)).then(|| String::from_utf8_lossy(&done.output).into()))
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
