//! Building outside programs, and running them under limits. Nothing here gives a verdict.
//!
//! [`ProgramOptions`] or a contest package names some [`Source`]s. [`build_all`] turns each into a
//! [`Program`], and an [`Executor`] runs that on an input and tells what happened.

mod build;
mod built;
mod code;
mod command;
mod counter;
mod environment;
mod language;
mod limits;
mod mentions;
mod options;
mod parameters;
mod run;
mod snapshot;
mod source;
mod uncaught;

pub use build::build_all;
pub use build::cache::{CacheEntry, cached_data};
pub use built::{Obstacle, Program};
pub use command::on_path;
pub use counter::{CodeLine, Counter, Profile};
pub use environment::pass_on;
pub use language::is_source_file;
pub use limits::{ExactLimits, LimitRules, Limits};
pub use options::ProgramOptions;
pub use parameters::Parameters;
#[cfg(test)]
pub use run::FakeExecutor;
pub use run::{
    Cost, DialogueJob, Ending, Execution, Executor, Figures, Job, LAUNCHER_ARGUMENT, MEMORY_MARGIN,
    ProcessExecutor, TIME_MARGIN, VoidDialogue, WarmExecutor, serve,
};
pub use source::{Dialect, NamedFiles, Source};
pub use uncaught::Uncaught;
