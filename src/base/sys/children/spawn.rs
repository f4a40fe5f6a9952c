//! Starts a program on Linux with only the system calls that a launcher needs.
//!
//! The standard library uses `posix_spawn`, in which glibc before 2.38 resets every signal's
//! handler with two calls. That is a tenth of the life of a tiny C program. A launcher's handlers do no
//! harm in a child, so they can stay until `execve` resets them.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, io, ptr};

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::base::sys::placement::AllowedCores;

/// It has room for a signal handler with the largest vector registers.
#[repr(align(16))]
struct Stack([MaybeUninit<u8>; 32 << 10]);

/// All that the child needs. It shares our memory, so it must not allocate.
struct Child {
    words: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    folder: Option<CString>,
    streams: [c_int; 3],
    cores: AllowedCores,
    error: Option<io::Error>,
}

/// Starts `command` in a process group of its own. Its program must be a path, and `streams`, which
/// become its standard ones, must not be ours.
pub fn spawn(command: &Command, streams: [BorrowedFd; 3], cores: &AllowedCores) -> io::Result<Pid> {
    static OURS: LazyLock<Vec<(OsString, OsString)>> = LazyLock::new(|| env::vars_os().collect());
    let is_kept = |name: &OsStr| command.get_envs().all(|(changed, _)| changed != name);
    let kept =
        OURS.iter().filter(|(name, _)| is_kept(name)).map(|(name, value)| (&**name, &**value));
    let set = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
    let variables =
        c_strings(kept.chain(set).map(|(name, value)| [name, value].join("=".as_ref())))?;
    let words = c_strings([command.get_program()].into_iter().chain(command.get_args()))?;
    let mut child = Child {
        words: pointers(&words),
        variables: pointers(&variables),
        folder: c_strings(command.get_current_dir())?.pop(),
        streams: streams.map(|stream| stream.as_raw_fd()),
        cores: *cores,
        error: None,
    };
    let mut stack = Stack([MaybeUninit::uninit(); _]);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: with `CLONE_VFORK` this thread sleeps until the child has let go of our memory, so
    // the stack and all that `child` points to outlive their use, and nothing else touches them.
    let pid = unsafe {
        libc::clone(run, stack.0.as_mut_ptr_range().end.cast(), flags, (&raw mut child).cast())
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    let Some(error) = child.error else { return Ok(pid) };
    let _ = waitpid(Some(pid), WaitOptions::empty());
    Err(error)
}

extern "C" fn run(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a `Child` and sleeps. Its strings and lists end in a null, and none of
    // these calls allocates or takes a lock.
    unsafe {
        let child = &mut *child.cast::<Child>();
        // Rust ignores this signal, and a program would inherit that.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        child.cores.restore();
        if libc::setpgid(0, 0) == 0
            && (0..).zip(child.streams).all(|(number, stream)| libc::dup2(stream, number) >= 0)
            && child.folder.as_ref().is_none_or(|folder| libc::chdir(folder.as_ptr()) == 0)
        {
            libc::execve(child.words[0], child.words.as_ptr(), child.variables.as_ptr());
        }
        child.error = Some(io::Error::last_os_error());
        libc::_exit(127)
    }
}

fn c_strings(texts: impl IntoIterator<Item = impl AsRef<OsStr>>) -> io::Result<Vec<CString>> {
    texts.into_iter().map(|text| Ok(CString::new(text.as_ref().as_bytes())?)).collect()
}

fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect()
}
