//! Commands that repeat a run, or one failure of it.

use std::path::Path;

use crate::model::{CommandLine, Kind, Shard};
use crate::records::{FailureRow, Records};

pub fn run_command(records: &Records) -> String {
    let run = &records.run;
    if run.shard == Shard::WHOLE {
        run.command.to_string()
    } else {
        format!("{} --shard {}", run.command, run.shard)
    }
}

/// The run's own command, on the saved input alone. Its paths hold from where the run was started.
pub fn failure_command(records: &Records, failure: &FailureRow) -> Option<String> {
    let folder = records.run.folder.as_deref().map_or(&*records.folder, Path::new);
    let input = folder.join(failure.saved_input()?);
    let solver = &records.solvers[records.order.solver(&failure.problem, &failure.solver)?];
    let line = match solver.kind {
        // Only built-in problems have variants, and they need nothing else of the command.
        Kind::Variant => CommandLine::default()
            .with_problem(&failure.problem)
            .with("--memory-limit", records.run.memory_limit)
            .repeating(&input)
            .with("--variant", [&*solver.solver]),
        Kind::Program => CommandLine::parse(&records.run.command)?.repeating(&input),
    };
    Some(line.with("--rounds", [0]).to_string())
}
