//! Judges and times variants, which run inside this process.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use rayon::prelude::*;

use super::chunk::{CaseJudgement, Settings, SolverChunk};
use super::rounds::{Lane, Schedule};
use super::scratch::{CaseForm, VariantWorkers};
use super::stopwatch::{self, Split};
use super::verdict::{self, Behaviour};
use crate::base::locks::lock;
use crate::base::stats;
use crate::base::workers::Workers;
use crate::model::{InProcess, Kind, Measurement, Metric, ParsedCase, Test, Timing};

/// The answers of one sample are kept until its clock has stopped, so their number is bounded.
const MAX_ANSWERS: usize = 1 << 20;
/// This many of the slowest cases are timed again, since a first time may include growing scratch.
const SLOW_CASES_TIMED_AGAIN: usize = 3;
/// Growing a worker's scratch is no part to speak of in a pass of so many cases, or so many seconds.
const MANY_CASES: usize = 2000;
const LONG_PASS: f64 = 0.1;
const PARSING_ROUNDS: usize = 3;
/// No case has this answer. It stands for a panic in a timed round.
const PANICKED: u64 = u64::MAX;

/// One chunk of cases, as the variants see it.
pub struct VariantRace<'a> {
    workers: &'a Workers,
    settings: &'a Settings,
    problem: &'a dyn InProcess,
    tests: &'a [Test],
    cases: Vec<&'a ParsedCase>,
}

/// One variant's part in the race.
struct VariantRun<'a> {
    solver: &'a VariantWorkers,
    /// One for each case.
    forms: Vec<CaseForm<'a>>,
    results: SolverChunk<CaseJudgement>,
    /// What each case took when it was first solved.
    case_seconds: Vec<f64>,
}

/// The case that took a variant longest.
#[derive(Default)]
struct SlowestCase {
    name: String,
    seconds: f64,
}

impl<'a> VariantRace<'a> {
    pub fn new(
        workers: &'a Workers,
        settings: &'a Settings,
        problem: &'a dyn InProcess,
        tests: &'a [Test],
    ) -> Self {
        let cases = tests.iter().flat_map(|test| &test.cases).collect();
        Self { workers, settings, problem, tests, cases }
    }

    pub fn run(
        &self,
        variants: &'a [VariantWorkers],
        schedule: Schedule,
    ) -> Result<Vec<SolverChunk<CaseJudgement>>> {
        let mut runs: Vec<_> =
            variants.iter().map(|solver| self.judge(solver)).collect::<Result<_>>()?;
        if schedule.rounds > 0 {
            self.time(&mut runs, schedule)?;
        }
        Ok(runs.into_iter().map(|run| run.results).collect())
    }

    /// Solves each case once. This pass also meters the scratch.
    fn judge(&self, solver: &'a VariantWorkers) -> Result<VariantRun<'a>> {
        let forms = self.prepare(solver)?;
        let judged: Vec<_> = self.cases.iter().map(|_| OnceLock::new()).collect();
        let split = Split::new(judged.len(), self.workers.count(), 1);
        stopwatch::time(self.workers, split, |worker, block| {
            let mut scratch = solver.scratch(worker);
            for place in block {
                let case = self.cases[place];
                judged[place].get_or_init(|| {
                    let budget = self.settings.memory_budget;
                    if let Some(reason) = solver.variant.declines(&*case.parsed, budget) {
                        return (verdict::of_case(Behaviour::Declined(reason)), 0.0);
                    }
                    let (answer, seconds) = match &forms[place] {
                        CaseForm::Unprepared(panic) => (Err(panic.clone()), 0.0),
                        form => scratch.solve_measured(form.case()),
                    };
                    (judgement(case, answer), seconds)
                });
            }
        })?;
        let (judgements, case_seconds) =
            judged.into_iter().filter_map(OnceLock::into_inner).unzip();
        let results = SolverChunk::new(solver.variant.name(), judgements);
        Ok(VariantRun { solver, forms, results, case_seconds })
    }

    /// Each case as this variant reads it.
    fn prepare(&self, solver: &VariantWorkers) -> Result<Vec<CaseForm<'a>>> {
        let of_test = |test: &'a Test| CaseForm::of(&*solver.variant, test);
        let forms: Vec<_> =
            self.workers.install(|| self.tests.par_iter().map(of_test).collect::<Result<_>>())?;
        Ok(forms.into_iter().flatten().collect())
    }

