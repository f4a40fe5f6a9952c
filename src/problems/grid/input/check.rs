//! Holds a file to exactly what the judge would send: its format and its limits.

use anyhow::{Result, bail};

use super::file::Raw;
use crate::base::reading::Fault;
use crate::problems::grid::format::{Block, Footer, strict};
use crate::problems::grid::{GridProblem, Spec};

impl Raw<'_> {
    /// The number of cases, or else the first rule that the file breaks.
    pub fn check(self, problem: &'static GridProblem) -> Result<usize> {
        let GridProblem { format, judge, .. } = problem;
        let read = self.read(Some(problem))?;
        let cases: Vec<_> = read.blocks().iter().map(Block::draft).collect();
        strict::compare(self.bytes, &format.print(&cases))
            .map_err(|fault| fault.in_file(self.name))?;

        let text = String::from_utf8_lossy(self.bytes);
        let outside = |at: &str, rule| {
            Fault::at(&text, at, rule, "outside the judge's limits").in_file(self.name)
        };
        if let Some(rule) = judge.objection_to_count(cases.len()) {
            bail!(outside(&text, rule));
        }
        // The format is exact by now, so the lines of each case are where they should be.
        let mut lines = text.lines().skip(format.counted.into());
        for case in &cases {
            let header = lines.next().unwrap_or_default();
            let footer_lines = usize::from(format.footer != Footer::None);
            let last_line = lines.nth(case.size().height + footer_lines - 1).unwrap_or_default();
            if let Some(rule) = judge.objection(case) {
                let is_size_legal =
                    judge.objection_to_spec(Spec { size: case.size(), steps: None }).is_none();
                let is_about_steps = is_size_legal && format.footer == Footer::Steps;
                bail!(outside(if is_about_steps { last_line } else { header }, rule));
            }
        }
        Ok(cases.len())
    }
}
