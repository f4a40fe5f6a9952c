//! Running a program under limits.
//!
//! The [`Executor`] starts each program through a launcher, which is this binary again as a small
//! process. A child's peak memory starts from its parent's, so a runner that holds large inputs
//! cannot measure one itself. The launcher also outlives a killed runner for just long enough to
//! kill the program and remove its files.

pub(super) mod execution;
pub(super) mod executor;
#[cfg(test)]
mod fake;
pub(super) mod job;
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "unsupported.rs")]
mod launcher;
mod protocol;
pub(super) mod sanitizer;
mod slot;
mod transcript;
mod warm;
mod workspace;

pub use execution::{Cost, Ending, Execution, Figures};
pub use executor::{Executor, ProcessExecutor, VoidDialogue};
#[cfg(test)]
pub use fake::FakeExecutor;
pub use job::{DialogueJob, Job, MEMORY_MARGIN, TIME_MARGIN};
pub use launcher::{ensure_supported, serve};
pub use protocol::LAUNCHER_ARGUMENT;
pub use warm::WarmExecutor;
