//! One hunt from its options to its saved inputs: what the `stress` command does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{ExactLimits, ProblemOptions, Subject, new_folder, prepare_programs};
use crate::base::cores;
use crate::base::display::escape::printable_path;
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::expectation::Expectation;
use crate::model::{Problem, Search, Selection, ToolFailure};
use crate::problems::grid::GridSearch;
use crate::problems::own::OwnSearch;
use crate::program::ProcessExecutor;
use crate::program::{Executor, ProgramOptions, Source};
use crate::records::hunt::{HuntFiles, HuntRecord, save_tool_input};
use crate::records::{Folder, now};
use crate::runner::{Contestant, LimitedProgram};
use crate::stress::Stress;

pub struct HuntOptions {
    pub problem: ProblemOptions,
    pub selection: Selection,
    pub programs: ProgramOptions,
    pub limits: ExactLimits,
    pub threads: Option<usize>,
    pub hunt_time: Duration,
    pub shrink_time: Duration,
    pub out: Option<PathBuf>,
}

pub struct FinishedHunt {
    pub problem: Arc<dyn Problem>,
    /// One for each program in the findings.
    pub sources: Vec<Source>,
    pub findings: HuntRecord,
    pub files: HuntFiles,
}

/// All that is built before the clock starts.
struct HuntSetup<'a> {
    problem: Arc<dyn Problem>,
    sources: Vec<Source>,
    programs: Vec<LimitedProgram>,
    search: Box<dyn Search + 'a>,
    is_package: bool,
    hunted_reference: Option<String>,
}

pub fn hunt(options: &HuntOptions, notices: &Notices) -> Result<FinishedHunt> {
    let workers = Workers::new(options.threads.unwrap_or_else(cores::available))?;
    let executor = ProcessExecutor::new(notices);

    let setup = HuntSetup::new(options, &workers, &executor, notices);

    let HuntSetup { problem, sources, programs, search, is_package, hunted_reference } = setup?;
    ensure!(notices.bad_files().is_empty(), "a hunt needs every one of its tests to be readable");

    let path = options
        .out
        .clone()
        .map_or_else(|| new_folder(&options.problem, &format!("stress-{}", now())), Ok)?;
    let folder = Folder::claim_new(&path)?;
    if let Some(warning) = folder.warning() {
        notices.warn(warning);
    }
    let mut contestants = Vec::new();
    for LimitedProgram { program, limits } in &programs {
        contestants.push(Contestant {
            executor: &executor,
            problem: &*problem,
            program,
            limits: *limits,
        });
    }
    let stress = Stress {
        problem: &*problem,
        search: &*search,
        contestants: &contestants,
        hunted_reference: hunted_reference.as_deref(),
        executor: &executor,
        workers: &workers,
        seed: options.selection.seed,
        hunt_time: options.hunt_time,
        shrink_time: options.shrink_time,
        status: &|status| notices.status(status),
    };
    let mut findings = stress.run();

    findings.warnings.iter().for_each(|warning| notices.warn(warning));

    // As in a run, only a package's own submissions may be skipped for a missing language.
    let may_skip = options.programs.commands.is_empty() && is_package;
    if !may_skip && !findings.has_failure() && findings.error.is_none() {
        findings.error =
            programs.iter().find_map(|limited| limited.program.ensure_runnable().err());
    }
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
        notices.note(&format!("the input of the error below is saved as {saved}"));
    }
    let mut files = HuntFiles::new(findings, out);
    if let Err(error) = files.save(findings)
        && let Some(earlier) = findings.error.replace(error)
    {
        notices.warn(&format!("{earlier:#}"));
    }
    files
}

impl<'a> HuntSetup<'a> {
    fn new(
        options: &HuntOptions,
        workers: &'a Workers,
        executor: &dyn Executor,
        notices: &Notices,
    ) -> Result<Self> {
        let HuntOptions { selection, limits, .. } = options;
        let subject = Subject::for_programs(&options.problem, selection, *limits, notices)?;
        let problem = subject.problem().context(
            "name the problem: keys, wind, growth or a folder, or give --generator and --reference",
        )?;
        let mut sources = subject.sources(&options.programs, notices)?;
        let is_package = subject.contest().is_some();
        let mut hunted_reference = None;
        if let Subject::Custom(custom) = &subject
            && is_package
            && options.programs.commands.is_empty()
        {
            keep_accepted(&mut sources, &subject, options, notices)?;
            if options.problem.tools.reference.is_none() {
                hunted_reference = custom.reference_name().map(str::to_owned);
            }
        }
        ensure!(!sources.is_empty(), "give the program to break, with --program");
        subject.settle_time_limit(workers, executor, *limits, notices)?;
        let programs = prepare_programs(&sources, &*problem, *limits, notices)?;
        if programs.iter().all(|limited| limited.program.obstacle.is_some()) {
            programs[0].program.ensure_runnable()?;
        }
        let search = search_of(&subject, selection, workers, executor, notices)?;
        Ok(Self { problem, sources, programs, search, is_package, hunted_reference })
    }
}

/// A package's other submissions are known to be wrong, so breaking them would tell nothing.
fn keep_accepted(
    sources: &mut Vec<Source>,
    subject: &Subject,
    options: &HuntOptions,
    notices: &Notices,
) -> Result<()> {
    sources.retain(|source| {
        subject
            .expectation_of(&options.programs, &source.name)
            .is_some_and(Expectation::is_accepted)
    });
    ensure!(!sources.is_empty(), "the package has no accepted solution; give --program");
    if sources.len() == 1 && options.problem.tools.reference.is_none() {
        let warning = "the one accepted solution is also the reference, so on new inputs it is only compared with itself";
        notices.warn(warning);
    }
    Ok(())
}

fn search_of<'a>(
    subject: &Subject,
    selection: &Selection,
    workers: &'a Workers,
    executor: &dyn Executor,
    notices: &Notices,
) -> Result<Box<dyn Search + 'a>> {
    match subject {
        Subject::Grids(Some(problem)) => {
            Ok(Box::new(GridSearch::new(problem, selection, workers, notices)?))
        }
        Subject::Grids(None) => bail!("a hunt is for one problem"),
        Subject::Custom(problem) => {
            Ok(Box::new(OwnSearch::new(problem, executor, selection, notices)?))
        }
    }
}
