//! One run from its options to its reports: what the `run` command and the library both do.

mod destination;
mod export;
mod hunt;
mod options;
mod plan;
mod programs;
mod recorder;
mod rows;
mod setup;
mod share;
mod subject;
mod submissions;
mod time_limit;
mod validation;

use std::collections::HashSet;

use anyhow::Result;

use destination::new_folder;
pub use export::Export;
pub use hunt::{FinishedHunt, HuntOptions, hunt};
pub use options::{GateOptions, Options};
pub use programs::{ExactLimits, prepare_programs};
use recorder::Recorder;
use setup::Setup;
pub use subject::{ProblemOptions, Subject, built_in};
pub use validation::validate;

use crate::base::display::escape::{printable, printable_path};
use crate::base::notices::Notices;
use crate::model::{AnswerSource, Dataset, Shard, Test, ToolFailure};
use crate::records::{Folder, FolderLost, Logs, Machine, Records, Status};
use crate::report;
use crate::runner::Runner;

pub fn run(options: &Options, notices: &Notices) -> Result<Records> {
    let machine = Machine::this();

    let mut setup = Setup::new(options, &machine.host, notices)?;

    let plan = plan::of(options, &setup)?;
    setup.settings.gate = plan.gate();
    let mut path = options.out.clone();
    if path.is_none() && options.resume {
        path = destination::earlier_folder(&options.problem, &plan);
    }
    let path = path.map_or_else(|| new_folder(&options.problem, &plan.run.started), Ok)?;
    let folder = Folder::claim(&path, options.resume)?;
    if let Some(warning) = folder.warning() {
        notices.warn(warning);
    }
    let Some(mut logs) = folder.begin(&plan, machine)? else {
        notices.note("the run in this folder is finished already");
        return Records::open(folder.path());
    };

    let ran = run_shard(&mut setup, options.shard, &mut logs, notices);
    let failed_tool = ran.as_ref().err().and_then(|error| error.downcast_ref::<ToolFailure>());
    if let Some(ToolFailure { input, .. }) = failed_tool
        && !input.is_empty()
        && let Ok(file) = logs.save_failure("tool", input, None)
    {
        notices.note(&format!("the input below is saved as {}", printable_path(&path.join(file))));
    }
    let may_resume = failed_tool.is_none();
    let status = if ran.is_ok() { Status::Complete } else { Status::Partial };
    let closed = logs.close(status, report::write);
    let is_lost = closed.as_ref().is_err_and(|error| error.is::<FolderLost>());
    let result = ran.and(closed);
    if result.is_err() && may_resume && !is_lost {
        let path = printable_path(&path);
        notices.note(&format!("{path} is partial; the same command with --resume finishes it"));
    }
    result
}

/// Runs the shard's tests chunk by chunk, from where an earlier start stopped.
fn run_shard(setup: &mut Setup, shard: Shard, logs: &mut Logs, notices: &Notices) -> Result<()> {
    let progresses = submissions::begin(setup, logs, notices)?;
    let setup = &*setup;
    let shares = share::deal(&setup.datasets, shard);
    let weights = shares.iter().map(|share| share.weight(share.tests()));
    let total_weight = weights.fold(0, u64::saturating_add);
    let mut weight_done: u64 = 0;
    let mut tests_to_skip = logs.tests_done();
    let mut runner = Runner::new(&setup.settings, &setup.workers, &setup.executor, &setup.programs);
    runner.set_progress(progresses);
    let mut warned_submissions = HashSet::new();
    let mut recorder = Recorder::new(logs, &setup.settings.host)?;

    for (place, (dataset, share)) in setup.datasets.iter().zip(&shares).enumerate() {
        let mut tests_done = tests_to_skip.min(share.tests());
        tests_to_skip -= tests_done;
        weight_done += share.weight(tests_done);
        let label = format!("{} {}", dataset.problem.name(), dataset.name);
        let mut has_warned = false;
        runner.begin_dataset(&setup.variants_of(dataset));
        while tests_done < share.tests() {
            notices.progress(weight_done, total_weight, &printable(&label));
            let chunk = share.next_chunk(tests_done, setup.workers.count());
            let results = runner.run(dataset, &chunk)?;
            let ran = &chunk[..results.tests.len()];

            for warning in
                submissions::extra_time_warnings(setup, &results, &mut warned_submissions)
            {
                notices.warn(&warning);
            }
            if !has_warned && let Some(notice) = stand_in_notice(dataset, &results.tests) {
                notices.note(&notice);
                has_warned = true;
            }
            setup.workers.install(|| recorder.record(place, dataset, results))?;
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
