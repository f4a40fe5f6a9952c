//! Judges users' programs side by side, and then times them one at a time.

use anyhow::Result;

use super::chunk::SolverChunk;
use super::contestant::{Contestant, borrow_answer};
use super::counting;
use super::judging::{self, Participant};
use super::progress::SubmissionProgress;
use super::rounds::{Lane, Schedule};
use crate::base::display::human::number;
use crate::base::workers::Workers;
use crate::model::{
    Answer, CHUNK_BYTES, Judgement, Kind, Measurement, Metric, Test, Timing, ToolFailure,
};
use crate::program::{Counter, Ending};

/// A launch takes a fraction of a millisecond at least, so a sample never needs more passes.
const MAX_PASSES: usize = 100;

/// Gives the tests that have no answer that of the first program.
///
/// If those answers take much memory, the later tests are dropped, to come again in the next chunk.
pub fn borrow_answers(
    workers: &Workers,
    contestants: &[Contestant],
    tests: &mut Vec<Test>,
) -> Result<()> {
    if tests.iter().all(|test| test.answer.is_some()) {
        return Ok(());
    }
    let bytes_of = |answer: &Option<Answer>| answer.as_ref().map_or(0, |answer| answer.text.len());
    let answers = workers.map_within(tests, CHUNK_BYTES, bytes_of, |test| {
        if test.answer.is_none() { borrow_answer(contestants, test) } else { Ok(None) }
    })?;
    tests.truncate(answers.len());
    for (test, answer) in tests.iter_mut().zip(answers) {
        test.answer = test.answer.take().or(answer);
    }
    Ok(())
}

pub fn race(
    workers: &Workers,
    counter: Option<&Counter>,
    contestants: &[Contestant],
    progresses: &mut [Option<SubmissionProgress>],
    tests: &[Test],
    schedule: Schedule,
) -> Result<Vec<SolverChunk>> {
    let mut progresses = progresses.iter_mut().map(Option::as_mut);
    let participant =
        |&contestant| Participant { contestant, progress: progresses.next().flatten() };
    let mut participants: Vec<_> = contestants.iter().map(participant).collect();
    let mut results = judging::judge(workers, &mut participants, tests)?;
    if schedule.rounds == 0 {
        return Ok(results);
    }

    // Each program that got everything right has a lane in the timed rounds.
    let is_timed =
        |results: &SolverChunk| results.places.len() == tests.len() && results.is_all_right();
    let timed: Vec<_> = (0..results.len()).filter(|&place| is_timed(&results[place])).collect();
    let lane = |&place: &usize| Lane { solver: &contestants[place].program.name, threads: 1 };
    let lanes: Vec<_> = timed.iter().map(lane).collect();
    let rounds = schedule.measure(&lanes, MAX_PASSES, |lane, passes| {
        let contestant = contestants[timed[lane]];
        let results = &mut results[timed[lane]];
        let mut round = sample(contestant, tests, passes, schedule.metric, results)?;
        if let Some(counter) = counter.filter(|_| results.is_all_right()) {
            results.profile = counting::count(workers, counter, contestant, tests, &mut round)?;
        }
        Ok(round)
    })?;

    for (place, rounds) in timed.into_iter().zip(rounds) {
        let results = &mut results[place];
        if results.is_all_right() {
            results.timings.push(timing(tests, &results.judgements, rounds));
        }
    }
    Ok(results)
}

/// Gives each right output what it earns on its test. Points that the test forbids are the checker's fault.
pub fn score(tests: &[Test], programs: &mut [SolverChunk]) -> Result<()> {
    for program in programs {
        for (&place, judgement) in program.places.iter().zip(&mut program.judgements) {
            let test = &tests[place];
            let worth = test.settings.as_ref().and_then(|settings| settings.worth);
            let Some(worth) = worth.filter(|_| judgement.is_right()) else { continue };
            let score = worth.score(judgement.points).map_err(|fault| ToolFailure {
                message: format!("on {}, the checker gave {} {fault}", test.label(), program.name),
                ending: Ending::Exited(0),
                input: test.input.clone(),
                errors: String::new(),
            })?;
            if let Some(max_score) = score.max_score.filter(|_| score.is_partial()) {
                let points = format!("partial: {} of {}", number(score.score), number(max_score));
                judgement.note =
                    format!("{points}; {}", judgement.note).trim_end_matches("; ").into();
            }
            judgement.score = Some(score);
        }
    }
    Ok(())
}

/// Times some passes over the tests. Each test keeps its first failure, or else its quickest run.
fn sample(
    contestant: Contestant,
    tests: &[Test],
    passes: usize,
    metric: Option<Metric>,
    results: &mut SolverChunk,
) -> Result<Measurement> {
    let mut runs = Vec::new();
    for _ in 0..passes {
        if !results.is_all_right() {
            break;
        }
        for (test, kept) in tests.iter().zip(&mut results.judgements) {
            let judgement = contestant.confirm(test, contestant.judge(test)?)?;
            let run = Measurement::of_run(judgement.cost, &judgement.figures);
            if let Some(figure @ Metric::Figure { .. }) = metric
                && judgement.is_right()
                && run.get(figure).is_none()
            {
                return Err(missing_figure(contestant, test, figure, judgement).into());
            }
            runs.push(run);
            if !judgement.is_right() || judgement.cost.wall_seconds < kept.cost.wall_seconds {
                *kept = judgement;
            }
        }
    }
    let mut sample = runs.pop().unwrap_or_default();
    runs.iter().for_each(|run| sample.add(run));
    Ok(sample)
}

fn missing_figure(
    contestant: Contestant,
    test: &Test,
    figure: Metric,
    run: Judgement,
) -> ToolFailure {
    let name = figure.key();
    let mut message = format!(
        "{} does not report the metric `{name}` on {}: it must print the line \
         `gridrace: {name}=NUMBER` on standard error, with a number that is not negative",
        contestant.program.name, test.name
    );
    let known = ["cpu", "wall", "memory", "instructions"].into_iter();
    let known: Vec<_> = known.chain(run.figures.keys().take(10).map(String::as_str)).collect();
    message += &format!("; its metrics are {}", known.join(", "));
    ToolFailure { message, ending: Ending::Exited(0), input: Vec::new(), errors: run.errors }
}

fn timing(tests: &[Test], judgements: &[Judgement], rounds: Vec<Measurement>) -> Timing {
    let mut timing = Timing { kind: Kind::Program, threads: 1, rounds, ..Timing::default() };
    for (test, judgement) in tests.iter().zip(judgements) {
        if judgement.cost.wall_seconds > timing.slowest_seconds {
            timing.slowest_case = test.name.clone();
            timing.slowest_seconds = judgement.cost.wall_seconds;
        }
    }
    timing
}
