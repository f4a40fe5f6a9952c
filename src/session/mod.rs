//! Each command's work, from its [`Plan`] to its result.

pub mod built_in;
mod check;
mod choice;
mod destination;
mod generate;
mod grader;
mod hunt;
mod manifest;
mod plan;
mod profile;
mod publish;
mod race;
mod recorder;
mod run;
mod setup;
mod share;
mod submissions;
mod time_limit;
mod trend;

pub use crate::problems::own::ToolOptions;
pub use check::check;
pub use choice::is_problem;
pub use generate::generate;
pub use hunt::{hunt, make_command};
pub use plan::{GateOptions, Plan};
pub use publish::publish;
pub use run::run;
pub use trend::trend;

#[cfg(all(test, unix))]
mod tests;
