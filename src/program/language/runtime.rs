//! The interpreters and virtual machines, and how each is told its memory.

/// A runtime is told to make this file in its working folder when its heap runs out.
pub const FULL_HEAP_FILE: &str = ".gridrace-full-heap";

/// What runs the code.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Runtime {
    #[default]
    Native,
    Jvm,
    Mono,
    Python,
    Node,
}

impl Runtime {
    /// The command that runs compiled code, where the system cannot.
    pub fn virtual_machine(self) -> Option<&'static str> {
        match self {
            Self::Jvm => Some("java"),
            Self::Mono => Some("mono"),
            Self::Native | Self::Python | Self::Node => None,
        }
    }

    /// The options that let a program use `megabytes` of memory, and a deep stack.
    pub fn memory_options(self, megabytes: u64) -> Vec<String> {
        match self {
            Self::Jvm => {
                // The JVM itself needs about 40 MB, and reserves its whole heap at the start.
                let heap = megabytes.saturating_sub(40).max(megabytes / 2).clamp(16, 1 << 20);
                // One array must fit in the old generation, so the young one is kept small.
                let young = (heap / 16).clamp(2, 256);
                vec![
                    format!("-Xmx{heap}m"),
                    format!("-Xms{}m", (heap / 2).min(512)),
                    format!("-Xmn{young}m"),
                    "-Xss512m".into(),
                    format!("-XX:OnOutOfMemoryError=: >{FULL_HEAP_FILE}"),
                    // The JVM announces that command, which must not spoil the output.
                    "-XX:+DisplayVMOutputToStderr".into(),
                ]
            }
            Self::Node => vec![
                format!("--max-old-space-size={}", megabytes.clamp(16, 1 << 20)),
                "--stack-size=65536".into(),
                "--report-on-fatalerror".into(),
                format!("--report-filename={FULL_HEAP_FILE}"),
            ],
            Self::Native | Self::Mono | Self::Python => Vec::new(),
        }
    }
}
