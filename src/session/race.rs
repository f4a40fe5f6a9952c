//! Settles what a run's plan leaves open, and gets its datasets and solvers ready.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::setup::Setup;
use super::{Plan, grader};
use crate::base::display::escape::printable;
use crate::base::names::{UniqueNames, choose};
use crate::model::{Dataset, MEMORY_BUDGET, Metric, Purpose, Variant};
use crate::program::{Counter, Program, Source};
use crate::runner::{LimitedProgram, Settings};

/// The fewest rounds whose 95% interval leaves out the fastest and the slowest.
const USUAL_ROUNDS: usize = 9;
/// A program that races nobody needs no narrow interval, and its rounds are slow.
const LONE_PROGRAM_ROUNDS: usize = 3;
/// The second count shows whether the first is exact.
const COUNTED_ROUNDS: usize = 2;

pub struct Race<'a> {
    pub setup: Setup<'a>,
    /// At least one. If there are programs, all are of one problem.
    pub datasets: Vec<Dataset>,
    pub programs: Vec<LimitedProgram>,
    /// A package's own, if it has one.
    pub grader: Option<Program>,
    pub settings: Settings,
}

impl<'a> Race<'a> {
    pub fn new(setup: Setup<'a>, host: &str) -> Result<Self> {
        let plan = setup.plan;
        let notices = &setup.resources.notices;
        check_variant_names(&setup)?;

        let sources = setup.sources()?;
        let purpose = if sources.is_empty() { Purpose::Variants } else { Purpose::Programs };
        let mut datasets = setup.source.datasets(&setup.resources, &plan.selection, purpose)?;
        if let ([], [only]) = (&datasets[..], &notices.bad_files()[..]) {
            bail!("{only}");
        }
        datasets
            .retain(|dataset| !sources.is_empty() || !chosen_variants(plan, dataset).is_empty());
        ensure!(!datasets.is_empty(), "there are no cases for these solvers to run");

        check_metric(plan, &datasets)?;
        let counter =
            (plan.metric == Some(Metric::Instructions)).then(Counter::find).transpose()?;
        let programs = build_programs(&setup, sources, &datasets)?;
        let usual_rounds =
            if setup.source.jury().is_some() && plan.gate.is_none() && plan.metric.is_none() {
                0
            } else if counter.is_some() {
                COUNTED_ROUNDS
            } else if programs.len() == 1 && plan.variants.is_empty() {
                LONE_PROGRAM_ROUNDS
            } else {
                USUAL_ROUNDS
            };
        let settings = Settings {
            threads: setup.thread_counts.clone(),
            rounds: plan.rounds.unwrap_or(usual_rounds),
            memory_budget: plan.limits.megabytes.map_or(MEMORY_BUDGET, |megabytes| megabytes << 20),
            host: host.into(),
            metric: plan.metric,
            counter,
            gate: None,
            datasets: datasets.len(),
        };
        let grader = grader::build(&setup)?;
        Ok(Self { setup, datasets, programs, grader, settings })
    }

    pub fn variants_of(&self, dataset: &Dataset) -> Vec<Arc<dyn Variant>> {
        chosen_variants(self.setup.plan, dataset)
    }
}

fn check_variant_names(setup: &Setup) -> Result<()> {
    let known = setup.source.variant_names();
    for name in &setup.plan.variants {
        ensure!(
            !known.is_empty(),
            "only the built-in problems have variants; name your solvers with --program"
        );
        choose("variant", name, known.iter().copied().chain(["all"]), |name| name)?;
    }
    Ok(())
}

fn check_metric(plan: &Plan, datasets: &[Dataset]) -> Result<()> {
    let Some(metric) = plan.metric.filter(|metric| !metric.is_time()) else { return Ok(()) };
    let name = printable(metric.key());
    ensure!(
        plan.rounds != Some(0),
        "--metric {name} is measured in the rounds, so it needs at least one"
    );
    let mut variants = datasets.iter().flat_map(|dataset| chosen_variants(plan, dataset));
    if let Some(variant) = variants.next().filter(|_| metric != Metric::PeakMemory) {
        bail!(
            "the variant {} does not report the metric `{name}`: variants have only cpu, wall and \
             memory, so race programs alone",
            variant.name()
        );
    }
    Ok(())
}

fn chosen_variants(plan: &Plan, dataset: &Dataset) -> Vec<Arc<dyn Variant>> {
    let Some(in_process) = dataset.problem.in_process() else { return Vec::new() };
    let is_named = |name: &str| plan.variants.iter().any(|named| named == name);
    let takes_all = is_named("all") || plan.variants.is_empty() && !plan.names_programs();
    let mut variants = in_process.variants();
    variants.retain(|variant| takes_all || is_named(variant.name()));
    variants.extend(plan.own_variants.iter().cloned());
    variants
}

fn build_programs(
    setup: &Setup,
    mut sources: Vec<Source>,
    datasets: &[Dataset],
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
    for variant in chosen_variants(setup.plan, &datasets[0]) {
        names.claim(problem.name(), variant.name());
    }
    for source in &mut sources {
        source.name = names.claim(problem.name(), &source.name);
        source.is_profiled = setup.plan.metric == Some(Metric::Instructions);
        ensure!(
            !(source.is_profiled && source.is_sanitized()),
            "cannot count the instructions of {} with a sanitizer; leave that out",
            printable(&source.name)
        );
    }
    let mut programs = setup.build(&sources, setup.limit_rules(problem, None))?;
    for limited in &mut programs {
        limited.program.needs_exact_peak = setup.plan.metric == Some(Metric::PeakMemory);
    }
    Ok(programs)
}
