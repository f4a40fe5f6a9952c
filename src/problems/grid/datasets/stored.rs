//! Cases that lie in files. Only a summary of each file is held until its cases are needed.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::making::{self, NamedDraft};
use crate::base::display::escape::printable;
use crate::base::files::{Location, Pair};
use crate::base::reading::unpack;
use crate::base::workers::Workers;
use crate::model::{
    Dataset, Extent, LAUNCH_WEIGHT, Outline, Provenance, Purpose, Test, TestSource,
};
use crate::problems::grid::format::{Block, answers, clean};
use crate::problems::grid::input::Raw;
use crate::problems::grid::truth::Truth;
use crate::problems::grid::{GridProblem, Spec};
use crate::program::Executor;

/// At least one file, all of one problem.
pub struct StoredFiles(Vec<StoredFile>);

pub struct StoredFile {
    pub problem: &'static GridProblem,
    location: Location,
    /// The K for a file that has none.
    steps: Option<u64>,
    /// The number of its first case in the dataset.
    first: u64,
    /// One for each case.
    weights: Vec<u64>,
    answers: Option<Vec<u64>>,
    /// The first of the judge's limits on sizes, steps and cases that it is past.
    broken_limit: Option<String>,
    /// A hash of the cleaned text, so that line ends and encoding do not change it.
    digest: u64,
}

impl StoredFiles {
    pub fn new(mut files: Vec<StoredFile>) -> Self {
        let mut next_case = 0;
        for file in &mut files {
            file.first = next_case;
            next_case = file.cases().end;
        }
        Self(files)
    }

    pub fn broken_limit(&self) -> Option<String> {
        self.0.iter().find_map(|file| file.broken_limit.clone())
    }

    pub fn into_dataset(self, name: String, purpose: Purpose) -> Dataset {
        Dataset {
            problem: self.0[0].problem.shared(),
            name,
            provenance: Provenance::default(),
            outline: Outline::Listed(
                self.0.iter().flat_map(|file| file.extents(purpose)).collect(),
            ),
            digest: self.digest(),
            source: Box::new(self),
        }
    }

    fn digest(&self) -> String {
        let mut hash = Xxh3::new();
        for file in &self.0 {
            hash.update(file.location.name.as_bytes());
            for answer in file.answers.iter().flatten() {
                hash.update(&answer.to_le_bytes());
            }
            hash.update(&file.digest.to_le_bytes());
        }
        format!("{:016x}", hash.digest())
    }

    fn place_of(&self, test: &Extent) -> usize {
        self.0.partition_point(|file| file.cases().end <= test.cases.start)
    }
}

impl TestSource for StoredFiles {
    fn load(
        &self,
        workers: &Workers,
        _: &dyn Executor,
        tests: &[Extent],
        spent: Vec<Test>,
    ) -> Result<Vec<Test>> {
        workers.install(|| spent.into_par_iter().for_each(drop));
        let by_file = tests.par_chunk_by(|one, other| self.place_of(one) == self.place_of(other));
        let load = |tests: &[Extent]| self.0[self.place_of(&tests[0])].load(tests);
        let loaded: Vec<_> = workers.install(|| by_file.map(load).collect::<Result<_>>())?;
        Ok(loaded.into_iter().flatten().collect())
    }
}

impl StoredFile {
    /// Reads an input and its answers. Also returns notices of what was assumed about them.
    pub fn survey(
        pair: &Pair,
        problem: Option<&'static GridProblem>,
        steps: Option<u64>,
    ) -> Result<(Self, Vec<String>)> {
        let bytes = pair.input.read()?;
        let read = Raw { bytes: &bytes, name: &pair.input.shown, steps }.read(problem)?;

        let spec = |block: &Block| Spec { size: block.size, steps: clean::number(block.footer) };
        let specs: Vec<_> = read.blocks().iter().map(spec).collect();
        let judge = &read.problem.judge;
        let broken_limit = judge
            .objection_to_count(specs.len())
            .or_else(|| specs.iter().find_map(|&spec| judge.objection_to_spec(spec)));
        let answers = pair.answer.as_ref().map(|file| read_answers(file, specs.len()));
        let (answers, answer_notice) = answers.transpose()?.unzip();
        let notices = read.notes.line(&pair.input.shown).into_iter().chain(answer_notice.flatten());
        let file = Self {
            problem: read.problem,
            location: pair.input.clone(),
            steps,
            first: 0,
            weights: specs.iter().map(|spec| making::weight(spec.size, spec.steps)).collect(),
            answers,
            broken_limit,
            digest: xxh3_64(&read.text),
        };
        Ok((file, notices.collect()))
    }

    fn cases(&self) -> Range<u64> {
        self.first..self.first + self.weights.len() as u64
    }

    fn extents(&self, purpose: Purpose) -> Vec<Extent> {
        if purpose == Purpose::Programs {
            let weight = LAUNCH_WEIGHT + self.weights.iter().sum::<u64>();
            return vec![Extent { cases: self.cases(), weight }];
        }
        let extent = |(index, &weight)| Extent { cases: index..index + 1, weight };
        self.cases().zip(&self.weights).map(extent).collect()
    }

    /// Reads the file again, and makes tests of some of its cases.
    fn load(&self, tests: &[Extent]) -> Result<Vec<Test>> {
        let shown = &self.location.shown;
        let bytes = self.location.read()?;
        let read =
            Raw { bytes: &bytes, name: shown, steps: self.steps }.read(Some(self.problem))?;
        ensure!(xxh3_64(&read.text) == self.digest, "{} changed during the run", printable(shown));
        let blocks = read.blocks();
        let make = |truth: &mut Truth, Extent { cases, .. }: &Extent| {
            let drafts: Vec<_> = cases.clone().map(|index| self.draft(&blocks, index)).collect();
            let is_whole_file = *cases == self.cases();
            let name = if is_whole_file { &self.location.name } else { &drafts[0].name }.clone();
            let mut test = Test { name, index: cases.start, ..Test::default() };
            making::fill_test(&mut test, self.problem, truth, drafts.into_iter())?;
            Ok(test)
        };
        tests.par_iter().map_init(|| Truth::new(self.problem), make).collect()
    }

    fn draft(&self, blocks: &[Block], index: u64) -> NamedDraft {
        let place = (index - self.first) as usize;
        let file = &self.location.name;
        NamedDraft {
            name: if blocks.len() == 1 { file.clone() } else { format!("{file}#{}", place + 1) },
            draft: blocks[place].draft(),
            answer: self.answers.as_ref().map(|answers| answers[place]),
        }
    }
}

/// Also returns a notice of what was assumed about the file.
fn read_answers(file: &Location, cases: usize) -> Result<(Vec<u64>, Option<String>)> {
    let bytes = file.read()?;
    let bytes = unpack::gunzip(&bytes).with_context(|| printable(&file.shown).into_owned())?;
    let (answers, notes) =
        answers::read(&bytes, cases).map_err(|fault| fault.in_file(&file.shown))?;
    Ok((answers, notes.line(&file.shown)))
}
