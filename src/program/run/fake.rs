//! Stands in for processes, so that what is built on an executor is tested with none, and no clock.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Result;

use super::execution::{Cost, Ending, Execution};
use super::executor::Executor;
use super::job::{DialogueJob, Job};
use crate::base::locks::lock;
use crate::program::built::Program;
use crate::program::source::Source;

/// What happens to a job, given how often its program has had the same input before.
type FakeBehaviour = dyn Fn(&Job, usize) -> Execution + Sync;

pub struct FakeExecutor {
    script: Box<FakeBehaviour>,
    /// By the program's name and the input.
    runs: Mutex<HashMap<(String, Vec<u8>), usize>>,
}

impl FakeExecutor {
    pub fn new(script: impl Fn(&Job, usize) -> Execution + Sync + 'static) -> Self {
        Self { script: Box::new(script), runs: Mutex::default() }
    }

    /// How often a program has run, on all inputs.
    pub fn runs_of(&self, program: &str) -> usize {
        let runs = lock(&self.runs);
        runs.iter().filter(|((name, _), _)| name == program).map(|(_, count)| count).sum()
    }
}

impl Executor for FakeExecutor {
    fn run(&self, job: &Job) -> Result<Execution> {
        job.program.ensure_runnable()?;
        let mut runs = lock(&self.runs);
        let count = runs.entry((job.program.name.clone(), job.input.to_vec())).or_default();
        let execution = (self.script)(job, *count);
        *count += 1;
        Ok(execution)
    }

    /// The side with less wall time ends first.
    fn converse(&self, job: &DialogueJob) -> Result<[Execution; 2]> {
        let (mut program, interactor) = (self.run(job.program)?, self.run(job.interactor)?);
        if interactor.cost.wall_seconds < program.cost.wall_seconds
            && !interactor.ending.is_among(job.accepting_codes)
        {
            program.ending = Ending::Dismissed;
        }
        Ok([program, interactor])
    }
}

impl Program {
    /// A program that was never built, for a [`FakeExecutor`] to run.
    pub fn fake(name: &str) -> Self {
        Self::unbuilt(&Source::from_path(name, name))
    }
}

impl Execution {
    /// A run that had a core to itself for `seconds`, and used one megabyte.
    pub fn fake(ending: Ending, seconds: f64, output: &[u8]) -> Self {
        let cost = Cost {
            cpu_seconds: seconds,
            wall_seconds: seconds,
            peak_bytes: 1 << 20,
            ..Cost::default()
        };
        Self::new(ending, cost, output.into())
    }
}
