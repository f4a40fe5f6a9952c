//! The one line that sums a run up, and what a reader must know before trusting it.

use super::gate;
use crate::base::display::human::{counted, grouped};
use crate::model::expectation::Fulfilment;
use crate::model::{Exit, Kind, Shard, Verdict};
use crate::records::{Machine, Records, Status, Tally};
use crate::report::analysis::standings::{SolverResults, distinct};
use crate::report::analysis::trust;
use crate::report::document::{Emphasis, Sentence};

const BUSY_SHARE: f64 = 0.15;
const UNSTEADY_ERROR: f64 = 0.15;
/// With fewer rounds, an interval may be wide on a quiet machine too.
const ROUNDS_TO_SHOW_SCATTER: usize = 9;

pub fn headline(records: &Records) -> Sentence {
    let problems = records.problems.iter();
    let solvers: Vec<_> =
        problems.flat_map(|row| SolverResults::all(records, &row.problem)).collect();
    let (submissions, others): (Vec<_>, Vec<_>) =
        solvers.iter().partition(|solver| solver.fulfilment.is_some());

    let mut parts = Vec::new();
    if !submissions.is_empty() {
        parts.push(of_submissions(&submissions));
    }
    if submissions.is_empty() || !others.is_empty() {
        let tallies = others.iter().flat_map(|solver| solver.tallies.iter().copied());
        parts.push(of_results(&Vec::from_iter(tallies)));
    }
    let partial = others.iter().filter(|solver| solver.is_partial()).count();
    if partial > 0 {
        parts.push(format!("{} got only partial points.", counted(partial, "program")));
    }
    let is_checked = solvers.iter().any(|solver| solver.count(Verdict::Ac) > 0);
    let is_only_agreement = !answering_programs(&records.tallies).is_empty();
    let emphasis = if solvers.iter().any(SolverResults::is_finding) {
        Emphasis::Bad
    } else if is_only_agreement || records.exit() != Exit::Held {
        Emphasis::Warning
    } else if is_checked {
        Emphasis::Good
    } else {
        Emphasis::Neutral
    };
    let text = parts.join(" ");
    match gate::summary(records) {
        Some(gate) => {
            let emphasis = if emphasis == Emphasis::Bad { emphasis } else { gate.emphasis };
            Sentence { emphasis, ..gate }.text(format!(" {text}"))
        }
        None => Sentence::new(emphasis).text(text),
    }
}

fn of_submissions(submissions: &[&SolverResults]) -> String {
    let mut held = 0;
    let mut broken = 0;
    let mut skipped = 0;
    let mut undecided = 0;
    for submission in submissions {
        match submission.fulfilment {
            Some(Fulfilment::Held) => held += 1,
            Some(Fulfilment::Broken(_)) => broken += 1,
            _ if submission.verdict() == Verdict::Skip => skipped += 1,
            _ => undecided += 1,
        }
    }
    let all = counted(submissions.len(), "submission");
    let mut line = if broken > 0 {
        format!("{broken} of {all} did not do as expected")
    } else {
        format!("{held} of {all} did as expected")
    };
    for (count, what) in [(undecided, "undecided"), (skipped, "skipped")] {
        if count > 0 {
            line += &format!(", {count} {what}");
        }
    }
    line + "."
}

fn of_results(tallies: &[&Tally]) -> String {
    let mut counts = Tally::sum(tallies.iter().copied());
    let skipped = match counts.remove(&Verdict::Skip) {
        Some(count) => format!(", {} skipped", grouped(count)),
        None => String::new(),
    };
    let checked: u64 = counts.values().sum();
    let failed = checked - counts.get(&Verdict::Ac).unwrap_or(&0);
    let results = counted(checked, "result");
    let programs = answering_programs(tallies.iter().copied()).join(" and ");
    if checked == 0 {
        format!("No result was checked{skipped}.")
    } else if failed > 0 {
        format!("{} of {results} failed{skipped}.", grouped(failed))
    } else if programs.is_empty() {
        format!("{results} checked, none wrong{skipped}.")
    } else {
        format!("No difference in {results}{skipped}, but the answers of {programs} are unchecked.")
    }
}

/// The programs whose output stood in for the right answers.
pub fn answering_programs<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Vec<&'a str> {
    distinct(tallies.into_iter().flat_map(Tally::answering_programs))
}

pub fn caveats(records: &Records) -> Vec<String> {
    let run = &records.run;
    let mut caveats = Vec::new();
    if run.status == Status::Partial {
        caveats.push("This run is partial: it has not finished, and --resume completes it.".into());
    }
    if run.shard != Shard::WHOLE {
        caveats.push(format!(
            "This is shard {} of a run; gridrace merge joins the shards.",
            run.shard
        ));
    }
    if run.bad_files > 0 {
        caveats.push(format!(
            "Left out: tests that are missing or could not be read ({}).",
            counted(run.bad_files, "error")
        ));
    }
    for program in answering_programs(&records.tallies) {
        caveats.push(format!(
            "Where there was no reference and no answer file, the program {program} gave the \
             answers. There AC means only agreement with it, and a WA may be its own mistake."
        ));
    }
    let noted = || records.datasets.iter().filter(|row| !row.note.is_empty());
    for note in distinct(noted().map(|row| &*row.note)) {
        let names = noted().filter(|row| &*row.note == note).map(|row| &*row.dataset);
        caveats.push(format!("In {}, {note}.", Vec::from_iter(names).join(", ")));
    }
    for machine in &records.machines {
        let threads = most_threads(records, machine);
        if threads > machine.cores {
            caveats.push(format!(
                "More threads than cores: {threads} threads shared the {} of {}, so their times \
                 do not show how the solvers scale.",
                counted(machine.cores, "core"),
                machine.host
            ));
        }
    }
    caveats.extend(disturbance(records));
    caveats
}

/// Says so if the machine was busy or the times unsteady, and how far they can be trusted.
fn disturbance(records: &Records) -> Option<String> {
    if records.run.metric.is_some_and(|metric| !metric.is_time()) {
        return None;
    }
    let waited = trust::share_waited(records);
    let error = trust::typical_error(records);
    let mut text = if waited > BUSY_SHARE {
        format!(
            "The machine was busy: solvers waited for a core for {:.0}% of their wall time. CPU time \
             leaves that out, but may be too long as well.",
            100.0 * waited
        )
    } else if error? > UNSTEADY_ERROR && records.run.rounds >= ROUNDS_TO_SHOW_SCATTER {
        "The rounds were unsteady, as on a busy machine.".into()
    } else {
        return None;
    };
    if let Some(error) = error {
        text += &format!(" A typical time here is uncertain by ±{:.0}%.", 100.0 * error);
    }
    if records.solvers.len() > 1 {
        text += " Trust the ratios between solvers more than the times.";
    }
    Some(text)
}

/// Programs are timed one at a time, whatever the threads.
fn most_threads(records: &Records, machine: &Machine) -> usize {
    let timings = records.timings.iter();
    let here =
        timings.filter(|timing| timing.kind == Kind::Variant && timing.host == *machine.host);
    here.map(|timing| timing.threads).max().unwrap_or(0)
}
