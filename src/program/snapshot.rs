//! A program's scripts and executables as they were at the start, so that saving one changes nothing.

use std::fs::Permissions;
use std::path::{Path, PathBuf};

use super::command;

/// In a word or a variable, this stands for the root of the private copy of the user's files.
pub const PRIVATE_ROOT: &str = "\0";

pub struct Snapshot {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub permissions: Permissions,
}

impl Snapshot {
    pub fn new(path: &Path, bytes: Vec<u8>) -> Option<Self> {
        let permissions = path.metadata().ok()?.permissions();
        Some(Self { path: path.canonicalize().ok()?, bytes, permissions })
    }
}

/// A word for the private copy of a file or a folder. A relative one leads there as it is.
pub fn private_word(path: &Path) -> String {
    let word = command::word_for(path);
    if word.starts_with('/') { format!("{PRIVATE_ROOT}{word}") } else { word }
}
