//! The inputs that recipes make at a problem's limits, for a problem that has no generator for them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::OwnProblem;
use super::datasets::{Batch, Cases, sizes_or};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::{Answer, Problem, Recipe, Recipes, Resources, Test, ToolFailure, Validity};
use crate::program::Executor;
use crate::shape::{self, RecipeBook, Rules};

/// The family of the first recipes in the catalog. Any other family that is no generator is a recipe.
pub const FAMILY: &str = "extreme";
const USUAL_COUNT: u64 = 20;
/// Outside a hunt, finding the limits may take this long.
const PROBING_TIME: Duration = Duration::from_secs(120);

/// The inputs of some recipes at one size.
struct ExtremeCases {
    book: Arc<RecipeBook>,
    /// The first `count` are wanted. The others stand in for those whose inputs are invalid.
    recipes: Vec<Recipe>,
    /// With none, each recipe is at its limits.
    size: Option<u64>,
    count: u64,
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
    problem: &OwnProblem,
    resources: &Resources,
    samples: &[Vec<u8>],
    families: &[String],
    sizes: &[u64],
    count: Option<u64>,
) -> Result<Vec<Batch>> {
    let limits = find_limits(problem, &*resources.executor, samples, PROBING_TIME)?;
    let book = Arc::new(RecipeBook::new(limits.context(
        "the limits of the input are not known; give --constraints, or a validator and some tests",
    )?)?);
    let mut batches = Vec::new();
    for family in families {
        let recipes = if family == FAMILY {
            book.catalog()
        } else {
            vec![book.parse(family).with_context(|| format!("--family {}", printable(family)))?]
        };
        let largest = recipes.iter().map(|recipe| book.full_size(recipe)).max().unwrap_or(0);
        let count = count.unwrap_or(USUAL_COUNT).min(recipes.len() as u64);
        for size in sizes_or(sizes, None) {
            ensure!(
                size <= Some(largest),
                "--size is past the limits, which allow {largest} at most"
            );
            let cases = ExtremeCases {
                book: Arc::clone(&book),
                recipes: recipes.clone(),
                size,
                count,
                is_reference_too_slow: AtomicBool::new(false),
                notices: resources.notices.clone(),
            };
            batches.push(Batch {
                family: family.clone(),
                summary: "made by recipes, from the problem's limits".into(),
                size,
                count,
                identity: format!("{recipes:?} {size:?} {count} {:?}", book.limits()),
                cases: Box::new(cases),
            });
        }
    }
    Ok(batches)
}

impl Cases for ExtremeCases {
    /// It is named after its recipe.
    fn input(&self, problem: &OwnProblem, executor: &dyn Executor, index: u64) -> Result<Test> {
        for recipe in self.recipes.iter().skip(index as usize).step_by(self.count as usize) {
            let full_size = self.book.full_size(recipe);
            let size = self.size.map_or(full_size, |size| size.min(full_size));
            let Some(input) = self.book.make(recipe, size) else { continue };
            let test = Test::new(&recipe.0, input);
            if is_valid(problem, executor, &test)? {
                return Ok(test);
            }
        }
        let recipe = printable(&self.recipes[index as usize].0);
        bail!("the recipe `{recipe}` makes no valid input of this size")
    }

    /// A reference is often a brute force. Once it has run out, it is spared the other inputs.
    fn answer(
        &self,
        problem: &OwnProblem,
        executor: &dyn Executor,
        test: &Test,
    ) -> Result<Option<Answer>> {
        if self.is_reference_too_slow.load(Relaxed) {
            return Ok(None);
        }
        match problem.answer(executor, test) {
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
