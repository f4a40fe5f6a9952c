//! The life of a launcher: it runs each program that is requested, listens to it, and ends all of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, getpid, getrlimit, kill_process, kill_process_group, setrlimit,
};

use super::streams::{Channels, ErrorStream, OutputStream};
use super::watchdog::Watchdog;
use crate::base::display::escape::printable;
use crate::base::sys::children::{self, Reaped, Spent, Tether};
use crate::base::sys::interrupt;
use crate::base::sys::placement::AllowedCores;
use crate::base::sys::temporary::{is_temporary, remove_all};
use crate::program::build::cache::remove_abandoned;
use crate::program::run::execution::{Cost, Ending};
use crate::program::run::protocol::{INPUT, OUTPUT, Reply, Request, send};
use crate::program::source::file_name;

/// For so long, only the program's end wakes the launcher. A quick one's output fits in its pipes.
const HEAD_START: Duration = Duration::from_millis(2);
/// Enough to empty full pipes. Only a process that is out of reach could keep filling them.
const MAX_LAST_READS: usize = 1024;

pub fn serve() -> Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let folder = PathBuf::from(std::env::args_os().nth(2).unwrap_or_default());
    // The folder is removed at the end, so it must not be just any.
    ensure!(is_temporary(&folder), "only gridrace itself starts a launcher");
    let output_file = File::options().write(true).open(folder.join(OUTPUT))?;
    let mut supervisor = Supervisor::new(&socket, &output_file)?;
    let mut lines =
        BufReader::new(&socket).lines().map_while(Result::ok).filter(|line| !line.is_empty());
    loop {
        // These are opened and closed while the runner is busy with other things.
        let channels = Channels::open(&folder.join(INPUT));
        let Some(line) = lines.next() else { break };
        let request: Request = serde_json::from_str(&line)?;
        let explain = |error: &io::Error| explain(&request, error);
        let reply = match &channels {
            Ok(channels) => supervisor.run(&request, channels).map_err(|error| explain(&error)),
            Err(error) => Err(explain(error)),
        };
        if send(&socket, &reply).is_err() {
            if let Some(build) = &request.build {
                remove_abandoned(build);
            }
            break;
        }
    }
    // A runner that was killed cannot do this.
    remove_all(&folder);
    Ok(())
}

fn explain(request: &Request, error: &io::Error) -> String {
    let program = &request.words[0];
    let mut message = format!("cannot run `{}`: {error}", printable(&file_name(program.as_ref())));
    if error.kind() == ErrorKind::NotFound && Path::new(program).exists() {
        message.push_str("; check its #! line, which must not end as in Windows");
    }
    message
}

pub struct Supervisor<'a> {
    runner: &'a UnixStream,
    output_file: &'a File,
    /// Becomes readable when a child ends.
    endings: UnixStream,
    tether: Tether,
    /// The runner may keep us on its own core for a head start. A program always gets these.
    cores: AllowedCores,
    buffer: Vec<u8>,
}

struct Running<'a> {
    child: Pid,
    status: Option<ExitStatus>,
    /// The CPU time of all processes that have ended, and the highest peak among them.
    ended: Spent,
    /// How much it has printed, on both streams.
    printed_bytes: usize,
    output: OutputStream<'a>,
    errors: ErrorStream<'a>,
}

