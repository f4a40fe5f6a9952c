//! What each command does with a user's own problem.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::datasets::{GeneratorBatch, sizes};
use super::extremes::{self, ExtremeBatch};
use super::search::OwnSearch;
use super::{OwnProblem, stored};
use crate::base::display::escape::printable;
use crate::base::names::UniqueNames;
use crate::base::notices::Notices;
use crate::model::{
    Dataset, Problem, ProblemSource, Purpose, ReportValidity, Resources, Search, Selection,
    WritePiece, check_count,
};
use crate::problems::checking;
use crate::program::{ProgramOptions, Source};

impl ProblemSource for Arc<OwnProblem> {
    fn problem(&self) -> Option<Arc<dyn Problem>> {
        Some(Arc::clone(self) as Arc<dyn Problem>)
    }

    fn sources(&self, options: &ProgramOptions, notices: &Notices) -> Result<Vec<Source>> {
        let mut options = options.clone();
        if options.commands.is_empty() {
            let folder = self.solutions.as_ref().context(
                "there is nothing to run; give --program, or put programs in the problem's solutions/ folder",
            )?;
            options.commands.push(folder.to_string_lossy().into_owned());
        }
        options.sources(notices)
    }

    fn datasets(
        &self,
        resources: &Resources,
        selection: &Selection,
        _: Purpose,
    ) -> Result<Vec<Dataset>> {
        let notices = &resources.notices;
        let mut datasets = self.stored_datasets(selection, notices);
        // A validator's limits take a while to find, so a plain run does not ask for them.
        let wants_extremes = self.validators.constraints.is_some() || selection.shapes_cases();
        datasets
            .extend(Batches::chosen(self, resources, selection, wants_extremes)?.into_datasets());
        ensure!(
            !datasets.is_empty() || !notices.bad_files().is_empty(),
            "{} has no tests; give --cases, --constraints or --generator, or put .in files or a gen.* \
             program in its folder",
            printable(self.name())
        );
        let mut names = UniqueNames::default();
        for dataset in &mut datasets {
            dataset.name = names.claim("dataset", &dataset.name);
        }
        Ok(datasets)
    }

    fn search<'a>(
        &self,
        resources: &'a Resources,
        selection: &Selection,
    ) -> Result<Box<dyn Search + 'a>> {
        Ok(Box::new(OwnSearch::new(self, &*resources.executor, selection, &resources.notices)?))
    }

    fn datasets_to_write(
        &self,
        resources: &Resources,
        selection: &Selection,
    ) -> Result<Vec<Dataset>> {
        Ok(Batches::to_write(self, resources, selection, selection.count)?.into_datasets())
    }

    fn print(&self, resources: &Resources, selection: &Selection, write: WritePiece) -> Result<()> {
        let Batches { generated, extreme } =
            Batches::to_write(self, resources, selection, selection.count.or(Some(1)))?;
        let counts = generated.iter().map(|batch| batch.count);
        let count: u64 = counts.chain(extreme.iter().map(|batch| batch.count)).sum();
        ensure!(
            count == 1,
            "a file holds one input; give --out DIR to make {count}, or choose one --family and --size"
        );
        let executor = &*resources.executor;
        let test = match generated.first() {
            Some(batch) => batch.input(executor, 0)?,
            None => extreme[0].input(executor, 0)?,
        };
        self.ensure_valid(executor, &test)?;
        write(&test.input)?;
        Ok(())
    }

    fn validate_files(
        &self,
        resources: &Resources,
        paths: &[PathBuf],
        report: ReportValidity,
    ) -> Result<()> {
        ensure!(
            self.validators.exist(),
            "{} has no validator; give --validator or --constraints, or put a validator.* program in its folder",
            printable(self.name())
        );
        let mut files = checking::files_under(paths, &resources.notices, stored::inputs_under);
        if paths.is_empty() {
            files.clone_from(&self.tests);
        }
        let read = |file: &_| self.read(&*resources.executor, file);
        checking::validate(&**self, resources, &files, read, report)
    }

    fn has_every_validator(&self) -> bool {
        self.validators.are_complete
    }

    fn reference_name(&self) -> Option<&str> {
        OwnProblem::reference_name(self)
    }
}

/// The cases that the options ask to have made.
struct Batches {
    generated: Vec<GeneratorBatch>,
    extreme: Vec<ExtremeBatch>,
}

impl Batches {
    /// With `wants_extremes`, they stand in for a generator if the problem has none.
    fn chosen(
        problem: &Arc<OwnProblem>,
        resources: &Resources,
        selection: &Selection,
        wants_extremes: bool,
    ) -> Result<Self> {
        let Resources { executor, notices, .. } = resources;
        let is_recipe = |family: &String| {
            family == extremes::FAMILY
                || family.contains('=')
                || !problem.has_generator() && family != "all"
        };
        let (mut recipes, families): (Vec<_>, Vec<_>) =
            selection.families.iter().cloned().partition(is_recipe);
        if recipes.is_empty() && wants_extremes && !problem.has_generator() {
            recipes.push(extremes::FAMILY.into());
        }
        if recipes.is_empty() || !problem.validators.exist() {
            return Ok(Self {
                generated: problem.generated(&**executor, selection, notices)?,
                extreme: Vec::new(),
            });
        }
        let mut generated = Vec::new();
        if problem.has_generator() && !families.is_empty() {
            generated = problem.generated(
                &**executor,
                &Selection { families, ..selection.clone() },
                notices,
            )?;
        }
        let tests = Selection {
            paths: selection.paths.clone(),
            seed: selection.seed,
            ..Selection::default()
        };
        let samples = OwnSearch::new(problem, &**executor, &tests, notices)?.samples;
        let count = selection.count.map(check_count).transpose()?;
        let recipes = Selection { families: recipes, count, ..Selection::default() };
        let extreme =
            extremes::batches(problem, resources, &samples, &recipes, &sizes(selection)?)?;
        Ok(Self { generated, extreme })
    }

    /// A generator makes one case unless it is told otherwise, and recipes make a test set.
    fn to_write(
        problem: &Arc<OwnProblem>,
        resources: &Resources,
        selection: &Selection,
        count: Option<u64>,
    ) -> Result<Self> {
        ensure!(
            problem.has_generator() || problem.validators.exist(),
            "{} has no generator; give --constraints or --generator, or put a gen.* program in its folder",
            printable(problem.name())
        );
        let is_generated = problem.has_generator()
            && !selection.families.iter().any(|name| name == extremes::FAMILY);
        let count = count.or(is_generated.then_some(1));
        Self::chosen(problem, resources, &Selection { count, ..selection.clone() }, true)
    }

    fn into_datasets(self) -> Vec<Dataset> {
        let generated = self.generated.into_iter().map(GeneratorBatch::into_dataset);
        generated.chain(self.extreme.into_iter().map(ExtremeBatch::into_dataset)).collect()
    }
}
