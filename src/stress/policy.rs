//! How a hunt spends its time on recipes: which one runs next, at what size, and with what checks.
//!
//! Five activities share the workers. The next trial belongs to the one that is furthest behind its
//! share, and each pays for the tools that it asks. So a slow reference or validator means fewer
//! checked trials, and takes little from the others.

use std::time::Instant;

use super::corpus::{Corpus, MEMORY, TIME};
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::base::stats::median;
use crate::model::{Recipe, Recipes};

/// Each activity, with its share of the time. One that has nothing to do leaves it to the others.
const SHARES: [(Activity, f64); 5] = [
    (Activity::CheckFull, 0.25),
    (Activity::Screen, 0.32),
    (Activity::Climb, 0.2),
    (Activity::RunFull, 0.17),
    (Activity::CheckSmall, 0.06),
];
/// A cost stands out from noise if it is this many seconds, and this many times that of starting.
const SIGNAL_SECONDS: f64 = 0.008;
const SIGNAL_TO_START: f64 = 1.5;
/// A smaller input has too little room for a pattern.
const MIN_SCREEN_SIZE: u64 = 24;
/// Each step of a climb multiplies the size by this.
const CLIMB_FACTOR: f64 = 3.0;
/// A size above this share of the full one saves too little to be worth a run of its own.
const NEARLY_FULL: f64 = 0.5;
/// Once this many recipes of the catalog are screened, one screening in so many is of a variation.
const SCREENED_BEFORE_VARYING: usize = 30;
const VARIATION_ODDS: usize = 4;
/// Variations come from this many of the costliest recipes.
const PARENTS: usize = 6;
/// One parent in so many is any recipe of the catalog, and one in so many is chosen for its memory.
const FRESH_ODDS: usize = 4;
const MEMORY_ODDS: usize = 5;
/// A recipe that is predicted to take this share of a limit is validated before it climbs.
const COSTLY_LOAD: f64 = 0.3;
/// The share of the time for validating inputs that passed, and showed nothing new.
const VALIDATOR_SHARE: f64 = 0.15;
/// For an input that passed, the validator gets this share of the whole hunt, or else a second.
pub const VALIDATOR_PATIENCE: f64 = 0.15;
/// A cost is news if it is this many times the highest so far.
pub const NEWS_FACTOR: f64 = 1.2;
/// A timeout is clear at this many times the limit, since a noisy machine varies by a third.
pub const CLEAR_MARGIN: f64 = 2.0;
/// Shrinking ends at the edge of whatever it asks for, so it asks for more.
pub const SHRINK_MARGIN: f64 = 2.3;

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    /// Down the catalog at full size, with answers: overflow shows only there.
    CheckFull,
    /// Down the catalog and through variations at a moderate size, for the cost alone.
    Screen,
    /// The recipe with the highest predicted cost, at its next size.
    Climb,
    /// Down the catalog at full size with no reference, for the costs that no growth foretells.
    RunFull,
    /// Any recipe at a size that even a brute force may answer.
    CheckSmall,
}

/// One input to make, and what to do with it.
pub struct RecipeTrial {
    /// The place of its activity in [`SHARES`].
    activity: usize,
    /// The place of its recipe in the corpus.
    pub place: usize,
    pub recipe: Recipe,
    pub size: u64,
    pub is_full: bool,
    pub programs: Vec<usize>,
    pub wants_answer: bool,
    pub validates_first: bool,
}

/// How the hunt stands when a trial is planned.
pub struct HuntProgress {
    /// The programs that have not failed.
    pub programs: Vec<usize>,
    /// The longest that one of them takes to start, and its time limit.
    pub start_seconds: f64,
    pub limit_seconds: f64,
    /// The places of the size limits that no valid input has reached.
    pub unreached: Vec<usize>,
}

