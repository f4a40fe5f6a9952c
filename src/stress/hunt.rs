//! Tries inputs on every program that has not failed yet, on all the workers at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Stress;
use super::prepare::Preparer;
use super::schedule::{self, HuntStage, InputSource};
use super::scoreboard::Scoreboard;
use crate::base::display::human::counted;
use crate::base::locks::lock;
use crate::base::rng::Rng;
use crate::base::sys::interrupt;
use crate::model::Input;
use crate::records::hunt::Attempt;

/// A source has run dry when this many of its inputs in a row were invalid or old.
const MAX_DUDS_IN_A_ROW: usize = 300;

pub struct Hunt<'a> {
    stress: &'a Stress<'a>,
    preparer: &'a Preparer<'a>,
    deadline: Instant,
    scoreboard: Mutex<Scoreboard>,
}

/// What the workers share while they draw from one source.
struct Turn {
    source: InputSource,
    deadline: Instant,
    duds_in_a_row: AtomicUsize,
    /// Failures that wait to be confirmed. The workers stop for that, so that it is done alone.
    suspects: Mutex<Vec<Suspect>>,
    /// Whether the next input is tried even if it is late.
    owes_an_input: AtomicBool,
    has_error: AtomicBool,
}

struct Suspect {
    program: usize,
    attempt: Attempt,
}

impl<'a> Hunt<'a> {
    pub fn new(stress: &'a Stress<'a>, preparer: &'a Preparer<'a>) -> Self {
        let deadline = Instant::now() + stress.hunt_time;
        Self { stress, preparer, deadline, scoreboard: Mutex::new(Scoreboard::new(stress)) }
    }

    pub fn run(&self) -> Result<()> {
        for stage in schedule::stages(self.stress.search) {
            self.take_turn(&stage)?;
        }
        self.time_slowest_alone()
    }

    pub fn into_scoreboard(self) -> Scoreboard {
        self.scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn scoreboard(&self) -> MutexGuard<'_, Scoreboard> {
        lock(&self.scoreboard)
    }

    fn take_turn(&self, stage: &HuntStage) -> Result<()> {
        let now = Instant::now();
        let time_left = self.deadline.saturating_duration_since(now);
        let turn = Turn {
            source: stage.source,
            deadline: now + time_left.mul_f64(stage.share),
            duds_in_a_row: AtomicUsize::new(0),
            suspects: Mutex::default(),
            owes_an_input: AtomicBool::new(stage.is_owed || self.scoreboard().inputs == 0),
            has_error: AtomicBool::new(false),
        };
        loop {
            let endings = self.stress.workers.broadcast(|_| self.work(&turn));
            let stopped: Result<()> = endings.into_iter().collect();
            let mut suspects = std::mem::take(&mut *lock(&turn.suspects));
            if suspects.is_empty() {
                return stopped;
            }
            // Of a program's failures the first one counts, and the shortest is the best start.
            suspects.sort_by_key(|suspect| suspect.attempt.test.input.len());
            for suspect in suspects {
                self.confirm(suspect)?;
            }
            stopped?;
        }
    }

    fn work(&self, turn: &Turn) -> Result<()> {
        while self.try_next(turn).inspect_err(|_| turn.has_error.store(true, Relaxed))? {}
        Ok(())
    }

    /// Returns whether the worker should go on.
    fn try_next(&self, turn: &Turn) -> Result<bool> {
        interrupt::check()?;
        if self.is_over(turn) {
            return Ok(false);
        }
        let Some(number) = self.scoreboard().draw(turn.source) else { return Ok(false) };
        let Stress { search, executor, seed, .. } = *self.stress;
        let rng = &mut turn.source.rng(seed, number);
        let input = match turn.source {
            InputSource::SmallestRequired | InputSource::LargestRequired => {
                self.try_input(turn, search.load(executor, number)?)?;
                self.scoreboard().finish_required(number);
                return Ok(true);
            }
            InputSource::Small => search.small(executor, rng, number)?,
            InputSource::Extreme => search.extreme(executor, rng, number)?,
            InputSource::Mutated => self.mutant(rng),
        };
        let is_new = |input: &Input| self.scoreboard().seen.insert(xxh3_64(&input.test.input));
        let was_tried = match input.filter(is_new) {
            Some(input) => self.try_input(turn, input)?,
            None => false,
        };
        if was_tried {
            turn.duds_in_a_row.store(0, Relaxed);
        } else {
            turn.duds_in_a_row.fetch_add(1, Relaxed);
        }
        Ok(true)
    }

