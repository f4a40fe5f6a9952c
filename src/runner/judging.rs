//! Judges programs side by side, and spares a package's submissions the runs that would tell nothing.
//!
//! The judgements are those of a plain loop over the tests, whatever the number of threads: the threads
//! only run ahead of that loop, which then takes what it needs.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::chunk::SolverChunk;
use super::contestant::Contestant;
use super::progress::{Fingerprint, SubmissionProgress, fingerprint, observation};
use super::verdict::{self, Timeouts};
use crate::base::sys::interrupt;
use crate::base::workers::Workers;
use crate::model::{Judgement, Test, Verdict};

/// A program, with its progress if it is a submission.
pub struct Participant<'a> {
    pub contestant: Contestant<'a>,
    pub progress: Option<&'a mut SubmissionProgress>,
}

/// A judgement, and the place of its test in the chunk.
type Placed = (usize, Judgement);

/// Work for one thread.
struct WorkItem {
    participant: usize,
    /// With none, the participant's tests run in order until it may stop.
    test: Option<usize>,
}

struct Chunk<'a> {
    tests: &'a [Test],
    /// One for each test, if any participant is a submission.
    fingerprints: Vec<Fingerprint>,
}

/// The judgements of each participant, in the order of the tests.
pub fn judge(
    workers: &Workers,
    participants: &mut [Participant],
    tests: &[Test],
) -> Result<Vec<SolverChunk>> {
    let mut chunk = Chunk { tests, fingerprints: Vec::new() };
    if participants.iter().any(|participant| participant.progress.is_some()) {
        chunk.fingerprints = workers.map(tests, |test| Ok(fingerprint(test)))?;
    }
    let first_runs = run_ahead(workers, participants, &chunk)?;
    let runs = participants.iter_mut().zip(first_runs);
    runs.map(|(participant, runs)| participant.settle(&chunk, runs)).collect()
}

/// The first runs of each participant, by the places of their tests.
fn run_ahead(
    workers: &Workers,
    participants: &[Participant],
    chunk: &Chunk,
) -> Result<Vec<HashMap<usize, Judgement>>> {
    let items = work_items(participants, chunk);
    let first_timeouts: Vec<_> =
        participants.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
    let done = workers.map(&items, |item| {
        let participant = &participants[item.participant];
        let first_timeout = &first_timeouts[item.participant];
        let Some(place) = item.test else { return participant.run_in_order(chunk) };
        if place > first_timeout.load(Relaxed) {
            return Ok(Vec::new());
        }
        let judgement = participant.run(&chunk.tests[place])?;
        let progress = participant.progress.as_deref();
        let stops = progress.is_some_and(|progress| progress.may_stop() && !progress.may_be_slow());
        if stops && judgement.verdict == Verdict::Tle && judgement.is_clear {
            first_timeout.fetch_min(place, Relaxed);
        }
        Ok(vec![(place, judgement)])
    })?;
    let mut first_runs = vec![HashMap::new(); participants.len()];
    for (item, runs) in items.iter().zip(done) {
        first_runs[item.participant].extend(runs);
    }
    Ok(first_runs)
}

/// The longest come first, and single runs last, so that all threads end together.
fn work_items(participants: &[Participant], chunk: &Chunk) -> Vec<WorkItem> {
    let mut slow = Vec::new();
    let mut whole = Vec::new();
    let mut single = Vec::new();
    for (participant, Participant { progress, .. }) in participants.iter().enumerate() {
        let item = |test| WorkItem { participant, test };
        let Some(progress) = progress else {
            single.extend((0..chunk.tests.len()).map(Some).map(item));
            continue;
        };
        if progress.runs_in_order() {
            let queue = if progress.may_be_slow() { &mut slow } else { &mut whole };
            queue.push(item(None));
            continue;
        }
        let mut met = HashSet::new();
        for (place, fingerprint) in chunk.fingerprints.iter().enumerate() {
            let is_new = !progress.known.contains_key(fingerprint) && met.insert(fingerprint);
            if is_new && progress.needs(&progress.tally, &chunk.tests[place]) {
                single.push(item(Some(place)));
            }
        }
    }
    slow.into_iter().chain(whole).chain(single).collect()
}

impl Participant<'_> {
    fn run(&self, test: &Test) -> Result<Judgement> {
        let progress = self.progress.as_deref();
        match progress.and_then(|progress| progress.patience_on(test, self.contestant.limits)) {
            Some(patience) => self.contestant.judge_with(test, patience),
            None => self.contestant.judge(test),
        }
    }

    fn run_in_order(&self, chunk: &Chunk) -> Result<Vec<Placed>> {
        let Some(progress) = &self.progress else { return Ok(Vec::new()) };
        let mut tally = progress.tally.clone();
        let mut runs: HashMap<Fingerprint, Placed> = HashMap::new();
        for (place, (test, fingerprint)) in chunk.tests.iter().zip(&chunk.fingerprints).enumerate()
        {
            interrupt::check()?;
            if !progress.needs(&tally, test) {
                continue;
            }
            if !progress.known.contains_key(fingerprint) && !runs.contains_key(fingerprint) {
                runs.insert(*fingerprint, (place, self.run(test)?));
            }
            let judgement = progress.known.get(fingerprint).unwrap_or_else(|| &runs[fingerprint].1);
            tally.add(observation(test, judgement));
        }
        Ok(runs.into_values().collect())
    }

    /// The plain loop. It runs alone, so runs that others may have disturbed are repeated here.
    fn settle(
        &mut self,
        chunk: &Chunk,
        mut runs: HashMap<usize, Judgement>,
    ) -> Result<SolverChunk> {
        let mut results = SolverChunk::new(&self.contestant.program.name, Vec::new());
        for (place, test) in chunk.tests.iter().enumerate() {
            let mut known = None;
            if let Some(progress) = &self.progress {
                if !progress.needs(&progress.tally, test) {
                    continue;
                }
                known = progress.known.get(&chunk.fingerprints[place]).cloned();
            }
            let judgement = match (known, runs.remove(&place)) {
                (Some(known), _) => known,
                (None, Some(first)) => self.confirm(test, first)?,
                (None, None) => self.run(test)?,
            };
            if let Some(progress) = &mut self.progress {
                progress.observe(observation(test, &judgement));
                progress.known.insert(chunk.fingerprints[place], judgement.clone());
            }
            results.places.push(place);
            results.judgements.push(judgement);
        }
        Ok(results)
    }

    fn confirm(&self, test: &Test, first: Judgement) -> Result<Judgement> {
        let may_be_slow = self.progress.as_deref().is_some_and(SubmissionProgress::may_be_slow);
        let timeouts = if may_be_slow { Timeouts::Expected } else { Timeouts::Unexpected };
        let is_in_question = verdict::deserves_second_run(&first, self.contestant.limits, timeouts);
        if is_in_question { self.run(test) } else { Ok(first) }
    }
}
