//! Checks a run's options, settles what they leave open, and gets the solvers ready.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::{Options, Subject, prepare_programs};
use crate::base::cores;
use crate::base::names::{UniqueNames, choose};
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::{Dataset, MEMORY_BUDGET, Variant};
use crate::problems::grid::datasets::Purpose;
use crate::problems::grid::{GridProblem, catalog};
use crate::problems::own::Task;
use crate::program::ProcessExecutor;
use crate::program::Source;
use crate::runner::{LimitedProgram, Settings};

/// The fewest rounds whose 95% interval leaves out the fastest and the slowest.
const USUAL_ROUNDS: usize = 9;
/// A program that races nobody needs no narrow interval, and its rounds are slow.
const LONE_PROGRAM_ROUNDS: usize = 3;
const MAX_THREADS: usize = 1024;

pub struct Setup<'a> {
    pub options: &'a Options,
    pub subject: Subject,
    /// At least one. If there are programs, all are of one problem.
    pub datasets: Vec<Dataset>,
    pub programs: Vec<LimitedProgram>,
    pub settings: Settings,
    pub workers: Workers,
    pub executor: ProcessExecutor,
    /// How many input files could not be read.
    pub bad_files: usize,
}

impl<'a> Setup<'a> {
    /// Whatever comes up on the way is added to `remarks`, also if it ends in an error.
    pub fn new(options: &'a Options, host: &str, notices: &Notices) -> Result<Self> {
        let threads = thread_counts(options)?;
        let workers = Workers::new(threads[threads.len() - 1])?;
        let executor = ProcessExecutor::new(notices);

        let has_programs = !options.programs.commands.is_empty();
        let subject = if options.selection.paths.is_empty() {
            Subject::open(&options.problem, Task::Race { has_programs }, options.limits, notices)?
        } else if !has_programs {
            Subject::open(&options.problem, Task::Judge, options.limits, notices)?
        } else {
            Subject::for_programs(&options.problem, &options.selection, options.limits, notices)?
        };
        check_variant_names(options, &subject)?;
        let sources = subject.sources(&options.programs, notices)?;
        let purpose = if sources.is_empty() { Purpose::Variants } else { Purpose::Programs };
        let mut datasets = subject.datasets(&executor, &options.selection, purpose, notices)?;
        if datasets.is_empty() && notices.bad_files().len() == 1 {
            return Err(anyhow::anyhow!(notices.bad_files().remove(0)));
        }
        datasets
            .retain(|dataset| !sources.is_empty() || !chosen_variants(options, dataset).is_empty());
        ensure!(!datasets.is_empty(), "there are no cases for these solvers to run");
        let programs = build_programs(options, sources, &datasets, notices)?;

        let is_lone_program = programs.len() == 1 && options.variants.is_empty();
        let usual_rounds = if subject.contest().is_some() && options.gate.is_none() {
            0
        } else if is_lone_program {
            LONE_PROGRAM_ROUNDS
        } else {
            USUAL_ROUNDS
        };
        let settings = Settings {
            threads,
            rounds: options.rounds.unwrap_or(usual_rounds),
            memory_budget: options
                .limits
                .megabytes
                .map_or(MEMORY_BUDGET, |megabytes| megabytes << 20),
            host: host.into(),
            gate: None,
            datasets: datasets.len(),
        };
        let bad_files = notices.bad_files().len();
        Ok(Self { options, subject, datasets, programs, settings, workers, executor, bad_files })
    }

    pub fn variants_of(&self, dataset: &Dataset) -> Vec<Arc<dyn Variant>> {
        chosen_variants(self.options, dataset)
    }
}

fn check_variant_names(options: &Options, subject: &Subject) -> Result<()> {
    for name in &options.variants {
        let Subject::Grids(problem) = subject else {
            bail!("only the built-in problems have variants; name your solvers with --program");
        };
        let variants = catalog::one_or_all(*problem).into_iter().flat_map(GridProblem::variants);
        choose("variant", name, variants.map(|variant| variant.name).chain(["all"]), |name| name)?;
    }
    Ok(())
}

/// In ascending order, and at least one.
fn thread_counts(options: &Options) -> Result<Vec<usize>> {
    if options.threads.is_empty() {
        return Ok(vec![cores::available()]);
    }
    let mut counts = options.threads.clone();
    let is_legal = |count| (1..=MAX_THREADS).contains(count);
    ensure!(counts.iter().all(is_legal), "threads must be from 1 to {MAX_THREADS}");
    counts.sort_unstable();
    counts.dedup();
    Ok(counts)
}

fn chosen_variants(options: &Options, dataset: &Dataset) -> Vec<Arc<dyn Variant>> {
    let Some(in_process) = dataset.problem.in_process() else { return Vec::new() };
    let is_named = |name: &str| options.variants.iter().any(|named| named == name);
    let takes_all =
        is_named("all") || options.variants.is_empty() && options.programs.commands.is_empty();
    let mut variants = in_process.variants();
    variants.retain(|variant| takes_all || is_named(variant.name()));
    variants.extend(options.own_variants.iter().cloned());
    variants
}

fn build_programs(
    options: &Options,
    mut sources: Vec<Source>,
    datasets: &[Dataset],
    notices: &Notices,
) -> Result<Vec<LimitedProgram>> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let problem = &*datasets[0].problem;
    ensure!(
        datasets.iter().all(|dataset| dataset.problem.name() == problem.name()),
        "a program solves one problem; name it, as in `run {} --program …`",
        problem.name()
    );
    let mut names = UniqueNames::default();
    for variant in chosen_variants(options, &datasets[0]) {
        names.claim(problem.name(), variant.name());
    }
    for source in &mut sources {
        source.name = names.claim(problem.name(), &source.name);
    }
    prepare_programs(&sources, problem, options.limits, notices)
}
