//! A checker's exit code says whether an output is right.
//!
//! As in testlib, it is given the files `INPUT OUTPUT ANSWER`. In an ICPC package it is given
//! `INPUT ANSWER FEEDBACK_FOLDER/`, and reads the output.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::comparison::TokenChecker;
use super::tool::{self, INTERACTOR, Protocol, Tool};
use crate::base::display::escape::shorten;
use crate::base::files::bytes_below;
use crate::base::sys::temporary::TemporaryFolder;
use crate::model::scoring::{Points, Worth};
use crate::model::{Check, Test, TestSettings};
use crate::program::{Ending, Execution, Executor, Job, Uncaught};

/// Wrong answer, wrong format, extra output, and an output that ends too soon.
const WRONG_CODES: [i32; 4] = [1, 2, 4, 8];

/// testlib exits with this when it gives points.
pub const POINTS_CODE: i32 = 7;
pub const ICPC_RIGHT: i32 = 42;
const ICPC_WRONG: i32 = 43;
/// The file in which an ICPC checker asks for another pass.
pub const NEXT_PASS: &str = "nextpass.in";
const SCORE_FILE: &str = "score.txt";
const MULTIPLIER_FILE: &str = "score_multiplier.txt";
const MAX_MESSAGE_CHARACTERS: usize = 4000;
const CANNOT_WRITE: &str = "cannot write a temporary file";

/// All that has a say in whether an output is right.
pub struct Checkers {
    /// All must accept it. With none, it is compared with the answer.
    pub programs: Vec<Checker>,
    pub tolerance: Option<f64>,
    /// The comparison follows each test's flags.
    pub compares_as_icpc: bool,
}

pub struct Checker {
    pub tool: Tool,
    pub protocol: Protocol,
    pub limits: CheckerLimits,
}

/// What an ICPC package states for its checker. To exceed one is an error, and no verdict.
#[derive(Clone, Copy, Default)]
pub struct CheckerLimits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
    /// For both streams and the feedback files together.
    pub output_bytes: Option<u64>,
}

/// An output to check, with what it is checked against.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub test: &'a Test,
    /// Of the checker programs, only an ICPC one is given the arguments in them.
    pub settings: &'a TestSettings,
    pub answer: &'a [u8],
    pub output: &'a [u8],
    /// An ICPC checker's feedback folder, if that must outlast the check.
    pub feedback: Option<&'a Path>,
}

impl Checkers {
    pub fn check(&self, executor: &dyn Executor, question: Question) -> Result<Check> {
        if self.programs.is_empty() {
            return Ok(self.comparison(question.settings)?.check(question.output, question.answer));
        }
        let mut check = Check::Right;
        for checker in &self.programs {
            match checker.check(executor, question)? {
                wrong @ Check::Wrong(_) => return Ok(wrong),
                scored @ Check::Scored(..) => check = scored,
                // An earlier checker's points or message stand.
                _ if check != Check::Right => {}
                right => check = right,
            }
        }
        Ok(check)
    }

    fn comparison(&self, settings: &TestSettings) -> Result<TokenChecker> {
        let mut comparison = TokenChecker::default();
        if self.compares_as_icpc {
            comparison = TokenChecker::from_icpc_flags(&settings.checker_arguments)?;
        }
        Ok(self.tolerance.map_or(comparison, |tolerance| comparison.with_tolerance(tolerance)))
    }

    /// What is done with outputs when there is no program.
    pub fn describe_comparison(&self) -> String {
        match self.tolerance {
            Some(tolerance) => {
                format!("compared token by token, and numbers may differ by {tolerance:e}")
            }
            None if self.compares_as_icpc => "judged by the default checker".into(),
            None => "compared token by token".into(),
        }
    }
}

impl Checker {
    pub fn check(&self, executor: &dyn Executor, question: Question) -> Result<Check> {
        if self.protocol == Protocol::Icpc {
            self.check_as_icpc(executor, question)
        } else {
            self.check_as_testlib(executor, question)
        }
    }

    fn check_as_icpc(&self, executor: &dyn Executor, question: Question) -> Result<Check> {
        let Question { test, answer, output, .. } = question;
        let (folder, mut arguments) = write_files(&[("input", &test.input), ("answer", answer)])?;
        let feedback = question.feedback.map_or(folder.path().join("feedback"), Path::to_owned);
        fs::create_dir_all(&feedback).context(CANNOT_WRITE)?;
        arguments.push(format!("{}/", feedback.display()));
        arguments.extend_from_slice(&question.settings.checker_arguments);
        let job = self.tool.job(output, question.bytes());
        let limits = job.limits.with(self.limits.seconds, self.limits.megabytes);
        let mut execution = executor.run(&Job { arguments: &arguments, limits, ..job })?;
        if let Some(key) = self.limits.exceeded(&execution, &feedback) {
            let context = format!("the checker exceeded the package's `{key}`");
            return Err(self.tool.failure(test, execution).context(context));
        }

        let read = |name| feedback_text(&feedback.join(name));
        let message = read("judgemessage.txt");
        let mut points = None;
        if question.settings.worth.is_some() {
            points = match written_points(&feedback, execution.ending, question) {
                Ok(points) => points,
                Err(fault) => return Err(self.tool.failure(test, execution).context(fault)),
            };
        }
        match execution.ending {
            Ending::Exited(ICPC_RIGHT) => Ok(match points {
                Some(points) => Check::Scored(points, message.unwrap_or_default()),
                None => message.map_or(Check::Right, Check::RightWith),
            }),
            Ending::Exited(ICPC_WRONG) => {
                let message = message.or_else(|| read("teammessage.txt"));
                Ok(Check::Wrong(message.unwrap_or_else(|| tool::message(&execution))))
            }
            _ => {
                execution.errors.extend(message.into_iter().chain(read("judgeerror.txt")));
                Err(self.tool.failure(test, execution))
            }
        }
    }

