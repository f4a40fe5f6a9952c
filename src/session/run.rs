//! One run from its options to its reports: what the `run` command and the library both do.

use anyhow::Result;

use super::publish::publish;
use super::race::Race;
use super::recorder::Recorder;
use super::setup::Setup;
use super::{Plan, destination, grader, manifest, share, submissions};
use crate::base::display::escape::{printable, printable_path};
use crate::base::notices::Notices;
use crate::model::{AnswerSource, Dataset, Resources, Test, ToolFailure};
use crate::problems::own::Task;
use crate::records::{Folder, FolderLost, Logs, Machine, Records, Status};
use crate::runner::Runner;

pub fn run(plan: &Plan, notices: &Notices) -> Result<Records> {
    let task = if plan.selection.paths.is_empty() {
        Task::Race { has_programs: plan.names_programs() }
    } else {
        Task::Judge
    };
    run_with(Setup::new(plan, task, notices)?)
}

pub fn run_with(setup: Setup) -> Result<Records> {
    let plan = setup.plan;
    let notices = setup.resources.notices.clone();
    let machine = Machine::this();
    let mut race = Race::new(setup, &machine.host)?;
    let manifest = manifest::of(&race)?;
    race.settings.gate = manifest.gate();

    let mut path = plan.out.clone();
    if path.is_none() && plan.resume {
        path = destination::earlier_folder(plan, &manifest);
    }
    let path = path.map_or_else(|| destination::new_folder(plan, &manifest.run.started), Ok)?;
    let folder = Folder::claim(&path, plan.resume, &notices)?;
    let Some(mut logs) = folder.begin(&manifest, machine)? else {
        notices.note("the run in this folder is finished already");
        return Records::open(folder.path());
    };

    let ran = run_shard(&mut race, &mut logs)
        .and_then(|()| grader::run(&race.setup, race.grader.as_ref(), &mut logs));
    let failed_tool = ran.as_ref().err().and_then(|error| error.downcast_ref::<ToolFailure>());
    if let Some(ToolFailure { input, .. }) = failed_tool
        && !input.is_empty()
        && let Ok(file) = logs.save_failure("tool", input, None)
    {
        notices.note(format!("the input below is saved as {}", printable_path(&path.join(file))));
    }
    let may_resume = failed_tool.is_none();
    let status = if ran.is_ok() { Status::Complete } else { Status::Partial };
    let closed = logs.close(status, publish);
    let is_lost = closed.as_ref().is_err_and(|error| error.is::<FolderLost>());
    let result = ran.and(closed);
    if result.is_err() && may_resume && !is_lost {
        let path = printable_path(&path);
        notices.note(format!("{path} is partial; the same command with --resume finishes it"));
    }
    result
}

/// Runs the shard's tests chunk by chunk, from where an earlier start stopped.
fn run_shard(race: &mut Race, logs: &mut Logs) -> Result<()> {
    let Some(shard) = grader::shard(&race.setup, race.grader.as_ref()) else { return Ok(()) };
    let progresses = submissions::begin(race, logs)?;
    let Race { setup, datasets, programs, settings, .. } = &*race;
    let Resources { workers, executor, notices } = &setup.resources;
    let inferred_limit = logs.inferred_time_limit();
    let shares = share::deal(datasets, shard);
    let weights = shares.iter().map(|share| share.weight(share.tests()));
    let total_weight = weights.fold(0, u64::saturating_add);
    let mut weight_done: u64 = 0;
    let mut tests_to_skip = logs.tests_done();
    let mut runner = Runner::new(settings, workers, &**executor, programs);
    runner.set_progress(progresses);

    let mut recorder = Recorder::new(logs, &settings.host)?;

    for (place, (dataset, share)) in datasets.iter().zip(&shares).enumerate() {
        let mut tests_done = tests_to_skip.min(share.tests());
        tests_to_skip -= tests_done;
        weight_done += share.weight(tests_done);
        let label = format!("{} {}", dataset.problem.name(), dataset.name);

        runner.begin_dataset(&race.variants_of(dataset), share.tests());
        let mut spent = Vec::new();
        while tests_done < share.tests() {
            notices.progress(weight_done, total_weight, &printable(&label));
            let chunk = share.next_chunk(tests_done, workers.count());
            let results = runner.run(dataset, &chunk, spent)?;
            let ran = &chunk[..results.tests.len()];

            if let Some(limit) = inferred_limit {
                submissions::warn_of_extra_time(setup, &results, limit);
            }
            notices.note_all(stand_in_notice(dataset, &results.tests));
            spent = workers.install(|| recorder.record(place, dataset, results))?;
            tests_done += ran.len() as u64;
            weight_done += ran.iter().map(|extent| extent.weight).sum::<u64>();
        }
    }
    Ok(())
}

/// Says so if some answers come from a variant that is itself on trial.
fn stand_in_notice(dataset: &Dataset, tests: &[Test]) -> Option<String> {
    let variant = tests.iter().find_map(|test| match test.answer.as_ref()?.source {
        AnswerSource::Variant(name) => Some(name),
        _ => None,
    })?;
    let name = printable(&dataset.name);
    Some(format!(
        "{name}: too large for reference, so answers are only compared with those of {variant}"
    ))
}
