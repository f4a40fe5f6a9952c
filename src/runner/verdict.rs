//! The one place that gives verdicts. It runs nothing, so it can be tested with made-up runs.

use std::ops::Range;

use super::chunk::CaseJudgement;
use crate::base::display::human;
use crate::base::tokens;
use crate::model::{Check, CheckedRun, Judgement, Verdict};
use crate::program::{Ending, Execution, Limits, MEMORY_MARGIN, Obstacle};

/// By SIGKILL, which a machine that is short of memory sends to the largest process.
const KILLED: Ending = Ending::Signalled(9);

/// The shares of its wall time that a program gets on a crowded machine. With less, it was asleep.
const CROWDED_SHARES: Range<f64> = 0.02..0.8;
/// A timeout that is expected runs again only if it took less than this many times the limit.
const NEAR_MISS: f64 = 1.1;

/// This much of a failing output is kept, to be shown beside the answer.
const KEPT_OUTPUT_BYTES: usize = 1000;

/// Whether a program's package allows it to be too slow.
#[derive(Clone, Copy, PartialEq)]
pub enum Timeouts {
    Expected,
    Unexpected,
}

/// What a solver did with a test.
pub enum Behaviour<'a> {
    /// A variant did not take the case, for this reason.
    Declined(String),
    /// A program cannot run at all.
    Blocked(&'a Obstacle),
    /// A variant panicked with this message.
    Panicked(String),
    /// A variant returned a number.
    Answered { actual: u64, expected: u64 },
    /// A program ran.
    Ran { run: Box<CheckedRun>, limits: Limits },
}

pub fn judgement(behaviour: Behaviour) -> Judgement {
    match behaviour {
        Behaviour::Declined(reason) => Judgement::new(Verdict::Skip, reason),
        Behaviour::Blocked(Obstacle::CompileError(errors)) => {
            Judgement { errors: errors.clone(), ..Judgement::new(Verdict::Ce, "does not compile") }
        }
        Behaviour::Blocked(missing @ Obstacle::MissingLanguage(_)) => {
            Judgement::new(Verdict::Skip, missing.to_string())
        }
        Behaviour::Panicked(message) => {
            Judgement::new(Verdict::Rte, format!("panicked: {message}"))
        }
        Behaviour::Answered { actual, expected } => of_answer(actual, expected),
        Behaviour::Ran { run, limits } => of_run(*run, limits),
    }
}

pub fn of_case(behaviour: Behaviour) -> CaseJudgement {
    match behaviour {
        Behaviour::Answered { actual, expected } if actual == expected => CaseJudgement::Right,
        other => CaseJudgement::Other(Box::new(judgement(other))),
    }
}

/// Whether other programs may be to blame for a failure, so that it should be tried again alone.
pub fn deserves_second_run(judgement: &Judgement, limits: Limits, timeouts: Timeouts) -> bool {
    let cost = judgement.cost;
    let is_far_over = cost.cpu_seconds > limits.seconds * NEAR_MISS
        || judgement.verdict == Verdict::Tle && judgement.is_clear;
    if timeouts == Timeouts::Expected && is_far_over {
        return false;
    }
    // On a crowded machine, even CPU time grows, because cores share their caches.
    let busy_share = cost.cpu_seconds / cost.wall_seconds;
    let was_crowded = CROWDED_SHARES.contains(&busy_share);
    match judgement.verdict {
        Verdict::Tle => !judgement.is_clear || was_crowded,
        Verdict::Rte => !judgement.is_clear,
        _ => false,
    }
}

fn of_answer(actual: u64, expected: u64) -> Judgement {
    let judgement = if actual == expected {
        Judgement::new(Verdict::Ac, "")
    } else {
        Judgement::new(Verdict::Wa, format!("expected {expected}, got {actual}"))
    };
    Judgement { actual: actual.to_string(), ..judgement }
}

fn of_run(CheckedRun { execution, check }: CheckedRun, limits: Limits) -> Judgement {
    let mut judgement = bad_ending(&execution, limits).unwrap_or_else(|| of_check(check));
    // When only one thread dies of a full heap, the program ends well, but without its answer.
    if execution.has_filled_heap && matches!(judgement.verdict, Verdict::Rte | Verdict::Wa) {
        judgement = out_of_memory("the heap is full", limits);
    }
    if judgement.verdict.is_failure() {
        let start = &execution.output[..execution.output.len().min(KEPT_OUTPUT_BYTES)];
        judgement.output_start = String::from_utf8_lossy(start).into_owned();
        judgement.dialogue = execution.dialogue;
        if let Some(hint) = &execution.hint {
            judgement.note = format!("{}; {hint}", judgement.note);
        }
    }
    Judgement {
        actual: tokens::excerpt(&execution.output),
        errors: execution.errors,
        cost: execution.cost,
        figures: execution.figures,
        ..judgement
    }
}

fn of_check(check: Option<Check>) -> Judgement {
    match check {
        Some(Check::Right) => Judgement::new(Verdict::Ac, ""),
        Some(Check::RightWith(note)) => Judgement::new(Verdict::Ac, note),
        Some(Check::Scored(points, note)) => {
            Judgement { points: Some(points), ..Judgement::new(Verdict::Ac, note) }
        }
        Some(Check::Wrong(note)) => Judgement::new(Verdict::Wa, note),
        None => Judgement::new(Verdict::Skip, "there is no answer to compare with"),
    }
}

