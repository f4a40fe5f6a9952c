//! What a hunt has tried so far, and how each program stands.

use std::collections::{HashMap, HashSet, VecDeque};

use super::context::Stress;
use super::policy::NEWS_FACTOR;
use super::schedule::InputSource;
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::base::sys::interrupt;
use crate::model::{Answer, AnswerSource, FieldLimit, Judgement, Search, Test};
use crate::program::{Cost, Obstacle};
use crate::records::coverage::{Coverage, ExcusedFailures, NamedSize, ReachedLimit};
use crate::records::hunt::{Attempt, Failure, Outcome, Reruns, Shrinking, Survival};
use crate::runner::Contestant;

/// More than one, because a time measured beside other programs is noisy.
const SLOWEST_KEPT: usize = 4;
/// Stored tests are more than samples if there are this many, or one has this weight.
const MIN_TEST_SET: usize = 10;
const MIN_LARGE_WEIGHT: u64 = 10_000;

#[derive(Default)]
pub struct Scoreboard {
    /// One for each program.
    pub programs: Vec<ProgramState>,
    /// Only its counts and limits are kept up to date. [`Self::take_coverage`] adds the rest.
    pub coverage: Coverage,
    /// The places of the required tests that nobody has started on, the smallest first.
    waiting: VecDeque<usize>,
    /// The places of the required tests that every remaining program has run on.
    pub finished: HashSet<usize>,
    /// How many inputs each source has been asked for.
    drawn: HashMap<InputSource, usize>,
    /// Hashes of the inputs so far. A generator of small inputs repeats itself often.
    pub seen: HashSet<u64>,
}

#[derive(Default)]
pub struct ProgramState {
    obstacle: Option<Obstacle>,
    /// The program's first clear failure, which takes it out of the hunt.
    failure: Option<Found>,
    /// A failure barely past a limit, or with no answer. The hunt goes on for a better one.
    near_miss: Option<Found>,
    pub costliest: Costliest,
    /// The least time and the least memory of any run.
    least: Option<Cost>,
    /// The most time and the most memory of any warm run that was repeated as a plain one.
    highest_estimate: Cost,
}

/// A failure, or a costly warm run, that waits to be confirmed.
pub struct Suspect {
    pub program: usize,
    pub attempt: Attempt,
}

/// The inputs on which one program took the most time and the most memory.
#[derive(Default)]
pub struct Costliest {
    /// The slowest comes first.
    pub slowest: Vec<Attempt>,
    pub hungriest: Option<Attempt>,
}

struct Found {
    attempt: Attempt,
    inputs_tried: u64,
}

impl Scoreboard {
    pub fn new(stress: &Stress) -> Self {
        let state = |contestant: &Contestant| ProgramState {
            obstacle: contestant.program.obstacle.clone(),
            ..ProgramState::default()
        };
        Self {
            programs: stress.contestants.iter().map(state).collect(),
            waiting: stress.required_by_weight().into(),
            ..Self::default()
        }
    }

    /// The numbers of the programs that can run, and have not failed clearly.
    pub fn remaining(&self) -> Vec<usize> {
        let programs = 0..self.programs.len();
        programs.filter(|&program| self.programs[program].is_remaining()).collect()
    }

    /// The place of a source's next required test, or the number of its next new input.
    pub fn draw(&mut self, source: InputSource) -> Option<usize> {
        match source {
            InputSource::SmallestRequired => self.waiting.pop_front(),
            InputSource::LargestRequired => self.waiting.pop_back(),
            _ => {
                let drawn = self.drawn.entry(source).or_default();
                *drawn += 1;
                Some(*drawn - 1)
            }
        }
    }

    pub fn tried(&self) -> u64 {
        self.coverage.inputs + self.coverage.screened
    }

    pub fn set_limits(&mut self, limits: Vec<FieldLimit>) {
        self.coverage.limits =
            limits.into_iter().map(|limit| ReachedLimit { limit, highest: None }).collect();
        self.coverage.has_found_limits = true;
    }

    /// Takes in the highest values of a valid input that the remaining programs have all run on.
    pub fn reach(&mut self, values: &[i64]) {
        for (limit, &value) in self.coverage.limits.iter_mut().zip(values) {
            limit.highest = limit.highest.max(Some(value));
        }
    }

