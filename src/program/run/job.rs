//! What an executor can be asked to run, and the bounds that follow from its limits.

use std::path::{Path, PathBuf};

use super::protocol::{Bounds, Request};
use crate::program::built::Program;
use crate::program::limits::Limits;
use crate::program::snapshot::PRIVATE_ROOT;
use crate::program::{command, environment};

/// A program runs on to these multiples of its limits, to tell a near miss from a clear one.
pub const TIME_MARGIN: f64 = 1.5;
pub const MEMORY_MARGIN: f64 = 1.1;
/// Time spent asleep or blocked counts too, but only from this multiple of the limit on.
const WAITING_MARGIN: f64 = 2.0;
/// The stack may be as large as the memory limit, as on judges, but endless recursion must end.
const SMALLEST_STACK: u64 = 8 << 20;
const LARGEST_STACK: u64 = 1 << 30;
const USUAL_OUTPUT_BYTES: u64 = 16 << 20;
const ERROR_BYTES: usize = 2000;
/// A sanitizer's report is long, and what matters is at its start.
const SANITIZED_ERROR_BYTES: usize = 256 << 10;
const BUILD_LIMITS: Limits = Limits { seconds: 120.0, megabytes: 4096 };

/// One run of a program.
pub struct Job<'a> {
    pub program: &'a Program,
    /// They follow the program's own arguments.
    pub arguments: &'a [String],
    /// Placeholders in the program's own arguments, such as `{seed}`, each with its value.
    pub fillings: &'a [(&'a str, String)],
    /// Files or folders to copy into the working folder, under their own names.
    pub files: &'a [PathBuf],
    /// A working folder that outlasts the run, in place of the private one.
    pub folder: Option<&'a Path>,
    /// Its home and its temporary folder are its working folder, so that they do not outlast it.
    pub is_homeless: bool,
    pub input: &'a [u8],
    pub limits: Limits,
    pub max_output_bytes: u64,
}

/// Two runs at once, each of which reads what the other prints. Their inputs are not used.
pub struct DialogueJob<'a> {
    pub program: &'a Job<'a>,
    pub interactor: &'a Job<'a>,
    /// If the interactor ends first and in any other way, the program is dismissed.
    pub accepting_codes: &'a [i32],
}

/// One command of a build. Its standard error goes to its standard output.
#[derive(Default)]
pub struct BuildStep {
    pub words: Vec<String>,
    /// The working folder, if it is not the user's.
    pub folder: Option<PathBuf>,
    /// The unfinished build that the step belongs to.
    pub build: Option<PathBuf>,
}

impl<'a> Job<'a> {
    /// A job without further arguments or files, whose output may have the usual size.
    pub fn new(program: &'a Program, input: &'a [u8], limits: Limits) -> Self {
        Self {
            program,
            arguments: &[],
            fillings: &[],
            files: &[],
            folder: None,
            is_homeless: false,
            input,
            limits,
            max_output_bytes: USUAL_OUTPUT_BYTES,
        }
    }

    /// The private copy of the user's files lies below `root`.
    pub(super) fn request(&self, root: &str, folder: &Path, output_file: Option<&Path>) -> Request {
        let rooted = |word: &String| word.replace(PRIVATE_ROOT, root);
        let mut words =
            Vec::from_iter(self.program.words(self.limits, self.fillings).iter().map(rooted));
        words.extend_from_slice(self.arguments);
        let settings = self.program.environment.iter();
        let mut environment =
            Vec::from_iter(settings.map(|(name, value)| (name.clone(), rooted(value))));
        if self.is_homeless {
            environment.extend(environment::with_home(&folder.to_string_lossy()));
        }
        let is_sanitized = self.program.is_sanitized;
        Request {
            words,
            environment,
            folder: Some(self.folder.unwrap_or(folder).into()),
            error_bytes: Some(if is_sanitized { SANITIZED_ERROR_BYTES } else { ERROR_BYTES }),
            output_file: output_file.map(Into::into),
            build: None,
            is_in_dialogue: false,
            is_watched: true,
            needs_exact_peak: self.program.needs_exact_peak,
            bounds: bounds(self.limits, self.max_output_bytes),
        }
    }
}

impl BuildStep {
    /// The compiler's own temporary files go to `scratch`, since it may be killed.
    pub(super) fn request(&self, scratch: &Path) -> Request {
        Request {
            words: self.words.clone(),
            environment: vec![("TMPDIR".into(), command::word_for(scratch))],
            folder: self.folder.clone().map(Into::into),
            error_bytes: None,
            output_file: None,
            build: self.build.clone(),
            is_in_dialogue: false,
            is_watched: true,
            needs_exact_peak: false,
            bounds: Bounds { stack_bytes: 64 << 20, ..bounds(BUILD_LIMITS, USUAL_OUTPUT_BYTES) },
        }
    }
}

pub fn promised_stack(limits: Limits) -> u64 {
    limits.bytes().clamp(SMALLEST_STACK, LARGEST_STACK)
}

fn bounds(limits: Limits, output_bytes: u64) -> Bounds {
    let resident_bytes = (limits.bytes() as f64 * MEMORY_MARGIN) as u64;
    Bounds {
        cpu_seconds: limits.seconds * TIME_MARGIN,
        own_seconds: limits.seconds * WAITING_MARGIN + 0.5,
        resident_bytes,
        stack_bytes: resident_bytes.clamp(SMALLEST_STACK, LARGEST_STACK),
        output_bytes,
    }
}