pub struct Policy<'a> {
    recipes: &'a dyn Recipes,
    pub corpus: Corpus,
    /// For each activity, the workers' seconds so far, and how many are at it now.
    spent: [f64; SHARES.len()],
    running: [usize; SHARES.len()],
    charged_until: Instant,
    /// Whether each has had a dud since the last trial that was of use. It then waits for the others.
    had_dud: [bool; SHARES.len()],
    pub validator_seconds: f64,
    /// How long it took to make and run each input of full size, less the cost of starting.
    pub full_seconds: Vec<f64>,
    /// How many recipes have been screened, and checked at full size.
    screened: usize,
    checked: usize,
}

impl<'a> Policy<'a> {
    /// `None` if the catalog is empty.
    pub fn new(recipes: &'a dyn Recipes, programs: usize) -> Option<Self> {
        let corpus = Corpus::new(recipes, programs);
        (!corpus.catalog().is_empty()).then(|| Self {
            recipes,
            corpus,
            spent: Default::default(),
            running: Default::default(),
            charged_until: Instant::now(),
            had_dud: Default::default(),
            validator_seconds: 0.0,
            full_seconds: Vec::new(),
            screened: 0,
            checked: 0,
        })
    }

    /// Every trial must be given back to [`Self::finish`].
    pub fn next(&mut self, rng: &mut Rng, progress: &HuntProgress) -> Option<RecipeTrial> {
        self.charge();
        let used = |activity: usize| self.spent[activity] / SHARES[activity].1;
        let mut activities = Vec::from_iter(0..SHARES.len());
        activities.order_by(|&one, &other| used(one).total_cmp(&used(other)));
        activities.order_by_key(|&activity| self.had_dud[activity]);
        let trial = activities.into_iter().find_map(|it| self.plan(it, rng, progress))?;
        self.running[trial.activity] += 1;
        Some(trial)
    }

    pub fn finish(&mut self, trial: &RecipeTrial, was_dud: bool) {
        self.charge();
        self.running[trial.activity] -= 1;
        if was_dud {
            self.had_dud[trial.activity] = true;
        } else {
            self.had_dud = Default::default();
        }
    }

    pub fn can_afford_validator(&self) -> bool {
        self.validator_seconds <= VALIDATOR_SHARE * self.spent.iter().sum::<f64>()
    }

    /// Trials pay as they run, so that the workers do not all wait for one slow tool.
    fn charge(&mut self) {
        let seconds = self.charged_until.elapsed().as_secs_f64();
        self.charged_until = Instant::now();
        for (spent, running) in self.spent.iter_mut().zip(self.running) {
            *spent += seconds * running as f64;
        }
    }

    fn plan(
        &mut self,
        activity: usize,
        rng: &mut Rng,
        progress: &HuntProgress,
    ) -> Option<RecipeTrial> {
        let kind = SHARES[activity].0;
        let program = *progress.programs.get(rng.below(progress.programs.len()))?;
        let mut programs = progress.programs.clone();
        let mut validates_first = false;
        let (place, size) = match kind {
            Activity::CheckFull => (self.next_to_check(rng, program)?, u64::MAX),
            Activity::RunFull => (self.next_to_run(rng, program, &progress.unreached)?, u64::MAX),
            Activity::Screen => {
                let place = self.next_to_screen(rng, program)?;
                (place, self.screen_size(place, progress))
            }
            Activity::CheckSmall => {
                let place = rng.below(self.corpus.entries.len());
                let digits = rng.within(1..=self.screen_size(place, progress).ilog2() as usize + 1);
                (place, 1 + rng.word() % (1 << digits.min(62)))
            }
            Activity::Climb => {
                let (place, load) = self.corpus.most_promising(program)?;
                let entry = &self.corpus.entries[place];
                programs = vec![program];
                validates_first = load >= COSTLY_LOAD && entry.is_valid.is_none();
                let size = entry.curves[program].largest_started as f64 * CLIMB_FACTOR;
                (place, tidy_size(size, entry.full_size))
            }
        };
        let entry = &mut self.corpus.entries[place];
        if entry.is_rejected() {
            return None;
        }
        let size = size.min(entry.full_size);
        if kind != Activity::CheckSmall {
            entry.start(&programs, size);
        }
        Some(RecipeTrial {
            activity,
            place,
            recipe: entry.recipe.clone(),
            size,
            is_full: size == entry.full_size,
            programs,
            wants_answer: matches!(kind, Activity::CheckFull | Activity::CheckSmall),
            validates_first,
        })
    }

