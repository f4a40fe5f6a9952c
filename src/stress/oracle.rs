//! Answers a shrinker's question, "does this still fail?", by running the program.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Stress;
use super::policy::SHRINK_MARGIN;
use super::prepare::Preparer;
use super::resize::{Resizer, is_excess};
use crate::base::display::human::counted;
use crate::base::locks::lock;
use crate::base::order::Order;
use crate::base::sys::interrupt;
use crate::model::search::{Candidates, FailingCandidate};
use crate::model::{Answer, AnswerSource, Input, Judgement, Oracle, Recipes, Test, Verdict};
use crate::records::hunt::{Attempt, Failure, Shrinking};
use crate::runner::Contestant;

/// Each step that keeps a timeout takes seconds, so a recipe's input is cut only if it is this short.
const MAX_SLOW_BYTES: usize = 256;

struct ProgramOracle<'a> {
    stress: &'a Stress<'a>,
    preparer: &'a Preparer<'a>,
    contestant: Contestant<'a>,
    /// The programs whose output is the answer, if the problem has no reference.
    answerers: Vec<Contestant<'a>>,
    deadline: Instant,
    /// The failure that candidates must repeat.
    first: Attempt,
    /// Once a failing input has been answered, the shrinker may not drift to one that cannot be.
    needs_answer: bool,
    /// Hashes of the candidates that are invalid, or that do not fail.
    passed: HashSet<u64>,
    /// The candidates that fail, by their hashes.
    failed: HashMap<u64, KnownFailure>,
    /// The first error. From then on the shrinker is told to stop, so that its best is not lost.
    error: Option<anyhow::Error>,
}

/// All of an attempt but its input, of which a long shrink would pile up too many.
#[derive(Clone)]
struct KnownFailure {
    judgement: Judgement,
    answer: Option<Answer>,
}

/// A candidate that was tried.
struct TriedCandidate {
    place: usize,
    hash: u64,
    /// It has an attempt only if the candidate fails.
    outcome: Result<Option<Attempt>>,
}

/// Makes the witness as small as the time allows. After an error it is the best so far.
pub fn shrink(
    stress: &Stress,
    preparer: &Preparer,
    recipes: Option<&dyn Recipes>,
    contestant: Contestant,
    survivors: &[Contestant],
    failure: &mut Failure,
) -> Result<()> {
    let first = failure.witness.clone();
    let source = first.test.answer.as_ref().map(|answer| answer.source.clone());
    let mut answerers = survivors.to_vec();
    if let Some(AnswerSource::Program(answerer)) = &source {
        answerers = stress.contestants.to_vec();
        answerers.retain(|other| other.program.name == *answerer);
    }
    let has_answers = stress.problem.has_reference() || !answerers.is_empty();
    if first.judgement.verdict == Verdict::Wa && !has_answers {
        failure.shrinking = Shrinking::LacksAnswers;
        return Ok(());
    }

    let deadline = Instant::now() + stress.shrink_time;
    let verdict = first.judgement.verdict;
    let found = Arc::clone(&first.test);
    let mut is_finished = true;
    if let Some(recipes) = recipes.filter(|_| first.recipe.is_some()) {
        (stress.status)(&format!(
            "found {verdict} in {}; trying smaller sizes",
            contestant.program.name
        ));
        let resizer = Resizer { recipes, preparer, contestant, answerers: &answerers, deadline };
        let resized = resizer.shrink(failure);
        failure.size = stress.search.size(&failure.witness.test.input);
        failure.recipe.clone_from(&failure.witness.recipe);
        is_finished = resized?;
    }

    let first = failure.witness.clone();
    let mut oracle = ProgramOracle {
        stress,
        preparer,
        contestant,
        answerers,
        deadline,
        first: first.clone(),
        needs_answer: source.is_some_and(|source| source != AnswerSource::File),
        passed: HashSet::new(),
        failed: HashMap::new(),
        error: None,
    };
    if is_worth_cutting(&first) {
        oracle.announce(&first);
        let smallest = stress.search.shrink(&first.test.input, &mut oracle)?;
        if let Some(attempt) = oracle.recall(&smallest) {
            failure.size = stress.search.size(&smallest);
            failure.witness = attempt;
        }
        is_finished = !oracle.is_out_of_time();
    }
    if is_finished {
        failure.shrinking = Shrinking::Finished;
    }
    // The reference may have been spared the smallest input so far.
    let witness = &mut failure.witness;
    let answered = if witness.test.answer.is_none() && !Arc::ptr_eq(&witness.test, &found) {
        preparer.answered(&witness.test, &oracle.answerers)
    } else {
        Ok(None)
    };
    if let Ok(Some(test)) = &answered {
        witness.test = Arc::clone(test);
    }
    oracle.error.map_or(answered.map(drop), Err)
}

/// A near miss has no margin to spend. A costly input is best left as its recipe describes it.
fn is_worth_cutting(Attempt { test, recipe, judgement, .. }: &Attempt) -> bool {
    match judgement.verdict {
        Verdict::Tle => {
            judgement.is_clear && (recipe.is_none() || test.input.len() <= MAX_SLOW_BYTES)
        }
        verdict => recipe.is_none() || !is_excess(verdict),
    }
}

impl Oracle for ProgramOracle<'_> {
    fn first_failing(&mut self, candidates: &mut Candidates) -> Option<FailingCandidate> {
        self.search(candidates).unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            None
        })
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.deadline || interrupt::raised() || self.error.is_some()
    }
}

