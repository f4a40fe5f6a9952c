//! `failures/`: the inputs that failed, with their answers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::files::{self, cannot};
use super::rows::FailureRow;
use crate::base::display::escape::printable_field;

const FOLDER: &str = "failures";
/// A file up to this size is also kept in its row, so that a report can show it.
const MAX_TEXT_BYTES: u64 = 2000;

/// Returns the input's path from the result folder.
pub fn save(folder: &Path, stem: &str, input: &[u8], answer: Option<&[u8]>) -> Result<String> {
    let folder = folder.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| cannot("create", &folder))?;
    files::write_whole(&folder.join(format!("{stem}.in")), input)?;
    if let Some(answer) = answer {
        files::write_whole(&folder.join(format!("{stem}.ans")), answer)?;
    }
    Ok(format!("{FOLDER}/{stem}.in"))
}

impl FailureRow {
    /// The path of the saved input, unless the row points anywhere else than into `failures/`.
    pub fn saved_input(&self) -> Option<&str> {
        let name = self.input.strip_prefix(FOLDER)?.strip_prefix('/')?;
        let is_plain = name.ends_with(".in") && !name.contains(['/', '\\']);
        is_plain.then_some(&self.input)
    }
}

/// Copies the small saved files into their rows.
pub fn fill_in_texts(folder: &Path, rows: &mut [FailureRow]) {
    for row in rows {
        let Some(input) = row.saved_input().map(|input| folder.join(input)) else { continue };
        row.expected = small_text(&input.with_extension("ans")).unwrap_or_default().into();
        row.input_text = small_text(&input).unwrap_or_default().into();
    }
}

fn small_text(path: &Path) -> Option<String> {
    let metadata = path.symlink_metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_TEXT_BYTES {
        return None;
    }
    Some(printable_field(&fs::read_to_string(path).ok()?).into_owned())
}

/// Copies the saved files of these rows to another result folder.
pub fn copy(rows: &[FailureRow], from: &Path, to: &Path) -> Result<()> {
    for input in rows.iter().filter_map(FailureRow::saved_input) {
        fs::create_dir_all(to.join(FOLDER)).with_context(|| cannot("write in", to))?;
        for file in [input.into(), Path::new(input).with_extension("ans")] {
            let source = from.join(&file);
            // A link in a stranger's shard could lead to any file.
            if source.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
                fs::copy(&source, to.join(&file)).with_context(|| cannot("copy", &source))?;
            }
        }
    }
    Ok(())
}
