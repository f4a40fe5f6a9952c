//! Carries out the trials of recipes that the policy plans.
//!
//! The programs run before the validator, which is asked only if there is something to tell or time
//! to spare. An input that it has not accepted guides the search, and goes no further.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Stress;
use super::policy::{CLEAR_MARGIN, HuntProgress, Policy, RecipeTrial};
use super::prepare::Preparer;
use super::scoreboard::{Scoreboard, Suspect};
use crate::base::locks::lock;
use crate::base::rng::Rng;
use crate::model::{Input, Judgement, Recipe, Recipes};
use crate::records::coverage::ReachedLimit;
use crate::records::hunt::{Attempt, SizedRecipe};

pub struct RecipeSearch<'a> {
    stress: &'a Stress<'a>,
    preparer: &'a Preparer<'a>,
    scoreboard: &'a Mutex<Scoreboard>,
    pub recipes: &'a dyn Recipes,
    policy: Mutex<Policy<'a>>,
    /// The hashes of the inputs that ran with no answer, each with the programs that it ran on.
    timed: Mutex<HashSet<(u64, Vec<usize>)>>,
}

impl<'a> RecipeSearch<'a> {
    /// `None` if there is no recipe.
    pub fn new(
        stress: &'a Stress<'a>,
        preparer: &'a Preparer<'a>,
        scoreboard: &'a Mutex<Scoreboard>,
        recipes: &'a dyn Recipes,
    ) -> Option<Self> {
        let policy = Mutex::new(Policy::new(recipes, stress.contestants.len())?);
        Some(Self { stress, preparer, scoreboard, recipes, policy, timed: Mutex::default() })
    }

    /// The failures on the next input. `None` if that was old or invalid, or could not be made.
    pub fn try_next(&self, rng: &mut Rng) -> Result<Option<Vec<Suspect>>> {
        let progress = self.progress();
        let Some(trial) = lock(&self.policy).next(rng, &progress) else { return Ok(None) };
        let suspects = self.carry_out(&trial);
        lock(&self.policy).finish(&trial, matches!(suspects, Ok(None)));
        suspects
    }

    fn progress(&self) -> HuntProgress {
        let scoreboard = lock(self.scoreboard);
        let programs = scoreboard.remaining();
        let start = |program: usize| scoreboard.programs[program].start().cpu_seconds;
        let slowest = programs.iter().copied().max_by(|&a, &b| start(a).total_cmp(&start(b)));
        let slowest = slowest.unwrap_or_default();
        let limits = &scoreboard.coverage.limits;
        HuntProgress {
            start_seconds: start(slowest),
            limit_seconds: self.stress.contestants[slowest].limits.seconds,
            unreached: (0..limits.len()).filter(|&place| limits[place].is_missed()).collect(),
            programs,
        }
    }

    fn carry_out(&self, trial: &RecipeTrial) -> Result<Option<Vec<Suspect>>> {
        let start = Instant::now();
        let Some(mut input) = recipe_input(self.recipes, &trial.recipe, trial.size) else {
            return Ok(None);
        };
        let making_seconds = start.elapsed().as_secs_f64();
        let hash = xxh3_64(&input.test.input);
        let is_untimed = lock(&self.timed).insert((hash, trial.programs.clone()));
        let is_new =
            if trial.wants_answer { lock(self.scoreboard).seen.insert(hash) } else { is_untimed };
        if !is_new || trial.validates_first && !self.validate(trial, &input, false)? {
            return Ok(None);
        }
        let peers = self.stress.peers(&trial.programs);
        if trial.wants_answer && !self.preparer.answer(&mut input, &peers)? {
            return Ok(None);
        }
        let mut judgements = Vec::new();
        for &program in &trial.programs {
            let contestant = self.stress.contestants[program];
            let judgement = self.preparer.judge(contestant, &input.test, true, CLEAR_MARGIN)?;
            let Some(judgement) = judgement else { return Ok(None) };
            self.observe(trial, program, &judgement, making_seconds);
            judgements.push((program, judgement));
        }

        let highest_values = self.highest_values(trial, &input);
        let has_failure = judgements.iter().any(|(_, judgement)| judgement.verdict.is_failure());
        let is_news = lock(self.scoreboard).is_news(&judgements, &highest_values);
        let is_affordable = trial.wants_answer && lock(&self.policy).can_afford_validator();
        let is_worth_validating = has_failure || trial.is_full && is_news || is_affordable;
        if !is_worth_validating || !self.validate(trial, &input, has_failure)? {
            lock(self.scoreboard).coverage.screened += 1;
            return Ok((!is_worth_validating).then(Vec::new));
        }

        let recipe = Some(sized_recipe(self.recipes, &trial.recipe, trial.size));
        let test = Arc::new(input.test);
        let mut scoreboard = lock(self.scoreboard);
        scoreboard.reach(&highest_values);
        if trial.wants_answer {
            scoreboard.count(&test, self.stress.search);
        } else {
            scoreboard.coverage.screened += 1;
        }
        let suspects = judgements.into_iter().filter_map(|(program, judgement)| {
            let (test, recipe) = (Arc::clone(&test), recipe.clone());
            scoreboard.submit(program, Attempt { test, is_made_up: true, recipe, judgement })
        });
        Ok(Some(suspects.collect()))
    }

