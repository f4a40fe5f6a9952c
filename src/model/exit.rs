//! The exit codes, and which of them comes first.

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The question was answered, and everything held.
    Held = 0,
    Found = 1,
    Unable = 2,
    /// Nothing failed, but it is not known to hold.
    Unknown = 3,
}

/// What a command has to say of its work.
#[derive(Default)]
pub struct ExitReasons {
    /// Some of the job could not be done.
    pub has_error: bool,
    pub has_finding: bool,
    /// Something that the answer depends on was not tried, or could not be told.
    pub has_gap: bool,
}

impl ExitReasons {
    pub fn exit(self) -> Exit {
        match self {
            Self { has_error: true, .. } => Exit::Unable,
            Self { has_finding: true, .. } => Exit::Found,
            Self { has_gap: true, .. } => Exit::Unknown,
            _ => Exit::Held,
        }
    }
}