    fn next_to_check(&mut self, rng: &mut Rng, program: usize) -> Option<usize> {
        let catalog = self.corpus.catalog();
        let mut places = self.checked..catalog.len();
        let Some(place) = places.find(|&place| !catalog[place].is_rejected()) else {
            return self.variation(rng, program);
        };
        self.checked = place + 1;
        Some(place)
    }

    /// Every other time, it is the recipe that looks likeliest to reach a limit which none has yet.
    fn next_to_run(&self, rng: &mut Rng, program: usize, unreached: &[usize]) -> Option<usize> {
        let catalog = self.corpus.catalog();
        let mut waiting = (0..catalog.len()).filter(|&place| {
            let entry = &catalog[place];
            !entry.is_rejected() && entry.curves[program].largest_started < entry.full_size
        });
        if unreached.is_empty() || rng.one_in(2) {
            return waiting.next();
        }
        let limit = rng.pick(unreached);
        waiting.rev().max_by_key(|&place| catalog[place].highest_values.get(limit))
    }

    fn next_to_screen(&mut self, rng: &mut Rng, program: usize) -> Option<usize> {
        self.screened += 1;
        let wants_variation = self.screened > SCREENED_BEFORE_VARYING && rng.one_in(VARIATION_ODDS);
        let mut catalog = self.corpus.catalog().iter();
        catalog
            .position(|entry| !entry.is_rejected() && entry.curves[program].largest_started == 0)
            .filter(|_| !wants_variation)
            .or_else(|| self.variation(rng, program))
    }

    /// Adds a new recipe to the corpus, and gives its place.
    fn variation(&mut self, rng: &mut Rng, program: usize) -> Option<usize> {
        let resource = if rng.one_in(MEMORY_ODDS) { MEMORY } else { TIME };
        let costliest = self.corpus.costliest(program, resource, PARENTS);
        let [parent, partner] = [(); 2].map(|()| {
            let is_fresh = costliest.is_empty() || rng.one_in(FRESH_ODDS);
            let place = if is_fresh {
                rng.below(self.corpus.catalog().len())
            } else {
                rng.pick(&costliest)
            };
            &self.corpus.entries[place].recipe
        });
        let recipe = self.recipes.vary(rng, parent, partner);
        self.corpus.add(self.recipes, recipe)
    }

    /// The size at which a quadratic cost that would fail clearly at full size stands out from
    /// noise. It is larger if plain inputs are so cheap that this costs no more.
    fn screen_size(&self, place: usize, progress: &HuntProgress) -> u64 {
        let signal = SIGNAL_SECONDS.max(SIGNAL_TO_START * progress.start_seconds);
        let mut share = (signal / (CLEAR_MARGIN * progress.limit_seconds)).sqrt();
        if !self.full_seconds.is_empty() {
            share = share.max(signal / median(&self.full_seconds));
        }
        let full_size = self.corpus.entries[place].full_size;
        tidy_size((share * full_size as f64).max(MIN_SCREEN_SIZE as f64), full_size)
    }
}

fn tidy_size(size: f64, full_size: u64) -> u64 {
    if size > NEARLY_FULL * full_size as f64 { full_size } else { round_size(size) }
}

/// Keeps two digits, so that a size is easy to read and to type.
pub fn round_size(size: f64) -> u64 {
    let size = (size.round() as u64).max(1);
    size - size % 10_u64.pow(size.ilog10().saturating_sub(1))
}
