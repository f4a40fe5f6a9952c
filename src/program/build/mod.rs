//! Turns sources into programs: side by side, and only where the cache has no such build.

pub mod cache;
mod compilation;
mod dependencies;
mod executable;
mod jvm;
mod native;
mod other;
mod plan;
mod product;
mod scripted;
mod tools;

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::built::{Obstacle, Program};
use super::code::Code;
use super::language::{BuildTool, PYPY, PYTHON};
use super::run::executor::ProcessExecutor;
use super::source::{Dialect, Source, file_name};
use super::{environment, run};
use crate::base::cores;
use crate::base::files::files_below;
use crate::base::notices::Notices;
use crate::base::order::Order;
use crate::base::reading::Fault;
use crate::base::workers::Workers;
use cache::{Cache, CacheEntry};
use compilation::Compilation;
use dependencies::Dependencies;
use plan::BuildPlan;
use product::Artifact;
use tools::Toolchain;

/// What the builds of one call share.
struct Builder {
    cache: Cache,
    /// By the language's name.
    toolchains: HashMap<&'static str, Option<Toolchain>>,
    executor: ProcessExecutor,
}

/// Gives a program for each source, in their order. One that cannot run has an obstacle.
pub fn build_all(sources: &[Source], notices: &Notices) -> Result<Vec<Program>> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    run::ensure_supported()?;
    let mut builder = Builder {
        cache: Cache::new(notices),
        toolchains: HashMap::new(),
        executor: ProcessExecutor::new(notices),
    };
    let mut programs: Vec<_> = sources.iter().map(Program::unbuilt).collect();
    let mut plans = Vec::new();
    for (place, source) in sources.iter().enumerate() {
        match builder.plan(source, &mut programs[place]) {
            Ok(plan) => plans.extend(plan.map(|plan| (place, plan))),
            Err(error) => programs[place].obstacle = Some(error.downcast()?),
        }
    }
    // The longest builds start first, so that the workers end together.
    plans.order_by_key(|(_, plan)| Reverse(plan.likely_duration()));
    let workers = Workers::new(cores::available().min(plans.len()).max(1))?;
    let entries = workers.map(&plans, |(_, plan)| builder.obtain(plan))?;
    let mut builds = Vec::from_iter(plans.into_iter().zip(entries));
    builds.order_by_key(|((place, _), _)| *place);
    for ((place, plan), entry) in builds {
        let program = &mut programs[place];
        program.obstacle = plan.finish(entry, program, notices).err();
        if deserves_cpython(&plan, program) {
            let source =
                Source { language: Some(PYTHON.aliases[0].into()), ..sources[place].clone() };
            let second_try = build_all(&[source], notices)?.remove(0);
            if second_try.obstacle.is_none() {
                *program = second_try;
            }
        }
    }
    programs.iter_mut().zip(sources).for_each(add_surroundings_to_digest);
    builder.cache.close();
    Ok(programs)
}

/// They are no part of its code, but a program with other files or variables is another program.
fn add_surroundings_to_digest((program, source): (&mut Program, &Source)) {
    let files = source.working_files.iter().flat_map(|path| files_below(path));
    // A program cannot change a file that it knows by a relative path, so that is no log.
    let named = source.arguments.iter().map(PathBuf::from).filter(|_| !source.is_shipped);
    let files = files.chain(named.filter(|path| path.is_relative() && path.is_file()));
    let files = files.map(|file| std::fs::read(file).unwrap_or_default());
    let variables = environment::passed_on().iter().map(|pair| format!("{pair:?}").into_bytes());
    for mut bytes in files.chain(variables) {
        bytes.extend(program.digest.as_bytes());
        program.digest = format!("{:016x}", xxh3_64(&bytes));
    }
}

impl Builder {
    /// Gives a plan if there is something to build. Otherwise it completes `program` at once.
    ///
    /// An error that is an [`Obstacle`] stops this program, and no other.
    fn plan<'a>(
        &mut self,
        source: &'a Source,
        program: &mut Program,
    ) -> Result<Option<BuildPlan<'a>>> {
        if let Some(refusal) = &source.refusal {
            bail!(Obstacle::CompileError(refusal.clone()));
        }
        if source.is_executable {
            executable::describe(source.path(), program);
            if let Some(language) = executable::installed_runtime(source.path()) {
                let version = tools::version(&program.start, &self.executor)?;
                program.toolchain = version.ok_or_else(|| tools::missing(language))?;
            }
            return Ok(None);
        }
        if source.may_use_scripts && scripted::has_scripts(source.path()) {
            scripted::build(source, program, &self.cache, &self.executor)?;
            return Ok(None);
        }
        let code = match Code::read(source) {
            // A file is not text.
            Err(error) if error.is::<Fault>() => bail!(Obstacle::CompileError(error.to_string())),
            read => read?,
        };
        let Some(code) = code else {
            let what = source.language.clone().unwrap_or_else(|| file_name(source.path()));
            let advice = format!("a compiler for `{what}`, and give the program as a command");
            bail!(Obstacle::MissingLanguage(advice));
        };
        plan::describe(source, &code, program);
        let toolchain = match self.toolchains.entry(code.language.name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(tools::search(code.language, &self.executor)?),
        };
        let toolchain = toolchain.clone().ok_or_else(|| tools::missing(code.language))?;
        Ok(Some(BuildPlan::new(source, code, toolchain)))
    }

    /// Finds or makes the build. One whose dependencies have changed leads to the next key to try.
    fn obtain(&self, plan: &BuildPlan) -> Result<CacheEntry> {
        let is_fresh = Cell::new(false);
        let build = |folder: &Path| {
            is_fresh.set(true);
            Compilation::new(plan, folder, &self.executor).build(compile)
        };
        let mut key = plan.key.clone();
        loop {
            let entry = self.cache.obtain(&key, build)?;
            let dependencies = Dependencies::load(&entry.folder);
            if is_fresh.get() || dependencies.are_unchanged(&plan.code.root) {
                return Ok(entry);
            }
            let state = dependencies.state_now(&plan.code.root);
            key = format!("{:032x}", xxh3_128(format!("{key} {state:?}").as_bytes()));
        }
    }
}

fn compile(compilation: &Compilation) -> Result<Artifact> {
    match compilation.plan.code.language.tool {
        BuildTool::C => native::c(compilation),
        BuildTool::Cpp => native::cpp(compilation),
        BuildTool::Rust => other::rust(compilation),
        BuildTool::Go => other::go(compilation),
        BuildTool::Java => jvm::java(compilation),
        BuildTool::Kotlin => jvm::kotlin(compilation),
        BuildTool::CSharp => other::csharp(compilation),
        BuildTool::Python => other::python(compilation),
        BuildTool::JavaScript => other::javascript(compilation),
    }
}

/// PyPy was our choice for a contest's code, and it lags behind the newest syntax.
fn deserves_cpython(plan: &BuildPlan, program: &Program) -> bool {
    *plan.code.language == PYPY
        && plan.source.dialect == Dialect::Contest
        && plan.source.language.is_none()
        && program.obstacle.is_some()
}
