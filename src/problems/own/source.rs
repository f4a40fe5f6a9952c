//! What each command does with a user's own problem.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::datasets::GeneratorBatch;
use super::search::OwnSearch;
use super::{OwnProblem, stored};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::{
    Dataset, Problem, ProblemSource, Purpose, ReportValidity, Resources, Search, Selection,
    WritePiece,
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
        self.chosen_datasets(&*resources.executor, selection, &resources.notices)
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
        let batches = batches_to_make(self, resources, selection)?;
        Ok(batches.into_iter().map(GeneratorBatch::into_dataset).collect())
    }

    fn print(&self, resources: &Resources, selection: &Selection, write: WritePiece) -> Result<()> {
        let batches = batches_to_make(self, resources, selection)?;
        let count: u64 = batches.iter().map(|batch| batch.count).sum();
        ensure!(
            count == 1,
            "a file holds one input; give --out DIR to make {count}, or choose one --family and --size"
        );
        let test = batches[0].input(&*resources.executor, 0)?;
        self.ensure_valid(&*resources.executor, &test)?;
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
            self.has_validator(),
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

    fn reference_name(&self) -> Option<&str> {
        OwnProblem::reference_name(self)
    }
}

fn batches_to_make(
    problem: &Arc<OwnProblem>,
    resources: &Resources,
    selection: &Selection,
) -> Result<Vec<GeneratorBatch>> {
    ensure!(
        problem.has_generator(),
        "{} has no generator; give --generator, or put a gen.* program in its folder",
        printable(problem.name())
    );
    problem.generated(&*resources.executor, &selection.counting_one(), &resources.notices)
}
