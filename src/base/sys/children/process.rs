//! What can be seen of a process, on any system.

use rustix::process::Pid;

/// A process that has not been collected yet.
pub struct Process {
    /// Its CPU time includes that of the children which it has waited for.
    pub spent: Spent,
    pub activity: Activity,
    pub has_ended: bool,
    pub group: Option<Pid>,
}

/// What a process is doing. Among several, the greatest tells what they are doing as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// It sleeps or blocks, of its own accord.
    Waiting,
    /// It is suspended, or the disk keeps it waiting.
    Held,
    /// It is on a CPU, or would be if one were free.
    Working,
}

/// How many threads of a program that waits are seen to wait for its standard input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputWait {
    None,
    SomeThreads,
    /// Apart from those that wait for a child.
    AllThreads,
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub cpu_seconds: f64,
    pub resident_bytes: u64,
}
