//! Launchers. `connection`, `fork_server` and `relay` run in the runner, and the other files inside a launcher.

mod connection;
mod figures;
mod fork_server;
mod relay;
mod streams;
mod supervisor;
mod watchdog;

use anyhow::Result;
use rustix::process::{Resource, getrlimit};

pub use connection::Launcher;
pub use fork_server::ForkServer;
pub use relay::relay;
pub use supervisor::serve;

pub fn ensure_supported() -> Result<()> {
    Ok(())
}

/// The most stack that the system lets a program have, if it sets a limit.
pub fn largest_stack() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}
