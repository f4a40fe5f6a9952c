//! Writes what is derived from a folder's records: the reports, their charts and some tables.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::base::display::escape::printable_path;
use crate::records::{GateResult, Records, write_table, write_whole};
use crate::report::{self, ReportFile};

pub fn publish(records: &Records) -> Result<()> {
    let folder = &records.folder;
    let files = report::files(records)?;
    write_table(folder, report::scaling(records))?;
    write_table(folder, records.gate_results().iter().map(GateResult::row))?;
    write_table(folder, report::crossovers(records))?;
    if records.scored_dataset().is_some() {
        write_table(folder, records.score_rows())?;
    }
    write_report(folder, files)
}

/// Also removes the charts of an earlier report that this one does not have.
pub fn write_report(folder: &Path, files: Vec<ReportFile>) -> Result<()> {
    let charts = folder.join(report::CHART_FOLDER);
    let unwritable = |path: &Path| format!("cannot write {}", printable_path(path));
    fs::create_dir_all(&charts).with_context(|| unwritable(&charts))?;
    let mut written = HashSet::new();
    for ReportFile { path, text } in files {
        let path = folder.join(path);
        if path.starts_with(&charts) {
            // There may be hundreds, which are not worth a wait for the disk each.
            fs::write(&path, text).with_context(|| unwritable(&path))?;
        } else {
            write_whole(&path, text.as_bytes())?;
        }
        written.insert(path);
    }

    for entry in fs::read_dir(&charts).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_stale = !written.contains(&path) && path.extension() == Some("svg".as_ref());
        if is_stale && fs::read_to_string(&path).is_ok_and(|text| report::is_our_chart(&text)) {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
