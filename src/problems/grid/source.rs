//! What each command does with the grid problems.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::search::GridSearch;
use super::{GridProblem, catalog, datasets};
use crate::base::files::Pair;
use crate::model::{
    Dataset, Problem, ProblemSource, Purpose, ReportValidity, Resources, Search, Selection, Test,
    WritePiece,
};
use crate::problems::checking;

/// With no problem named, the cases decide which of them run.
pub struct GridSource(pub Option<&'static GridProblem>);

impl GridSource {
    fn named(&self, option: &str) -> Result<&'static GridProblem> {
        self.0.with_context(|| format!("name a problem, or give {option}"))
    }
}

impl ProblemSource for GridSource {
    fn problem(&self) -> Option<Arc<dyn Problem>> {
        self.0.map(GridProblem::shared)
    }

    fn variant_names(&self) -> Vec<&'static str> {
        let variants = catalog::one_or_all(self.0).into_iter().flat_map(GridProblem::variants);
        variants.map(|variant| variant.name).collect()
    }

    fn datasets(
        &self,
        resources: &Resources,
        selection: &Selection,
        purpose: Purpose,
    ) -> Result<Vec<Dataset>> {
        datasets::select(self.0, selection, purpose, &resources.notices)
    }

    fn search<'a>(
        &self,
        resources: &'a Resources,
        selection: &Selection,
    ) -> Result<Box<dyn Search + 'a>> {
        let problem = self.named("--generator")?;
        Ok(Box::new(GridSearch::new(problem, selection, &resources.workers, &resources.notices)?))
    }

    fn datasets_to_write(
        &self,
        resources: &Resources,
        selection: &Selection,
    ) -> Result<Vec<Dataset>> {
        self.named("--generator")?;
        let purpose = if selection.suite.is_some() { Purpose::Programs } else { Purpose::Variants };
        self.datasets(resources, &selection.counting_one(), purpose)
    }

    fn print(&self, _: &Resources, selection: &Selection, write: WritePiece) -> Result<()> {
        datasets::print(self.named("--generator")?, &selection.counting_one(), write)
    }

    fn validate_files(
        &self,
        resources: &Resources,
        paths: &[PathBuf],
        report: ReportValidity,
    ) -> Result<()> {
        let problem = self.named("--validator")?;
        let files = checking::files_under(paths, &resources.notices, datasets::files_under);
        // A packed file is not what the judge would send, so it stays packed.
        let read = |Pair { input, .. }: &Pair| Ok(Test::new(&input.shown, input.read()?));
        checking::validate(&problem, resources, &files, read, report)
    }
}
