//! Where a hunt gets the inputs of a user's problem: its tests, its generators, and their shape.

mod samples;
mod supply;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::vec;

use anyhow::{Result, ensure};

use super::stored::{self, StoredTest, TestFiles};
use super::{OwnProblem, extremes};
use crate::base::display::escape::printable;
use crate::base::locks::lock;
use crate::base::notices::Notices;
use crate::base::rng::Rng;
use crate::model::{Input, Oracle, Problem, Recipes, RequiredInput, Search, Selection};
use crate::problems::checking;
use crate::program::Executor;
use crate::shape::{self, RecipeBook, Rules, Scale, Shape};
use supply::SizedGenerator;

/// This many of the tiniest inputs are tried in order, between the random ones.
const LISTED_INPUTS: usize = 2000;
/// With no validator, this many inputs keep all that the samples do, before any breaks what may be chance.
const STRICT_INPUTS: usize = 200;

pub struct OwnSearch {
    problem: Arc<OwnProblem>,
    tests: Vec<TestFiles>,
    required: Vec<RequiredInput>,
    supplies: Vec<SizedGenerator>,
    /// Valid inputs, to infer the shape from.
    pub samples: Vec<Vec<u8>>,
    inferred: Mutex<Option<Inferred>>,
    /// The limits, once they have been looked for. Stated ones serve until then.
    limits: OnceLock<Option<Rules>>,
    book: OnceLock<RecipeBook>,
}

/// The shape is inferred when it is first needed, and again once a generator has shown its largest size.
struct Inferred {
    shape: Arc<Shape>,
    sample_count: usize,
    /// The tiniest inputs that have not been tried.
    tiniest: vec::IntoIter<Vec<u8>>,
}

impl OwnSearch {
    pub fn new(
        problem: &Arc<OwnProblem>,
        executor: &dyn Executor,
        selection: &Selection,
        notices: &Notices,
    ) -> Result<Self> {
        let mut tests = Vec::new();
        let mut required = Vec::new();
        for test in StoredTest::survey_all(chosen_tests(problem, selection, notices), notices) {
            required
                .push(RequiredInput { name: test.files.name.clone(), weight: test.input_bytes });
            tests.push(test.files);
        }
        let supplies = SizedGenerator::all(problem, executor, selection, notices)?;
        ensure!(
            !tests.is_empty()
                || !supplies.is_empty()
                || problem.validators.constraints.is_some()
                || !notices.bad_files().is_empty(),
            "{} has no inputs to start from; give --constraints, --generator or --cases",
            printable(problem.name())
        );
        let mut samples = samples::from_tests(problem, executor, &tests, &mut required)?;
        samples.extend(samples::from_generators(problem, executor, &supplies)?);
        Ok(Self {
            problem: Arc::clone(problem),
            tests,
            required,
            supplies,
            samples,
            inferred: Mutex::default(),
            limits: OnceLock::new(),
            book: OnceLock::new(),
        })
    }

    fn samples(&self) -> Vec<&[u8]> {
        let largest = self.supplies.iter().filter_map(SizedGenerator::largest_input);
        self.samples.iter().map(Vec::as_slice).chain(largest).collect()
    }

    fn known_limits(&self) -> Option<&Rules> {
        match self.limits.get() {
            Some(found) => found.as_ref(),
            None => self.problem.validators.constraints.as_ref().map(|stated| stated.rules()),
        }
    }

    fn with_inferred<T>(&self, work: impl FnOnce(&mut Inferred) -> T) -> T {
        let samples = self.samples();
        let has_validator = self.problem.validators.are_complete;
        let infer = || {
            let shape = match self.known_limits() {
                Some(known) => Shape::new(vec![known.clone()], &samples, has_validator),
                None => Shape::learn(&samples, has_validator),
            };
            let tiniest = shape.every_input(LISTED_INPUTS).into_iter();
            Inferred { shape: Arc::new(shape), sample_count: samples.len(), tiniest }
        };
        let mut inferred = lock(&self.inferred);
        inferred.take_if(|inferred| inferred.sample_count < samples.len());
        work(inferred.get_or_insert_with(infer))
    }

