//! Which tables a folder has, in each version of its format.

use csv::StringRecord;
use serde::de::DeserializeOwned;

use super::files::CsvRow;
use super::rows::{
    CorrectnessRow, DatasetRow, FailureRow, Machine, MetricRow, ProblemRow, ProfileRow, ProgramRow,
    SampleRow, SolverRow, ThroughputRow,
};

pub const FORMAT_VERSION: u32 = 3;

/// A table that is listed here is laid out, counted and audited, and is empty in an older folder. A
/// log is also journalled and merged. Journals go by the order of the logs, so add at the end.
///
/// `run.csv` and `tallies.csv` are what the others are audited against. A table that is derived
/// and never read, such as `scaling.csv`, needs no entry.
const TABLES: &[TableFile] = &[
    TableFile::of::<ProblemRow>(2, Written::AtStart),
    TableFile::of::<SolverRow>(2, Written::AtStart),
    TableFile::of::<DatasetRow>(1, Written::AtStart),
    TableFile::of::<Machine>(1, Written::AtStart),
    TableFile::of::<CorrectnessRow>(1, Written::AsLog),
    TableFile::of::<ProgramRow>(1, Written::AsLog),
    TableFile::of::<FailureRow>(1, Written::AsLog),
    TableFile::of::<ThroughputRow>(1, Written::AtEnd),
    TableFile::of::<SampleRow>(1, Written::AtEnd),
    TableFile::of::<MetricRow>(3, Written::AtEnd),
    TableFile::of::<ProfileRow>(3, Written::AsLog),
];

pub struct TableFile {
    pub name: &'static str,
    pub header: &'static str,
    /// The first version of the format that has it.
    since: u32,
    pub written: Written,
    /// Whether a row, under a header, fits the table's record.
    pub check: fn(&StringRecord, &StringRecord) -> csv::Result<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    AtStart,
    /// It grows chunk by chunk, and each row has a `problem`, a `dataset` and an `index`.
    AsLog,
    AtEnd,
}

impl TableFile {
    const fn of<T: CsvRow + DeserializeOwned>(since: u32, written: Written) -> Self {
        Self {
            name: T::FILE,
            header: T::HEADER,
            since,
            written,
            check: |row, header| row.deserialize::<T>(Some(header)).map(drop),
        }
    }
}

pub fn tables(version: u32) -> impl Iterator<Item = &'static TableFile> {
    TABLES.iter().filter(move |table| table.since <= version)
}

pub fn logs(version: u32) -> impl Iterator<Item = &'static TableFile> {
    tables(version).filter(|table| table.written == Written::AsLog)
}

/// Whether the table came only after this version.
pub fn is_newer(file: &str, version: u32) -> bool {
    TABLES.iter().any(|table| table.name == file && table.since > version)
}
