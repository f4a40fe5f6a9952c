//! Tries inputs on every program that has not failed yet, on all the workers at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Stress;
use super::policy::CLEAR_MARGIN;
use super::prepare::Preparer;
use super::schedule::{self, HuntStage, InputSource};
use super::scoreboard::{Scoreboard, Suspect};
use super::trial::RecipeSearch;
use crate::base::display::human::counted;
use crate::base::locks::lock;
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::base::sys::interrupt;
use crate::model::{AnswerSource, Input, Recipes, Verdict};
use crate::program::WarmExecutor;
use crate::records::hunt::Attempt;

/// A source has run dry when this many of its inputs in a row were invalid or old.
const MAX_DUDS_IN_A_ROW: usize = 300;
/// This many of the largest stored tests are read again, to see which limits they reach.
const TESTS_MEASURED: usize = 3;

pub struct Hunt<'a> {
    stress: &'a Stress<'a>,
    warm: &'a WarmExecutor<'a>,
    /// Its runs may be warm, so nothing that it finds is shown until plain runs confirm it.
    preparer: &'a Preparer<'a>,
    plain_preparer: Preparer<'a>,
    deadline: Instant,
    scoreboard: &'a Mutex<Scoreboard>,
    recipe_search: OnceLock<RecipeSearch<'a>>,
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

impl<'a> Hunt<'a> {
    pub fn new(
        stress: &'a Stress<'a>,
        warm: &'a WarmExecutor<'a>,
        preparer: &'a Preparer<'a>,
        scoreboard: &'a Mutex<Scoreboard>,
    ) -> Self {
        let deadline = Instant::now() + stress.hunt_time;
        let plain_preparer = preparer.using(stress.executor);
        Self {
            stress,
            warm,
            preparer,
            plain_preparer,
            deadline,
            scoreboard,
            recipe_search: OnceLock::new(),
        }
    }

    pub fn run(&self) -> Result<()> {
        for stage in schedule::opening_stages(self.stress.search) {
            self.take_turn(&stage)?;
        }
        if !self.scoreboard().remaining().is_empty() {
            self.find_limits()?;
        }
        for stage in schedule::later_stages(self.stress.search, self.recipes().is_some()) {
            self.take_turn(&stage)?;
        }
        self.time_slowest_alone()
    }

