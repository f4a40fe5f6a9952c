//! Joins the shards of one run into the folder that one run would have written.

mod interleave;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::contents::Records;
use super::files::{self, CsvRow};
use super::folder::Folder;
use super::format::{self, FORMAT_VERSION};
use super::manifest::{RunManifest, RunOrder};
use super::rows::{FailureRow, Machine};
use super::run::Status;
use super::timings::{self, TimingSums};
use super::{audit, failures};
use crate::base::display::escape::{printable_path, shorten};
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
    let (mut manifest, folders) = of_one_run(folders)?;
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

struct ShardFolder {
    name: String,
    manifest: RunManifest,
}

impl ShardFolder {
    fn open(folder: &Path) -> Result<Self> {
        let manifest = RunManifest::read(folder)?;
        let name = printable_path(folder);
        ensure!(
            manifest.run.status == Status::Complete,
            "{name} (shard {}) is unfinished; give its `gridrace run` command again, with --resume",
            manifest.run.shard
        );
        Ok(Self { name, manifest })
    }

    fn difference(&self, other: &Self) -> Option<String> {
        let is_split_alike = self.manifest.run.shard.of == other.manifest.run.shard.of;
        let split = (!is_split_alike).then(|| "numbers of shards".into());
        self.manifest.difference(&other.manifest).or(split)
    }
}

/// The run's manifest, and the folders in the order of their shards. They must be all the shards of
/// one run, each of them once.
fn of_one_run(folders: &[PathBuf]) -> Result<(RunManifest, Vec<&Path>)> {
    let model = model(folders)?;
    let mut by_number = BTreeMap::new();
    let mut inferred_limit = None;
    for folder in folders {
        let part = ShardFolder::open(folder)?;
        let name = &part.name;
        let shard = part.manifest.run.shard;
        if let Some(what) = model.difference(&part) {
            bail!(
                "{name} (shard {shard}) is from another run than {}: the {what} differ",
                model.name
            );
        }
        if let Some(limit) = part.manifest.run.inferred_time_limit {
            let first = *inferred_limit.get_or_insert(limit);
            ensure!(
                limit == first,
                "{name} (shard {shard}) inferred a time limit of {limit} s, and another shard {first} s; \
                 run the shards with --time-limit"
            );
        }
        if let Some(earlier) = by_number.insert(shard.number, &**folder) {
            bail!("shard {shard} is repeated: {} and {name}", printable_path(earlier));
        }
    }
    let of = model.manifest.run.shard.of;
    let missing = (1..=of).filter(|number| !by_number.contains_key(number));
    let missing: Vec<_> = missing.map(|number| Shard { number, of }.to_string()).collect();
    ensure!(missing.is_empty(), "missing shard {}", shorten(&missing.join(", "), 400));
    Ok((model.manifest, by_number.into_values().collect()))
}

/// The shard to hold the others against. The first is the odd one out if the next two agree.
fn model(folders: &[PathBuf]) -> Result<ShardFolder> {
    let first = ShardFolder::open(folders.first().context("there is nothing to merge")?)?;
    let [_, second, third, ..] = folders else { return Ok(first) };
    let second = ShardFolder::open(second)?;
    let is_odd = first.difference(&second).is_some()
        && second.difference(&ShardFolder::open(third)?).is_none();
    Ok(if is_odd { second } else { first })
}