fn bad_ending(execution: &Execution, limits: Limits) -> Option<Judgement> {
    match execution.ending {
        Ending::Dismissed => return None,
        Ending::Deadlocked | Ending::Endless => {
            return Some(Judgement::new(Verdict::Tle, execution.describe_ending()));
        }
        _ => {}
    }
    // Writing its report may take a sanitizer past the limits, but the fault came first.
    if let Some(finding) = &execution.finding {
        return Some(Judgement::new(Verdict::Rte, finding));
    }
    // A program runs on past its time limit, but a judge would not see what it does then.
    if execution.cost.cpu_seconds <= limits.seconds {
        if let Some(judgement) = past_memory(execution, limits) {
            return Some(judgement);
        }
        if execution.ending == Ending::TooMuchOutput {
            return Some(Judgement::new(Verdict::Ole, execution.describe_ending()));
        }
    }
    if let Some(judgement) = past_time(execution, limits) {
        return Some(judgement);
    }
    if execution.ending == Ending::Exited(0) {
        return None;
    }
    let is_clear = execution.ending != KILLED;
    Some(Judgement { is_clear, ..Judgement::new(Verdict::Rte, execution.describe_ending()) })
}

fn past_memory(execution: &Execution, limits: Limits) -> Option<Judgement> {
    let peak_bytes = execution.cost.peak_bytes;
    if execution.ending == Ending::OutOfMemory {
        return Some(out_of_memory(&execution.describe_ending(), limits));
    }
    if peak_bytes <= limits.bytes() {
        return None;
    }
    // Halfway to where it would have been stopped, it is past what differs from run to run.
    let is_clear = peak_bytes as f64 > limits.bytes() as f64 * MEMORY_MARGIN.midpoint(1.0);
    let used = format!("used {}", human::bytes(peak_bytes));
    Some(Judgement { is_clear, ..out_of_memory(&used, limits) })
}

fn past_time(execution: &Execution, limits: Limits) -> Option<Judgement> {
    let cpu_seconds = execution.cost.cpu_seconds;
    if execution.ending != Ending::OutOfCpu && cpu_seconds > limits.seconds {
        let used = format!("used {} of CPU time", human::seconds(cpu_seconds));
        return Some(Judgement { is_clear: false, ..out_of_time(&used, limits) });
    }
    let was_stopped =
        matches!(execution.ending, Ending::OutOfCpu | Ending::OutOfWall | Ending::Suspended);
    was_stopped.then(|| out_of_time(&execution.describe_ending(), limits))
}

fn out_of_memory(what: &str, limits: Limits) -> Judgement {
    Judgement::new(Verdict::Mle, format!("{what}; the limit is {}", human::bytes(limits.bytes())))
}

fn out_of_time(what: &str, limits: Limits) -> Judgement {
    Judgement::new(Verdict::Tle, format!("{what}; the limit is {}", human::seconds(limits.seconds)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Cost;

    const LIMITS: Limits = Limits { seconds: 1.0, megabytes: 100 };

    fn ran(ending: Ending, cpu_seconds: f64, megabytes: u64, check: Option<Check>) -> Judgement {
        let cost = Cost {
            cpu_seconds,
            wall_seconds: cpu_seconds,
            peak_bytes: megabytes << 20,
            ..Cost::default()
        };
        let execution = Execution::new(ending, cost, b" 1\n2 ".into());
        judgement(Behaviour::Ran { run: CheckedRun { execution, check }.into(), limits: LIMITS })
    }

    fn runs_again(judgement: &Judgement) -> bool {
        deserves_second_run(judgement, LIMITS, Timeouts::Unexpected)
    }

    #[test]
    fn a_right_output_is_accepted_only_after_a_good_ending() {
        for (ending, cpu_seconds, megabytes, verdict) in [
            (Ending::Exited(0), 1.0, 100, Verdict::Ac),
            (Ending::Exited(0), 1.1, 100, Verdict::Tle),
            (Ending::Exited(0), 1.0, 101, Verdict::Mle),
            (Ending::OutOfMemory, 1.1, 110, Verdict::Tle),
            (Ending::TooMuchOutput, 1.1, 1, Verdict::Tle),
            (Ending::Signalled(11), 1.1, 1, Verdict::Tle),
            (Ending::Exited(3), 0.1, 1, Verdict::Rte),
            (Ending::Signalled(11), 0.1, 1, Verdict::Rte),
            (Ending::OutOfWall, 0.0, 1, Verdict::Tle),
            (Ending::TooMuchOutput, 0.1, 1, Verdict::Ole),
        ] {
            let judgement = ran(ending, cpu_seconds, megabytes, Some(Check::Right));
            assert_eq!((judgement.verdict, &*judgement.actual), (verdict, "1 2"));
        }
    }

    #[test]
    fn an_output_that_nobody_checked_is_not_accepted() {
        assert_eq!(ran(Ending::Exited(0), 0.1, 1, None).verdict, Verdict::Skip);
    }

    #[test]
    fn a_near_miss_runs_again_and_a_clear_one_does_not() {
        assert!(runs_again(&ran(Ending::Exited(0), 1.1, 1, None)));
        assert!(!runs_again(&ran(Ending::OutOfCpu, 1.5, 1, None)));
    }

    #[test]
    fn a_program_killed_from_outside_runs_again_and_a_crash_does_not() {
        assert!(runs_again(&ran(KILLED, 0.1, 1, None)));
        assert!(!runs_again(&ran(Ending::Signalled(11), 0.1, 1, None)));
    }

    #[test]
    fn a_sanitizers_finding_comes_before_the_limits() {
        let cost =
            Cost { cpu_seconds: 9.0, wall_seconds: 9.0, peak_bytes: 1 << 30, ..Cost::default() };
        let mut execution = Execution::new(Ending::OutOfCpu, cost, Vec::new());
        execution.finding = Some("heap-buffer-overflow at a.c:2".into());
        assert_eq!(of_run(CheckedRun { execution, check: None }, LIMITS).verdict, Verdict::Rte);
    }
}