    /// Whether an input is clearly the costliest so far, or the nearest to a limit.
    pub fn is_news(&self, judgements: &[(usize, Judgement)], values: &[i64]) -> bool {
        let is_nearer = |(old, &value): (&ReachedLimit, &i64)| {
            let new = ReachedLimit { highest: Some(value), ..old.clone() };
            let is_higher =
                old.highest.is_none_or(|it| value as f64 > NEWS_FACTOR * it.abs() as f64);
            !old.is_reached() && (new.is_reached() || is_higher)
        };
        let is_costlier = |(program, judgement): &(usize, Judgement)| {
            self.programs[*program].costliest.is_far_exceeded_by(judgement.cost)
        };
        let limits = &self.coverage.limits;
        limits.iter().zip(values).any(is_nearer) || judgements.iter().any(is_costlier)
    }

    /// Counts a valid input that was tried.
    pub fn count(&mut self, test: &Test, search: &dyn Search) {
        let coverage = &mut self.coverage;
        match &test.answer {
            Some(Answer { source: AnswerSource::Program(_), .. }) => coverage.only_compared += 1,
            Some(_) => {}
            None => {
                coverage.unchecked += 1;
                let size = search.size(&test.input);
                let is_larger = |other: &NamedSize| other.size.amount > size.amount;
                if coverage.smallest_unchecked.as_ref().is_none_or(is_larger) {
                    coverage.smallest_unchecked =
                        Some(NamedSize { name: test.label().into(), size });
                }
            }
        }
        coverage.inputs += 1;
    }

    /// Takes in a pass. A failure is given back, if it is worth confirming.
    pub fn submit(&mut self, program: usize, attempt: Attempt) -> Option<Suspect> {
        if attempt.judgement.verdict.is_failure() {
            let is_suspect = self.programs[program].is_worth_confirming(&attempt.judgement);
            return is_suspect.then_some(Suspect { program, attempt });
        }
        let cost = attempt.judgement.cost;
        if cost.is_estimated {
            let is_suspect = self.programs[program].note_estimate(cost);
            return is_suspect.then_some(Suspect { program, attempt });
        }
        self.record(program, attempt);
        None
    }

    /// Takes in an attempt whose verdict is final.
    pub fn record(&mut self, program: usize, attempt: Attempt) {
        let inputs_tried = self.tried();
        let Judgement { verdict, is_clear, cost, .. } = attempt.judgement;
        if verdict.is_failure() && is_clear {
            let found = Found { attempt: attempt.clone(), inputs_tried };
            self.programs[program].failure.get_or_insert(found);
        } else if verdict.is_failure() {
            self.record_fallback(program, attempt.clone());
        }
        let state = &mut self.programs[program];
        state.note_start(cost);
        state.costliest.consider(attempt);
    }

    /// Takes in a failure that counts only if no better one is found.
    pub fn record_fallback(&mut self, program: usize, attempt: Attempt) {
        let inputs_tried = self.tried();
        let rank =
            |attempt: &Attempt| (attempt.judgement.is_clear, attempt.judgement.cost.cpu_seconds);
        let near_miss = &mut self.programs[program].near_miss;
        if near_miss.as_ref().is_none_or(|miss| rank(&miss.attempt) < rank(&attempt)) {
            *near_miss = Some(Found { attempt, inputs_tried });
        }
    }

    pub fn take_coverage(
        &mut self,
        stress: &Stress,
        excused: Option<ExcusedFailures>,
        had_error: bool,
    ) -> Coverage {
        let required = stress.search.required();
        let mut left_out: Vec<_> =
            (0..required.len()).filter(|place| !self.finished.contains(place)).collect();
        left_out.order_by_key(|&place| std::cmp::Reverse(required[place].weight));
        Coverage {
            has_reference: stress.problem.has_reference(),
            excused,
            required: required.len(),
            left_out: left_out.into_iter().map(|place| required[place].name.clone()).collect(),
            was_cut_short: had_error || interrupt::raised(),
            is_validity_inferred: stress.search.is_validity_inferred(),
            has_generator: stress.search.has_generator(),
            has_test_set: required.len() >= MIN_TEST_SET
                || required.iter().any(|test| test.weight >= MIN_LARGE_WEIGHT),
            ..std::mem::take(&mut self.coverage)
        }
    }
}

