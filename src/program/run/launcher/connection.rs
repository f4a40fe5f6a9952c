//! The runner's end of the connection to a launcher process.

use std::io::{BufRead, BufReader, ErrorKind, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::process::Pid;
use serde::de::DeserializeOwned;

use crate::base::display::escape::printable;
use crate::base::sys::interrupt;
use crate::base::sys::placement::AllowedCores;
use crate::program::environment;
use crate::program::run::protocol::{LAUNCHER_ARGUMENT, Reply, Request, send};
use crate::program::run::workspace::OPENING;
use crate::program::source::file_name;

/// How soon a waiting executor notices Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Launcher {
    pub(super) process: Child,
    pub(super) socket: BufReader<UnixStream>,
    /// If so, it has noted the cores for its programs, and may be kept on one.
    has_replied: bool,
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
        let _alone = OPENING.write();
        let process = command.spawn().context("cannot start a launcher")?;
        Ok(Self { process, socket: BufReader::new(ours), has_replied: false })
    }

    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        // Beside other programs, the system knows better where there is room. The program's own speed
        // must not count here, or rivals would be timed under different conditions.
        let is_alone = RUNNING.fetch_add(1, Relaxed) == 0;
        let cores = (is_alone && self.has_replied).then(AllowedCores::of_this_thread);
        if let Some(cores) = &cores {
            cores.share_one_with(&self.process);
        }
        // A launcher that is gone gives no reply either, which is reported.
        let _ = send(self.socket.get_ref(), request);
        let reply = self.receive::<Reply>(request, Vec::new());
        RUNNING.fetch_sub(1, Relaxed);
        if let Some(cores) = &cores {
            cores.restore();
        }
        reply.inspect(|_| self.has_replied = true)
    }

    /// Gives the program's process, and our ends of its standard input and output.
    pub(super) fn start_in_dialogue(&mut self, request: &Request) -> Result<(Pid, [OwnedFd; 2])> {
        let _ = send(self.socket.get_ref(), request);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let mut first = [b' '];
        let opening = OPENING.read();
        let mut target = [IoSliceMut::new(&mut first)];
        while let Err(Errno::AGAIN | Errno::INTR) =
            recvmsg(self.socket.get_ref(), &mut target, &mut attached, RecvFlags::empty())
        {
            interrupt::check()?;
        }
        let mut pipes = Vec::new();
        if let Some(RecvAncillaryMessage::ScmRights(received)) = attached.drain().next() {
            pipes.extend(received);
        }
        pipes.iter().try_for_each(|pipe| fcntl_setfd(pipe, FdFlags::CLOEXEC))?;
        drop(opening);
        let child = Pid::from_raw(self.receive(request, first.into())?);
        child.zip(pipes.try_into().ok()).context("cannot join two programs: too many open files")
    }

    /// Ends the program of a dialogue, if it still runs. Its reply comes as usual.
    pub(super) fn stop(&mut self) -> Result<()> {
        self.socket.get_ref().write_all(b"\n").context("a launcher was killed")
    }

    /// Waits for the message that starts with `reply`.
    pub(super) fn receive<T: DeserializeOwned>(
        &mut self,
        request: &Request,
        mut reply: Vec<u8>,
    ) -> Result<T> {
        while !reply.ends_with(b"\n") {
            let is_alive = match self.socket.read_until(b'\n', &mut reply) {
                Ok(count) => count > 0,
                Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
            };
            interrupt::check()?;
            if !is_alive {
                bail!(
                    "the launcher of `{}` was killed",
                    printable(&file_name(request.words[0].as_ref()))
                );
            }
        }
        serde_json::from_slice::<Result<T, String>>(&reply)?.map_err(|error| anyhow!(error))
    }
}

impl Drop for Launcher {
    /// Hanging up makes the launcher kill what still runs. Nothing lives on once it has ended.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
