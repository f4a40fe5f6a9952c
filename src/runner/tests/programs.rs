//! The runner against scripted programs, with no process and no clock.

use std::sync::Arc;

use anyhow::Result;

use crate::base::rng::Rng;
use crate::base::workers::Workers;
use crate::model::expectation::{Expectation, Rule};
use crate::model::{
    Answer, AnswerSource, Check, Dataset, Decision, Extent, Gate, MEMORY_BUDGET, Metric, Outline,
    Problem, Test, TestSource, Validity, Verdict,
};
use crate::program::{
    Ending, Execution, Executor, FakeExecutor, Job, LimitRules, Limits, Obstacle, Program,
};
use crate::runner::{ChunkResults, LimitedProgram, Reach, Runner, Settings, SubmissionProgress};

const LIMITS: Limits = Limits { seconds: 1.0, megabytes: 100 };
const TESTS: usize = 2;
const WELL: Ending = Ending::Exited(0);

/// The problem of printing the input. Its checker breaks on the output `garbage`.
struct Echo;

impl Problem for Echo {
    fn name(&self) -> &str {
        "echo"
    }

    fn summary(&self) -> String {
        String::new()
    }

    fn unit(&self) -> &'static str {
        "byte"
    }

    fn digest(&self) -> String {
        String::new()
    }

    fn limits(&self) -> LimitRules {
        LimitRules { judge: LIMITS, by_language: false, exact: Default::default() }
    }

    fn validate(&self, _: &dyn Executor, _: &Test) -> Result<Validity> {
        Ok(Validity::Valid { cases: None })
    }

    fn answer(&self, _: &dyn Executor, test: &Test) -> Result<Option<Answer>> {
        Ok(Some(Answer { text: test.input.clone(), source: AnswerSource::Reference }))
    }

    fn check(&self, _: &dyn Executor, _: &Test, answer: &[u8], output: &[u8]) -> Result<Check> {
        anyhow::ensure!(output != b"garbage", "the checker broke");
        Ok(if answer == output { Check::Right } else { Check::Wrong("differs".into()) })
    }
}

impl TestSource for Echo {
    fn load(
        &self,
        _: &Workers,
        executor: &dyn Executor,
        extents: &[Extent],
        _: Vec<Test>,
    ) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for name in extents.iter().map(|extent| extent.cases.start.to_string()) {
            let test = Test::new(&name, name.clone().into_bytes());
            tests.push(Test { answer: self.answer(executor, &test)?, ..test });
        }
        Ok(tests)
    }
}

/// One chunk of `Echo`, ready to run.
struct EchoRace {
    executor: FakeExecutor,
    programs: Vec<LimitedProgram>,
    settings: Settings,
    /// What a package expects of all the programs.
    expectation: Option<Expectation>,
}

impl EchoRace {
    fn new(
        names: &[&str],
        rounds: usize,
        script: impl Fn(&Job, usize) -> Execution + Sync + 'static,
    ) -> Self {
        let program = |name: &&str| LimitedProgram { program: Program::fake(name), limits: LIMITS };
        Self {
            executor: FakeExecutor::new(script),
            programs: names.iter().map(program).collect(),
            settings: Settings {
                threads: vec![2],
                rounds,
                memory_budget: MEMORY_BUDGET,
                host: "here".into(),
                metric: None,
                counter: None,
                gate: None,
                datasets: 1,
            },
            expectation: None,
        }
    }

    fn run(&self) -> Result<ChunkResults> {
        let dataset = Dataset {
            problem: Arc::new(Echo),
            name: "numbers".into(),
            provenance: Default::default(),
            outline: Outline::Uniform { cases: TESTS as u64, cases_in_test: 1, weight: 1 },
            digest: String::new(),
            source: Box::new(Echo),
        };
        let workers = Workers::new(2)?;
        let mut runner = Runner::new(&self.settings, &workers, &self.executor, &self.programs);
        let progress = |expectation| SubmissionProgress::new(expectation, Reach::Needed, 1.0);
        runner.set_progress(
            self.programs.iter().map(|_| self.expectation.as_ref().map(progress)).collect(),
        );
        let extents: Vec<_> = (0..TESTS as u64).map(|test| dataset.outline.extent(test)).collect();
        runner.run(&dataset, &extents, Vec::new())
    }
}

