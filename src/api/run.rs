//! Running a batch.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::own_variant::OwnVariant;
use super::{Case, Error, Problem, Results};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::{CommandLine, DEFAULT_SEED, Selection, Variant};
use crate::session::{self, Plan};

/// A batch to run, as `gridrace run` would.
///
/// ```
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path().join("first");
/// let wind = gridrace::Problem::named("wind")?;
/// gridrace::Run::suite("quick").problem(wind).variant("jumps").rounds(3).write_to(&folder)?;
///
/// let results = gridrace::Results::open(&folder)?;
/// assert!(results.passed());
/// assert!(results.throughput().iter().any(|row| row.solver == "jumps" && row.seconds > 0.0));
/// # Ok::<(), gridrace::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    problem: Option<Problem>,
    selection: Selection,
    variants: Vec<String>,
    own_variants: Vec<OwnVariant>,
    threads: Vec<usize>,
    rounds: Option<usize>,
}

impl Run {
    /// A built-in suite by its name, or a suite file by its path.
    pub fn suite(name_or_file: impl Into<PathBuf>) -> Self {
        Self::choosing(Selection { suite: Some(name_or_file.into()), ..Selection::default() })
    }

    /// A run of one problem. Unless other cases are chosen, they are the `standard` suite's.
    pub fn of(problem: Problem) -> Self {
        Self::choosing(Selection::default()).problem(problem)
    }

    fn choosing(selection: Selection) -> Self {
        Self {
            problem: None,
            selection,
            variants: Vec::new(),
            own_variants: Vec::new(),
            threads: Vec::new(),
            rounds: None,
        }
    }

    /// Runs only this problem's datasets.
    pub fn problem(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// Adds the cases in a file, a folder or a zip archive.
    pub fn cases(mut self, path: impl Into<PathBuf>) -> Self {
        self.selection.paths.push(path.into());
        self
    }

    /// Adds generated cases of a family, or of `all`.
    pub fn family(mut self, name: &str) -> Self {
        self.selection.families.push(name.into());
        self
    }

    /// Adds a size for the generated cases.
    pub fn size(mut self, height: usize, width: usize) -> Self {
        self.selection.sizes.push(format!("{height}x{width}"));
        self
    }

    /// Adds a K for the generated cases, or gives one to files that have none.
    pub fn steps(mut self, steps: u64) -> Self {
        self.selection.steps.push(steps);
        self
    }

    /// Sets how many cases are generated of each family and size.
    pub fn count(mut self, count: u64) -> Self {
        self.selection.count = Some(count);
        self
    }

    /// Sets the seed of the generated cases.
    pub fn seed(mut self, seed: u64) -> Self {
        self.selection.seed = seed;
        self
    }

    /// Adds a built-in variant to run. With none added, all run.
    pub fn variant(mut self, name: &str) -> Self {
        self.variants.push(name.into());
        self
    }

    /// Adds a variant of your own for the run's problem. It is checked and timed as the built-in ones are.
    ///
    /// `prepare` turns a case into any form that you like, off the clock. `solve` is timed. Each
    /// thread has its own clone of `solve`, so it may capture scratch and reuse it. A panic in
    /// either is the verdict `RTE`. A variant that never returns cannot be stopped, but Ctrl-C ends
    /// the process as it usually does.
    ///
    /// ```
    /// # let scratch = tempfile::tempdir().unwrap();
    /// # let folder = scratch.path().join("first");
    /// let wind = gridrace::Problem::named("wind")?;
    /// let area = |case: &gridrace::Case| case.height() * case.width();
    /// let run = gridrace::Run::of(wind).family("snake").size(9, 9).variant("rays").rounds(2);
    /// // In this family, the wind touches every cell.
    /// let results = run.own_variant("area", area, |&area| area as u64).write_to(&folder)?;
    /// assert!(results.passed());
    /// # Ok::<(), gridrace::Error>(())
    /// ```
    pub fn own_variant<Input: Send + Sync + 'static>(
        mut self,
        name: &str,
        prepare: impl Fn(&Case) -> Input + Send + Sync + 'static,
        solve: impl FnMut(&Input) -> u64 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.own_variants.push(OwnVariant::new(name, prepare, solve));
        self
    }

    /// Adds a number of threads to time the variants with. With none added, all cores are used.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads.push(threads);
        self
    }

    /// Sets the number of timed rounds. With 0, answers are only checked.
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Runs the batch into a folder that is new or empty. A wrong answer is a result, not an error.
    pub fn write_to(self, folder: impl Into<PathBuf>) -> Result<Results, Error> {
        let plan = Plan {
            command: self.command(),
            own_variants: self.checked_own_variants().map_err(Error)?,
            problem: self.problem.map(|problem| problem.name().into()),
            selection: self.selection,
            variants: self.variants,
            threads: self.threads,
            rounds: self.rounds,
            out: Some(folder.into()),
            ..Plan::default()
        };
        session::run(&plan, &Notices::default()).map(Results).map_err(Error)
    }

    fn checked_own_variants(&self) -> anyhow::Result<Vec<Arc<dyn Variant>>> {
        let mut checked: Vec<Arc<dyn Variant>> = Vec::new();
        for own in &self.own_variants {
            let problem =
                self.problem.context("a variant of your own solves one problem; name it")?;
            let is_taken = problem.variants().any(|name| name == own.name)
                || checked.iter().any(|variant| variant.name() == own.name);
            ensure!(
                !own.name.is_empty() && !is_taken,
                "a variant of your own needs a name of its own, not `{}`",
                printable(&own.name)
            );
            checked.push(own.for_problem(problem));
        }
        Ok(checked)
    }

    /// The command that runs the same cases and built-in variants.
    fn command(&self) -> CommandLine {
        let Selection { suite, paths, families, sizes, steps, count, seed } = &self.selection;
        let mut line = CommandLine::new("run");
        if let Some(problem) = self.problem {
            line = line.with_problem(problem.name());
        }
        line.with("--suite", suite.iter().map(|suite| suite.display()))
            .with("--cases", paths.iter().map(|path| path.display()))
            .with("--family", families)
            .with("--size", sizes)
            .with("--steps", steps)
            .with("--count", count)
            .with("--seed", (*seed != DEFAULT_SEED).then_some(seed))
            .with("--variant", &self.variants)
            .with("--threads", &self.threads)
            .with("--rounds", self.rounds)
    }
}
