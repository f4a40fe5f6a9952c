//! The files that a compiler says it read, besides those in a build's key and the system's own.
//!
//! They are known only after the build, so they are kept in it and checked before it is used again.

use std::path::Path;
use std::{env, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// The target of the rules that a compiler prints, which tells them from its messages.
pub const TARGET: &str = "gridrace-build";
const FILE_NAME: &str = "dependencies.json";
/// What lies here comes with the compiler, and differs between machines that run one program.
const SYSTEM_FOLDERS: [&str; 5] =
    ["/usr/include", "/usr/lib", "/usr/lib64", "/Library/Developer", "/Applications"];

#[derive(Default, Serialize, Deserialize)]
pub struct Dependencies {
    files: Vec<String>,
    /// What `state_now` gave when the build was made.
    state: Option<u128>,
}

impl Dependencies {
    /// Keeps the list in the build's `folder`. `root` is the folder of the code.
    pub fn save(files: Vec<String>, root: &Path, folder: &Path) -> Result<()> {
        let mut dependencies = Self { files, state: None };
        dependencies.state = dependencies.state_now(root);
        Ok(fs::write(folder.join(FILE_NAME), serde_json::to_vec(&dependencies)?)?)
    }

    pub fn load(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(FILE_NAME)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn are_unchanged(&self, root: &Path) -> bool {
        self.files.is_empty() || (self.state.is_some() && self.state == self.state_now(root))
    }

    /// A hash of the files and of the places that they were found from, if all can be read.
    pub fn state_now(&self, root: &Path) -> Option<u128> {
        let mut hash = Xxh3::new();
        add_to_hash(&mut hash, format!("{root:?} {:?}", env::current_dir().ok()));
        self.add_contents_to(&mut hash)?;
        Some(hash.digest128())
    }

    pub fn add_contents_to(&self, hash: &mut Xxh3) -> Option<()> {
        for file in &self.files {
            add_to_hash(hash, fs::read(file).ok()?);
        }
        Some(())
    }
}

/// The length goes first, so that no two lists of parts run together alike.
pub fn add_to_hash(hash: &mut Xxh3, part: impl AsRef<[u8]>) {
    hash.update(&(part.as_ref().len() as u64).to_le_bytes());
    hash.update(part.as_ref());
}

pub fn is_the_systems(canonical: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| canonical.starts_with(folder))
}

/// Splits what a C compiler printed into the files that its rules list, and its messages.
pub fn split_output(output: &str) -> (Vec<String>, String) {
    let mut files = Vec::new();
    let mut messages = String::new();
    let mut is_continued = false;
    for line in output.lines() {
        let start = line.strip_prefix(TARGET).and_then(|rest| rest.strip_prefix(':'));
        if let Some(list) = start.or(is_continued.then_some(line)) {
            is_continued = list.ends_with('\\');
            files.extend(files_in(list.trim_end_matches('\\')));
        } else {
            messages.extend([line, "\n"]);
        }
    }
    (files, messages)
}

/// The names in a line of a Makefile's prerequisites.
pub fn files_in(list: &str) -> Vec<String> {
    // No name holds a NUL, so that can stand for a space within one.
    let list = list.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    list.split(' ').filter(|name| !name.is_empty()).map(|name| name.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_told_from_messages_and_names_are_unescaped() {
        let output =
            format!("a.c: warning\n{TARGET}: a.c \\\n x\\ y/\\#$$.h\nlast\n{TARGET}: b.c\n");
        let (files, messages) = split_output(&output);
        assert_eq!(files, ["a.c", "x y/#$.h", "b.c"]);
        assert_eq!(messages, "a.c: warning\nlast\n");
    }
}
