//! The exit codes.

/// How a command ended that did not stop at an error. The number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Held = 0,
    Found = 1,
    Unable = 2,
    /// Nothing failed, but it is not known to hold.
    Unknown = 3,
}

impl Exit {
    pub fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Held }
    }
}
