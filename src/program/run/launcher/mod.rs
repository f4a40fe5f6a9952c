//! The runner's end of the connection to a launcher process. The other files here run inside it.

mod figures;
mod streams;
mod supervisor;
mod watchdog;

use std::io::{BufRead, BufReader, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustix::process::{Resource, getrlimit};

pub use supervisor::serve;

use super::protocol::{LAUNCHER_ARGUMENT, Reply, Request, send};
use super::workspace::COPYING;
use crate::base::display::escape::printable;
use crate::base::sys::interrupt;
use crate::program::environment;

/// How soon a waiting executor notices Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

pub fn ensure_supported() -> Result<()> {
    Ok(())
}

/// The most stack that the system lets a program have, if it sets a limit.
pub fn largest_stack() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

impl Launcher {
    /// The launcher finds its files in `folder`, and removes that when it ends.
    pub fn start(folder: &Path) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL_INTERVAL))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(LAUNCHER_ARGUMENT).arg(folder);
        // Its programs inherit these.
        command.env_clear().envs(environment::variables());
        // In a group of its own, the launcher survives whatever ends the runner, and cleans up.
        command.process_group(0);
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        let _no_copying = COPYING.write();
        let process = command.spawn().context("cannot start a launcher")?;
        Ok(Self { process, socket: BufReader::new(ours) })
    }

    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        let was_sent = send(self.socket.get_ref(), request).is_ok();
        let mut reply = Vec::new();
        while !reply.ends_with(b"\n") {
            let is_alive = match self.socket.read_until(b'\n', &mut reply) {
                Ok(count) => count > 0,
                Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
            };
            interrupt::check()?;
            if !was_sent || !is_alive {
                bail!("the launcher of `{}` was killed", printable(&request.words[0]));
            }
        }
        serde_json::from_slice::<Result<Reply, String>>(&reply)?.map_err(|error| anyhow!(error))
    }
}

impl Drop for Launcher {
    /// Hanging up makes the launcher kill what still runs. Nothing lives on once it has ended.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
