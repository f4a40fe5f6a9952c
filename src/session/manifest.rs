//! Describes a run for its result folder, before any of it has happened.

use anyhow::{Result, ensure};

use super::race::Race;
use super::setup::Setup;
use crate::base::display::escape::printable;
use crate::base::names::choose;
use crate::model::{Dataset, Kind, Metric};
use crate::program::Parameters;
use crate::program::Program;
use crate::records::{DatasetRow, ProblemRow, RunManifest, RunRecord, SolverRow};
use crate::runner::LimitedProgram;

pub fn of(race: &Race) -> Result<RunManifest> {
    let mut manifest = RunManifest::default();
    for dataset in &race.datasets {
        manifest.datasets.push(dataset_row(dataset));
        let problem = &dataset.problem;
        if manifest.problems.iter().all(|row| &*row.problem != problem.name()) {
            manifest.problems.push(ProblemRow {
                problem: problem.name().to_owned().into(),
                summary: problem.summary().into(),
                unit: problem.unit().into(),
                digest: problem.digest(),
            });
            manifest.solvers.extend(solver_rows(race, dataset));
        }
    }
    // The package's own tests come first, unless the user has chosen a family in their place.
    if race.setup.plan.selection.families.is_empty() {
        manifest.datasets[0].scoring = race.setup.source.jury().and_then(|it| it.scoring.clone());
    }
    manifest.run = run_record(race, &manifest.solvers);
    if let Some(gate) = &race.setup.plan.gate {
        check_baseline(&gate.baseline, &manifest)?;
    }
    Ok(manifest)
}

/// A gate with nothing to compare would pass whatever happens.
fn check_baseline(name: &str, manifest: &RunManifest) -> Result<()> {
    ensure!(
        manifest.run.rounds > 0,
        "--baseline needs timed rounds, and decides best without --rounds"
    );
    for solvers in manifest.solvers.chunk_by(|one, other| one.problem == other.problem) {
        let kind = format!("{} solver", printable(&solvers[0].problem));
        let baseline = choose(&kind, name, solvers, |row| &row.solver)?;
        ensure!(
            solvers.iter().filter(|row| row.kind == baseline.kind).count() > 1,
            "--baseline needs another {} to compare with `{}`",
            baseline.kind.name(),
            printable(name)
        );
    }
    Ok(())
}

fn dataset_row(dataset: &Dataset) -> DatasetRow {
    let provenance = dataset.provenance.clone();
    let dimension = |name| provenance.dimensions.get(name).copied();
    DatasetRow {
        problem: dataset.problem.name().to_owned().into(),
        dataset: dataset.name.clone().into(),
        family: provenance.family.into(),
        height: dimension("height").map(|height| height as usize),
        width: dimension("width").map(|width| width as usize),
        steps: dimension("steps"),
        cases: dataset.outline.cases(),
        digest: dataset.digest.clone(),
        size: dimension("size"),
        summary: provenance.summary.into(),
        scoring: None,
        note: provenance.note.into(),
    }
}

/// The solvers of the dataset's problem.
fn solver_rows(race: &Race, dataset: &Dataset) -> Vec<SolverRow> {
    let row = |kind, name: &str, summary: &str| SolverRow {
        problem: dataset.problem.name().to_owned().into(),
        solver: name.to_owned().into(),
        kind,
        summary: summary.to_owned().into(),
        parameters: Some(Parameters::new()),
        ..SolverRow::default()
    };
    let mut rows = Vec::new();
    for variant in race.variants_of(dataset) {
        let toolchain = concat!("gridrace ", env!("CARGO_PKG_VERSION")).into();
        rows.push(SolverRow { toolchain, ..row(Kind::Variant, variant.name(), variant.summary()) });
    }
    for LimitedProgram { program, limits } in &race.programs {
        rows.push(SolverRow {
            time_limit: Some(limits.seconds).filter(|_| race.setup.jury_without_limit().is_none()),
            expectation: race.setup.expectation_of(&program.name).cloned(),
            memory_limit: Some(limits.megabytes),
            parameters: Some(program.parameters.clone()),
            template: program.template.clone().into(),
            toolchain: program.toolchain.clone().into(),
            ..row(Kind::Program, &program.name, &program.summary)
        });
    }
    rows
}

fn time_limit_source(setup: &Setup) -> Option<&'static str> {
    let stated = setup.source.jury()?.time.stated.as_ref();
    if setup.plan.limits.seconds.is_some() {
        return Some("--time-limit");
    }
    Some(stated.map_or("inferred", |stated| stated.source))
}

fn left_out(race: &Race) -> Option<String> {
    if let Some(Program { name, obstacle: Some(obstacle), .. }) = &race.grader {
        return Some(format!("the grader {name} {obstacle}"));
    }
    race.setup.source.jury()?.left_out.map(Into::into)
}

fn run_record(race: &Race, solvers: &[SolverRow]) -> RunRecord {
    let Race { setup, settings, .. } = race;
    let plan = setup.plan;
    let jury = setup.source.jury();
    // An inferred limit is not known yet, and may differ between two starts of a run.
    let is_inferred = setup.jury_without_limit().is_some();
    let mut names = Vec::new();
    for row in solvers {
        if !names.contains(&&*row.solver) {
            names.push(&*row.solver);
        }
    }
    let mut digests: Vec<_> =
        race.programs.iter().map(|limited| &*limited.program.digest).collect();
    digests.extend(race.grader.iter().map(|grader| &*grader.digest));
    if plan.all_tests && jury.is_some() {
        // Runs that stop their submissions and runs that do not must never be joined.
        digests.push("all-tests");
    }
    let limits =
        race.datasets[0].problem.limits().judge.with(plan.limits.seconds, plan.limits.megabytes);
    let has_programs = !race.programs.is_empty();
    let gate = plan.gate.as_ref();
    RunRecord {
        command: plan.command.clone().without(&["--out", "--shard", "--resume"]).to_string().into(),
        label: plan.label.clone().map(Into::into),
        seed: plan.selection.seed,
        shard: plan.shard,
        threads: settings.threads.clone(),
        rounds: settings.rounds,
        solvers: names.join(", ").into(),
        variants_named: !plan.variants.is_empty() && plan.variants.iter().all(|name| name != "all"),
        programs: digests.join(" "),
        time_limit: (has_programs && !is_inferred).then_some(limits.seconds),
        time_limit_from: time_limit_source(setup).map(Into::into),
        left_out: left_out(race).map(Into::into),
        margins: jury.map(|jury| jury.time.margins),
        memory_limit: plan.limits.megabytes.or(has_programs.then_some(limits.megabytes)),
        bad_files: setup.resources.notices.bad_files().len(),
        clock: plan.metric.filter(|metric| metric.is_time()),
        metric: plan.metric,
        higher_is_better: plan.metric.is_some_and(Metric::higher_is_better),
        baseline: gate.map(|gate| gate.baseline.clone().into()),
        threshold_percent: gate.map(|gate| gate.threshold_percent),
        budget_seconds: gate.map(|gate| gate.budget_seconds).filter(|_| plan.rounds.is_none()),
        ..RunRecord::starting()
    }
}