    pub fn recipes(&self) -> Option<&'a dyn Recipes> {
        Some(self.recipe_search.get()?.recipes)
    }

    fn scoreboard(&self) -> MutexGuard<'_, Scoreboard> {
        lock(self.scoreboard)
    }

    fn find_limits(&self) -> Result<()> {
        let Stress { search, workers, hunt_time, .. } = *self.stress;
        let executor = self.warm;
        (self.stress.status)("finding the limits");
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        let patience = hunt_time
            .mul_f64(schedule::LIMITS_SHARE)
            .min(time_left.mul_f64(schedule::LIMITS_SHARE_OF_REST));
        let Some(recipes) = workers.install(|| search.recipes(executor, patience))? else {
            return Ok(());
        };
        self.scoreboard().set_limits(recipes.limits());
        let mut finished = self.stress.required_by_weight();
        finished.retain(|place| self.scoreboard().finished.contains(place));
        for &place in finished.iter().rev().take(TESTS_MEASURED) {
            let values = recipes.reached(&search.load(executor, place)?.test.input);
            self.scoreboard().reach(&values.unwrap_or_default());
        }
        let recipe_search = RecipeSearch::new(self.stress, self.preparer, self.scoreboard, recipes);
        if let Some(recipe_search) = recipe_search {
            self.recipe_search.get_or_init(|| recipe_search);
        }
        Ok(())
    }

    fn take_turn(&self, stage: &HuntStage) -> Result<()> {
        let now = Instant::now();
        let time_left = self.deadline.saturating_duration_since(now);
        let turn = Turn {
            source: stage.source,
            deadline: now + time_left.mul_f64(stage.share),
            duds_in_a_row: AtomicUsize::new(0),
            suspects: Mutex::default(),
            owes_an_input: AtomicBool::new(stage.is_owed || self.scoreboard().coverage.inputs == 0),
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
            suspects.order_by_key(|suspect| suspect.attempt.test.input.len());
            for suspect in suspects {
                self.confirm(&turn, suspect)?;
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
        let Stress { search, seed, .. } = *self.stress;
        let executor = self.warm;
        let rng = &mut turn.source.rng(seed, number);
        let was_tried = match turn.source {
            InputSource::SmallestRequired | InputSource::LargestRequired => {
                self.try_input(turn, search.load(executor, number)?)?;
                self.scoreboard().finished.insert(number);
                true
            }
            InputSource::Small => self.try_if_new(turn, search.small(executor, rng, number)?)?,
            InputSource::Extreme => {
                self.try_if_new(turn, search.extreme(executor, rng, number)?)?
            }
            InputSource::Mutated => self.try_if_new(turn, self.mutant(rng))?,
            InputSource::Recipes => self.try_recipe(turn, rng)?,
        };
        if was_tried {
            turn.duds_in_a_row.store(0, Relaxed);
            let inputs = counted(self.scoreboard().tried(), "input");
            (self.stress.status)(&format!("{}: {inputs} tried", turn.source.description()));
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

    fn try_recipe(&self, turn: &Turn, rng: &mut Rng) -> Result<bool> {
        let Some(search) = self.recipe_search.get() else { return Ok(false) };
        let Some(suspects) = search.try_next(rng)? else { return Ok(false) };
        lock(&turn.suspects).extend(suspects);
        Ok(true)
    }

    fn try_if_new(&self, turn: &Turn, input: Option<Input>) -> Result<bool> {
        let is_new = |input: &Input| self.scoreboard().seen.insert(xxh3_64(&input.test.input));
        input.filter(is_new).map_or(Ok(false), |input| self.try_input(turn, input))
    }

    /// Runs the remaining programs on an input. Returns whether it was valid.
    fn try_input(&self, turn: &Turn, mut input: Input) -> Result<bool> {
        let remaining = self.scoreboard().remaining();
        let peers = self.stress.peers(&remaining);
        let validity = self.preparer.is_valid_if_quick(&input)?;
        if validity == Some(false) || !self.preparer.answer(&mut input, &peers)? {
            return Ok(false);
        }
        let is_made_up = input.is_made_up;
        let mut judgements = Vec::new();
        for program in remaining {
            let contestant = self.stress.contestants[program];
            match self.preparer.judge(contestant, &input.test, is_made_up, CLEAR_MARGIN)? {
                Some(judgement) => judgements.push((program, judgement)),
                None => return Ok(false),
            }
        }
        if validity.is_none() {
            let has_failure =
                judgements.iter().any(|(_, judgement)| judgement.verdict.is_failure());
            if has_failure && !self.preparer.is_valid(&input)? {
                return Ok(false);
            }
            // The author vouches for stored tests and for what a generator prints.
            if !has_failure && is_made_up && input.test.origin.is_none() {
                self.scoreboard().coverage.screened += 1;
                return Ok(true);
            }
        }
        let test = Arc::new(input.test);
        for (program, judgement) in judgements {
            let attempt = Attempt { test: Arc::clone(&test), is_made_up, recipe: None, judgement };
            let suspect = self.scoreboard().submit(program, attempt);
            lock(&turn.suspects).extend(suspect);
        }

        let values = self.recipes().and_then(|recipes| recipes.reached(&test.input));
        let mut scoreboard = self.scoreboard();
        scoreboard.reach(&values.unwrap_or_default());
        scoreboard.count(&test, self.stress.search);
        scoreboard.coverage.has_tried_extreme |= turn.source == InputSource::Extreme;
        Ok(true)
    }

    fn confirm(&self, turn: &Turn, Suspect { program, attempt }: Suspect) -> Result<()> {
        if !self.scoreboard().programs[program].is_worth_confirming(&attempt.judgement) {
            return Ok(());
        }
        let Some(mut attempt) = self.in_plain_runs(program, attempt)? else { return Ok(()) };
        let preparer = &self.plain_preparer;
        if attempt.judgement.verdict == Verdict::Wa
            && let Some(input) = preparer.overruled(&attempt.test)?
        {
            return self.try_input(turn, input).map(drop);
        }
        let contestant = self.stress.contestants[program];
        attempt.judgement = match attempt.judgement.verdict {
            Verdict::Tle => contestant.judge_patiently(&attempt.test, CLEAR_MARGIN)?,
            _ => contestant.confirm(&attempt.test, attempt.judgement)?,
        };
        let has_failed = attempt.judgement.verdict.is_failure();
        if has_failed && attempt.recipe.is_some() && attempt.test.answer.is_none() {
            let Some(test) = preparer.answered(&attempt.test, &[])? else { return Ok(()) };
            attempt.test = test;
            // If size is not what stops the reference, the hunt may yet find a failure that it answers.
            if attempt.test.answer.is_none() && preparer.has_answered_as_large(&attempt.test) {
                self.scoreboard().record_fallback(program, attempt);
                return Ok(());
            }
        }
        self.scoreboard().record(program, attempt);
        Ok(())
    }

    /// Repeats all that may rest on a warm run. `None` if the input turns out invalid.
    fn in_plain_runs(&self, program: usize, mut attempt: Attempt) -> Result<Option<Attempt>> {
        let has_failed = attempt.judgement.verdict.is_failure();
        let mut is_in_question = attempt.judgement.cost.is_estimated;
        let source = attempt.test.answer.as_ref().map(|answer| &answer.source);
        let is_from_reference = self.stress.problem.has_reference()
            && matches!(source, Some(AnswerSource::Reference | AnswerSource::Program(_)));
        if has_failed && is_from_reference && self.warm.has_been_used() {
            let Some(test) = self.plain_preparer.prepared_again(&attempt)? else { return Ok(None) };
            is_in_question |= test.answer_text() != attempt.test.answer_text();
            attempt.test = test;
        }
        if is_in_question {
            let contestant = self.stress.contestants[program];
            attempt.judgement = contestant.judge_patiently(&attempt.test, CLEAR_MARGIN)?;
        }
        if has_failed != attempt.judgement.verdict.is_failure() {
            self.warm.retire();
        }
        Ok(Some(attempt))
    }

    /// Replaces the times that were measured beside other programs. A failure here counts too.
    fn time_slowest_alone(&self) -> Result<()> {
        (self.stress.status)("timing the slowest inputs alone");
        for (program, contestant) in self.stress.contestants.iter().enumerate() {
            if self.scoreboard().programs[program].has_failed() {
                continue;
            }
            let crowded = self.scoreboard().programs[program].costliest.slowest.clone();
            let mut slowest = Vec::new();
            for mut attempt in crowded {
                attempt.judgement = contestant.judge_patiently(&attempt.test, CLEAR_MARGIN)?;
                slowest.extend(self.in_plain_runs(program, attempt)?);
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
