//! Checks that some folders are all the shards of one run, each of them once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::base::display::escape::{printable_path, shorten};
use crate::model::Shard;
use crate::records::manifest::RunManifest;
use crate::records::run::Status;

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

/// The run's manifest, and the folders in the order of their shards.
pub fn of_one_run(folders: &[PathBuf]) -> Result<(RunManifest, Vec<&Path>)> {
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
