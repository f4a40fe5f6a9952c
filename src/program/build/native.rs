//! Builds C and C++.

use anyhow::{Error, Result};

use super::compilation::Compilation;
use super::dependencies::{TARGET, split_output};
use super::plan::BuildPlan;
use super::product::{Artifact, CompileFailure};
use crate::program::command;
use crate::program::language::{imports, syntax};
use crate::program::source::{Dialect, Source};

const SANITIZER_FLAGS: [&str; 6] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Words that mostly appear in code which needs C++20.
const CPP_20_WORDS: &str = "ranges views concept requires consteval span ssize contains popcount \
    bit_width countl_zero countr_zero midpoint starts_with ends_with erase_if strong_ordering";

pub fn c(compilation: &Compilation) -> Result<Artifact> {
    link(compilation, "gnu11")
}

/// Each standard refuses some code that another takes, so they are tried in turn.
pub fn cpp(compilation: &Compilation) -> Result<Artifact> {
    let standards = cpp_standards(compilation.plan);
    let is_refused = |built: &Result<_>| built.as_ref().is_err_and(Error::is::<CompileFailure>);
    let first = link(compilation, standards[0]);
    for standard in standards[1..].iter().filter(|_| is_refused(&first)) {
        let built = link(compilation, standard);
        if !is_refused(&built) {
            let notice =
                format!("built as {standard}, since it does not compile as {}", standards[0]);
            return Ok(Artifact { notice: Some(notice.replace("gnu", "C")), ..built? });
        }
    }
    first
}

fn cpp_standards(plan: &BuildPlan) -> &'static [&'static str] {
    if plan.source.flags.iter().any(|flag| flag.starts_with("-std=")) {
        &["gnu++20"]
    } else if plan.source.dialect == Dialect::Boj {
        &["gnu++20", "gnu++17"]
    } else if looks_like_cpp_20(plan) {
        &["gnu++20", "gnu++17", "gnu++23", "gnu++11"]
    } else {
        // Compiling is most of a package's first run, and the headers of C++17 are far lighter.
        &["gnu++17", "gnu++20", "gnu++23", "gnu++11"]
    }
}

fn looks_like_cpp_20(plan: &BuildPlan) -> bool {
    let telling: Vec<_> = CPP_20_WORDS.split_whitespace().collect();
    plan.code.units().iter().any(|unit| {
        let code = syntax::C.bare_code(&unit.text);
        code.contains("<=>") || imports::identifiers(&code).any(|word| telling.contains(&word))
    })
}

/// The flags that follow from the judge and from `--sanitize`.
fn judge_flags(source: &Source, standard: &str) -> Vec<String> {
    let mut flags = vec![format!("-std={standard}"), "-DONLINE_JUDGE".into()];
    if source.dialect == Dialect::Boj {
        flags.push("-DBOJ".into());
    }
    if source.is_profiled {
        // Valgrind before 3.20 cannot read Clang's DWARF 5.
        flags.push("-gdwarf-4".into());
    }
    if source.sanitize {
        flags.extend(SANITIZER_FLAGS.map(String::from));
    }
    flags
}

/// Links statically, as judges do, where the system has the libraries for that.
fn link(compilation: &Compilation, standard: &str) -> Result<Artifact> {
    if !cfg!(target_os = "linux") {
        return compile(compilation, standard, None);
    }
    if compilation.plan.source.is_sanitized() {
        // Older sanitizers crash now and then when the code is at a random address.
        return compile(compilation, standard, Some("-no-pie"));
    }
    match compile(compilation, standard, Some("-static")) {
        Err(error) if lacks_a_library(&error) => compile(compilation, standard, None),
        settled => settled,
    }
}

fn lacks_a_library(error: &Error) -> bool {
    let signs = ["cannot find -l", "unable to find library", "static link of dynamic"];
    let failure = error.downcast_ref::<CompileFailure>();
    failure.is_some_and(|failure| signs.iter().any(|sign| failure.message.contains(sign)))
}

fn compile(compilation: &Compilation, standard: &str, linking: Option<&str>) -> Result<Artifact> {
    let plan = compilation.plan;
    let binary = compilation.output("program");
    // Naming the language makes any extension do.
    let language = if standard.contains("++") { "c++" } else { "c" };
    let mut files = vec!["-o".to_owned(), binary.clone(), "-x".into(), language.into()];
    files.extend(plan.code.units().iter().map(|unit| compilation.input(&unit.path)));
    files.extend(["-x".into(), "none".into()]);

    let mut flags = judge_flags(plan.source, standard);
    flags.extend(linking.map(String::from));
    let flags = plan.flags(&flags);
    // With several units, a file of rules would hold those of the last alone.
    let listing = ["-MD", "-MF", "-", "-MT", TARGET].map(String::from);
    let arguments = [&listing[..], &files, &header_options(compilation), &flags, &["-lm".into()]];
    compilation.compile_listing(&arguments, split_output)?;
    Ok(Artifact { start: vec![binary], flags, ..Artifact::default() })
}

fn header_options(compilation: &Compilation) -> Vec<String> {
    let plan = compilation.plan;
    let mut options = Vec::new();
    if plan.source.path().is_dir() {
        options.push(format!("-I{}", compilation.input(&plan.code.root)));
    }
    if plan.code.needs_copies() {
        // The cleaned copies of headers come before the originals, wherever those were found.
        let folders = plan.code.search_folders(plan.source).into_iter().skip(1);
        for folder in folders.filter_map(|folder| folder.canonicalize().ok()) {
            options.push(format!("-I{}", compilation.input(&folder)));
        }
        options.extend(["-iquote".into(), command::word_for(&plan.code.root)]);
    }
    for folder in &plan.source.includes {
        options.push(format!("-I{}", command::word_for(folder)));
    }
    options
}