    fn observe(
        &self,
        trial: &RecipeTrial,
        program: usize,
        judgement: &Judgement,
        making_seconds: f64,
    ) {
        let start = lock(self.scoreboard).programs[program].start();
        let limits = self.stress.contestants[program].limits;
        let seconds = (judgement.cost.cpu_seconds - start.cpu_seconds).max(0.0);
        let bytes = judgement.cost.peak_bytes.saturating_sub(start.peak_bytes);
        let load = [seconds / limits.seconds, bytes as f64 / limits.bytes() as f64];
        let mut policy = lock(&self.policy);
        policy.corpus.entries[trial.place].observe(program, trial.size, load);
        if trial.is_full {
            policy.full_seconds.push(making_seconds + seconds);
        }
    }

    /// Reading an input is slow, so it is done only if that may show all programs to reach a limit.
    fn highest_values(&self, trial: &RecipeTrial, input: &Input) -> Vec<i64> {
        let remaining = lock(self.scoreboard).remaining();
        let is_for_all = remaining.iter().all(|program| trial.programs.contains(program));
        let is_open =
            |limit: &ReachedLimit| limit.is_missed() || trial.is_full && !limit.is_reached();
        if !is_for_all || !lock(self.scoreboard).coverage.limits.iter().any(is_open) {
            return Vec::new();
        }
        let values = self.recipes.reached(&input.test.input).unwrap_or_default();
        let mut policy = lock(&self.policy);
        let known = &mut policy.corpus.entries[trial.place].highest_values;
        if known.is_empty() && !trial.wants_answer {
            known.clone_from(&values);
        }
        values
    }

    /// A failure is worth any wait. For other inputs, no verdict in time is as good as a rejection.
    fn validate(&self, trial: &RecipeTrial, input: &Input, has_failure: bool) -> Result<bool> {
        let usual = self.preparer.usual_wait();
        let start = Instant::now();
        let is_valid = self
            .preparer
            .is_valid_within(input, if has_failure { f64::INFINITY } else { usual })?
            == Some(true);
        let mut policy = lock(&self.policy);
        policy.validator_seconds += start.elapsed().as_secs_f64();
        // A recipe may break a rule only because it is tiny, so that is not held against it.
        if trial.is_full || !trial.wants_answer {
            policy.corpus.entries[trial.place].is_valid = Some(is_valid);
        }
        Ok(is_valid)
    }
}

pub fn recipe_input(recipes: &dyn Recipes, recipe: &Recipe, size: u64) -> Option<Input> {
    let mut input = Input::made_up(recipes.make(recipe, size)?);
    input.test.name = "an input from a recipe".into();
    Some(input)
}

pub fn sized_recipe(recipes: &dyn Recipes, recipe: &Recipe, size: u64) -> SizedRecipe {
    SizedRecipe { recipe: recipe.clone(), size, words: recipes.describe(recipe, size) }
}
