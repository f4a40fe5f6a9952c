//! Builds a problem's tools, all side by side.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::checker::Checker;
use super::definition::{Definition, ToolSource};
use super::tool::Protocol;
use super::tool::{INTERACTOR, Tool};
use super::validator::Validator;
use crate::base::display::escape::{self, printable, printable_lines, printable_path};
use crate::base::files;
use crate::base::notices::Notices;
use crate::program::{self, Ending, Executor, Job, Limits, ProcessExecutor, Source};

const NO_GRAMMAR_READER: &str = "to read .ctd files, install checktestdata, as with \
    `pip install checktestdata`";

const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];
const INTERPRETERS: [&str; 4] = ["python", "pypy", "perl", "ruby"];

pub struct Toolbox {
    /// Those of the folder, and then those of the options.
    pub generators: Vec<Tool>,
    pub script_generators: Vec<Tool>,
    pub reference: Option<Tool>,
    /// Those that could have stood in for it, unbuilt.
    pub spare_references: Vec<Source>,
    pub validators: Vec<Validator>,
    pub checkers: Vec<Checker>,
    pub interactor: Option<Checker>,
}

/// The tools' limits follow those that a `solution` has.
pub fn build(definition: &Definition, solution: Limits, notices: &Notices) -> Result<Toolbox> {
    let sources_of =
        |tools: &[ToolSource]| tools.iter().map(|tool| tool.source.clone()).collect::<Vec<_>>();
    let roles = [
        ("generator", [&definition.folder_generators[..], &definition.generators].concat()),
        ("generator", definition.script_generators.clone()),
        ("reference", definition.references.iter().take(1).cloned().collect()),
        ("validator", sources_of(&definition.validators)),
        ("checker", sources_of(&definition.checkers)),
        (INTERACTOR, sources_of(definition.interactor.as_slice())),
    ];
    let mut sources: Vec<_> = roles.iter().flat_map(|(_, sources)| sources.clone()).collect();
    if !sources.is_empty() {
        sources.extend_from_slice(&definition.prebuilt);
    }
    let mut programs = program::build_all(&sources, notices)?.into_iter();
    let [
        generators,
        script_generators,
        mut reference,
        mut validators,
        mut checkers,
        mut interactor,
    ] = roles.map(|(role, sources)| {
        let built = programs.by_ref().take(sources.len());
        built.map(|program| Tool::new(role, program, solution)).collect::<Vec<_>>()
    });
    let described =
        definition.validators.iter().chain(&definition.checkers).chain(&definition.interactor);
    for (tool, described) in
        validators.iter_mut().chain(&mut checkers).chain(&mut interactor).zip(described)
    {
        let is_icpc_checker = tool.role != "validator" && described.protocol == Protocol::Icpc;
        if !is_icpc_checker && described.protocol != Protocol::Checktestdata {
            tool.program.watch_exceptions()?;
            ensure_script_parses(tool, &described.source, notices)
                .with_context(|| format!("cannot use {}", tool.title()))?;
        }
    }
    let mut spares = definition.references.iter().skip(1);
    while reference.iter().any(|tool| tool.program.obstacle.is_some())
        && let Some(spare) = spares.next()
    {
        let program = program::build_all(std::slice::from_ref(spare), notices)?.remove(0);
        reference = vec![Tool::new("reference", program, solution)];
    }
    for tool in generators
        .iter()
        .chain(&script_generators)
        .chain(&reference)
        .chain(&checkers)
        .chain(&interactor)
    {
        ensure_usable(tool)?;
    }
    let checker = |(tool, source): (Tool, &ToolSource)| Checker {
        tool,
        protocol: source.protocol,
        limits: definition.checker_limits,
    };
    Ok(Toolbox {
        generators,
        script_generators,
        reference: reference.pop(),
        spare_references: spares.cloned().collect(),
        validators: usable_validators(validators, &definition.validators, notices)?,
        checkers: checkers.into_iter().zip(&definition.checkers).map(checker).collect(),
        interactor: interactor.into_iter().zip(&definition.interactor).map(checker).next(),
    })
}

fn ensure_usable(tool: &Tool) -> Result<()> {
    tool.program.ensure_runnable().with_context(|| format!("cannot use {}", tool.title()))
}

/// An interpreter that cannot find or parse its script exits with 1 or 2, as a rejection does.
fn ensure_script_parses(tool: &Tool, source: &Source, notices: &Notices) -> Result<()> {
    let mut interpreter = files::short_name(source.path());
    let family = interpreter.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_interpreter = SHELLS.contains(&family) || INTERPRETERS.contains(&family);
    let script = match source.arguments.first().filter(|word| !word.starts_with('-')) {
        Some(script) if is_interpreter => Path::new(script),
        _ => {
            interpreter = files::shebang(source.path()).unwrap_or_default();
            source.path()
        }
    };
    // A package's script is put in the working folder.
    let script =
        source.working_files.iter().find(|file| file.ends_with(script)).map_or(script, |file| file);
    ensure!(script.exists(), "there is no file {}", printable_path(script));
    if SHELLS.contains(&&*interpreter) {
        let script = std::path::absolute(script)?;
        let command = escape::command([&*interpreter, "-n", &script.to_string_lossy()]);
        let parser = program::build_all(&[Source::from_command(&command)?], notices)?.remove(0);
        let parsed =
            ProcessExecutor::new(notices).run(&Job { program: &parser, ..tool.job(&[], 0) })?;
        ensure!(parsed.ending == Ending::Exited(0), "{}", printable_lines(&parsed.errors));
    }
    Ok(())
}

/// A package's validator that this machine has no language for is left out, with a notice.
fn usable_validators(
    tools: Vec<Tool>,
    sources: &[ToolSource],
    notices: &Notices,
) -> Result<Vec<Validator>> {
    let executor = ProcessExecutor::new(notices);
    let mut validators = Vec::new();
    for (tool, source) in tools.into_iter().zip(sources) {
        let validator = Validator { tool, protocol: source.protocol };
        let name = printable(&validator.tool.program.name);
        if source.protocol == Protocol::Checktestdata && !validator.has_reader(&executor)? {
            notices.note(format!("the validator {name} is left out: {NO_GRAMMAR_READER}"));
        } else if source.protocol != Protocol::Plain
            && let Some(missing @ program::Obstacle::MissingLanguage(_)) =
                &validator.tool.program.obstacle
        {
            notices.note(format!("the validator {name} is left out, since it {missing}"));
        } else {
            ensure_usable(&validator.tool)?;
            validators.push(validator);
        }
    }
    Ok(validators)
}
