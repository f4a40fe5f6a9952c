//! From the bytes of any input file to a clean one, or to an error that names the cause.

mod file;
mod untidy;

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail};

use super::format::{Block, Footer, clean};
use super::{Case, GridProblem, Spec, catalog};
use crate::base::cores::Cores;
use crate::base::display::escape::printable;
use crate::base::reading::{Fault, Notes, unpack};
pub use file::{Clean, Raw};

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

impl Raw<'_> {
    /// Holds the file to exactly what the judge would send: its format and its limits. Gives the
    /// number of cases, or else the first rule that the file breaks.
    pub fn check(self, problem: &'static GridProblem) -> Result<usize> {
        let GridProblem { format, judge, .. } = problem;
        let read = self.read(Some(problem))?;
        let cases: Vec<_> = read.blocks().iter().map(Block::draft).collect();
        compare(self.bytes, &format.print(&cases)).map_err(|fault| fault.in_file(self.name))?;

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

/// Names the first way in which `bytes` differs from `printed`, the same cases in the exact format.
fn compare(bytes: &[u8], printed: &[u8]) -> Result<(), Fault> {
    if bytes == printed {
        return Ok(());
    }
    let at = bytes.iter().zip(printed).take_while(|(found, wanted)| found == wanted).count();
    let line_start = at == 0 || bytes[at - 1] == b'\n';
    let rule = match (&bytes[at..], printed.get(at)) {
        ([0x1f, 0x8b, ..], _) => "the file must not be compressed",
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
            "the file must have no byte order mark"
        }
        ([0 | 0x80.., ..], _) => "the file must be ASCII",
        ([b'\r', ..], _) => "lines must end in a line feed alone, without a carriage return",
        ([], Some(b'\n')) => "the last line must end in a line feed",
        ([], _) => "a line is missing at the end",
        ([b'\n', ..], _) if line_start => "there must be no blank lines",
        (_, None) => "nothing may follow the last case",
        ([b' ' | b'\t', ..], _) if line_start => "lines must not be indented",
        ([b' ' | b'\t', ..], Some(b'\n')) => "the line must end here, without trailing spaces",
        ([b' ' | b'\t' | b',' | b';', ..], _) | (_, Some(b' ')) => {
            "values must stand apart by exactly the format's spaces"
        }
        ([b'0' | b'+', ..], Some(b'0'..=b'9')) => "numbers must have no sign or leading zero",
        _ => "the line is not in the judge's format",
    };
    let line =
        printed[at.min(printed.len())..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let label = match String::from_utf8_lossy(&line[..line.len().min(12)]) {
        _ if at == printed.len() => "the end of the file expected".into(),
        wanted if wanted.is_empty() => "a line feed expected".into(),
        wanted => format!("`{wanted}` expected"),
    };
    // All before `at` is ASCII, so the offset survives a lossy conversion.
    let text = String::from_utf8_lossy(bytes);
    Err(Fault::at(&text, &text[at..], rule, label))
}

#[cfg(test)]
mod tests;
