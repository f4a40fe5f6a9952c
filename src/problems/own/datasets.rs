//! The datasets of a user's problem: its stored tests, and the cases that are made for it.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::OwnProblem;
use super::generator::{self, Generator};
use super::stored::{self, StoredTest, TestFiles};
use crate::base::display::escape::printable;
use crate::base::files;
use crate::base::names::choose;
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::{
    Answer, CHUNK_BYTES, Dataset, Extent, LAUNCH_WEIGHT, Outline, Problem, Provenance, Selection,
    Test, TestSource, check_count,
};
use crate::program::Executor;

/// The name of the dataset that a folder's own tests make.
const OWN_TESTS: &str = "tests";
/// Several programs start for each case. This keeps a chunk, which Ctrl-C loses, to a few dozen.
const MADE_WEIGHT: u64 = 8 * LAUNCH_WEIGHT;
const USUAL_COUNT: u64 = 20;
/// A size is asked for in order to time large cases, and those are slow.
const USUAL_COUNT_OF_A_SIZE: u64 = 5;

/// Where the tests of one dataset come from.
pub trait Cases: Send + Sync {
    /// Case number `index`, which is valid. It has an answer only if one is stored.
    fn input(&self, problem: &OwnProblem, executor: &dyn Executor, index: u64) -> Result<Test>;

    fn answer(
        &self,
        problem: &OwnProblem,
        executor: &dyn Executor,
        test: &Test,
    ) -> Result<Option<Answer>> {
        problem.answer(executor, test)
    }
}

/// The cases that one generator, or one family of recipes, makes at one size.
pub struct Batch {
    pub family: String,
    pub summary: String,
    pub size: Option<u64>,
    pub count: u64,
    /// All that decides the bytes of the cases.
    pub identity: String,
    pub cases: Box<dyn Cases>,
}

struct GeneratedCases {
    generator: Generator,
    size: Option<u64>,
    seed: u64,
}

struct CaseLoader {
    problem: Arc<OwnProblem>,
    cases: Box<dyn Cases>,
}

impl OwnProblem {
    /// `--cases` adds to the folder's tests, and `--family` leaves those out.
    pub(super) fn stored_datasets(
        self: &Arc<Self>,
        selection: &Selection,
        notices: &Notices,
    ) -> Vec<Dataset> {
        let mut datasets = Vec::new();
        if selection.families.is_empty() {
            datasets.extend(self.own_dataset(notices));
        }
        for path in &selection.paths {
            match stored::inputs_under(path, notices) {
                Ok(tests) => datasets.extend(self.stored(files::short_name(path), tests, notices)),
                Err(error) => notices.bad_file(error),
            }
        }
        datasets
    }

    /// The tests in the problem's folder, if there are any.
    pub fn own_dataset(self: &Arc<Self>, notices: &Notices) -> Option<Dataset> {
        self.stored(OWN_TESTS.into(), self.tests.clone(), notices)
    }

    /// `None` if there is no test that can be read.
    fn stored(
        self: &Arc<Self>,
        name: String,
        unread: Vec<TestFiles>,
        notices: &Notices,
    ) -> Option<Dataset> {
        let tests = StoredTest::survey_all(unread, notices);
        let mut hash = Xxh3::new();
        let mut extents = Vec::new();
        for (index, test) in (0..).zip(&tests) {
            hash.update(&test.digest.to_le_bytes());
            extents
                .push(Extent { cases: index..index + 1, weight: LAUNCH_WEIGHT + test.input_bytes });
        }
        (!tests.is_empty()).then(|| Dataset {
            problem: Arc::clone(self) as Arc<dyn Problem>,
            name,
            provenance: Provenance::default(),
            outline: Outline::Listed(extents),
            digest: format!("{:016x}", hash.digest()),
            source: Box::new(CaseLoader { problem: Arc::clone(self), cases: Box::new(tests) }),
        })
    }

    /// Each chosen generator at each size.
    pub(super) fn generated(
        &self,
        executor: &dyn Executor,
        selection: &Selection,
        notices: &Notices,
    ) -> Result<Vec<Batch>> {
        let seed = selection.seed;
        let mut batches = Vec::new();
        let generators = self.chosen_generators(executor, selection, notices)?;
        let sizes = sizes(selection)?;
        for generator in generators {
            let sizes = generator.accepted(&sizes);
            let program = &generator.tool.program;
            let count = selection.count.unwrap_or(usual_count(generator, sizes));
            let usual_size = generator.needs_size().then_some(generator::USUAL_SIZE);
            for size in sizes_or(sizes, usual_size) {
                batches.push(Batch {
                    family: generator.family.clone(),
                    summary: format!("made by {}", program.name),
                    size,
                    count,
                    identity: format!("{} {size:?} {seed} {count}", program.digest),
                    cases: Box::new(GeneratedCases { generator: generator.clone(), size, seed }),
                });
            }
        }
        Ok(batches)
    }

