//! Watches processes on macOS, which can only follow a process group.

use std::io::{self, PipeReader};

use rustix::process::Pid;

use super::process::{Activity, InputWait, Process, Spent};

/// macOS cannot be told to kill one process when another ends.
pub struct Tether;

impl Tether {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn tie(&self, _: Pid) {}
}

/// Pipes here grow by themselves.
pub fn widen_pipe(_: &PipeReader) {}

/// macOS cannot do this, so a process that leaves its group is out of reach.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// The process group that `child` leads.
pub fn descendants(_launcher: Pid, child: Pid) -> Vec<Pid> {
    let mut pids = [0; 1024];
    let bytes = size_of_val(&pids) as i32;
    // SAFETY: the buffer is as long as the call is told.
    unsafe {
        libc::proc_listpgrppids(child.as_raw_nonzero().get(), pids.as_mut_ptr().cast(), bytes)
    };
    pids.into_iter().filter_map(Pid::from_raw).collect()
}

pub fn observe(pid: Pid) -> Option<Process> {
    let spent = spent_so_far(pid)?;
    Some(Process {
        spent,
        activity: activity(pid),
        has_ended: spent.resident_bytes == 0,
        group: None,
    })
}

/// macOS does not tell what a process waits for.
pub fn input_wait(_: &[Pid]) -> InputWait {
    InputWait::None
}

/// Shared pages count for each process that has them.
pub fn share_of_memory(pid: Pid) -> Option<u64> {
    Some(spent_so_far(pid)?.resident_bytes)
}

fn activity(pid: Pid) -> Activity {
    // SAFETY: the structure is plain numbers.
    let mut info: libc::proc_taskallinfo = unsafe { std::mem::zeroed() };
    let bytes = size_of_val(&info) as i32;
    let pid = pid.as_raw_nonzero().get();
    // SAFETY: the call gets the structure that it fills, with its size.
    unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKALLINFO, 0, (&raw mut info).cast(), bytes) };
    if info.pbsd.pbi_status == libc::SSTOP {
        Activity::Held
    } else if info.ptinfo.pti_numrunning > 0 {
        Activity::Working
    } else {
        Activity::Waiting
    }
}

#[allow(deprecated, reason = "libc points to another crate for the time base alone")]
fn spent_so_far(pid: Pid) -> Option<Spent> {
    // SAFETY: the structure is plain numbers.
    let mut usage: libc::rusage_info_v2 = unsafe { std::mem::zeroed() };
    let mut base = libc::mach_timebase_info { numer: 0, denom: 0 };
    // SAFETY: each call gets the structure that it fills.
    let failed = unsafe {
        libc::mach_timebase_info(&mut base);
        let pid = pid.as_raw_nonzero().get();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut usage).cast())
    };
    let own_ticks = usage.ri_user_time + usage.ri_system_time;
    let ticks = own_ticks + usage.ri_child_user_time + usage.ri_child_system_time;
    let cpu_seconds = ticks as f64 * f64::from(base.numer) / f64::from(base.denom) / 1e9;
    (failed == 0).then_some(Spent { cpu_seconds, resident_bytes: usage.ri_resident_size })
}
