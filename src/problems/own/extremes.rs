//! The inputs that recipes make at a problem's limits, for a problem that has no generator for them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::OwnProblem;
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::base::workers::Workers;
use crate::model::{
    Answer, CHUNK_BYTES, Dataset, Extent, LAUNCH_WEIGHT, Outline, Problem, Provenance, Recipe,
    Recipes, Resources, Selection, Test, TestSource, ToolFailure, Validity,
};
use crate::program::Executor;
use crate::shape::{self, RecipeBook, Rules};

/// The family of the first recipes in the catalog. Any other family that is no generator is a recipe.
pub const FAMILY: &str = "extreme";
const USUAL_COUNT: u64 = 20;
/// Outside a hunt, finding the limits may take this long.
const PROBING_TIME: Duration = Duration::from_secs(120);

/// The inputs of some recipes at one size.
pub struct ExtremeBatch {
    problem: Arc<OwnProblem>,
    book: Arc<RecipeBook>,
    family: String,
    /// The first `count` are wanted. The others stand in for those whose inputs are invalid.
    recipes: Vec<Recipe>,
    /// With none, each recipe is at its limits.
    size: Option<u64>,
    pub count: u64,
    is_reference_too_slow: AtomicBool,
    notices: Notices,
}

/// The limits as they are stated or, where that leaves some open, as the validators show them.
pub fn find_limits(
    problem: &OwnProblem,
    executor: &dyn Executor,
    samples: &[Vec<u8>],
    patience: Duration,
) -> Result<Option<Rules>> {
    let stated = problem.validators.constraints.as_ref();
    let mut probed = None;
    if !problem.validators.programs.is_empty() && !stated.is_some_and(|stated| stated.is_complete())
    {
        let samples: Vec<_> = samples.iter().map(Vec::as_slice).collect();
        let accepts =
            |input: &[u8]| is_valid(problem, executor, &Test::new("a probe", input.into()));
        probed = shape::probe(&samples, &accepts, Instant::now() + patience)?;
    }
    Ok(probed.or_else(|| Some(stated?.rules().clone())))
}

/// Many validators cannot cope with a malformed input. They have not accepted it.
fn is_valid(problem: &OwnProblem, executor: &dyn Executor, test: &Test) -> Result<bool> {
    match problem.validate(executor, test) {
        Err(error) if error.is::<ToolFailure>() => Ok(false),
        validity => Ok(matches!(validity?, Validity::Valid { .. })),
    }
}

/// Each of `families` at each of `sizes`. The limits are found from `samples`, as a hunt finds them.
pub fn batches(
    problem: &Arc<OwnProblem>,
    resources: &Resources,
    samples: &[Vec<u8>],
    selection: &Selection,
    sizes: &[u64],
) -> Result<Vec<ExtremeBatch>> {
    let limits = find_limits(problem, &*resources.executor, samples, PROBING_TIME)?;
    let book = Arc::new(RecipeBook::new(limits.context(
        "the limits of the input are not known; give --constraints, or a validator and some tests",
    )?)?);
    let sizes =
        if sizes.is_empty() { vec![None] } else { sizes.iter().copied().map(Some).collect() };
    let mut batches = Vec::new();
    for family in &selection.families {
        let recipes = if family == FAMILY {
            book.catalog()
        } else {
            vec![book.parse(family).with_context(|| format!("--family {}", printable(family)))?]
        };
        let largest = recipes.iter().map(|recipe| book.full_size(recipe)).max().unwrap_or(0);
        for &size in &sizes {
            ensure!(
                size <= Some(largest),
                "--size is past the limits, which allow {largest} at most"
            );
            batches.push(ExtremeBatch {
                problem: Arc::clone(problem),
                book: Arc::clone(&book),
                family: family.clone(),
                recipes: recipes.clone(),
                size,
                count: selection.count.unwrap_or(USUAL_COUNT).min(recipes.len() as u64),
                is_reference_too_slow: AtomicBool::new(false),
                notices: resources.notices.clone(),
            });
        }
    }
    Ok(batches)
}

impl ExtremeBatch {
    /// Case number `index`, which is valid and has no answer. It is named after its recipe.
    pub fn input(&self, executor: &dyn Executor, index: u64) -> Result<Test> {
        for recipe in self.recipes.iter().skip(index as usize).step_by(self.count as usize) {
            let full_size = self.book.full_size(recipe);
            let size = self.size.map_or(full_size, |size| size.min(full_size));
            let Some(input) = self.book.make(recipe, size) else { continue };
            let test = Test::new(&recipe.0, input);
            if is_valid(&self.problem, executor, &test)? {
                return Ok(test);
            }
        }
        let recipe = printable(&self.recipes[index as usize].0);
        bail!("the recipe `{recipe}` makes no valid input of this size")
    }

    pub fn into_dataset(self) -> Dataset {
        let Self { family, recipes, size, count, .. } = &self;
        let identity = format!("{recipes:?} {size:?} {count} {:?}", self.book.limits());
        Dataset {
            problem: Arc::clone(&self.problem) as Arc<dyn Problem>,
            name: size.map_or_else(|| family.clone(), |size| format!("{family}-{size}")),
            provenance: Provenance {
                family: family.clone(),
                summary: "made by recipes, from the problem's limits".into(),
                dimensions: size.map(|size| ("size", size)).into_iter().collect(),
            },
            outline: Outline::Uniform {
                cases: *count,
                cases_in_test: 1,
                weight: 8 * LAUNCH_WEIGHT,
            },
            digest: format!("{:016x}", xxh3_64(identity.as_bytes())),
            source: Box::new(self),
        }
    }

    /// A reference is often a brute force. Once it has run out, it is spared the other inputs.
    fn answer(&self, executor: &dyn Executor, test: &Test) -> Result<Option<Answer>> {
        if self.is_reference_too_slow.load(Relaxed) {
            return Ok(None);
        }
        match self.problem.answer(executor, test) {
            Err(error) if error.downcast_ref().is_some_and(ToolFailure::ran_out) => {
                self.is_reference_too_slow.store(true, Relaxed);
                self.notices.warn(
                    "some inputs are too large for the reference, which gives them no answer",
                );
                Ok(None)
            }
            answer => answer,
        }
    }
}

impl TestSource for ExtremeBatch {
    fn load(
        &self,
        workers: &Workers,
        executor: &dyn Executor,
        tests: &[Extent],
    ) -> Result<Vec<Test>> {
        workers.map_within(tests, CHUNK_BYTES, Test::bytes, |extent| {
            let index = extent.cases.start;
            let test = self.input(executor, index)?;
            Ok(Test { index, answer: self.answer(executor, &test)?, ..test })
        })
    }
}
