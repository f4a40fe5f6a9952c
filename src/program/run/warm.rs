//! Spares small Python scripts the start of their interpreter, which is nearly all of their time.
//!
//! A warm run is a fork of an interpreter that has started already. It counts only if it ends
//! quickly and well; any other is repeated as a plain run. Its cost is marked as an estimate.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Result;

use super::execution::Execution;
use super::executor::Executor;
use super::job::{DialogueJob, Job};
use super::slot::Slot;
use crate::base::locks::lock;
use crate::program::language::{Language, Runtime};
use crate::program::source::file_name;

/// A validator of the ICPC format accepts with the second.
const GOOD_EXIT_CODES: [i32; 2] = [0, 42];
/// On a longer input, the start is the lesser part.
const MAX_INPUT_BYTES: usize = 32 << 10;
/// Each holds two processes and several open files.
const MAX_SLOTS: usize = 32;
/// A script that keeps being slow is tried once in two to this power of runs.
const MAX_BACKOFF: u32 = 8;

pub struct WarmExecutor<'a> {
    plain: &'a dyn Executor,
    state: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    /// By all that an interpreter is started with.
    scripts: HashMap<String, WarmScript>,
    slots_in_use: usize,
    is_retired: bool,
}

#[derive(Default)]
struct WarmScript {
    idle: Vec<Slot>,
    /// Rises with each run that was slow, and falls with each that was not.
    backoff: u32,
    plain_runs_owed: u32,
}

impl Executor for WarmExecutor<'_> {
    fn run(&self, job: &Job) -> Result<Execution> {
        let Some(warm) = self.run_warm(job) else { return self.plain.run(job) };
        let has_room = 2.0 * warm.cost.cpu_seconds < job.limits.seconds
            && 2 * warm.cost.peak_bytes < job.limits.bytes()
            && (warm.output.len() as u64) < job.max_output_bytes;
        if has_room && warm.ending.is_among(&GOOD_EXIT_CODES) {
            return Ok(warm);
        }
        let plain = self.plain.run(job)?;
        if has_room && plain.ending.is_among(&GOOD_EXIT_CODES) {
            self.retire();
        }
        Ok(plain)
    }

    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]> {
        self.plain.converse(job)
    }
}

impl<'a> WarmExecutor<'a> {
    pub fn new(plain: &'a dyn Executor) -> Self {
        Self { plain, state: Mutex::default() }
    }

    /// Whether any run so far may have been warm.
    pub fn has_been_used(&self) -> bool {
        !lock(&self.state).scripts.is_empty()
    }

    /// Makes all later runs plain. It is for when a plain run has not repeated what a warm one did.
    pub fn retire(&self) {
        lock(&self.state).is_retired = true;
    }

    /// Whatever goes wrong here is left for the plain run to find and explain.
    fn run_warm(&self, job: &Job) -> Option<Execution> {
        let words = is_suitable(job).then(|| job.program.words(job.limits, &[]))?;
        let script = place_of_script(&words)?;
        let (variables, folder) = (&job.program.environment, job.program.sees_users_folder);
        let key =
            format!("{:?} {variables:?} {folder} {}", &words[..=script], job.limits.megabytes);

        let idle = lock(&self.state).take(&key)?;
        let mut slot = idle.or_else(|| Slot::new().ok());
        let run = slot.as_mut().and_then(|slot| slot.run_warm(job, script).ok());
        // A slot that gave an error is dropped, with all that still runs in it.
        let slot = slot.filter(|_| run.is_some());
        let execution = run.flatten();
        lock(&self.state).give_back(&key, slot, execution.is_some());
        execution
    }
}

impl Pool {
    /// Lets a script have a warm run, if it may, and gives an idle slot if it has one.
    fn take(&mut self, key: &str) -> Option<Option<Slot>> {
        let script = self.scripts.entry(key.into()).or_default();
        if self.is_retired || script.plain_runs_owed > 0 {
            script.plain_runs_owed = script.plain_runs_owed.saturating_sub(1);
            return None;
        }
        if script.idle.is_empty() {
            if self.slots_in_use == MAX_SLOTS {
                return None;
            }
            self.slots_in_use += 1;
        }
        Some(script.idle.pop())
    }

    fn give_back(&mut self, key: &str, slot: Option<Slot>, was_quick: bool) {
        self.slots_in_use -= usize::from(slot.is_none());
        let script = self.scripts.entry(key.into()).or_default();
        script.idle.extend(slot);
        if was_quick {
            script.backoff = script.backoff.saturating_sub(1);
        } else {
            script.backoff = (script.backoff + 1).min(MAX_BACKOFF);
            script.plain_runs_owed = 1 << script.backoff;
        }
    }
}

fn is_suitable(job: &Job) -> bool {
    let has_usual_folder = job.folder.is_none() && !job.is_homeless;
    !job.program.start.is_empty() && has_usual_folder && job.input.len() <= MAX_INPUT_BYTES
}

/// Where the script stands, in a command such as `python3 -B solve.py 7`.
fn place_of_script(words: &[String]) -> Option<usize> {
    let language = Language::run_by(&file_name(words.first()?.as_ref()))?;
    let place = 1 + words[1..].iter().position(|word| !["-B", "-u"].contains(&&**word))?;
    let is_script = Language::of_file(words[place].as_ref())?.runtime == Runtime::Python;
    (language.runtime == Runtime::Python && is_script).then_some(place)
}