impl ProgramOracle<'_> {
    fn search(&mut self, candidates: &mut Candidates) -> Result<Option<FailingCandidate>> {
        let mut candidates = candidates.enumerate().fuse();
        loop {
            let trials = self.try_side_by_side(&mut candidates);
            interrupt::check()?;
            if trials.is_empty() {
                return Ok(None);
            }
            for TriedCandidate { place, hash, outcome } in trials {
                let Some(attempt) = self.confirmed(outcome?)? else {
                    self.passed.insert(hash);
                    continue;
                };
                self.announce(&attempt);
                self.needs_answer |= attempt.is_made_up && attempt.test.answer.is_some();
                let answer = attempt.test.answer.clone();
                self.failed.insert(hash, KnownFailure { judgement: attempt.judgement, answer });
                return Ok(Some(FailingCandidate { place, input: attempt.test.input.clone() }));
            }
        }
    }

    /// Each worker takes the next candidate as soon as it is free, until one of them fails.
    /// The trials are in the order of the candidates, so the number of workers changes no result.
    fn try_side_by_side(
        &self,
        candidates: impl Iterator<Item = (usize, Option<Vec<u8>>)> + Send,
    ) -> Vec<TriedCandidate> {
        let candidates = Mutex::new(candidates);
        let started = Mutex::new(HashSet::new());
        let has_ended = AtomicBool::new(false);
        let shares = self.stress.workers.broadcast(|_| {
            let mut trials = Vec::new();
            while !has_ended.load(Relaxed) && !self.is_out_of_time() {
                let mut queue = lock(&candidates);
                let Some((place, candidate)) = queue.next() else { break };
                let Some(bytes) = candidate else { continue };
                let hash = xxh3_64(&bytes);
                if self.passed.contains(&hash) || !lock(&started).insert(hash) {
                    continue;
                }
                drop(queue);
                let outcome = self.failing_attempt(&bytes);
                has_ended.fetch_or(!matches!(outcome, Ok(None)), Relaxed);
                trials.push(TriedCandidate { place, hash, outcome });
            }
            trials
        });
        let mut trials: Vec<_> = shares.into_iter().flatten().collect();
        trials.order_by_key(|trial| trial.place);
        trials
    }

    fn failing_attempt(&self, bytes: &[u8]) -> Result<Option<Attempt>> {
        if let Some(attempt) = self.recall(bytes) {
            return Ok(Some(attempt));
        }
        let mut input = self.candidate(bytes);
        // Only these verdicts depend on the answer. For the others, the reference is asked only
        // where it must stand in for a validator.
        let answer_comes_first = matches!(self.first.judgement.verdict, Verdict::Wa | Verdict::Ole);
        if !self.preparer.is_valid(&input)? || answer_comes_first && !self.answer(&mut input)? {
            return Ok(None);
        }
        let judgement = self.preparer.judge(self.contestant, &input.test, true, SHRINK_MARGIN)?;
        let Some(judgement) = judgement.filter(|judgement| self.is_same_failure(judgement)) else {
            return Ok(None);
        };
        let needs_vouching = !answer_comes_first && self.stress.search.is_validity_inferred();
        if needs_vouching && !self.answer(&mut input)? {
            return Ok(None);
        }
        Ok(Some(Attempt { test: Arc::new(input.test), is_made_up: true, recipe: None, judgement }))
    }

    /// The attempt on an input that is known to fail.
    fn recall(&self, bytes: &[u8]) -> Option<Attempt> {
        if bytes == self.first.test.input {
            return Some(self.first.clone());
        }
        let KnownFailure { judgement, answer } = self.failed.get(&xxh3_64(bytes))?.clone();
        let test = Test { answer, ..self.candidate(bytes).test };
        Some(Attempt { test: Arc::new(test), is_made_up: true, recipe: None, judgement })
    }

    /// It is run and checked in the same way as the test that it comes from.
    fn candidate(&self, bytes: &[u8]) -> Input {
        let mut input = Input::made_up(bytes.to_vec());
        input.test.settings = self.first.test.settings.clone();
        input
    }

    /// Returns whether the candidate is still of use.
    fn answer(&self, input: &mut Input) -> Result<bool> {
        let is_valid = self.preparer.answer(input, &self.answerers)?;
        Ok(is_valid && (input.test.answer.is_some() || !self.needs_answer))
    }

    /// Gives a failure that others may have caused its second run, now that nothing else runs.
    fn confirmed(&self, attempt: Option<Attempt>) -> Result<Option<Attempt>> {
        let Some(mut attempt) = attempt else { return Ok(None) };
        attempt.judgement = self.contestant.confirm(&attempt.test, attempt.judgement)?;
        Ok(self.is_same_failure(&attempt.judgement).then_some(attempt))
    }

    /// A failure must stay well past its limit, or the smallest input would be one that barely
    /// fails. Memory is steady from run to run, so a near miss there may stay one.
    fn is_same_failure(&self, judgement: &Judgement) -> bool {
        let first = &self.first.judgement;
        let may_be_close = !first.is_clear && first.verdict == Verdict::Mle;
        judgement.verdict == first.verdict && (judgement.is_clear || may_be_close)
    }

    fn announce(&self, attempt: &Attempt) {
        let size = self.stress.search.size(&attempt.test.input);
        (self.stress.status)(&format!(
            "found {} in {}; shrinking it: {}",
            attempt.judgement.verdict,
            self.contestant.program.name,
            counted(size.amount, size.unit)
        ));
    }
}