    fn shape(&self) -> Arc<Shape> {
        self.with_inferred(|inferred| Arc::clone(&inferred.shape))
    }

    /// The generator whose turn it is, and its own number for the input. `None` is the shape's turn.
    ///
    /// With no validator the generators alone say what is valid, so the shape gets no turn beside them.
    fn turn(&self, number: usize) -> Option<(&SizedGenerator, usize)> {
        let turns = self.supplies.len() + usize::from(self.problem.validators.are_complete);
        Some((self.supplies.get(number.checked_rem(turns)?)?, number / turns))
    }
}

/// As for a race, `--cases` adds to the folder's tests, and `--family` leaves them out.
fn chosen_tests(problem: &OwnProblem, selection: &Selection, notices: &Notices) -> Vec<TestFiles> {
    let mut tests = if selection.families.is_empty() { problem.tests.clone() } else { Vec::new() };
    tests.extend(checking::files_under(&selection.paths, notices, stored::inputs_under));
    tests
}

/// The size of small input `number`: from 1 to 10 in order, then at random below a rising limit.
fn small_size(rng: &mut Rng, number: usize) -> usize {
    if number < 40 {
        return 1 + number / 4;
    }
    let most = if rng.one_in(3) { (10 + number / 10).min(200) } else { 10 };
    rng.within(2..=most)
}

impl Search for OwnSearch {
    fn required(&self) -> &[RequiredInput] {
        &self.required
    }

    fn load(&self, executor: &dyn Executor, place: usize) -> Result<Input> {
        Ok(Input::given(self.problem.read(executor, &self.tests[place])?))
    }

    fn small(
        &self,
        executor: &dyn Executor,
        rng: &mut Rng,
        number: usize,
    ) -> Result<Option<Input>> {
        if let Some((supply, number)) = self.turn(number) {
            return supply.small(executor, number, small_size(rng, number) as u64);
        }
        if rng.one_in(2)
            && let Some(input) = self.with_inferred(|inferred| inferred.tiniest.next())
        {
            return Ok(Some(Input::made_up(input)));
        }
        let size = small_size(rng, number);
        let is_relaxed = number >= STRICT_INPUTS && rng.one_in(2);
        let scale = if is_relaxed { Scale::Relaxed(size) } else { Scale::UpTo(size) };
        Ok(self.shape().make(rng, scale).map(Input::made_up))
    }

    fn extreme(
        &self,
        executor: &dyn Executor,
        rng: &mut Rng,
        number: usize,
    ) -> Result<Option<Input>> {
        match self.turn(number) {
            Some((supply, number)) => supply.large(&self.problem, executor, rng, number),
            None => Ok(self.shape().make(rng, Scale::Extreme).map(Input::made_up)),
        }
    }

    fn mutate(&self, rng: &mut Rng, parent: &[u8]) -> Option<Vec<u8>> {
        self.shape().mutate(rng, parent)
    }

    fn shrink(&self, input: &[u8], oracle: &mut dyn Oracle) -> Result<Vec<u8>> {
        let samples: Vec<_> = self.samples.iter().map(Vec::as_slice).collect();
        shape::shrink(
            input,
            &samples,
            self.known_limits(),
            self.problem.validators.are_complete,
            oracle,
        )
    }

    fn is_validity_inferred(&self) -> bool {
        !self.problem.validators.are_complete
    }

    fn has_generator(&self) -> bool {
        !self.supplies.is_empty()
    }

    fn recipes(&self, executor: &dyn Executor, patience: Duration) -> Result<Option<&dyn Recipes>> {
        if self.limits.get().is_none() {
            let found = extremes::find_limits(&self.problem, executor, &self.samples, patience)?;
            if let Some(found) = self.limits.get_or_init(|| found) {
                let book = RecipeBook::new(found.clone())?;
                self.book.get_or_init(|| book);
                *lock(&self.inferred) = None;
            }
        }
        Ok(self.book.get().map(|book| book as &dyn Recipes))
    }
}
