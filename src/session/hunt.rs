//! One hunt from its options to its saved inputs: what the `stress` command does.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::setup::Setup;
use super::{Plan, destination, time_limit};
use crate::base::display::escape::{self, printable_path};
use crate::base::notices::Notices;
use crate::model::command::PROGRAM_OPTIONS;
use crate::model::expectation::Expectation;
use crate::model::{CommandLine, Problem, ToolFailure};
use crate::problems::own::Task;
use crate::program::Source;
use crate::records::hunt::{HuntFiles, HuntRecord, Outcome, SizedRecipe, save_tool_input};
use crate::records::{Folder, now};
use crate::runner::{Contestant, LimitedProgram};
use crate::stress::Stress;

pub struct FinishedHunt {
    pub problem: Arc<dyn Problem>,
    /// One for each program in the findings.
    sources: Vec<Source>,
    pub findings: HuntRecord,
    pub files: HuntFiles,
}

pub fn hunt(plan: &Plan, notices: &Notices) -> Result<FinishedHunt> {
    let setup = Setup::new(plan, Task::Judge, notices)?;
    let problem = setup.source.problem().context(
        "name the problem: keys, wind, growth or a folder, or give --generator and --reference",
    )?;
    let hunts_submissions = setup.source.jury().is_some() && !plan.names_programs();
    let mut sources = setup.sources()?;
    if hunts_submissions {
        keep_accepted(&mut sources, &setup)?;
    }
    ensure!(!sources.is_empty(), "give the program to break, with --program");
    let inferred = setup.jury_without_limit().map(|jury| time_limit::infer(&setup, jury));
    let inferred_seconds = inferred.transpose()?.map(|(seconds, _)| seconds);
    let programs = setup.build(&sources, setup.limit_rules(&*problem, inferred_seconds))?;
    if programs.iter().all(|limited| limited.program.obstacle.is_some()) {
        programs[0].program.ensure_runnable()?;
    }
    let search = setup.source.search(&setup.resources, &plan.selection)?;
    ensure!(notices.bad_files().is_empty(), "a hunt needs every one of its tests to be readable");

    let new_folder = || destination::new_folder(plan, &format!("stress-{}", now()));
    let folder = Folder::claim_new(&plan.out.clone().map_or_else(new_folder, Ok)?, notices)?;
    let executor = &*setup.resources.executor;
    let is_reference_hunted = hunts_submissions && plan.tools.reference.is_none();
    let mut contestants = Vec::new();
    for LimitedProgram { program, limits } in &programs {
        contestants.push(Contestant { executor, problem: &*problem, program, limits: *limits });
    }
    let stress = Stress {
        problem: &*problem,
        search: &*search,
        contestants: &contestants,
        hunted_reference: setup.source.reference_name().filter(|_| is_reference_hunted),
        executor,
        workers: &setup.resources.workers,
        seed: plan.selection.seed,
        hunt_time: plan.hunt_time,
        shrink_time: plan.shrink_time,
        status: &|status| notices.status(status),
    };
    let mut findings = stress.run();

    notices.warn_all(&findings.warnings);

    let files = save(&mut findings, folder.path(), notices);
    Ok(FinishedHunt { problem, sources, findings, files })
}

/// A failed write becomes the findings' error, so that they are still reported.
fn save(findings: &mut HuntRecord, out: &Path, notices: &Notices) -> HuntFiles {
    let failed_tool = findings.error.as_ref().and_then(|error| error.downcast_ref::<ToolFailure>());
    if let Some(ToolFailure { input, .. }) = failed_tool
        && !input.is_empty()
        && let Ok(saved) = save_tool_input(input, out)
    {
        let saved = printable_path(&saved);
        notices.note(format!("the input of the error below is saved as {saved}"));
    }
    let mut files = HuntFiles::new(findings, out);
    if let Err(error) = files.save(findings)
        && let Some(earlier) = findings.error.replace(error)
    {
        notices.warn(format!("{earlier:#}"));
    }
    files
}

/// A package's other submissions are known to be wrong, so breaking them would tell nothing.
fn keep_accepted(sources: &mut Vec<Source>, setup: &Setup) -> Result<()> {
    sources
        .retain(|source| setup.expectation_of(&source.name).is_some_and(Expectation::is_accepted));
    ensure!(!sources.is_empty(), "the package has no accepted solution; give --program");
    if sources.len() == 1 && setup.plan.tools.reference.is_none() {
        let warning = "the one accepted solution is also the reference, so on new inputs it is only compared with itself";
        setup.resources.notices.warn(warning);
    }
    Ok(())
}

impl FinishedHunt {
    /// The command that shows the failure of the program with this number, on its saved input.
    pub fn repeat_command(&self, plan: &Plan, program: usize, input: &Path) -> String {
        let finding = &self.findings.programs[program];
        let source = &self.sources[program];
        let lacks_answer = matches!(&finding.outcome, Outcome::Failed(failure) if failure.witness.test.answer.is_none());
        let mut line = plan.command.clone();
        // A problem's own programs may lie in an archive, so only the user's can be singled out.
        if plan.names_programs() && lacks_answer {
            // With the problem named, `run` would wait for the same reference in vain.
            line = with_program(CommandLine::default(), source)
                .with("--time-limit", [finding.limits.seconds])
                .with("--memory-limit", [finding.limits.megabytes]);
        } else if plan.names_programs() && self.sources.len() > 1 {
            line = with_program(line.without(&PROGRAM_OPTIONS), source);
        }
        line.repeating(input).to_string()
    }
}

/// The `gen` command that prints a recipe's input.
pub fn make_command(plan: &Plan, made: &SizedRecipe) -> String {
    plan.command.clone().making(&made.recipe, made.size).to_string()
}

/// Adds the options that give one program alone.
fn with_program(line: CommandLine, source: &Source) -> CommandLine {
    let mut command = vec![source.original_path().to_string_lossy().into_owned()];
    command.extend_from_slice(&source.arguments);
    let flags = (!source.flags.is_empty()).then(|| escape::command(&source.flags));
    let line = line
        .with("--program", [escape::command(command)])
        .with("--flags", flags)
        .with("--input-file", &source.named_files.input)
        .with("--output-file", &source.named_files.output);
    if source.sanitize { line.with_switch("--sanitize") } else { line }
}
