//! Answers a shrinker's question, "does this still fail?", by running the program.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Stress;
use super::prepare::Preparer;
use crate::base::display::human::counted;
use crate::base::sys::interrupt;
use crate::model::{Answer, AnswerSource, Input, Judgement, Oracle, Test, Verdict};
use crate::records::hunt::{Attempt, Failure, Shrinking};
use crate::runner::Contestant;

struct ProgramOracle<'a> {
    stress: &'a Stress<'a>,
    preparer: &'a Preparer<'a>,
    contestant: Contestant<'a>,
    /// The programs whose output is the answer, if the problem has no reference.
    lenders: Vec<Contestant<'a>>,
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

/// Makes the witness as small as the time allows. After an error it is the best so far.
pub fn shrink(
    stress: &Stress,
    preparer: &Preparer,
    contestant: Contestant,
    survivors: &[Contestant],
    failure: &mut Failure,
) -> Result<()> {
    let first = failure.witness.clone();
    let source = first.test.answer.as_ref().map(|answer| &answer.source);
    let mut lenders = survivors.to_vec();
    if let Some(AnswerSource::Program(lender)) = source {
        lenders = stress.contestants.to_vec();
        lenders.retain(|other| other.program.name == *lender);
    }
    let has_answers = stress.problem.has_reference() || !lenders.is_empty();
    if first.judgement.verdict == Verdict::Wa && !has_answers {
        failure.shrinking = Shrinking::LacksAnswers;
        return Ok(());
    }

    let mut oracle = ProgramOracle {
        stress,
        preparer,
        contestant,
        lenders,
        deadline: Instant::now() + stress.shrink_time,
        first: first.clone(),
        needs_answer: source.is_some_and(|source| *source != AnswerSource::File),
        passed: HashSet::new(),
        failed: HashMap::new(),
        error: None,
    };
    oracle.announce(&first);
    let smallest = stress.search.shrink(&first.test.input, &mut oracle)?;
    if let Some(attempt) = oracle.recall(&smallest) {
        failure.size = stress.search.size(&smallest);
        failure.witness = attempt;
    }
    if !oracle.is_out_of_time() {
        failure.shrinking = Shrinking::Finished;
    }
    let answered = oracle.answer_at_last(&mut failure.witness);
    oracle.error.map_or(answered, Err)
}

impl Oracle for ProgramOracle<'_> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Result<Option<usize>> {
        Ok(self.search(candidates).unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            None
        }))
    }

    fn width(&self) -> usize {
        self.stress.workers.count()
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.deadline || interrupt::raised() || self.error.is_some()
    }
}

impl ProgramOracle<'_> {
    fn search(&mut self, candidates: &[Vec<u8>]) -> Result<Option<usize>> {
        let mut next = 0;
        while next < candidates.len() {
            let results = self.try_side_by_side(&candidates[next..])?;
            if results.is_empty() {
                break;
            }
            for result in results {
                let hash = xxh3_64(&candidates[next]);
                if let Some(attempt) = self.confirmed(result)? {
                    self.announce(&attempt);
                    self.needs_answer |= attempt.is_made_up && attempt.test.answer.is_some();
                    let answer = attempt.test.answer.clone();
                    self.failed.insert(hash, KnownFailure { judgement: attempt.judgement, answer });
                    return Ok(Some(next));
                }
                self.passed.insert(hash);
                next += 1;
            }
        }
        Ok(None)
    }

    /// The results of the first few candidates: no new one is started once one has failed.
    fn try_side_by_side(&self, candidates: &[Vec<u8>]) -> Result<Vec<Option<Attempt>>> {
        let first_failure = AtomicUsize::new(usize::MAX);
        self.stress.workers.map_while(|place| {
            let is_needed = place < first_failure.load(Relaxed) && !self.is_out_of_time();
            let Some(candidate) = candidates.get(place).filter(|_| is_needed) else {
                return Ok(None);
            };
            let attempt = self.failing_attempt(candidate)?;
            if attempt.is_some() {
                first_failure.fetch_min(place, Relaxed);
            }
            Ok(Some(attempt))
        })
    }

    fn failing_attempt(&self, bytes: &[u8]) -> Result<Option<Attempt>> {
        if self.passed.contains(&xxh3_64(bytes)) {
            return Ok(None);
        }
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
        let judgement = self.preparer.judge(self.contestant, &input.test, true)?;
        let Some(judgement) = judgement.filter(|judgement| self.is_same_failure(judgement)) else {
            return Ok(None);
        };
        let needs_vouching = !answer_comes_first && self.stress.search.is_validity_inferred();
        if needs_vouching && !self.answer(&mut input)? {
            return Ok(None);
        }
        Ok(Some(Attempt { test: Arc::new(input.test), is_made_up: true, judgement }))
    }

    /// The attempt on an input that is known to fail.
    fn recall(&self, bytes: &[u8]) -> Option<Attempt> {
        if bytes == self.first.test.input {
            return Some(self.first.clone());
        }
        let KnownFailure { judgement, answer } = self.failed.get(&xxh3_64(bytes))?.clone();
        let test = Test { answer, ..self.candidate(bytes).test };
        Some(Attempt { test: Arc::new(test), is_made_up: true, judgement })
    }

    /// It is run and checked in the same way as the test that it comes from.
    fn candidate(&self, bytes: &[u8]) -> Input {
        let mut input = Input::made_up(bytes.to_vec());
        input.test.settings = self.first.test.settings.clone();
        input
    }

    /// Gives the smallest input its answer, if the reference was spared it so far.
    fn answer_at_last(&self, witness: &mut Attempt) -> Result<()> {
        if witness.test.answer.is_none() && !Arc::ptr_eq(&witness.test, &self.first.test) {
            let mut input = self.candidate(&witness.test.input);
            self.preparer.answer(&mut input, &self.lenders)?;
            witness.test = Arc::new(input.test);
        }
        Ok(())
    }

    /// Returns whether the candidate is still of use.
    fn answer(&self, input: &mut Input) -> Result<bool> {
        let is_valid = self.preparer.answer(input, &self.lenders)?;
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
