//! Where a hunt gets the inputs of a user's problem: its tests, its generators, and their shape.

mod samples;
mod supply;

use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};

use super::OwnProblem;
use super::stored::{self, StoredTest, TestFiles};
use crate::base::display::escape::printable;
use crate::base::locks::lock;
use crate::base::notices::Notices;
use crate::base::rng::Rng;
use crate::model::{Input, Oracle, Problem, RequiredInput, Search, Selection};
use crate::problems::checking;
use crate::program::Executor;
use crate::shape::{self, Scale, Shape};
use supply::SizedGenerator;

pub struct OwnSearch {
    problem: Arc<OwnProblem>,
    tests: Vec<TestFiles>,
    required: Vec<RequiredInput>,
    supplies: Vec<SizedGenerator>,
    /// Valid inputs, to infer the shape from.
    samples: Vec<Vec<u8>>,
    inferred: Mutex<Option<Inferred>>,
}

/// The shape is inferred when it is first needed, and again once a generator has shown its largest size.
struct Inferred {
    shape: Arc<Shape>,
    sample_count: usize,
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
        for test in chosen_tests(problem, selection, notices) {
            match StoredTest::survey(test.clone()) {
                Ok((surveyed, notice)) => {
                    notices.note_all(notice);
                    required.push(RequiredInput {
                        name: test.name.clone(),
                        weight: surveyed.input_bytes,
                    });
                    tests.push(test);
                }
                Err(error) => notices.bad_file(error),
            }
        }
        let supplies = SizedGenerator::all(problem, executor, selection, notices)?;
        ensure!(
            !tests.is_empty() || !supplies.is_empty() || !notices.bad_files().is_empty(),
            "{} has no inputs to start from; give --generator or --cases",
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
        })
    }

    fn samples(&self) -> Vec<&[u8]> {
        let largest = self.supplies.iter().filter_map(SizedGenerator::largest_input);
        self.samples.iter().map(Vec::as_slice).chain(largest).collect()
    }

    fn shape(&self) -> Arc<Shape> {
        let samples = self.samples();
        let mut inferred = lock(&self.inferred);
        inferred.take_if(|inferred| inferred.sample_count < samples.len());
        let infer = || Inferred {
            shape: Arc::new(Shape::learn(&samples, self.problem.has_every_validator)),
            sample_count: samples.len(),
        };
        Arc::clone(&inferred.get_or_insert_with(infer).shape)
    }

    /// The generator whose turn it is, and its own number for the input. `None` is the shape's turn.
    ///
    /// With no validator the generators alone say what is valid, so the shape gets no turn beside them.
    fn turn(&self, number: usize) -> Option<(&SizedGenerator, usize)> {
        let turns = self.supplies.len() + usize::from(self.problem.has_every_validator);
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
        let scale = Scale::UpTo(small_size(rng, number));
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
        shape::shrink(input, &samples, None, self.problem.has_every_validator, oracle)
    }

    fn is_validity_inferred(&self) -> bool {
        !self.problem.has_every_validator
    }
}
