//! Watches and ties processes on Linux, mostly through `/proc`.

use std::fs;
use std::io::{self, PipeReader};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::process::{Pid, getpid, set_child_subreaper};

use super::process::{Activity, InputWait, Process, Spent};

/// The `fcntl` command that chooses the signal, which `libc` does not name everywhere.
const F_SETSIG: libc::c_int = 10;

/// Makes the kernel kill a process group when this process ends, even by `kill -9`.
///
/// It is a pipe whose ends are both held here, and both set to signal their owner. Whichever is
/// closed first sets off the other. Unlike a parent-death signal, this reaches grandchildren, and
/// it needs no code in the child, which would rule out the quick way to start one.
pub struct Tether([OwnedFd; 2]);

impl Tether {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let tether = Self([reader.into(), writer.into()]);
        tether.set(F_SETSIG, libc::SIGKILL);
        tether.set(libc::F_SETFL, libc::O_ASYNC);
        Ok(tether)
    }

    /// Lets go of the group that was tied before.
    pub fn tie(&self, group: Pid) {
        self.set(libc::F_SETOWN, -group.as_raw_nonzero().get());
    }

    /// A kernel that refuses still runs programs, so a failure is not an error.
    fn set(&self, command: libc::c_int, value: libc::c_int) {
        for end in &self.0 {
            // SAFETY: the descriptor is open, and each command in use takes a plain number.
            unsafe { libc::fcntl(end.as_raw_fd(), command, value) };
        }
    }
}

/// Lets a program that prints much go on for longer before it must wait for its reader.
pub fn widen_pipe(pipe: &PipeReader) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// Makes this process the parent of every orphan below it, so that none can slip away.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Every process below `launcher`. `child` stands in where the kernel does not list children.
pub fn descendants(launcher: Pid, child: Pid) -> Vec<Pid> {
    let mut found = children_of(launcher).unwrap_or_else(|| vec![child]);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children_of(parent).unwrap_or_default());
        next += 1;
    }
    found
}

fn children_of(parent: Pid) -> Option<Vec<Pid>> {
    let mut children = None;
    for thread in threads_of(parent) {
        let Ok(list) = fs::read_to_string(thread.join("children")) else { continue };
        let pids = list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
        children.get_or_insert_with(Vec::new).extend(pids);
    }
    children
}

pub fn observe(pid: Pid) -> Option<Process> {
    let stat = Stat::read(&folder_of(pid))?;
    let ticks = stat.number(14)? + stat.number(15)? + stat.number(16)? + stat.number(17)?;
    let spent = Spent {
        cpu_seconds: ticks as f64 / rustix::param::clock_ticks_per_second() as f64,
        resident_bytes: stat.number(24)? * rustix::param::page_size() as u64,
    };
    // The process's own state is only that of its first thread.
    let mut activity = stat.activity();
    if stat.number(20)? > 1 {
        for thread in threads_of(pid) {
            if activity == Activity::Working {
                break;
            }
            activity = Stat::read(&thread).map_or(activity, |stat| activity.max(stat.activity()));
        }
    }
    let group = stat.number(5).and_then(|group| Pid::from_raw(group as i32));
    let has_ended = stat.0.starts_with(['Z', 'X']) && stat.number(20)? <= 1;
    Some(Process { spent, activity, has_ended, group })
}

/// A thread's `syscall` file holds the number of the call that it is blocked in, and its arguments.
pub fn input_wait(pids: &[Pid]) -> InputWait {
    let (mut has_reader, mut has_others) = (false, false);
    for thread in pids.iter().flat_map(|&pid| threads_of(pid)) {
        let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
        let (number, arguments) = call.split_once(" 0x").unwrap_or_default();
        let file = |number: u32| fs::read_link(thread.join(format!("fd/{number}"))).ok();
        let first = u32::from_str_radix(arguments.split(' ').next().unwrap_or_default(), 16).ok();
        match number.parse() {
            Ok(libc::SYS_read | libc::SYS_readv) if first.and_then(file) == file(0) => {
                has_reader = true
            }
            Ok(libc::SYS_wait4 | libc::SYS_waitid) => {}
            _ => has_others = true,
        }
    }
    match (has_reader, has_others) {
        (false, _) => InputWait::None,
        (true, true) => InputWait::SomeThreads,
        (true, false) => InputWait::AllThreads,
    }
}

/// Resident bytes, with each shared page divided among the processes that have it.
pub fn share_of_memory(pid: Pid) -> Option<u64> {
    let rollup = fs::read_to_string(folder_of(pid).join("smaps_rollup")).unwrap_or_default();
    let Some(line) = rollup.lines().find_map(|line| line.strip_prefix("Pss:")) else {
        return Some(observe(pid)?.spent.resident_bytes);
    };
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads_of(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let listing = fs::read_dir(folder_of(pid).join("task"));
    listing.into_iter().flatten().flatten().map(|thread| thread.path())
}

/// A `stat` file from its third field on. `man proc_pid_stat` gives the fields' numbers.
struct Stat(String);

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        // The second field is a name that may hold anything, so it ends at the last bracket.
        Some(Self(String::from_utf8_lossy(&bytes).rsplit_once(") ")?.1.to_owned()))
    }

    fn number(&self, field: usize) -> Option<u64> {
        self.0.split(' ').nth(field - 3)?.parse().ok()
    }

    fn activity(&self) -> Activity {
        match self.0.chars().next() {
            Some('R') => Activity::Working,
            Some('T' | 't' | 'D') => Activity::Held,
            _ => Activity::Waiting,
        }
    }
}
