//! What a hunt has tried so far, and how each program stands.

use std::collections::{HashMap, HashSet, VecDeque};

use super::context::Stress;
use super::schedule::InputSource;
use crate::base::rng::Rng;
use crate::base::sys::interrupt;
use crate::model::{Answer, AnswerSource, Search, Test};
use crate::program::Obstacle;
use crate::records::hunt::{
    Attempt, Coverage, ExcusedFailures, Failure, NamedSize, Outcome, Reruns, Shrinking, Survival,
};
use crate::runner::Contestant;

/// More than one, because a time measured beside other programs is noisy.
const SLOWEST_KEPT: usize = 4;

pub struct Scoreboard {
    /// One for each program.
    pub programs: Vec<ProgramState>,
    pub inputs: u64,
    unchecked: u64,
    smallest_unchecked: Option<NamedSize>,
    only_compared: u64,
    /// The places of the required tests that nobody has started on, the smallest first.
    waiting: VecDeque<usize>,
    /// The places of the required tests that every remaining program has run on.
    finished: HashSet<usize>,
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
    /// A failure barely past a limit. The hunt goes on for one that will surely fail again.
    near_miss: Option<Found>,
    pub costliest: Costliest,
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
        let required = stress.search.required();
        let mut waiting: Vec<_> = (0..required.len()).collect();
        waiting.sort_by_key(|&place| required[place].weight);
        let state = |contestant: &Contestant| ProgramState {
            obstacle: contestant.program.obstacle.clone(),
            ..ProgramState::default()
        };
        Self {
            programs: stress.contestants.iter().map(state).collect(),
            inputs: 0,
            unchecked: 0,
            smallest_unchecked: None,
            only_compared: 0,
            waiting: waiting.into(),
            finished: HashSet::new(),
            drawn: HashMap::new(),
            seen: HashSet::new(),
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
            InputSource::Small | InputSource::Extreme | InputSource::Mutated => {
                let drawn = self.drawn.entry(source).or_default();
                *drawn += 1;
                Some(*drawn - 1)
            }
        }
    }

    pub fn finish_required(&mut self, place: usize) {
        self.finished.insert(place);
    }

    /// Counts an input that was tried, and returns how many there have been.
    pub fn count(&mut self, test: &Test, search: &dyn Search) -> u64 {
        match &test.answer {
            Some(Answer { source: AnswerSource::Program(_), .. }) => self.only_compared += 1,
            Some(_) => {}
            None => {
                self.unchecked += 1;
                let size = search.size(&test.input);
                let is_larger = |other: &NamedSize| other.size.amount > size.amount;
                if self.smallest_unchecked.as_ref().is_none_or(is_larger) {
                    self.smallest_unchecked = Some(NamedSize { name: test.label().into(), size });
                }
            }
        }
        self.inputs += 1;
        self.inputs
    }

    /// Takes in an attempt whose verdict is final.
    pub fn record(&mut self, program: usize, attempt: Attempt) {
        let state = &mut self.programs[program];
        let judgement = &attempt.judgement;
        let found = || Found { attempt: attempt.clone(), inputs_tried: self.inputs };
        if judgement.verdict.is_failure() && judgement.is_clear {
            state.failure.get_or_insert_with(found);
        } else if judgement.verdict.is_failure() {
            let is_milder =
                |miss: &Found| miss.attempt.judgement.cost.cpu_seconds < judgement.cost.cpu_seconds;
            if state.near_miss.as_ref().is_none_or(is_milder) {
                state.near_miss = Some(found());
            }
        }
        state.costliest.consider(attempt);
    }

    pub fn coverage(
        &self,
        stress: &Stress,
        excused: Option<ExcusedFailures>,
        had_error: bool,
    ) -> Coverage {
        let required = stress.search.required();
        let mut left_out: Vec<_> =
            (0..required.len()).filter(|place| !self.finished.contains(place)).collect();
        left_out.sort_by_key(|&place| std::cmp::Reverse(required[place].weight));
        Coverage {
            inputs: self.inputs,
            unchecked: self.unchecked,
            smallest_unchecked: self.smallest_unchecked.clone(),
            only_compared: self.only_compared,
            has_reference: stress.problem.has_reference(),
            excused,
            required: required.len(),
            left_out: left_out.into_iter().map(|place| required[place].name.clone()).collect(),
            was_cut_short: had_error || interrupt::raised(),
            is_validity_inferred: stress.search.is_validity_inferred(),
        }
    }
}

impl ProgramState {
    fn is_remaining(&self) -> bool {
        self.obstacle.is_none() && self.failure.is_none()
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

    /// Any of the kept inputs, to be mutated.
    pub fn pick(&self, rng: &mut Rng) -> Option<&Attempt> {
        self.slowest.get(rng.below(SLOWEST_KEPT + 1)).or(self.hungriest.as_ref())
    }
}
