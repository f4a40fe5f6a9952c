//! `domjudge-problem.ini`, which holds `key = value` lines.

use anyhow::Result;

use crate::problems::package::files::{ConfigFile, Root};

pub const FILE: &str = "domjudge-problem.ini";

pub struct Setting {
    pub value: String,
    pub file: ConfigFile,
    /// From 1.
    pub line: usize,
}

/// `None` if the file or the key is missing, or the value is empty.
pub fn setting(root: &Root, wanted: &str) -> Result<Option<Setting>> {
    let Some(file) = root.manifest(FILE)? else { return Ok(None) };
    for (index, line) in file.text.lines().enumerate() {
        let Some((key, rest)) = line.split_once('=') else { continue };
        let before_comment = rest.split([';', '#']).next().unwrap_or_default();
        let value = before_comment.trim().trim_matches(['"', '\'']).to_owned();
        if key.trim() == wanted && !value.is_empty() {
            return Ok(Some(Setting { value, line: index + 1, file }));
        }
    }
    Ok(None)
}
