//! Starting child processes, waiting for them, and watching the ones that still run.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
mod process;
#[cfg(target_os = "linux")]
mod spawn;

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Pid;

pub use platform::{
    Tether, adopt_orphans, descendants, input_wait, observe, share_of_memory, widen_pipe,
};
pub use process::{Activity, InputWait, Process, Spent};
#[cfg(target_os = "linux")]
pub use spawn::spawn;

pub enum Reaped {
    /// With its CPU time and its peak memory.
    Child(Pid, ExitStatus, Spent),
    AllRunning,
    NoChildren,
}

/// Collects any child that has ended, without waiting.
pub fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
    if pid < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
        return Reaped::NoChildren;
    }
    let Some(pid) = Pid::from_raw(pid.max(0)) else { return Reaped::AllRunning };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    // macOS counts the peak in bytes, and Linux in KiB.
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let spent = Spent {
        cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        resident_bytes: usage.ru_maxrss as u64 * unit,
    };
    Reaped::Child(pid, ExitStatus::from_raw(status), spent)
}
