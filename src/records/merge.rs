//! Joins the shards of one run into the folder that one run would have written.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::contents::Records;
use super::files::{self, CsvRow, borrowed_text, cannot};
use super::folder::Folder;
use super::format::{self, FORMAT_VERSION, TableFile};
use super::manifest::{RunManifest, RunOrder};
use super::reader::RowReader;
use super::rows::{FailureRow, Machine};
use super::run::Status;
use super::timings::{self, TimingSums};
use super::{audit, failures};
use crate::base::display::escape::{printable_path, shorten};
use crate::base::notices::Notices;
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
    notices: &Notices,
    write_reports: impl FnOnce(&Records) -> Result<()>,
) -> Result<Records> {
    let (mut manifest, folders) = of_one_run(folders)?;
    let version = std::mem::replace(&mut manifest.run.format_version, FORMAT_VERSION);
    manifest.run.shard = Shard::WHOLE;
    let mut whole = Whole { manifest, version, ..Whole::default() };
    for folder in folders {
        whole.add(Records::open(folder)?);
    }
    let folder = Folder::claim_new(out, notices)?;
    whole.write(out, write_reports).inspect_err(|_| folder.clear())
}

impl Whole {
    fn add(&mut self, shard: Records) {
        let run = &mut self.manifest.run;
        run.inferred_time_limit = run.inferred_time_limit.or(shard.run.inferred_time_limit);
        // Only the first shard runs a package's grader, whichever others could have.
        if shard.run.shard.number == 1 {
            run.left_out = shard.run.left_out;
        }
        run.custom_grades = run.custom_grades.take().or(shard.run.custom_grades);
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
            interleave(&folders, self.version, log, &order, out)?;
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

fn finished_manifest(folder: &Path) -> Result<RunManifest> {
    let manifest = RunManifest::read(folder)?;
    ensure!(
        manifest.run.status == Status::Complete,
        "{} (shard {}) is unfinished; give its `gridrace run` command again, with --resume",
        printable_path(folder),
        manifest.run.shard
    );
    Ok(manifest)
}

fn difference(one: &RunManifest, other: &RunManifest) -> Option<String> {
    let split = (one.run.shard.of != other.run.shard.of).then(|| "numbers of shards".into());
    one.difference(other).or(split)
}

/// The run's manifest, and the folders in the order of their shards. They must be all the shards of
/// one run, each of them once.
fn of_one_run(folders: &[PathBuf]) -> Result<(RunManifest, Vec<&Path>)> {
    let model_folder = model(folders)?;
    let model = finished_manifest(model_folder)?;
    let mut by_number = BTreeMap::new();
    let mut inferred_limit = None;
    for folder in folders {
        let part = finished_manifest(folder)?;
        let name = printable_path(folder);
        let shard = part.run.shard;
        if let Some(what) = difference(&model, &part) {
            bail!(
                "{name} (shard {shard}) is from another run than {}: the {what} differ",
                printable_path(model_folder)
            );
        }
        if let Some(limit) = part.run.inferred_time_limit {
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
    let of = model.run.shard.of;
    let missing = (1..=of).filter(|number| !by_number.contains_key(number));
    let missing: Vec<_> = missing.map(|number| Shard { number, of }.to_string()).collect();
    ensure!(missing.is_empty(), "missing shard {}", shorten(&missing.join(", "), 400));
    Ok((model, by_number.into_values().collect()))
}

/// The shard to hold the others against. The first is the odd one out if the next two agree.
fn model(folders: &[PathBuf]) -> Result<&PathBuf> {
    let [first, second, third, ..] = folders else {
        return folders.first().context("there is nothing to merge");
    };
    let [one, two] = [finished_manifest(first)?, finished_manifest(second)?];
    let is_odd =
        difference(&one, &two).is_some() && difference(&two, &finished_manifest(third)?).is_none();
    Ok(if is_odd { second } else { first })
}

/// The columns that say where a row belongs.
#[derive(Deserialize)]
struct RowPlace<'a> {
    #[serde(deserialize_with = "borrowed_text")]
    problem: &'a str,
    #[serde(deserialize_with = "borrowed_text")]
    dataset: &'a str,
    index: u64,
}

/// A shard's next row. The order of the fields is the order of the rows.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    dataset: Option<usize>,
    index: u64,
    shard: usize,
}

/// Merges one log of every shard, in the order that a single run would have written.
///
/// Each shard's rows are in order already, so the next row is always the least of their heads. If
/// someone has sorted a shard in another way, all its rows still arrive.
fn interleave(
    folders: &[&Path],
    version: u32,
    log: &TableFile,
    order: &RunOrder,
    out: &Path,
) -> Result<()> {
    let path = out.join(log.name);
    let unwritable = || cannot("write", &path);
    let mut writer = csv::Writer::from_path(&path).with_context(unwritable)?;
    writer.write_record(log.header.split(',')).with_context(unwritable)?;

    let mut readers = Vec::new();
    let mut heads = BinaryHeap::new();
    for (shard, folder) in folders.iter().enumerate() {
        let mut reader = RowReader::open(folder, log.name, version)?;
        heads.extend(next_head(&mut reader, shard, order)?);
        readers.push(reader);
    }
    while let Some(Reverse(Head { shard, .. })) = heads.pop() {
        let reader = &mut readers[shard];
        reader.restore_decimal_points(log)?;
        // Fields go by their names, since a shard's columns may be other than today's.
        let fields = log.header.split(',').map(|column| reader.field(column).unwrap_or_default());
        writer.write_record(fields).with_context(unwritable)?;
        heads.extend(next_head(reader, shard, order)?);
    }
    writer.flush().and_then(|()| writer.get_ref().sync_data()).with_context(unwritable)
}

fn next_head(
    reader: &mut RowReader,
    shard: usize,
    order: &RunOrder,
) -> Result<Option<Reverse<Head>>> {
    if !reader.advance()? {
        return Ok(None);
    }
    let place: RowPlace = reader.borrowed_row()?;
    let dataset = order.dataset(place.problem, place.dataset);
    Ok(Some(Reverse(Head { dataset, index: place.index, shard })))
}
