//! Runs every solver over a chunk of tests: first for verdicts, then in timed rounds.

mod contestant;
mod entrant;
mod judging;
mod programs;
mod progress;
mod rounds;
mod stopwatch;
mod variants;
mod verdict;

use std::sync::Arc;

use anyhow::Result;

pub use contestant::{Contestant, borrow_answer};
use entrant::VariantWorkers;
pub use judging::{Participant, judge};
pub use progress::{Reach, SubmissionProgress};
use rounds::{Overtime, Sample, Schedule};
use variants::VariantRace;

use crate::base::sys::interrupt;
use crate::base::workers::Workers;
use crate::model::{Clock, Dataset, Extent, Gate, Judgement, Kind, Test, Timing, Variant};
use crate::program::{Executor, Limits, Program};

pub struct Settings {
    /// Variants are timed with each number of threads. The largest also makes and checks the tests.
    pub threads: Vec<usize>,
    pub rounds: usize,
    /// The scratch that a variant may take for one case.
    pub memory_budget: u64,
    pub host: String,
    pub gate: Option<Gate>,
    /// How many datasets share the gate's budget.
    pub datasets: usize,
}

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
    entrants: Vec<VariantWorkers>,
    /// How many rounds the first timed chunk of the current dataset had.
    dataset_rounds: Option<usize>,
    chunks_run: usize,
}

/// All that running one chunk found out.
pub struct ChunkResults {
    pub tests: Vec<Test>,
    /// Each has a judgement for every case.
    pub variants: Vec<SolverChunk>,
    /// Each has a judgement for every test that it was run on.
    pub programs: Vec<SolverChunk>,
    /// Only of solvers that got the whole chunk right.
    pub timings: Vec<Timing>,
}

/// How one solver did on one chunk.
pub struct SolverChunk {
    pub name: String,
    pub judgements: Vec<Judgement>,
    /// For a program, the place in the chunk of each judgement's test.
    places: Vec<usize>,
    /// One for each number of threads. None unless every judgement is `AC`.
    measurements: Vec<Measurement>,
}

/// A solver's rounds on one chunk.
struct Measurement {
    threads: usize,
    rounds: Vec<Sample>,
    memory_bytes: u64,
    slowest: Slowest,
    parse_seconds: Option<f64>,
}

#[derive(Clone, Default)]
struct Slowest {
    case: String,
    seconds: f64,
}

impl SolverChunk {
    fn new(name: &str, judgements: Vec<Judgement>) -> Self {
        Self { name: name.into(), judgements, places: Vec::new(), measurements: Vec::new() }
    }

    /// A program's judgement on the test at this place in the chunk, if it was run on it.
    pub fn on_test(&self, place: usize) -> Option<&Judgement> {
        Some(&self.judgements[self.places.binary_search(&place).ok()?])
    }

    fn is_all_right(&self) -> bool {
        self.judgements.iter().all(Judgement::is_right)
    }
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
            entrants: Vec::new(),
            dataset_rounds: None,
            chunks_run: 0,
        }
    }

    /// Holds the programs to what their package expects of them.
    pub fn set_progress(&mut self, progresses: Vec<Option<SubmissionProgress>>) {
        self.progresses = progresses;
    }

    /// Chooses the variants for the chunks to come, and gives them fresh scratch.
    pub fn begin_dataset(&mut self, variants: &[Arc<dyn Variant>]) {
        let entrant = |variant| VariantWorkers::new(Arc::clone(variant), self.workers.count());
        self.entrants = variants.iter().map(entrant).collect();
        self.dataset_rounds = None;
    }

    /// Runs the first of `tests`, and as many of the others as fit in memory with it.
    pub fn run(&mut self, dataset: &Dataset, tests: &[Extent]) -> Result<ChunkResults> {
        let problem = &*dataset.problem;
        let contestant = |LimitedProgram { program, limits }: &'a LimitedProgram| Contestant {
            executor: self.executor,
            problem,
            program,
            limits: *limits,
        };
        let contestants: Vec<_> = self.programs.iter().map(contestant).collect();
        let mut tests = dataset.source.load(self.workers, self.executor, tests)?;
        programs::borrow_answers(self.workers, &contestants, &mut tests)?;
        let schedule = self.schedule(tests.len() as f64 / dataset.outline.tests() as f64);
        self.chunks_run += 1;

        let mut variants = Vec::new();
        if let Some(in_process) = problem.in_process() {
            let race = VariantRace::new(self.workers, self.settings, in_process, &tests);
            variants = race.run(&self.entrants, schedule)?;
        }
        let programs =
            programs::race(self.workers, &contestants, &mut self.progresses, &tests, schedule)?;
        interrupt::check()?;

        let mut timings = self.timings(dataset, &tests, Kind::Variant, &variants);
        timings.extend(self.timings(dataset, &tests, Kind::Program, &programs));
        let rounds = timings.iter().map(|timing| timing.rounds.len()).max();
        self.dataset_rounds = self.dataset_rounds.or(rounds);
        Ok(ChunkResults { tests, variants, programs, timings })
    }

    /// A dataset's chunks are added up round by round, so all must have as many rounds. The gate
    /// may add rounds to the first, for the `share` of the dataset that it is, and the rest follow.
    fn schedule(&self, share: f64) -> Schedule<'a> {
        let Settings { rounds, gate, datasets, .. } = self.settings;
        let mut overtime = None;
        if let (None, Some(gate)) = (self.dataset_rounds, gate) {
            let seconds = |budget| budget * share / *datasets as f64;
            overtime =
                gate.budget_seconds.map(|budget| Overtime { gate, seconds: seconds(budget) });
        }
        let rounds = self.dataset_rounds.unwrap_or(*rounds);
        Schedule { rounds, first_turn: self.chunks_run, overtime }
    }

    fn timings(
        &self,
        dataset: &Dataset,
        tests: &[Test],
        kind: Kind,
        solvers: &[SolverChunk],
    ) -> Vec<Timing> {
        let common = Timing {
            problem: dataset.problem.name().into(),
            dataset: dataset.name.clone(),
            kind,
            host: self.settings.host.clone(),
            cases: tests.iter().map(Test::case_count).sum(),
            work: tests.iter().map(|test| test.work).sum(),
            input_bytes: tests.iter().map(|test| test.input.len() as u64).sum(),
            ..Timing::default()
        };
        let mut timings = Vec::new();
        for solver in solvers {
            for measurement in &solver.measurements {
                timings.push(Timing {
                    solver: solver.name.clone(),
                    threads: measurement.threads,
                    rounds: rounds::seconds(&measurement.rounds, Clock::Wall),
                    cpu_rounds: rounds::seconds(&measurement.rounds, Clock::Cpu),
                    memory_bytes: measurement.memory_bytes,
                    slowest_case: measurement.slowest.case.clone(),
                    slowest_seconds: measurement.slowest.seconds,
                    parse_seconds: measurement.parse_seconds,
                    ..common.clone()
                });
            }
        }
        timings.sort_by_key(|timing| timing.threads);
        timings
    }
}

#[cfg(test)]
mod tests;