impl ProgramState {
    fn is_remaining(&self) -> bool {
        self.obstacle.is_none() && self.failure.is_none()
    }

    /// About what the program takes to start.
    pub fn start(&self) -> Cost {
        self.least.unwrap_or_default()
    }

    fn note_start(&mut self, cost: Cost) {
        let least = self.least.get_or_insert(cost);
        least.cpu_seconds = least.cpu_seconds.min(cost.cpu_seconds);
        least.peak_bytes = least.peak_bytes.min(cost.peak_bytes);
    }

    /// Returns whether a warm run is clearly the costliest so far, and so worth measuring.
    fn note_estimate(&mut self, cost: Cost) -> bool {
        self.note_start(cost);
        let highest = &mut self.highest_estimate;
        let is_news = is_far_above(cost, highest.cpu_seconds, highest.peak_bytes);
        if is_news {
            highest.cpu_seconds = highest.cpu_seconds.max(cost.cpu_seconds);
            highest.peak_bytes = highest.peak_bytes.max(cost.peak_bytes);
        }
        is_news
    }

    /// Confirming stops the other workers, so a near miss must promise more than the last one.
    pub fn is_worth_confirming(&self, judgement: &Judgement) -> bool {
        let is_milder = |miss: &Found| {
            let other = &miss.attempt.judgement;
            !other.is_clear && NEWS_FACTOR * other.cost.cpu_seconds < judgement.cost.cpu_seconds
        };
        self.is_remaining() && (judgement.is_clear || self.near_miss.as_ref().is_none_or(is_milder))
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some() || self.near_miss.is_some()
    }

    pub fn into_outcome(self, search: &dyn Search) -> Outcome {
        if let Some(obstacle) = self.obstacle {
            return Outcome::Unrunnable(obstacle);
        }
        if let Some(Found { attempt, inputs_tried }) = self.failure.or(self.near_miss) {
            let size = search.size(&attempt.test.input);
            return Outcome::Failed(Box::new(Failure {
                first: NamedSize { name: attempt.test.label().into(), size },
                recipe: attempt.recipe.clone(),
                growth: Vec::new(),
                is_near_miss: !attempt.judgement.is_clear,
                witness: attempt,
                size,
                inputs_tried,
                shrinking: Shrinking::CutShort,
                reruns: Reruns::default(),
            }));
        }
        let Costliest { slowest, hungriest } = self.costliest;
        match (slowest.into_iter().next(), hungriest) {
            (Some(slowest), Some(hungriest)) => {
                Outcome::Survived(Box::new(Survival { slowest, hungriest }))
            }
            _ => Outcome::Untried,
        }
    }
}

impl Costliest {
    fn consider(&mut self, attempt: Attempt) {
        let cost = attempt.judgement.cost;
        let is_less_hungry = |other: &Attempt| other.judgement.cost.peak_bytes < cost.peak_bytes;
        if self.hungriest.as_ref().is_none_or(is_less_hungry) {
            self.hungriest = Some(attempt.clone());
        }
        let is_slower = |other: &Attempt| other.judgement.cost.cpu_seconds >= cost.cpu_seconds;
        self.slowest.insert(self.slowest.partition_point(is_slower), attempt);
        self.slowest.truncate(SLOWEST_KEPT);
    }

    fn is_far_exceeded_by(&self, cost: Cost) -> bool {
        let (Some(slowest), Some(hungriest)) = (self.slowest.first(), &self.hungriest) else {
            return true;
        };
        is_far_above(cost, slowest.judgement.cost.cpu_seconds, hungriest.judgement.cost.peak_bytes)
    }

    /// Any of the kept inputs, to be mutated.
    pub fn pick(&self, rng: &mut Rng) -> Option<&Attempt> {
        self.slowest.get(rng.below(SLOWEST_KEPT + 1)).or(self.hungriest.as_ref())
    }
}

fn is_far_above(cost: Cost, seconds: f64, bytes: u64) -> bool {
    cost.cpu_seconds > NEWS_FACTOR * seconds || cost.peak_bytes as f64 > NEWS_FACTOR * bytes as f64
}
