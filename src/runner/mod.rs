//! Runs every solver over a chunk of tests: first for verdicts, then in timed rounds.

mod chunk;
mod contestant;
mod counting;
mod judging;
mod programs;
mod progress;
mod rounds;
mod scratch;
mod stopwatch;
mod variants;
mod verdict;

use std::sync::Arc;

use anyhow::Result;

use chunk::SolverChunk;
pub use chunk::{ChunkResults, Settings};
pub use contestant::{Contestant, borrow_answer};
pub use judging::{Participant, judge};
pub use progress::{Reach, SubmissionProgress};
use rounds::{Overtime, Schedule};
use scratch::VariantWorkers;
use variants::VariantRace;

use crate::base::order::Order;
use crate::base::sys::interrupt;
use crate::base::workers::Workers;
use crate::model::{Dataset, Extent, Kind, Metric, Test, Timing, Variant, WallReason};
use crate::program::{Executor, Limits, Program};

/// A program with the limits that it is held to.
pub struct LimitedProgram {
    pub program: Program,
    pub limits: Limits,
}

pub struct Runner<'a> {
    settings: &'a Settings,
    workers: &'a Workers,
    executor: &'a dyn Executor,
    programs: &'a [LimitedProgram],
    /// One for each program, if they are a package's submissions.
    progresses: Vec<Option<SubmissionProgress>>,
    /// The variants of the current dataset, with their scratch.
    variants: Vec<VariantWorkers>,
    /// How many tests of the current dataset fall to this shard.
    shard_tests: u64,
    /// How many rounds the first timed chunk of the current dataset had.
    dataset_rounds: Option<usize>,
    chunks_run: usize,
    /// What programs are compared by, once that is settled.
    metric: Option<Metric>,
}

impl<'a> Runner<'a> {
    pub fn new(
        settings: &'a Settings,
        workers: &'a Workers,
        executor: &'a dyn Executor,
        programs: &'a [LimitedProgram],
    ) -> Self {
        Self {
            settings,
            workers,
            executor,
            programs,
            progresses: Vec::new(),
            variants: Vec::new(),
            shard_tests: 0,
            dataset_rounds: None,
            chunks_run: 0,
            metric: settings.metric,
        }
    }

    /// Holds the programs to what their package expects of them.
    pub fn set_progress(&mut self, progresses: Vec<Option<SubmissionProgress>>) {
        self.progresses = progresses;
    }

    /// Chooses the variants for the chunks to come, and gives them fresh scratch.
    pub fn begin_dataset(&mut self, variants: &[Arc<dyn Variant>], shard_tests: u64) {
        self.shard_tests = shard_tests;
        let with_scratch = |variant| VariantWorkers::new(Arc::clone(variant), self.workers.count());
        self.variants = variants.iter().map(with_scratch).collect();
        self.dataset_rounds = None;
    }

    /// Runs the first of `tests`, and as many of the others as fit in memory with it. They take
    /// the place of the `spent` ones.
    pub fn run(
        &mut self,
        dataset: &Dataset,
        tests: &[Extent],
        spent: Vec<Test>,
    ) -> Result<ChunkResults> {
        let problem = &*dataset.problem;
        let contestant = |LimitedProgram { program, limits }: &'a LimitedProgram| Contestant {
            executor: self.executor,
            problem,
            program,
            limits: *limits,
        };
        let contestants: Vec<_> = self.programs.iter().map(contestant).collect();
        let mut tests = dataset.source.load(self.workers, self.executor, tests, spent)?;
        programs::borrow_answers(self.workers, &contestants, &mut tests)?;
        let schedule = self.schedule(dataset, tests.len());
        self.chunks_run += 1;

        let mut variants = Vec::new();
        if let Some(in_process) = problem.in_process() {
            let race = VariantRace::new(self.workers, self.settings, in_process, &tests);
            let metric = self.settings.metric.or(Some(Metric::WallTime));
            variants = race.run(&self.variants, Schedule { metric, ..schedule })?;
        }
        let counter = self.settings.counter.as_ref();
        let mut programs = programs::race(
            self.workers,
            counter,
            &contestants,
            &mut self.progresses,
            &tests,
            schedule,
        )?;
        interrupt::check()?;
        programs::score(&tests, &mut programs)?;

        let of_tests = self.timing_of(dataset, &tests);
        let mut timings = take_timings(&mut variants, &of_tests);
        timings.extend(take_timings(&mut programs, &of_tests));
        let rounds = timings.iter().map(|timing| timing.rounds.len()).max();
        self.dataset_rounds = self.dataset_rounds.or(rounds);
        let mut of_programs = timings.iter().filter(|timing| timing.kind == Kind::Program);
        if of_programs.any(|timing| WallReason::of(&timing.rounds).is_some()) {
            self.metric.get_or_insert(Metric::WallTime);
        }
        Ok(ChunkResults { tests, variants, programs, timings })
    }

    /// A dataset's chunks are added up round by round, so all must have as many rounds. The gate
    /// may add rounds to the first, for the share of the dataset that it is, and the rest follow.
    fn schedule(&self, dataset: &Dataset, tests: usize) -> Schedule<'a> {
        let Settings { rounds, gate, datasets, .. } = self.settings;
        let mut overtime = None;
        if let (None, Some(gate)) = (self.dataset_rounds, gate) {
            let share = tests as f64 / dataset.outline.tests() as f64;
            let seconds = |budget| budget * share / *datasets as f64;
            overtime =
                gate.budget_seconds.map(|budget| Overtime { gate, seconds: seconds(budget) });
        }
        let rounds = self.dataset_rounds.unwrap_or(*rounds);
        let share = tests as f64 / self.shard_tests.max(tests as u64) as f64;
        Schedule { rounds, share, first_turn: self.chunks_run, metric: self.metric, overtime }
    }

    /// What every timing of these tests says of them.
    fn timing_of(&self, dataset: &Dataset, tests: &[Test]) -> Timing {
        let mut timing = Timing {
            problem: dataset.problem.name().into(),
            dataset: dataset.name.clone(),
            host: self.settings.host.clone(),
            ..Timing::default()
        };
        for test in tests {
            timing.cases += test.case_count();
            timing.work += test.work;
            timing.input_bytes += test.input.len() as u64;
        }
        timing
    }
}

/// Takes the solvers' timings, and says in each what it is of.
fn take_timings<J>(solvers: &mut [SolverChunk<J>], of: &Timing) -> Vec<Timing> {
    let mut timings = Vec::new();
    for solver in solvers {
        timings.extend(solver.timings.drain(..).map(|timing| Timing {
            problem: of.problem.clone(),
            dataset: of.dataset.clone(),
            solver: solver.name.clone(),
            host: of.host.clone(),
            cases: of.cases,
            work: of.work,
            input_bytes: of.input_bytes,
            ..timing
        }));
    }
    timings.order_by_key(|timing| timing.threads);
    timings
}

#[cfg(test)]
mod tests;
