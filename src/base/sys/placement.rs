//! Which cores a thread runs on.

use std::process::Child;
use std::thread::JoinHandle;

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// Keeps a thread off the core of the calling one, if the system allows.
///
/// Linux often starts a thread on its creator's core, where it may wait for milliseconds before an
/// idle core takes it over. That is as long as a whole `solve`.
#[cfg(target_os = "linux")]
pub fn keep_off_this_core(thread: &JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: the set is plain bits of the size given, and the core's number is checked to fit in
    // it. The handle keeps the thread's identifier valid.
    unsafe {
        let mut cores: libc::cpu_set_t = std::mem::zeroed();
        if libc::sched_getaffinity(0, SIZE, &mut cores) == 0
            && let Ok(here) = usize::try_from(libc::sched_getcpu())
            && here < 8 * SIZE
        {
            libc::CPU_CLR(here, &mut cores);
            libc::pthread_setaffinity_np(thread.as_pthread_t() as libc::pthread_t, SIZE, &cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn keep_off_this_core(_: &JoinHandle<()>) {}

/// The cores that a thread may run on, if the system tells them.
#[derive(Clone, Copy)]
pub struct AllowedCores(#[cfg(target_os = "linux")] Option<CpuSet>);

#[cfg(target_os = "linux")]
impl AllowedCores {
    pub fn of_this_thread() -> Self {
        Self(sched_getaffinity(None).ok())
    }

    /// Gives them to the calling thread. This is one system call, so a child may make it before `exec`.
    pub fn restore(&self) {
        if let Some(cores) = &self.0 {
            let _ = sched_setaffinity(None, cores);
        }
    }

    /// Keeps the calling thread and `other` on its present core, until each restores its own cores.
    /// Two that take turns then never wait for an idle core to wake up.
    pub fn share_one_with(&self, other: &Child) {
        if self.0.is_some() {
            let mut here = CpuSet::new();
            here.set(sched_getcpu());
            let _ = sched_setaffinity(None, &here);
            let _ = sched_setaffinity(Some(rustix::process::Pid::from_child(other)), &here);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl AllowedCores {
    pub fn of_this_thread() -> Self {
        Self()
    }

    pub fn restore(&self) {}

    pub fn share_one_with(&self, _: &Child) {}
}
