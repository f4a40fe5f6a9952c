//! Joins the shards of one run into the folder that one run would have written.

mod interleave;
mod shards;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::contents::Records;
use super::folder::Folder;
use super::format::{self, FORMAT_VERSION};
use super::manifest::{RunManifest, RunOrder};
use super::rows::{FailureRow, Machine};
use super::table::CsvRow;
use super::timings::{self, TimingSums};
use super::{audit, failures, files};
use crate::model::Shard;

/// What the shards hold between them, apart from the rows of their logs.
#[derive(Default)]
struct Whole {
    manifest: RunManifest,
    /// The shards' version of the format.
    version: u32,
    machines: Vec<Machine>,
    timings: TimingSums,
    /// Each shard's folder with its saved failures.
    parts: Vec<(PathBuf, Vec<FailureRow>)>,
}

/// Writes nothing until every shard has been checked, and leaves nothing if it fails.
pub fn merge(
    folders: &[PathBuf],
    out: &Path,
    warn: impl FnOnce(&str),
    write_reports: impl FnOnce(&Records) -> Result<()>,
) -> Result<Records> {
    let (mut manifest, folders) = shards::of_one_run(folders)?;
    let version = std::mem::replace(&mut manifest.run.format_version, FORMAT_VERSION);
    manifest.run.shard = Shard::WHOLE;
    let mut whole = Whole { manifest, version, ..Whole::default() };
    for folder in folders {
        whole.add(Records::open(folder)?);
    }
    let folder = Folder::claim_new(out)?;
    if let Some(warning) = folder.warning() {
        warn(warning);
    }
    whole.write(out, write_reports).inspect_err(|_| folder.clear())
}

impl Whole {
    fn add(&mut self, shard: Records) {
        let run = &mut self.manifest.run;
        run.inferred_time_limit = run.inferred_time_limit.or(shard.run.inferred_time_limit);
        run.started = shard.run.started.min(run.started.clone());
        run.threads.extend(shard.run.threads);
        run.threads.sort_unstable();
        run.threads.dedup();
        for machine in shard.machines {
            if !self.machines.contains(&machine) {
                self.machines.push(machine);
            }
        }
        // A shard of format 1 knows only the solvers that it has rows for.
        let known = RunOrder::new(&[], &self.manifest.solvers);
        let solvers = shard.solvers.into_iter();
        self.manifest
            .solvers
            .extend(solvers.filter(|row| known.solver(&row.problem, &row.solver).is_none()));
        self.timings.add(shard.timings);
        self.parts.push((shard.folder, shard.failures));
    }

    fn write(
        mut self,
        out: &Path,
        write_reports: impl FnOnce(&Records) -> Result<()>,
    ) -> Result<Records> {
        self.manifest.run.folder = Some(out.to_string_lossy().into_owned().into());
        self.manifest.write_tables(out)?;
        files::write_in_order(out, &self.machines)?;

        let order = RunOrder::new(&self.manifest.datasets, &self.manifest.solvers);
        let folders: Vec<&Path> = self.parts.iter().map(|(folder, _)| &**folder).collect();
        // The failures go through memory, where those of format 1 have been given their texts.
        for log in format::logs(FORMAT_VERSION).filter(|log| log.name != FailureRow::FILE) {
            interleave::write(&folders, self.version, log, &order, out)?;
        }
        let mut rows = Vec::new();
        for (folder, saved) in self.parts {
            failures::copy(&saved, &folder, out)?;
            rows.extend(saved);
        }
        rows.sort_by_cached_key(|row| (order.dataset(&row.problem, &row.dataset), row.index));
        files::write(out, rows)?;

        let mut records = Records::gather(out, self.manifest, self.timings.into_timings(), None)?;
        timings::write(out, &records.problems, &mut records.timings)?;
        write_reports(&records)?;
        audit::seal(&mut records)?;
        Ok(records)
    }
}