    fn check_as_testlib(&self, executor: &dyn Executor, question: Question) -> Result<Check> {
        let mut execution = self.run_as_testlib(executor, question)?;
        if self.protocol == Protocol::Testlib
            && let Some(check) = by_points(&execution, question.settings.worth)
        {
            return Ok(check);
        }
        let accepts_answer = || -> Result<bool> {
            let of_answer = Question { output: question.answer, ..question };
            Ok(self.run_as_testlib(executor, of_answer)?.ending == Ending::Exited(0))
        };
        let is_wrong = match (self.tool.program.uncaught(&mut execution), execution.ending) {
            (None, Ending::Exited(0)) => return Ok(Check::Right),
            (None, Ending::Exited(code)) if WRONG_CODES.contains(&code) => true,
            // People reject with `assert`. That is a rejection, unless the answer itself fails it too.
            (Some(Uncaught::Assertion), _) => self.tool.role == INTERACTOR || accepts_answer()?,
            (None, Ending::Exited(_) | Ending::Signalled(_)) => {
                self.protocol == Protocol::LibraryChecker && accepts_answer()?
            }
            _ => false,
        };
        if is_wrong {
            Ok(Check::Wrong(tool::message(&execution)))
        } else {
            Err(self.tool.failure(question.test, execution))
        }
    }

    pub fn run_as_testlib(&self, executor: &dyn Executor, question: Question) -> Result<Execution> {
        let Question { test, answer, output, .. } = question;
        let files = [("input", &test.input[..]), ("output", output), ("answer", answer)];
        let (_folder, arguments) = write_files(&files)?;
        executor.run(&Job { arguments: &arguments, ..self.tool.job(&[], question.bytes()) })
    }
}

impl CheckerLimits {
    /// The key in `problem.yaml` of a limit that the run has exceeded.
    fn exceeded(self, execution: &Execution, feedback: &Path) -> Option<&'static str> {
        let cost = execution.cost;
        let printed = execution.output.len() as u64 + execution.error_length;
        if self.seconds.is_some_and(|seconds| cost.cpu_seconds > seconds) {
            Some("validation_time")
        } else if self.megabytes.is_some_and(|megabytes| cost.peak_bytes > megabytes << 20) {
            Some("validation_memory")
        } else if self.output_bytes.is_some_and(|bytes| printed + bytes_below(feedback) > bytes) {
            Some("validation_output")
        } else {
            None
        }
    }
}

impl Question<'_> {
    fn bytes(self) -> usize {
        self.test.input.len() + self.answer.len() + self.output.len()
    }
}

/// Returns a new folder that holds the files, and their paths.
fn write_files(files: &[(&str, &[u8])]) -> Result<(TemporaryFolder, Vec<String>)> {
    let folder = TemporaryFolder::new("check")?;
    let mut paths = Vec::new();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::write(&path, content).context(CANNOT_WRITE)?;
        paths.push(path.to_string_lossy().into_owned());
    }
    Ok((folder, paths))
}

/// What a checker wrote to a file, as one line. `None` if it wrote nothing.
fn feedback_text(file: &Path) -> Option<String> {
    let bytes = fs::read(file).ok()?;
    let text = shorten(String::from_utf8_lossy(&bytes).trim(), MAX_MESSAGE_CHARACTERS);
    (!text.is_empty()).then(|| text.lines().collect::<Vec<_>>().join(" "))
}

/// What an ICPC checker has written of a score. An error says how that breaks the format.
fn written_points(feedback: &Path, ending: Ending, question: Question) -> Result<Option<Points>> {
    let read = |name| fs::read(feedback.join(name)).ok();
    let number = |name, bytes: Vec<u8>| {
        let number = String::from_utf8_lossy(&bytes).trim().parse::<f64>().ok();
        number
            .filter(|number| number.is_finite())
            .with_context(|| format!("{name} holds no number"))
    };
    let points = match (read(SCORE_FILE), read(MULTIPLIER_FILE)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => bail!("the checker wrote both {SCORE_FILE} and {MULTIPLIER_FILE}"),
        (Some(bytes), None) => Points::Number(number(SCORE_FILE, bytes)?),
        (None, Some(bytes)) => {
            let share = number(MULTIPLIER_FILE, bytes)?;
            ensure!((0.0..=1.0).contains(&share), "{MULTIPLIER_FILE} is not from 0 to 1");
            Points::Share(share)
        }
    };
    // Legacy checkers that must give a score also write a zero when they reject. In a folder that
    // outlasts the check, the score may be an earlier pass's.
    let is_zero = question.settings.worth == Some(Worth::Open) && points == Points::Number(0.0);
    let is_harmless = is_zero || question.feedback.is_some();
    ensure!(
        is_harmless || ending != Ending::Exited(ICPC_WRONG),
        "the checker scored an output that it rejects"
    );
    Ok(Some(points))
}

/// Points are less than an OK, so where they earn nothing, the output is wrong. So it is after
/// `_pc(n)`, since testlib does not say what that is worth.
fn by_points(execution: &Execution, worth: Option<Worth>) -> Option<Check> {
    let message = tool::message(execution);
    if message.starts_with("partially correct") {
        return Some(Check::Wrong(message));
    }
    if execution.ending != Ending::Exited(POINTS_CODE) {
        return None;
    }
    let points = message.split(' ').nth(1)?.parse::<f64>().ok().filter(|it| it.is_finite())?;
    let is_right = worth.is_some_and(|worth| points > 0.0 || worth == Worth::Usually(0.0));
    Some(if is_right {
        Check::Scored(Points::Number(points), message)
    } else {
        Check::Wrong(message)
    })
}