impl<'a> Supervisor<'a> {
    pub fn new(runner: &'a UnixStream, output_file: &'a File) -> io::Result<Self> {
        let (endings, signalled) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, signalled)?;
        interrupt::defer()?;
        children::adopt_orphans()?;
        limit(Resource::Core, 0);
        let cores = AllowedCores::of_this_thread();
        Ok(Self {
            runner,
            output_file,
            endings,
            tether: Tether::new()?,
            cores,
            buffer: vec![0; 64 << 10],
        })
    }

    pub fn run(&mut self, request: &Request, channels: &Channels) -> io::Result<Reply> {
        let Channels { input, output, their_output, errors, their_errors } = channels;
        let error_target = if request.error_bytes.is_some() { their_errors } else { their_output };
        let mut streams = [input.as_fd(), their_output.as_fd(), error_target.as_fd()];
        let mut dialogue = None;
        if request.is_in_dialogue {
            let ((stdin, _), (_, stdout)) = &*dialogue.insert((io::pipe()?, io::pipe()?));
            streams = [stdin.as_fd(), stdout.as_fd(), error_target.as_fd()];
        }
        limit(Resource::Stack, request.bounds.stack_bytes);

        let start = Instant::now();
        let child = spawn(request, streams, &self.cores)?;
        self.tether.tie(child);
        let mut watchdog = Watchdog::new(request, child, start);
        let mut running = Running {
            child,
            status: None,
            ended: Spent::default(),
            printed_bytes: 0,
            output: OutputStream::new(output, self.output_file, request.bounds.output_bytes),
            errors: ErrorStream::new(errors, request.error_bytes.unwrap_or(0)),
        };
        let joined = dialogue.map_or(Ok(()), |((_, to_stdin), (from_stdout, _))| {
            self.hand_over(child, [to_stdin.as_fd(), from_stdout.as_fd()])
        });
        let ending = joined.and_then(|()| self.watch(&mut running, &mut watchdog));
        let wall_seconds = start.elapsed().as_secs_f64();
        running.kill_all();
        let ending = ending?;
        self.empty_pipes(&mut running)?;
        let idle_seconds = (wall_seconds - running.ended.cpu_seconds).max(0.0);

        Ok(Reply {
            ending: if running.output.is_too_long() { Ending::TooMuchOutput } else { ending },
            cost: Cost {
                cpu_seconds: running.ended.cpu_seconds,
                wall_seconds,
                blocked_seconds: watchdog.blocked.as_secs_f64().min(idle_seconds),
                peak_bytes: running.ended.resident_bytes.max(watchdog.peak_bytes),
                is_estimated: false,
            },
            short_output: running.output.finish()?,
            figures: running.errors.figures.finish(),
            errors: running.errors.text(),
            error_length: running.errors.length,
            has_read_input: rustix::fs::tell(input)? > 0,
        })
    }

    fn hand_over(&self, child: Pid, pipes: [BorrowedFd; 2]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&pipes));
        sendmsg(self.runner, &[IoSlice::new(b" ")], &mut attached, SendFlags::empty())?;
        send(self.runner, &Ok::<_, ()>(child.as_raw_nonzero()))
    }

    fn watch(&mut self, running: &mut Running, watchdog: &mut Watchdog) -> io::Result<Ending> {
        readable([self.endings.as_fd()], HEAD_START)?;
        self.cores.restore();
        loop {
            self.listen(running, watchdog.time_to_next_look())?;
            if let Some(status) = running.status {
                let exited = Ending::Exited(status.code().unwrap_or(0));
                return Ok(status.signal().map_or(exited, Ending::Signalled));
            }
            if running.output.is_too_long() {
                return Ok(Ending::TooMuchOutput);
            }
            if watchdog.time_to_next_look().is_zero()
                && let Some(ending) = watchdog.look(running.ended, running.printed_bytes)
            {
                return Ok(ending);
            }
        }
    }

    fn empty_pipes(&mut self, running: &mut Running) -> io::Result<()> {
        for _ in 0..MAX_LAST_READS {
            if !self.listen(running, Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits for something to happen, and deals with it. Returns whether output came.
    fn listen(&mut self, running: &mut Running, patience: Duration) -> io::Result<bool> {
        let sources = [
            running.output.pipe.as_fd(),
            running.errors.pipe.as_fd(),
            self.endings.as_fd(),
            self.runner.as_fd(),
        ];
        let [has_output, has_errors, has_ended, has_order] = readable(sources, patience)?;
        if interrupt::raised() || (has_order && self.runner.read(&mut [0])? == 0) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if has_order {
            running.kill_all();
            running.status.get_or_insert_default();
        }
        if has_output {
            running.printed_bytes += running.output.read_some(&mut self.buffer)?;
        }
        if has_errors {
            running.printed_bytes += running.errors.read_some(&mut self.buffer)?;
        }
        if has_ended && self.endings.read(&mut self.buffer)? > 0 {
            running.reap();
        }
        Ok(has_output || has_errors)
    }
}

impl Running<'_> {
    /// Collects the processes that have ended. Returns whether any are left.
    fn reap(&mut self) -> bool {
        loop {
            match children::reap() {
                Reaped::Child(pid, status, spent) => {
                    self.ended.cpu_seconds += spent.cpu_seconds;
                    self.ended.resident_bytes = self.ended.resident_bytes.max(spent.resident_bytes);
                    if pid == self.child {
                        self.status.get_or_insert(status);
                    }
                }
                Reaped::AllRunning => return true,
                Reaped::NoChildren => return false,
            }
        }
    }

    /// Kills the group, then whatever has left it. The orphans of each round become our children.
    fn kill_all(&mut self) {
        let _ = kill_process_group(self.child, Signal::KILL);
        let deadline = Instant::now() + Duration::from_secs(5);
        while self.reap() && Instant::now() < deadline {
            for pid in children::descendants(getpid(), self.child) {
                let _ = kill_process(pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

fn spawn(request: &Request, streams: [BorrowedFd; 3], cores: &AllowedCores) -> io::Result<Pid> {
    let mut command = Command::new(&request.words[0]);
    command.args(&request.words[1..]).envs(request.environment.iter().cloned()).process_group(0);
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    #[cfg(target_os = "linux")]
    if request.words[0].contains('/') && !request.needs_exact_peak {
        return children::spawn(&command, streams, cores);
    }
    cores.restore();
    if request.needs_exact_peak {
        // A spawned child's peak starts at all that we hold, and a forked one's at our data alone.
        // Naming our own group changes nothing else, and makes the standard library fork.
        command.gid(rustix::process::getegid().as_raw());
    }
    let [stdin, stdout, stderr] = streams.map(|stream| stream.try_clone_to_owned());
    Ok(Pid::from_child(&command.stdin(stdin?).stdout(stdout?).stderr(stderr?).spawn()?))
}

pub fn readable<const N: usize>(
    sources: [BorrowedFd; N],
    patience: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
    Ok(polled.map(|source| !source.revents().is_empty()))
}

/// Sets a size that programs inherit, as far as the system allows.
fn limit(resource: Resource, bytes: u64) {
    let maximum = getrlimit(resource).maximum;
    let allowed = bytes.min(maximum.unwrap_or(u64::MAX));
    // Sanitizers crash at the start if the stack is not a whole number of pages.
    let whole_pages = allowed - allowed % rustix::param::page_size() as u64;
    let _ = setrlimit(resource, Rlimit { current: Some(whole_pages), maximum });
}
