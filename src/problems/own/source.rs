//! What each command does with a user's own problem.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::datasets::{Batch, sizes};
use super::search::OwnSearch;
use super::{OwnProblem, extremes, stored};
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
        let batches = chosen_batches(self, resources, selection, wants_extremes)?;
        datasets.extend(batches.into_iter().map(|batch| batch.into_dataset(self)));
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
        let batches = batches_to_write(self, resources, selection, selection.count)?;
        Ok(batches.into_iter().map(|batch| batch.into_dataset(self)).collect())
    }

    fn print(&self, resources: &Resources, selection: &Selection, write: WritePiece) -> Result<()> {
        let batches = batches_to_write(self, resources, selection, selection.count.or(Some(1)))?;
        let count: u64 = batches.iter().map(|batch| batch.count).sum();
        ensure!(
            count == 1,
            "a file holds one input; give --out DIR to make {count}, or choose one --family and --size"
        );
        write(&batches[0].cases.input(self, &*resources.executor, 0)?.input)?;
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

/// The cases that the options ask to have made. With `wants_extremes`, recipes stand in for a
/// generator if the problem has none.
fn chosen_batches(
    problem: &Arc<OwnProblem>,
    resources: &Resources,
    selection: &Selection,
    wants_extremes: bool,
) -> Result<Vec<Batch>> {
    let (executor, notices) = (&*resources.executor, &resources.notices);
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
        return problem.generated(executor, selection, notices);
    }
    let mut batches = Vec::new();
    if problem.has_generator() && !families.is_empty() {
        let of_generators = Selection { families, ..selection.clone() };
        batches = problem.generated(executor, &of_generators, notices)?;
    }
    let tests =
        Selection { paths: selection.paths.clone(), seed: selection.seed, ..Selection::default() };
    let samples = OwnSearch::new(problem, executor, &tests, notices)?.samples;
    let count = selection.count.map(check_count).transpose()?;
    let sizes = sizes(selection)?;
    batches.extend(extremes::batches(problem, resources, &samples, &recipes, &sizes, count)?);
    Ok(batches)
}

/// A generator makes one case unless it is told otherwise, and recipes make a test set.
fn batches_to_write(
    problem: &Arc<OwnProblem>,
    resources: &Resources,
    selection: &Selection,
    count: Option<u64>,
) -> Result<Vec<Batch>> {
    ensure!(
        problem.has_generator() || problem.validators.exist(),
        "{} has no generator; give --constraints or --generator, or put a gen.* program in its folder",
        printable(problem.name())
    );
    let is_generated =
        problem.has_generator() && !selection.families.iter().any(|name| name == extremes::FAMILY);
    let count = count.or(is_generated.then_some(1));
    chosen_batches(problem, resources, &Selection { count, ..selection.clone() }, true)
}