    /// Checks the options against them, and tries each one out, for warnings.
    pub(super) fn chosen_generators(
        &self,
        executor: &dyn Executor,
        selection: &Selection,
        notices: &Notices,
    ) -> Result<Vec<&Generator>> {
        ensure!(selection.suite.is_none(), "--suite is for the built-in problems");
        ensure!(selection.steps.is_empty(), "--steps is for growth; a generator takes --size");
        let generators = self.named_generators(&selection.families)?;
        let sizes = sizes(selection)?;
        ensure!(
            sizes.is_empty() || generators.iter().any(|generator| generator.accepts_size()),
            "--size needs a generator that takes it, as in --generator 'gen.py {{seed}} {{size}}'"
        );
        ensure!(selection.count.is_none() || !generators.is_empty(), "--count needs a generator");
        let count = selection.count.map(check_count).transpose()?;

        for generator in &generators {
            let sizes = generator.accepted(&sizes);
            notices.warn_all(generator.warning(executor, selection.seed, sizes)?);
            if count > Some(1) && !generator.takes_seed() {
                let title = printable(&generator.tool.title()).into_owned();
                notices.warn(format!("{title} has no {{seed}}, so its cases are all the same"));
            }
        }
        Ok(generators)
    }

    fn named_generators(&self, families: &[String]) -> Result<Vec<&Generator>> {
        for name in families {
            let known = self.generators.iter().map(|generator| &*generator.family);
            choose("family", name, known.chain(["all"]), |name| name)?;
        }
        let is_chosen = |generator: &&Generator| {
            families.is_empty()
                || families.iter().any(|name| *name == generator.family || name == "all")
        };
        Ok(self.generators.iter().filter(is_chosen).collect())
    }
}

fn usual_count(generator: &Generator, sizes: &[u64]) -> u64 {
    match sizes {
        _ if !generator.takes_seed() => 1,
        [] => USUAL_COUNT,
        _ => USUAL_COUNT_OF_A_SIZE,
    }
}

/// The sizes that the user asks for, in ascending order. `1e5` and `100_000` are sizes too.
pub fn sizes(selection: &Selection) -> Result<Vec<u64>> {
    let mut sizes = Vec::new();
    for text in &selection.sizes {
        let digits = text.trim().replace('_', "");
        if digits.len() > 1 && digits.starts_with('0') {
            bail!(
                "--size {}: a comma separates two sizes, so write a thousand as 1000",
                printable(text)
            );
        }
        let scientific = digits
            .parse::<f64>()
            .ok()
            .filter(|size| size.fract() == 0.0 && (0.0..1e19).contains(size));
        let size = digits.parse().ok().or(scientific.map(|size| size as u64));
        sizes.push(size.with_context(|| {
            format!("--size {}: for this problem a size is one whole number", printable(text))
        })?);
    }
    sizes.sort_unstable();
    sizes.dedup();
    Ok(sizes)
}

/// The size of each batch: those that the user names, or else the usual one.
pub fn sizes_or(named: &[u64], usual: Option<u64>) -> Vec<Option<u64>> {
    if named.is_empty() { vec![usual] } else { named.iter().copied().map(Some).collect() }
}

impl Batch {
    pub fn into_dataset(self, problem: &Arc<OwnProblem>) -> Dataset {
        let Self { family, summary, size, count, identity, cases } = self;
        let dimensions = size.map(|size| ("size", size)).into_iter().collect();
        Dataset {
            problem: Arc::clone(problem) as Arc<dyn Problem>,
            name: size.map_or_else(|| family.clone(), |size| format!("{family}-{size}")),
            provenance: Provenance { family, summary, dimensions, note: String::new() },
            // How large a case is shows only when it has been made.
            outline: Outline::Uniform { cases: count, cases_in_test: 1, weight: MADE_WEIGHT },
            digest: format!("{:016x}", xxh3_64(identity.as_bytes())),
            source: Box::new(CaseLoader { problem: Arc::clone(problem), cases }),
        }
    }
}

impl Cases for GeneratedCases {
    fn input(&self, problem: &OwnProblem, executor: &dyn Executor, index: u64) -> Result<Test> {
        let seed = generator::case_seed(self.seed, index);
        let test = self.generator.generate(executor, seed, self.size)?;
        problem.ensure_valid(executor, &test)?;
        Ok(Test { name: (index + 1).to_string(), ..test })
    }
}

impl Cases for Vec<StoredTest> {
    fn input(&self, problem: &OwnProblem, executor: &dyn Executor, index: u64) -> Result<Test> {
        let test = self[index as usize].load(|files| problem.read(executor, files))?;
        problem.ensure_valid(executor, &test)?;
        Ok(test)
    }
}

impl TestSource for CaseLoader {
    /// Makes, validates and answers tests side by side, until they fill a chunk.
    fn load(
        &self,
        workers: &Workers,
        executor: &dyn Executor,
        tests: &[Extent],
        spent: Vec<Test>,
    ) -> Result<Vec<Test>> {
        drop(spent);
        workers.map_within(tests, CHUNK_BYTES, Test::bytes, |extent| {
            let index = extent.cases.start;
            let mut test = Test { index, ..self.cases.input(&self.problem, executor, index)? };
            if test.answer.is_none() {
                test.answer = self.cases.answer(&self.problem, executor, &test)?;
            }
            Ok(test)
        })
    }
}
