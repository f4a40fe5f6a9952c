//! All that one build depends on, and the program that comes of it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, process};

use xxhash_rust::xxh3::Xxh3;

use super::cache::CacheEntry;
use super::dependencies::{Dependencies, add_to_hash};
use super::product::Product;
use super::tools::{self, Toolchain};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::program::built::{Obstacle, Program};
use crate::program::code::{Code, CodeFile};
use crate::program::language::Runtime;
use crate::program::mentions::Mentions;
use crate::program::run::sanitizer;
use crate::program::snapshot::private_word;
use crate::program::source::{Dialect, Source, file_name};
use crate::program::{command, environment};

/// Raise it when the way of building changes, so that older builds are not used.
const METHOD: u32 = 4;
/// The folder of a build that holds the cleaned copies, each under its original's whole path.
pub const CLEANED: &str = "cleaned";

pub struct BuildPlan<'a> {
    pub source: &'a Source,
    pub code: Code,
    pub toolchain: Toolchain,
    /// Names the build in the cache.
    pub key: String,
}

/// Fills in what is known of a program before any compiler is looked for.
pub fn describe(source: &Source, code: &Code, program: &mut Program) {
    program.digest = digest(source, code, &Dependencies::default());
    program.summary = code.language.name.into();
    program.runtime = code.language.runtime;
    program.allowance = code.language.allowance;
    program.is_sanitized = source.is_sanitized() && code.language.is_c_family();
}

fn digest(source: &Source, code: &Code, dependencies: &Dependencies) -> String {
    let mut hash = hash_of(source, code);
    add_to_hash(&mut hash, format!("{:?} {:?}", source.arguments, source.named_files));
    dependencies.add_contents_to(&mut hash);
    format!("{:016x}", hash.digest())
}

/// It does not depend on where the files are, so a copy of a program is the same program.
fn hash_of(source: &Source, code: &Code) -> Xxh3 {
    let mut hash = Xxh3::new();
    let is_sanitized = source.sanitize && code.language.is_c_family();
    add_to_hash(&mut hash, format!("{} {:?} {is_sanitized}", code.language.name, source.dialect));
    add_to_hash(&mut hash, format!("{:?} {:?}", source.flags, source.entry_point));
    add_to_hash(&mut hash, code.units().len().to_string());
    for file in &code.files {
        let inside = file.path.strip_prefix(&code.root).map(|path| path.display().to_string());
        add_to_hash(&mut hash, inside.unwrap_or_else(|_| file_name(&file.path)));
        add_to_hash(&mut hash, &file.bytes);
    }
    hash
}

impl<'a> BuildPlan<'a> {
    pub fn new(source: &'a Source, code: Code, toolchain: Toolchain) -> Self {
        let mut hash = hash_of(source, &code);
        add_to_hash(&mut hash, format!("{METHOD} {}", env!("CARGO_PKG_VERSION")));
        add_to_hash(&mut hash, &toolchain.identity);
        add_to_hash(&mut hash, environment::of_builds());
        if source.is_profiled {
            // Such a build names its files, so it does not serve for a copy of them.
            add_to_hash(&mut hash, command::word_for(source.path()));
        }
        if code.needs_copies() {
            // The cleaned copies lie under their originals' paths.
            add_to_hash(&mut hash, code.root.as_os_str().as_encoded_bytes());
        }
        if source.flags.iter().any(|flag| flag.ends_with("native")) {
            // Machines may share a home folder, and such code runs only where it was built.
            add_to_hash(&mut hash, gethostname::gethostname().as_encoded_bytes());
        }
        if has_unknown_inputs(source) {
            add_to_hash(&mut hash, format!("{} {:?}", process::id(), SystemTime::now()));
        }
        Self { source, code, toolchain, key: format!("{:032x}", hash.digest128()) }
    }

    pub fn likely_duration(&self) -> Duration {
        let bytes: usize = self.code.files.iter().map(|file| file.text.len()).sum();
        let weight = self.code.units().len() as f64 + bytes as f64 / 40e3;
        Duration::from_secs_f64(self.code.language.build_seconds * weight)
    }

    /// The language's flags, then `more`, and last the user's, which thus win.
    pub fn flags(&self, more: &[String]) -> Vec<String> {
        let own: Vec<_> = self.code.language.flags.split_whitespace().map(String::from).collect();
        [&own, more, &self.source.flags].concat()
    }

    /// Where the build in `folder` finds a file or a folder of the user's.
    pub fn path_in(&self, folder: &Path, original: &Path) -> PathBuf {
        if !self.code.needs_copies() {
            return original.into();
        }
        let names = original.components().filter(|part| matches!(part, Component::Normal(_)));
        folder.join(CLEANED).join(&*PathBuf::from_iter(names).to_string_lossy())
    }

