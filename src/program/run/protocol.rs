//! What the executor and a launcher tell each other, as one line of JSON each.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::execution::{Cost, Ending, Figures};

/// The first argument of the binary when it is to be a launcher.
pub const LAUNCHER_ARGUMENT: &str = "--launcher";
/// The file in a launcher's folder that is the program's standard input.
pub const INPUT: &str = "input";
/// The launcher copies a long standard output to this file, so that it stays small itself.
pub const OUTPUT: &str = "output";

/// A program to run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub words: Vec<String>,
    /// Variables to set, beside those that the launcher has.
    pub environment: Vec<(String, String)>,
    /// The working folder, if it is not the runner's.
    pub folder: Option<OsString>,
    /// How much of the end of standard error is kept. With `None`, it all goes to standard output.
    pub error_bytes: Option<usize>,
    /// A file that the program writes in place of standard output.
    pub output_file: Option<OsString>,
    /// An unfinished build, to be removed if the runner hangs up before the reply.
    pub build: Option<PathBuf>,
    /// The launcher hands the standard input and output over to the runner, with the process's
    /// number. The runner then counts the time spent waiting, and stops it with an empty line.
    pub is_in_dialogue: bool,
    /// Whether the launcher holds it to its bounds of time and memory.
    pub is_watched: bool,
    pub needs_exact_peak: bool,
    pub bounds: Bounds,
}

/// When a program is stopped.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu_seconds: f64,
    /// CPU time together with the time spent asleep or blocked.
    pub own_seconds: f64,
    pub resident_bytes: u64,
    pub stack_bytes: u64,
    pub output_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    pub cost: Cost,
    pub figures: Figures,
    /// Standard output, unless it is in its file.
    pub short_output: Option<String>,
    /// The end of standard error.
    pub errors: String,
    pub error_length: u64,
    pub has_read_input: bool,
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn send(mut socket: impl std::io::Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
