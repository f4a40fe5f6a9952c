//! Notices when a folder has been deleted, or taken over, under the run that writes it.
//!
//! A lock cannot tell: it stays with the deleted file, and some file systems have none.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};

use super::files::cannot;
use crate::base::display::escape::printable_path;

const OWNER_FILE: &str = ".owner";

/// The error of a run that has nothing left to resume.
#[derive(Debug)]
pub struct FolderLost(PathBuf);

impl fmt::Display for FolderLost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let folder = printable_path(&self.0);
        write!(f, "{folder} was deleted, or taken by another run, while this run was writing to it")
    }
}

impl std::error::Error for FolderLost {}

/// A mark in the folder that no other run would write.
pub struct Owner {
    folder: PathBuf,
    mark: String,
}

impl Owner {
    pub fn take_over(folder: &Path) -> Result<Self> {
        let host = gethostname::gethostname();
        let mark = format!("{host:?} {} {}\n", std::process::id(), jiff::Timestamp::now());
        fs::write(folder.join(OWNER_FILE), &mark).with_context(|| cannot("write in", folder))?;
        Ok(Self { folder: folder.into(), mark })
    }

    pub fn check(&self) -> Result<()> {
        let mark = fs::read_to_string(self.folder.join(OWNER_FILE));
        if !mark.is_ok_and(|mark| mark == self.mark) {
            return Err(FolderLost(self.folder.clone()).into());
        }
        Ok(())
    }

    pub fn leave(&self) {
        if self.check().is_ok() {
            let _ = fs::remove_file(self.folder.join(OWNER_FILE));
        }
    }
}
