//! Merges one log of every shard, in the order that a single run would have written.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::records::files::borrowed_text;
use crate::records::files::cannot;
use crate::records::format::TableFile;
use crate::records::manifest::RunOrder;
use crate::records::reader::RowReader;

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

/// Each shard's rows are in order already, so the next row is always the least of their heads. If
/// someone has sorted a shard in another way, all its rows still arrive.
pub fn write(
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
