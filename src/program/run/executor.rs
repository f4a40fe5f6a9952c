//! Runs any program on an input, under limits, and tells what happened.

use std::fmt;
use std::sync::{LazyLock, Mutex};

use anyhow::{Result, ensure};
use signal_hook::consts::SIGSEGV;

use super::execution::{Ending, Execution};
use super::job::{BuildStep, DialogueJob, Job, promised_stack};
use super::slot::{Slot, SlotRun};
use super::{launcher, sanitizer};
use crate::base::display::escape::printable;
use crate::base::display::human;
use crate::base::locks::lock;
use crate::base::notices::{Notices, Severity};
use crate::program::built::Program;
use crate::program::language::Runtime;

/// Runs programs and judges nothing. Any number of threads may use one.
pub trait Executor: Sync {
    fn run(&self, job: &Job) -> Result<Execution>;

    /// Gives the program's execution, and then the interactor's. The program's ending tells whether
    /// the interactor ended first. The error may be a [`VoidDialogue`].
    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]>;
}

/// A side has missed files that are there by now. The dialogue must be held again, without what the
/// interactor has written.
#[derive(Debug)]
pub struct VoidDialogue;

impl fmt::Display for VoidDialogue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the dialogue must be repeated")
    }
}

impl std::error::Error for VoidDialogue {}

/// Runs programs as processes. It starts none until it is given a job.
#[derive(Default)]
pub struct ProcessExecutor {
    idle: Mutex<Vec<Slot>>,
    notices: Notices,
}

impl Executor for ProcessExecutor {
    fn run(&self, job: &Job) -> Result<Execution> {
        job.program.ensure_runnable()?;
        let mut outcome = self.with_slot(|slot| slot.run(job))?;
        if outcome.execution.ending == Ending::Suspended {
            // Whoever suspended it is unlikely to do so again, unless it was the program itself.
            outcome = self.with_slot(|slot| slot.run(job))?;
        }
        Ok(self.explained(job, outcome))
    }

    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]> {
        let program = job.program.program;
        program.ensure_runnable()?;
        ensure!(
            program.named_files.input.is_none() && program.named_files.output.is_none(),
            "a dialogue goes through the standard streams, so {} cannot have an input or output file",
            printable(&program.name)
        );
        let runs = self.with_slot(|slot| self.with_slot(|other| slot.converse(other, job)))?;
        let [ours, theirs] = runs.ok_or(VoidDialogue)?;
        let mut execution = self.explained(job.program, ours);
        if execution.ending == Ending::OutOfWall {
            execution.hint = Some("if it waits for an answer, a flush may be missing".into());
        }
        Ok([execution, self.explained(job.interactor, theirs)])
    }
}

impl ProcessExecutor {
    pub fn new(notices: &Notices) -> Self {
        Self { notices: notices.clone(), ..Self::default() }
    }

    pub(in crate::program) fn run_build_step(&self, step: &BuildStep) -> Result<Execution> {
        self.with_slot(|slot| slot.run_build_step(step))
    }

    /// Adds what may help the user to understand a run.
    fn explained(&self, job: &Job, outcome: SlotRun) -> Execution {
        let stack = small_stack(job);
        self.give_notices(job, &outcome, stack);
        let hint = hint(job.program, &outcome, stack);
        let mut execution = Execution { hint, ..outcome.execution };
        if job.program.is_sanitized {
            sanitizer::read_report(job.program, &mut execution);
        }
        execution
    }

    /// A slot that gave an error is dropped, with all that still runs in it.
    fn with_slot<T>(&self, work: impl FnOnce(&mut Slot) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle).pop();
        let mut slot = idle.map_or_else(Slot::new, Ok)?;
        let result = work(&mut slot)?;
        lock(&self.idle).push(slot);
        Ok(result)
    }

    fn give_notices(&self, job: &Job, outcome: &SlotRun, small_stack: Option<u64>) {
        if let Some(bytes) = small_stack {
            let notice = format!(
                "this system limits the stack to {} (see `ulimit -Hs`), so deep recursion may crash \
                here that would pass on the judge",
                human::bytes(bytes)
            );
            self.notices.note(notice);
        }
        if let Some(file) = outcome.written_files.first()
            && job.program.sees_users_folder
        {
            let name = printable(&job.program.name);
            let notice = format!(
                "{name} wrote {} in its private folder, which is reset after each run; \
                to keep such a file, use an absolute path",
                printable(file)
            );
            self.notices.once(&format!("files of {name}"), Severity::Note, &notice);
        }
    }
}

/// The size of the stack, if it is less than promised. The JVM makes its own.
fn small_stack(job: &Job) -> Option<u64> {
    static LARGEST: LazyLock<Option<u64>> = LazyLock::new(launcher::largest_stack);
    LARGEST
        .filter(|&bytes| bytes < promised_stack(job.limits) && job.program.runtime != Runtime::Jvm)
}

/// What was seen that may explain a run, should it turn out to be a failure.
fn hint(program: &Program, outcome: &SlotRun, small_stack: Option<u64>) -> Option<String> {
    let input = unasked_input(program, outcome);
    let output = unasked_output(program, outcome, input.is_some());
    let advice = match (input, output) {
        (Some(input), Some(output)) => Some(format!(
            "it used neither standard stream: try --input-file {input} --output-file {output}"
        )),
        (Some(name), None) => Some(format!("it read no standard input: try --input-file {name}")),
        (None, Some(name)) => Some(format!("it printed nothing: try --output-file {name}")),
        (None, None) => None,
    };
    if advice.is_some() && program.sees_users_folder {
        return advice;
    }
    if outcome.lacks_output_file && outcome.execution.ending == Ending::Exited(0) {
        return Some(format!("it wrote no {}", program.named_files.output.as_ref()?));
    }
    let has_crashed = outcome.execution.ending == Ending::Signalled(SIGSEGV);
    let bytes = small_stack.filter(|_| has_crashed)?;
    Some(format!("this system limits the stack to {}", human::bytes(bytes)))
}

fn unasked_input<'a>(program: &'a Program, outcome: &SlotRun) -> Option<&'a String> {
    let names = &program.mentions.input_names;
    let is_given = program.named_files.input.as_ref().is_some_and(|given| names.contains(given));
    if outcome.has_read_input || is_given {
        return None;
    }
    names.iter().find(|name| !outcome.written_files.contains(name))
}

/// A file that the program really wrote. One that was stopped may not have come to printing.
fn unasked_output<'a>(
    program: &Program,
    outcome: &'a SlotRun,
    lacks_input: bool,
) -> Option<&'a String> {
    let names = &program.mentions.output_names;
    let is_given = program.named_files.output.as_ref().is_some_and(|given| names.contains(given));
    let has_finished = outcome.execution.ending == Ending::Exited(0);
    let Execution { output, dialogue, .. } = &outcome.execution;
    if !output.is_empty() || !dialogue.is_empty() || is_given || !(has_finished || lacks_input) {
        return None;
    }
    let mut written = outcome.written_files.iter().filter(|name| !name.contains('/'));
    written.clone().find(|name| names.contains(name)).or(written.next().filter(|_| has_finished))
}
