//! A program that is ready to run, or that says why it is not.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::build::cache::CacheEntry;
use super::environment;
use super::language::Runtime;
use super::limits::{Allowance, LimitRules, Limits};
use super::mentions::Mentions;
use super::parameters::Parameters;
use super::snapshot::Snapshot;
use super::source::{NamedFiles, Source};
use crate::base::display::escape::{printable, printable_lines};
use crate::base::sys::temporary::TemporaryFolder;

#[derive(Clone, Default)]
pub struct Program {
    pub name: String,
    pub parameters: Parameters,
    /// The name that all the programs of its sweep share, if it has parameters.
    pub template: String,
    /// A hash of the code, the flags and the arguments, to notice a changed program.
    pub digest: String,
    /// The language and how it was built, in one line.
    pub summary: String,
    /// The version of its compiler or interpreter, where that is known.
    pub toolchain: String,
    pub obstacle: Option<Obstacle>,
    /// Whether even a small peak of memory must be its own, at the price of a slower start.
    pub needs_exact_peak: bool,
    /// The words of a tool that runs the program, such as a counter of instructions.
    pub(super) wrapper: Vec<String>,
    /// The words that start the program. Its arguments follow them.
    pub(super) start: Vec<String>,
    pub(super) arguments: Vec<String>,
    pub(super) environment: Vec<(String, String)>,
    pub(super) runtime: Runtime,
    pub(super) allowance: Allowance,
    pub(super) is_sanitized: bool,
    /// A contest's programs know nothing of the user's folder, and a file there must not sway them.
    pub(super) sees_users_folder: bool,
    pub(super) named_files: NamedFiles,
    pub(super) working_files: Vec<PathBuf>,
    /// The files that it runs from, apart from its build.
    pub(super) snapshots: Vec<Arc<Snapshot>>,
    pub(super) mentions: Arc<Mentions>,
    /// Keeps the build in the cache for as long as the program lives.
    pub(super) _entry: Option<Arc<CacheEntry>>,
    /// Keeps the files that its runtime loads to report an exception.
    pub(super) _hooks: Option<Arc<TemporaryFolder>>,
}

/// Why a program cannot run.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// With the start of what the compiler said.
    CompileError(String),
    /// With what to install, as in `Go (Debian: golang-go)`.
    MissingLanguage(String),
}

impl Program {
    /// What a program takes from its source as it is. Building fills in the rest.
    pub(super) fn unbuilt(source: &Source) -> Self {
        Self {
            name: source.name.clone(),
            parameters: source.parameters.clone(),
            template: source.template.clone(),
            arguments: source.arguments.clone(),
            sees_users_folder: !source.is_shipped,
            named_files: source.named_files.clone(),
            working_files: source.working_files.clone(),
            ..Self::default()
        }
    }

    /// Keeps the files that it runs from as they are now, and notes what `texts` name.
    pub(super) fn keep(&mut self, files: Vec<(PathBuf, Vec<u8>)>, texts: &[String]) -> Mentions {
        let names = Vec::from_iter(files.iter().flat_map(|(path, _)| std::path::absolute(path)));
        let snapshots = files.into_iter().filter_map(|(path, bytes)| Snapshot::new(&path, bytes));
        self.snapshots = snapshots.map(Arc::new).collect();
        let beside = self.snapshots.iter().filter_map(|snapshot| snapshot.path.parent());
        let folders = beside.chain(self.sees_users_folder.then_some(".".as_ref()));
        let mut mentions = Mentions::find(texts, &folders.map(PathBuf::from).collect());
        // These may lead to the snapshots through links.
        mentions.paths.extend(names);
        mentions
    }

    /// Puts `value` at the head of a variable that is a list. The user's own setting stays in it.
    pub(super) fn prepend_variable(&mut self, name: &str, mut value: String, separator: char) {
        let own = self.environment.iter().rfind(|(known, _)| known == name);
        if let Some(rest) = own.map(|(_, rest)| &**rest).or(environment::named(name)) {
            value = format!("{value}{separator}{rest}");
        }
        self.environment.push((name.into(), value));
    }

    pub fn ensure_runnable(&self) -> Result<()> {
        match &self.obstacle {
            Some(obstacle) => bail!("{} {obstacle}", printable(&self.name)),
            None => Ok(()),
        }
    }

    pub fn limits(&self, rules: LimitRules) -> Limits {
        let mut limits = rules.judge;
        if rules.by_language {
            limits = self.allowance.apply(limits);
        }
        if self.is_sanitized {
            limits = Allowance::SANITIZER.apply(limits);
        }
        limits.with(rules.exact.seconds, rules.exact.megabytes)
    }

    /// Whether one of its arguments holds a placeholder such as `{seed}`.
    pub fn has_placeholder(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(placeholder))
    }

    /// The command that runs the program under `limits`, with its placeholders filled in.
    pub(super) fn words(&self, limits: Limits, fillings: &[(&str, String)]) -> Vec<String> {
        let mut words = self.start.clone();
        words.splice(1..1, self.runtime.memory_options(limits.megabytes));
        words.splice(0..0, self.wrapper.clone());
        for argument in &self.arguments {
            let mut word = argument.clone();
            for (placeholder, value) in fillings {
                word = word.replace(placeholder, value);
            }
            words.push(word);
        }
        words
    }
}

/// Reads on from the program's name, and is safe to print.
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CompileError(said) => write!(f, "does not compile\n{}", printable_lines(said)),
            Self::MissingLanguage(what) => write!(f, "cannot run: install {}", printable(what)),
        }
    }
}

impl std::error::Error for Obstacle {}
