//! Reads many result folders, one at a time, and writes how their solvers changed.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::publish::write_report;
use crate::base::notices::Notices;
use crate::records::{Folder, Records, write_table};
use crate::report::{self, History};

/// Returns what to print. Nothing is written until every folder has been read.
pub fn trend(folders: &[PathBuf], out: &Path, notices: &Notices) -> Result<String> {
    let mut history = History::default();
    for folder in folders {
        history.add(&Records::open(folder)?);
    }
    ensure!(!history.tracks.is_empty(), "there is no trend: none of the runs measured a solver");
    let _claim = Folder::claim_new(out, notices)?;
    let changes = history.changes();
    let document = report::trend(&history, &changes);
    write_table(out, changes.iter().map(|change| history.row(change)))?;
    write_report(out, report::files_of(&document))?;
    Ok(report::ending(&document, out))
}
