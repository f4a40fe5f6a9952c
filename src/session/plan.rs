//! Describes a run for its result folder, before any of it has happened.

use anyhow::{Result, ensure};

use super::Options;
use super::setup::Setup;
use crate::base::display::escape::printable;
use crate::base::names::choose;
use crate::model::{Dataset, Kind};
use crate::records::{DatasetRow, ProblemRow, RunManifest, RunRecord, SolverRow};
use crate::runner::LimitedProgram;

pub fn of(options: &Options, setup: &Setup) -> Result<RunManifest> {
    let mut plan = RunManifest::default();
    for dataset in &setup.datasets {
        plan.datasets.push(dataset_row(dataset));
        let problem = &dataset.problem;
        if plan.problems.iter().all(|row| &*row.problem != problem.name()) {
            plan.problems.push(ProblemRow {
                problem: problem.name().to_owned().into(),
                summary: problem.summary().into(),
                unit: problem.unit().into(),
                digest: problem.digest(),
            });
            plan.solvers.extend(solver_rows(setup, dataset));
        }
    }
    plan.run = run_record(options, setup, &plan.solvers);
    if let Some(gate) = &options.gate {
        check_baseline(&gate.baseline, &plan)?;
    }
    Ok(plan)
}

/// A gate with nothing to compare would pass whatever happens.
fn check_baseline(name: &str, plan: &RunManifest) -> Result<()> {
    ensure!(
        plan.run.rounds >= 2,
        "--baseline needs at least 2 rounds, and decides best without --rounds"
    );
    for solvers in plan.solvers.chunk_by(|one, other| one.problem == other.problem) {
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
    let parameters = dataset.parameters.clone();
    DatasetRow {
        problem: dataset.problem.name().to_owned().into(),
        dataset: dataset.name.clone().into(),
        family: parameters.family.into(),
        height: parameters.height,
        width: parameters.width,
        steps: parameters.steps,
        cases: dataset.outline.cases(),
        digest: dataset.digest.clone(),
        size: parameters.size,
        summary: parameters.summary.into(),
    }
}

/// The solvers of the dataset's problem.
fn solver_rows(setup: &Setup, dataset: &Dataset) -> Vec<SolverRow> {
    let row = |kind, name: &str, summary: &str| SolverRow {
        problem: dataset.problem.name().to_owned().into(),
        solver: name.to_owned().into(),
        kind,
        summary: summary.to_owned().into(),
        ..SolverRow::default()
    };
    let mut rows = Vec::new();
    for variant in setup.variants_of(dataset) {
        rows.push(row(Kind::Variant, variant.name(), variant.summary()));
    }
    for LimitedProgram { program, limits } in &setup.programs {
        rows.push(SolverRow {
            time_limit: Some(limits.seconds).filter(|_| !is_inferred(setup)),
            expectation: setup
                .subject
                .expectation_of(&setup.options.programs, &program.name)
                .cloned(),
            memory_limit: Some(limits.megabytes),
            ..row(Kind::Program, &program.name, &program.summary)
        });
    }
    rows
}

/// Such a limit is not known yet, and may differ between the plan and a resumed run.
fn is_inferred(setup: &Setup) -> bool {
    setup.subject.unlimited_package(setup.options.limits).is_some()
}

fn time_limit_source(setup: &Setup) -> Option<&'static str> {
    let stated = setup.subject.contest()?.time.stated.as_ref();
    if setup.options.limits.seconds.is_some() {
        return Some("--time-limit");
    }
    Some(stated.map_or("inferred", |stated| stated.source))
}

fn run_record(options: &Options, setup: &Setup, solvers: &[SolverRow]) -> RunRecord {
    let mut names = Vec::new();
    for row in solvers {
        if !names.contains(&&*row.solver) {
            names.push(&*row.solver);
        }
    }
    let mut digests: Vec<_> =
        setup.programs.iter().map(|limited| &*limited.program.digest).collect();
    if options.all_tests && setup.subject.contest().is_some() {
        // Runs that stop their submissions and runs that do not must never be joined.
        digests.push("all-tests");
    }
    let limits = setup.datasets[0]
        .problem
        .limits()
        .judge
        .with(options.limits.seconds, options.limits.megabytes);
    let has_programs = !setup.programs.is_empty();
    let gate = options.gate.as_ref();
    RunRecord {
        command: options.command.clone().into(),
        seed: options.selection.seed,
        shard: options.shard,
        threads: setup.settings.threads.clone(),
        rounds: setup.settings.rounds,
        solvers: names.join(", ").into(),
        programs: digests.join(" "),
        time_limit: (has_programs && !is_inferred(setup)).then_some(limits.seconds),
        time_limit_from: time_limit_source(setup).map(Into::into),
        margins: setup.subject.contest().map(|contest| contest.time.margins),
        memory_limit: options.limits.megabytes.or(has_programs.then_some(limits.megabytes)),
        bad_files: setup.bad_files,
        clock: options.clock,
        baseline: gate.map(|gate| gate.baseline.clone().into()),
        threshold_percent: gate.map(|gate| gate.threshold_percent),
        budget_seconds: gate.map(|gate| gate.budget_seconds).filter(|_| options.rounds.is_none()),
        ..RunRecord::default()
    }
}
