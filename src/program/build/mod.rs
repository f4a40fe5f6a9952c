//! Turns sources into programs: side by side, and only where the cache has no such build.

mod cache;
mod executable;
mod header;
pub mod jvm;
pub mod native;
pub mod other;
mod product;
mod recipe;
mod schedule;
mod scripted;
mod tools;
mod workshop;

use anyhow::Result;

pub use cache::{Entry, remove_abandoned};
pub use workshop::Compile;

use super::code::Code;
use super::language::{PYPY, PYTHON};
use super::source::{Origin, file_name};
use super::{Dialect, Obstacle, ProcessExecutor, Program, Source, run};
use crate::base::notices::Notices;
use crate::base::reading::Fault;
use cache::Cache;
use recipe::Recipe;
use tools::Tools;

/// What the builds of one call share.
#[derive(Default)]
struct Builder {
    cache: Cache,
    tools: Tools,
    executor: ProcessExecutor,
}

/// Gives a program for each source, in their order. One that cannot run has an obstacle.
pub fn build_all(sources: &[Source], notices: &Notices) -> Result<Vec<Program>> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    run::ensure_supported()?;
    let builder = Builder::default();
    let mut programs: Vec<_> = sources.iter().map(Program::unbuilt).collect();
    let mut recipes = Vec::new();
    let mut places = Vec::new();
    for (place, source) in sources.iter().enumerate() {
        if let Some(recipe) = builder.plan(source, &mut programs[place])? {
            recipes.push(recipe);
            places.push(place);
        }
    }
    let entries = schedule::build(&builder, &recipes)?;
    for (recipe, place) in recipes.iter().zip(places) {
        let program = &mut programs[place];
        recipe.finish(&entries[&recipe.key], program, notices);
        if deserves_cpython(recipe, program) {
            let source =
                Source { language: Some(PYTHON.aliases[0].into()), ..sources[place].clone() };
            let second_try = build_all(&[source], notices)?.remove(0);
            if second_try.obstacle.is_none() {
                *program = second_try;
            }
        }
    }
    programs.iter_mut().for_each(add_working_files_to_digest);
    notices.note_all(builder.cache.close());
    Ok(programs)
}

/// They are no part of the build, but a program with other files is another program.
fn add_working_files_to_digest(program: &mut Program) {
    for file in &program.working_files {
        let mut bytes = std::fs::read(file).unwrap_or_default();
        bytes.extend(program.digest.as_bytes());
        program.digest = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes));
    }
}

impl Builder {
    /// Gives a recipe if there is something to build. Otherwise it completes `program` at once.
    fn plan<'a>(&self, source: &'a Source, program: &mut Program) -> Result<Option<Recipe<'a>>> {
        if let Origin::Executable(path) = &source.origin {
            executable::describe(path, program);
            return Ok(None);
        }
        if source.may_use_scripts && scripted::has_scripts(source.path()) {
            scripted::build(self, source, program)?;
            return Ok(None);
        }
        let code = match Code::read(source) {
            Ok(code) => code,
            // A file that is not text stops its own program, and no other.
            Err(error) => {
                let fault: Fault = error.downcast()?;
                program.obstacle = Some(Obstacle::CompileError(fault.to_string()));
                return Ok(None);
            }
        };
        let Some(code) = code else {
            let what = source.language.clone().unwrap_or_else(|| file_name(source.path()));
            let advice = format!("a compiler for `{what}`, and give the program as a command");
            program.obstacle = Some(Obstacle::MissingLanguage(advice));
            return Ok(None);
        };
        recipe::describe(source, &code, program);
        let Some(toolchain) = self.tools.find(code.language, &self.executor)? else {
            program.obstacle = Some(Obstacle::MissingLanguage(code.language.install.into()));
            return Ok(None);
        };
        Ok(Some(Recipe::new(source, code, toolchain)))
    }
}

/// PyPy was our choice for a contest's code, and it lags behind the newest syntax.
fn deserves_cpython(recipe: &Recipe, program: &Program) -> bool {
    *recipe.code.language == PYPY
        && recipe.source.dialect == Dialect::Contest
        && recipe.source.language.is_none()
        && program.obstacle.is_some()
}
