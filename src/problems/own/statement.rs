//! Finds the text of a problem's constraints, and the tests that show what it leaves open.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::stored::{self, InputFile, TestFiles};
use crate::base::display::escape::{printable, printable_path};
use crate::base::notices::Notices;
use crate::base::reading::decode;
use crate::shape::{Constraints, MAX_SAMPLE_BYTES};

/// A problem's folder may have its constraints in this file.
pub const FILE_NAME: &str = "constraints.txt";

pub struct Statement {
    /// What a message calls it.
    label: String,
    text: String,
}

impl Statement {
    pub fn from_argument(argument: &str) -> Result<Self> {
        if Path::new(argument).exists() {
            return Self::from_file(argument.as_ref());
        }
        let is_text = argument.contains(|sign: char| "<>=;\n ≤≦".contains(sign));
        ensure!(is_text, "--constraints: there is no file {}", printable(argument));
        Ok(Self { label: "--constraints".into(), text: argument.into() })
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        let label = printable_path(path);
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {label}"))?;
        let text = decode::decode(&bytes).map(|(text, _)| text);
        Ok(Self { text: text.map_err(|fault| fault.in_file(&label))?, label })
    }

    /// Also tells the user what was understood.
    pub fn constraints(
        &self,
        tests: &[TestFiles],
        paths: &[PathBuf],
        notices: &Notices,
    ) -> Result<Constraints> {
        let samples = samples(tests, paths);
        let samples: Vec<_> = samples.iter().map(Vec::as_slice).collect();
        let label = &self.label;
        let constraints = Constraints::read(&self.text, &samples).context(label.clone())?;
        notices.note_all(constraints.notes.iter().map(|note| format!("{label}: {note}")));
        notices.warn_all(constraints.warnings.iter().map(|warning| format!("{label}: {warning}")));
        Ok(constraints)
    }
}

/// Tests that cannot be read are left to the command, which reports them.
fn samples(tests: &[TestFiles], paths: &[PathBuf]) -> Vec<Vec<u8>> {
    let under = |path: &PathBuf| stored::inputs_under(path, &Notices::default());
    let named: Vec<_> = paths.iter().flat_map(under).flatten().collect();
    let files = tests.iter().chain(&named);
    let files = files.filter(|test| matches!(test.input, InputFile::File(_)));
    let mut samples = Vec::new();
    let mut bytes = 0;
    for test in files.flat_map(|test| test.read(|_| Ok(Vec::new()))) {
        bytes += test.input.len();
        samples.push(test.input);
        if bytes > MAX_SAMPLE_BYTES {
            break;
        }
    }
    samples
}