    fn time(&self, runs: &mut [VariantRun], schedule: Schedule) -> Result<()> {
        let mut lanes = Vec::new();
        let mut run_of_lane = Vec::new();
        for &threads in &self.settings.threads {
            for (place, run) in runs.iter_mut().enumerate() {
                if !run.results.is_all_right() {
                    continue;
                }
                // The verdicts may have come from other workers than this lane's.
                let seconds = run.case_seconds.iter().sum::<f64>() / threads as f64;
                if self.cases.len() < MANY_CASES && seconds < LONG_PASS {
                    self.sample(run, threads, 1)?;
                }
                lanes.push(Lane { solver: run.solver.variant.name(), threads });
                run_of_lane.push(place);
            }
        }
        let max_passes = (MAX_ANSWERS / self.cases.len()).max(1);
        let rounds = schedule.measure(&lanes, max_passes, |lane, passes| {
            self.sample(&mut runs[run_of_lane[lane]], lanes[lane].threads, passes)
        })?;

        let mut parse_seconds = HashMap::new();
        let mut slowest_cases = HashMap::new();
        for ((&Lane { threads, .. }, mut rounds), place) in
            lanes.iter().zip(rounds).zip(run_of_lane)
        {
            let run = &mut runs[place];
            if !run.results.is_all_right() {
                continue;
            }
            let parsing = match parse_seconds.get(&threads) {
                Some(&known) => known,
                None => self.parse_seconds(threads, schedule)?,
            };
            parse_seconds.insert(threads, parsing);
            let slowest = slowest_cases.entry(place).or_insert_with(|| self.slowest(run));
            // Metering would slow the rounds, and they reuse the scratch that judging has grown.
            let memory_bytes = run.solver.memory_bytes() as f64;
            for round in &mut rounds {
                round.set(Metric::PeakMemory, memory_bytes);
            }
            run.results.timings.push(Timing {
                kind: Kind::Variant,
                threads,
                rounds,
                slowest_case: slowest.name.clone(),
                slowest_seconds: slowest.seconds,
                parse_seconds: Some(parsing),
                ..Timing::default()
            });
        }
        Ok(())
    }

    /// Times some passes over all cases, and then checks every answer that they gave.
    fn sample(&self, run: &mut VariantRun, threads: usize, passes: usize) -> Result<Measurement> {
        let answers: Vec<_> =
            (0..self.cases.len() * passes).map(|_| AtomicU64::new(PANICKED)).collect();
        let cases: Vec<_> = run.forms.iter().map(CaseForm::case).collect();
        let split = Split::new(cases.len(), threads, passes);
        let sample = stopwatch::time(self.workers, split, |worker, block| {
            let mut scratch = run.solver.scratch(worker);
            let answers = &answers[block.start * passes..block.end * passes];
            for pass in answers.chunks_exact(block.len()) {
                for (answer, &case) in pass.iter().zip(&cases[block.clone()]) {
                    answer.store(scratch.solve(case).unwrap_or(PANICKED), Relaxed);
                }
            }
        })?;

        for block in split.blocks() {
            let answers = &answers[block.start * passes..block.end * passes];
            for (place, answer) in block.cycle().zip(answers) {
                let case = self.cases[place];
                let answer = match answer.load(Relaxed) {
                    answer if answer == case.answer => continue,
                    PANICKED => Err("in a timed round".into()),
                    answer => Ok(answer),
                };
                run.results.judgements[place] = judgement(case, answer);
            }
        }
        Ok(sample)
    }

    fn slowest(&self, run: &VariantRun) -> SlowestCase {
        let first_seconds = &run.case_seconds;
        let mut places: Vec<_> = (0..first_seconds.len()).collect();
        let candidates = SLOW_CASES_TIMED_AGAIN.min(places.len());
        places.select_nth_unstable_by(candidates - 1, |&one, &other| {
            first_seconds[other].total_cmp(&first_seconds[one])
        });
        let mut slowest = SlowestCase::default();
        for &place in &places[..candidates] {
            let case = self.cases[place];
            let (answer, again) = run.solver.scratch(0).solve_measured(run.forms[place].case());
            let first = first_seconds[place];
            let seconds = if answer == Ok(case.answer) { again.min(first) } else { first };
            if seconds >= slowest.seconds {
                slowest = SlowestCase { name: case.name.clone(), seconds };
            }
        }
        slowest
    }

    /// The time from text in memory to parsed cases, for all the tests.
    fn parse_seconds(&self, threads: usize, solving: Schedule) -> Result<f64> {
        let parsers: Vec<_> = (0..threads).map(|_| Mutex::new(self.problem.parser())).collect();
        let sample = |passes| {
            let split = Split::new(self.tests.len(), threads, passes);
            stopwatch::time(self.workers, split, |worker, block| {
                let mut parse = lock(&parsers[worker]);
                for _ in 0..passes {
                    for test in &self.tests[block.clone()] {
                        parse(&test.input);
                    }
                }
            })
        };
        if self.cases.len() < MANY_CASES {
            sample(1)?;
        }
        let lanes = [Lane { solver: "", threads }];
        let rounds = solving.rounds.min(PARSING_ROUNDS);
        let schedule = Schedule { share: solving.share, ..Schedule::of(rounds) };
        let rounds = schedule.measure(&lanes, MAX_ANSWERS, |_, passes| sample(passes))?;
        Ok(stats::median(&Measurement::series(&rounds[0], Metric::WallTime)))
    }
}

fn judgement(case: &ParsedCase, answer: Result<u64, String>) -> CaseJudgement {
    verdict::of_case(match answer {
        Ok(actual) => Behaviour::Answered { actual, expected: case.answer },
        Err(message) => Behaviour::Panicked(message),
    })
}