    /// Completes `program` from its build.
    pub fn finish(
        &self,
        entry: CacheEntry,
        program: &mut Program,
        notices: &Notices,
    ) -> Result<(), Obstacle> {
        program.digest = digest(self.source, &self.code, &Dependencies::load(&entry.folder));
        let name = printable(&self.source.name);
        for (index, file) in self.code.files.iter().enumerate() {
            let label = match index {
                0 => self.source.name.clone(),
                _ => format!("{}, for {}", file_name(&file.path), self.source.name),
            };
            let changes = file.changes.line(&label);
            notices.note_all(changes.map(|line| format!("{line}; it runs from a cleaned copy")));
        }
        let artifact = match &entry.product {
            Product::Made(artifact) => artifact,
            Product::Refused(failure) => {
                return Err(Obstacle::CompileError(failure.message.clone()));
            }
            Product::NoCompiler => return Err(tools::missing(self.code.language)),
        };
        if self.source.dialect == Dialect::Boj {
            notices.note_all(artifact.notice.iter().map(|notice| format!("{name}: {notice}")));
        }
        let command = format!("{} {}", self.toolchain.name, artifact.flags.join(" "));
        program.summary = format!("{}: {}", self.code.language.name, command.trim_end());
        program.toolchain = artifact.toolchain.clone();
        program.start = self.toolchain.runtime.iter().chain(&artifact.start).cloned().collect();
        if self.runs_from_snapshots() {
            program.start.push(private_word(&self.code.files[0].path));
        } else if !self.code.language.is_compiled() {
            let script = self.path_in(&entry.folder, &self.code.files[0].path);
            program.start.push(command::word_for(&script));
        }
        self.set_variables(program);
        program.mentions = Arc::new(self.mentions(program));
        program._entry = Some(Arc::new(entry));
        Ok(())
    }

    /// Cleaned copies lie in the build, where they are safe from changes too.
    fn runs_from_snapshots(&self) -> bool {
        !self.code.language.is_compiled() && !self.code.needs_copies()
    }

    fn mentions(&self, program: &mut Program) -> Mentions {
        let syntax = self.code.language.syntax;
        let mut texts = program.arguments.clone();
        texts.extend(self.code.files.iter().map(|file| syntax.literals(&file.text)));
        let scripts = self.code.files.iter().filter(|_| self.runs_from_snapshots());
        let scripts = scripts.map(|file| (file.path.clone(), file.bytes.clone()));
        let mut mentions = program.keep(scripts.collect(), &texts);
        if program.runtime == Runtime::Python {
            mentions.paths.extend(self.module_folders());
        }
        let has_names = !mentions.input_names.is_empty() || !mentions.output_names.is_empty();
        if has_names && program.runtime == Runtime::Native {
            // A name under `#ifndef ONLINE_JUDGE` is in the code, but not in the binary.
            let binary = fs::read(&program.start[0]).unwrap_or_default();
            let binary = String::from_utf8_lossy(&binary);
            mentions.input_names.retain(|name| binary.contains(name));
            mentions.output_names.retain(|name| binary.contains(name));
        }
        if program.is_sanitized {
            let named = |file: &CodeFile| (file_name(&file.path), file.text.clone());
            mentions.texts = self.code.files.iter().map(named).collect();
        }
        mentions
    }

    /// Where Python must be told to look for modules.
    fn module_folders(&self) -> impl Iterator<Item = PathBuf> {
        let beside = self.code.needs_copies().then_some(&self.code.root);
        beside.into_iter().chain(&self.source.includes).flat_map(std::path::absolute)
    }

    fn set_variables(&self, program: &mut Program) {
        if program.is_sanitized {
            for (name, value) in sanitizer::variables() {
                program.prepend_variable(name, value, ':');
            }
        }
        if program.runtime == Runtime::Python {
            // A cache beside a module would be thrown away after each run.
            program.prepend_variable("PYTHONDONTWRITEBYTECODE", "1".into(), ':');
            let folders = Vec::from_iter(self.module_folders().map(|folder| private_word(&folder)));
            if !folders.is_empty() {
                program.prepend_variable("PYTHONPATH", folders.join(":"), ':');
            }
        }
    }
}

/// Whether the build may read files that the compiler does not list. It is then never reused.
fn has_unknown_inputs(source: &Source) -> bool {
    let starts =
        ["-L", "-M", "@", "-fprofile-use", "-cp", "--class-path", "-classpath", "-sourcepath"];
    source.flags.iter().any(|flag| starts.iter().any(|start| flag.starts_with(start)))
}