    fn is_over(&self, turn: &Turn) -> bool {
        let is_owed = turn.owes_an_input.swap(false, Relaxed);
        let is_late = !is_owed && Instant::now() >= turn.deadline;
        is_late
            || turn.has_error.load(Relaxed)
            || self.scoreboard().remaining().is_empty()
            || turn.duds_in_a_row.load(Relaxed) >= MAX_DUDS_IN_A_ROW
            || !lock(&turn.suspects).is_empty()
    }

    fn mutant(&self, rng: &mut Rng) -> Option<Input> {
        let parent = {
            let scoreboard = self.scoreboard();
            let remaining = scoreboard.remaining();
            let program = *remaining.get(rng.below(remaining.len()))?;
            Arc::clone(&scoreboard.programs[program].costliest.pick(rng)?.test)
        };
        self.stress.search.mutate(rng, &parent.input).map(Input::made_up)
    }

    /// Runs the remaining programs on an input. Returns whether it was valid.
    fn try_input(&self, turn: &Turn, mut input: Input) -> Result<bool> {
        let remaining = self.scoreboard().remaining();
        // A lone program's own output would prove nothing as an answer.
        let peers = self.stress.contestants_at(if remaining.len() > 1 { &remaining } else { &[] });
        if !self.preparer.is_valid(&input)? || !self.preparer.answer(&mut input, &peers)? {
            return Ok(false);
        }
        let is_made_up = input.is_made_up;
        let test = Arc::new(input.test);
        for program in remaining {
            let contestant = self.stress.contestants[program];
            let Some(judgement) = self.preparer.judge(contestant, &test, is_made_up)? else {
                return Ok(false);
            };
            let attempt = Attempt { test: Arc::clone(&test), is_made_up, judgement };
            if attempt.judgement.verdict.is_failure() {
                lock(&turn.suspects).push(Suspect { program, attempt });
            } else {
                self.scoreboard().record(program, attempt);
            }
        }

        let inputs = self.scoreboard().count(&test, self.stress.search);
        (self.stress.status)(&format!(
            "{}: {} tried",
            turn.source.description(),
            counted(inputs, "input")
        ));
        Ok(true)
    }

    fn confirm(&self, Suspect { program, mut attempt }: Suspect) -> Result<()> {
        if self.scoreboard().remaining().contains(&program) {
            let contestant = self.stress.contestants[program];
            attempt.judgement = contestant.confirm(&attempt.test, attempt.judgement)?;
            self.scoreboard().record(program, attempt);
        }
        Ok(())
    }

    /// Replaces the times that were measured beside other programs. A failure here counts too.
    fn time_slowest_alone(&self) -> Result<()> {
        (self.stress.status)("timing the slowest inputs alone");
        for (program, contestant) in self.stress.contestants.iter().enumerate() {
            if self.scoreboard().programs[program].has_failed() {
                continue;
            }
            let mut slowest = self.scoreboard().programs[program].costliest.slowest.clone();
            for attempt in &mut slowest {
                attempt.judgement = contestant.judge(&attempt.test)?;
            }
            let mut scoreboard = self.scoreboard();
            scoreboard.programs[program].costliest.slowest.clear();
            for attempt in slowest {
                scoreboard.record(program, attempt);
            }
        }
        Ok(())
    }
}
