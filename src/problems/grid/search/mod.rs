//! What a hunt needs from a grid problem: new inputs, costlier ones and smaller ones.

mod edit;
mod inputs;
mod shrink;

use std::slice;

use anyhow::Result;

use super::format::{Block, Draft, clean};
use super::{GridProblem, datasets};
use crate::base::notices::Notices;
use crate::base::rng::Rng;
use crate::base::workers::Workers;
use crate::model::{
    Dataset, Extent, Input, InputSize, Oracle, Purpose, RequiredInput, Search, Selection, Test,
};
use crate::program::Executor;

pub struct GridSearch<'a> {
    problem: &'static GridProblem,
    workers: &'a Workers,
    seed: u64,
    datasets: Vec<Dataset>,
    required: Vec<RequiredInput>,
    /// Where each of the required inputs is found.
    addresses: Vec<Address>,
}

struct Address {
    dataset: usize,
    extent: Extent,
}

impl<'a> GridSearch<'a> {
    /// It requires the judge suite, and whatever else the selection chooses.
    pub fn new(
        problem: &'static GridProblem,
        selection: &Selection,
        workers: &'a Workers,
        notices: &Notices,
    ) -> Result<Self> {
        let selection = Selection { suite: Some("judge".into()), ..selection.clone() };
        let datasets = datasets::select(Some(problem), &selection, Purpose::Programs, notices)?;
        let mut required = Vec::new();
        let mut addresses = Vec::new();
        for (dataset, Dataset { name, outline, .. }) in datasets.iter().enumerate() {
            for test in 0..outline.tests() {
                let extent = outline.extent(test);
                let name = if outline.tests() == 1 {
                    name.clone()
                } else {
                    format!("{name}/{}", test + 1)
                };
                required.push(RequiredInput { name, weight: extent.weight });
                addresses.push(Address { dataset, extent });
            }
        }
        Ok(Self { problem, workers, seed: selection.seed, datasets, required, addresses })
    }

    /// Every input of a hunt has passed the strict check, so it always scans.
    fn cases(&self, input: &[u8]) -> Vec<Draft> {
        clean::scan(input, &self.problem.format).iter().flatten().map(Block::draft).collect()
    }

    fn made_up(&self, cases: &[Draft]) -> Option<Input> {
        Some(Input::made_up(self.problem.format.print(cases)))
    }
}

impl Search for GridSearch<'_> {
    fn required(&self) -> &[RequiredInput] {
        &self.required
    }

    fn load(&self, executor: &dyn Executor, place: usize) -> Result<Input> {
        let Address { dataset, extent } = &self.addresses[place];
        let source = &self.datasets[*dataset].source;
        let test =
            source.load(self.workers, executor, slice::from_ref(extent), Vec::new())?.remove(0);
        // The hunt has no use for the parsed cases, and keeps some tests for long.
        let mut unparsed = Test::new(&self.required[place].name, test.input);
        unparsed.answer = test.answer;
        Ok(Input::given(unparsed))
    }

    fn small(&self, _: &dyn Executor, rng: &mut Rng, number: usize) -> Result<Option<Input>> {
        Ok(self.made_up(&inputs::small(self.problem, rng, number)))
    }

    fn extreme(&self, _: &dyn Executor, rng: &mut Rng, _: usize) -> Result<Option<Input>> {
        Ok(self.made_up(&inputs::extreme(self.problem, rng)))
    }

    fn mutate(&self, rng: &mut Rng, parent: &[u8]) -> Option<Vec<u8>> {
        Some(self.problem.format.print(&inputs::mutate(self.problem, rng, &self.cases(parent))))
    }

    fn shrink(&self, input: &[u8], oracle: &mut dyn Oracle) -> Result<Vec<u8>> {
        let smallest = shrink::shrink(self.problem, self.seed, self.cases(input), oracle);
        Ok(self.problem.format.print(&smallest))
    }

    fn size(&self, input: &[u8]) -> InputSize {
        let blocks = clean::scan(input, &self.problem.format).unwrap_or_default();
        InputSize { amount: blocks.iter().map(|block| block.size.cells()).sum(), unit: "cell" }
    }

    fn is_validity_inferred(&self) -> bool {
        false
    }
}