fn verdicts(results: &ChunkResults, program: usize) -> Vec<Verdict> {
    results.programs[program].judgements.iter().map(|judgement| judgement.verdict).collect()
}

fn timed(results: &ChunkResults) -> Vec<&str> {
    results.timings.iter().map(|timing| &*timing.solver).collect()
}

#[test]
fn each_ending_gets_its_verdict_and_only_a_right_program_is_timed() {
    let codes = ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "SKIP"];
    let mut race = EchoRace::new(&codes, 3, |job, _| match &*job.program.name {
        "AC" => Execution::fake(WELL, 0.2, job.input),
        "WA" => Execution::fake(WELL, 0.2, b"other"),
        "TLE" => Execution::fake(Ending::OutOfCpu, 1.5, job.input),
        "MLE" => Execution::fake(Ending::OutOfMemory, 0.2, job.input),
        "OLE" => Execution::fake(Ending::TooMuchOutput, 0.2, job.input),
        _ => Execution::fake(Ending::Exited(3), 0.2, job.input),
    });
    race.programs[6].program.obstacle = Some(Obstacle::CompileError("no".into()));
    race.programs[7].program.obstacle = Some(Obstacle::MissingLanguage("Go".into()));
    let results = race.run().unwrap();
    for (program, code) in codes.into_iter().enumerate() {
        assert_eq!(
            Vec::from_iter(verdicts(&results, program).into_iter().map(Verdict::code)),
            [code; TESTS]
        );
    }
    assert_eq!(timed(&results), ["AC"]);
    let runs = codes.map(|name| race.executor.runs_of(name) / TESTS);
    assert_eq!(runs, [1 + 3, 1, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn only_an_output_that_ended_well_is_checked_and_a_broken_checker_is_no_verdict() {
    let ending_in = |ending, seconds| {
        EchoRace::new(&["a"], 0, move |_, _| Execution::fake(ending, seconds, b"garbage")).run()
    };
    assert_eq!(verdicts(&ending_in(Ending::Exited(1), 0.2).unwrap(), 0), [Verdict::Rte; TESTS]);
    assert_eq!(verdicts(&ending_in(WELL, 1.2).unwrap(), 0), [Verdict::Tle; TESTS]);
    assert!(ending_in(WELL, 0.2).is_err());
}

#[test]
fn a_failure_that_others_may_have_caused_is_decided_by_a_second_run() {
    let names = ["close once", "close", "killed once", "crowded once"];
    let race = EchoRace::new(&names, 0, |job, earlier| match (&*job.program.name, earlier) {
        ("close once", 0) | ("close", _) => Execution::fake(WELL, 1.2, job.input),
        ("killed once", 0) => Execution::fake(Ending::Signalled(9), 0.2, b""),
        ("crowded once", 0) => {
            let mut execution = Execution::fake(Ending::OutOfCpu, 1.5, b"");
            execution.cost.wall_seconds = 6.0;
            execution
        }
        _ => Execution::fake(WELL, 0.9, job.input),
    });
    let results = race.run().unwrap();
    let expected = [Verdict::Ac, Verdict::Tle, Verdict::Ac, Verdict::Ac];
    assert_eq!(
        [0, 1, 2, 3].map(|program| verdicts(&results, program)),
        expected.map(|it| [it; TESTS])
    );
    assert_eq!(names.map(|name| race.executor.runs_of(name)), [2 * TESTS; 4]);
}

#[test]
fn an_expected_timeout_runs_again_only_if_it_is_close() {
    let mut race = EchoRace::new(&["1.05", "1.2"], 0, |job, _| {
        Execution::fake(WELL, job.program.name.parse().unwrap(), job.input)
    });
    let rule = Rule {
        permitted: [Verdict::Ac, Verdict::Tle].into(),
        required: [Verdict::Tle].into(),
        ..Rule::default()
    };
    race.expectation = Some(Expectation::new("TLE", vec![rule]));
    let results = race.run().unwrap();
    assert_eq!([verdicts(&results, 0), verdicts(&results, 1)], [[Verdict::Tle; TESTS]; 2]);
    assert_eq!([race.executor.runs_of("1.05"), race.executor.runs_of("1.2")], [2 * TESTS, TESTS]);
}

#[test]
fn a_round_has_the_summed_times_and_the_peak_memory_of_one_pass() {
    // So short that each sample takes several passes.
    const SECONDS: f64 = 1.0 / 4096.0;
    let race = EchoRace::new(&["a"], 4, |job, _| {
        let is_heavy = job.input == b"1";
        let mut execution = Execution::fake(WELL, SECONDS, job.input);
        execution.cost.wall_seconds = if is_heavy { 2.0 * SECONDS } else { SECONDS };
        execution.cost.peak_bytes = if is_heavy { 700 } else { 300 };
        execution
    });
    let timing = &race.run().unwrap().timings[0];
    assert!(race.executor.runs_of("a") > 4 * 5 * TESTS);
    assert_eq!(timing.rounds_by(Metric::CpuTime), [2.0 * SECONDS; 4]);
    assert_eq!(timing.rounds_by(Metric::WallTime), [3.0 * SECONDS; 4]);
    assert_eq!((timing.memory_bytes(), &*timing.slowest_case, timing.cases), (700, "1", 2));
}

#[test]
fn one_wrong_output_in_a_timed_round_is_caught() {
    let race = EchoRace::new(&["steady", "flaky"], 5, |job, earlier| {
        let slips = job.program.name == "flaky" && job.input == b"1" && earlier == 3;
        Execution::fake(WELL, 0.2, if slips { b"other" } else { job.input })
    });
    let results = race.run().unwrap();
    assert_eq!(verdicts(&results, 1), [Verdict::Ac, Verdict::Wa]);
    assert_eq!(timed(&results), ["steady"]);
}

/// The decision on a program that takes `gap` times as long as the baseline, and how many rounds it took.
fn gated(gap: f64, noise: f64, budget_seconds: f64) -> (Decision, usize) {
    let mut race = EchoRace::new(&["old", "new"], 5, move |job, earlier| {
        let name = &job.program.name;
        let seconds = if name == "old" { 0.1 } else { 0.1 * gap };
        let luck = Rng::stream(1, name, earlier as u64).normal();
        Execution::fake(WELL, seconds * (noise * luck).exp(), job.input)
    });
    let gate = Gate {
        baseline: "old".into(),
        threshold_percent: 5.0,
        comparisons: 1,
        budget_seconds: Some(budget_seconds),
    };
    race.settings.gate = Some(gate.clone());
    let timings = race.run().unwrap().timings;
    let [old, new] = [0, 1].map(|program| timings[program].rounds_by(Metric::CpuTime));
    (gate.decide(Metric::CpuTime, &new, &old), new.len())
}

#[test]
fn the_gate_adds_rounds_until_it_can_decide_or_its_budget_ends() {
    assert_eq!(gated(1.0, 0.0, 60.0), (Decision::Within, 6));
    assert_eq!(gated(1.1, 0.0, 60.0), (Decision::Slower, 6));
    let (decision, rounds) = gated(1.2, 0.15, 600.0);
    assert!(decision == Decision::Slower && rounds > 6, "{decision:?} in {rounds} rounds");
    assert_eq!(gated(1.1, 0.0, 0.0), (Decision::Undecided, 5));
}
