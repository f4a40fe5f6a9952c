//! From the bytes of any input file to a clean one, or to an error that names the cause.

mod check;
mod file;
mod untidy;

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail};

pub use file::{Clean, Raw};

use crate::base::cores::Cores;
use crate::base::display::escape::printable;
use crate::base::reading::{Notes, unpack};
use crate::problems::grid::format::{Block, Footer, clean};
use crate::problems::grid::{Case, GridProblem, catalog};

impl<'a> Raw<'a> {
    /// Reads the file as a problem's input. With no problem given, its content decides.
    pub fn read(self, problem: Option<&'static GridProblem>) -> Result<Clean<'a>> {
        let bytes = self.unpacked()?;
        let candidates = catalog::one_or_all(problem);
        let mut read = match candidates.iter().find(|problem| is_clean(problem, &bytes)) {
            Some(problem) => Clean { problem, text: bytes, notes: Notes::default() },
            None => untidy::read(self, &bytes, &candidates)?,
        };
        let own_steps = |block: &Block| clean::number(block.footer) != self.steps;
        if self.steps.is_some()
            && read.problem.format.footer == Footer::Steps
            && read.blocks().iter().any(own_steps)
        {
            read.notes.add("has its own K, so --steps does not apply");
        }
        Ok(read)
    }

    /// Gives the file's cases to `load`, which returns `None` if one has a malformed row.
    ///
    /// Loading a case checks it, so a clean file is read only once. Any other file is read
    /// tolerantly, and given to `load` again.
    pub fn load<T>(
        self,
        problem: &'static GridProblem,
        mut load: impl FnMut(&[Block]) -> Option<T>,
    ) -> Result<(T, Notes)> {
        if self.steps.is_none()
            && let Some(blocks) = clean::scan(self.bytes, &problem.format)
            && let Some(loaded) = load(&blocks)
        {
            return Ok((loaded, Notes::default()));
        }
        let read = self.read(Some(problem))?;
        let loaded = load(&read.blocks()).context("the input changed while it was read")?;
        Ok((loaded, read.notes))
    }

    /// The cases of the file, in the form that solvers read.
    pub fn cases(self, problem: &'static GridProblem) -> Result<Vec<Box<dyn Case>>> {
        let load = |blocks: &[Block]| blocks.iter().map(|block| problem.load(block)).collect();
        Ok(self.load(problem, load)?.0)
    }

    fn unpacked(self) -> Result<Cow<'a, [u8]>> {
        let name = printable(self.name);
        let bytes = unpack::gunzip(self.bytes).map_err(|error| anyhow!("{name}: {error}"))?;
        if unpack::is_zip(&bytes) {
            bail!(
                "{name} is a zip archive or a workbook, not one input; `run --cases` reads archives"
            );
        }
        if let Some(kind) = unpack::other_packing(&bytes) {
            bail!("{name} is packed with {kind}; unpack it first, or use zip or gzip");
        }
        Ok(bytes)
    }
}

fn is_clean(problem: &GridProblem, bytes: &[u8]) -> bool {
    let mut case = (problem.blank)();
    clean::scan(bytes, &problem.format)
        .is_some_and(|blocks| blocks.iter().all(|block| case.load(block, Cores::ONE)))
}

#[cfg(test)]
mod tests;
