//! What the folder's files have in common. They are written so that a crash never leaves half of one.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::display::escape::{for_spreadsheet, from_spreadsheet, printable_path};

/// Ends the name of a file that is still being written.
pub const UNFINISHED: &str = ".part";
/// The column that keeps the order of a table's rows, should someone sort them.
pub const ORDER: &str = "order";

/// A row of a CSV file. Each field is a column.
pub trait CsvRow: Serialize {
    const FILE: &'static str;
    /// The names of the fields, for the header of a file that has no row yet.
    const HEADER: &'static str;
}

/// Text that a user chose. It is never a formula in a spreadsheet, and reads back unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UserText<'a>(pub Cow<'a, str>);

impl<'a, T: Into<Cow<'a, str>>> From<T> for UserText<'a> {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl Deref for UserText<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UserText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for UserText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&for_spreadsheet(self))
    }
}

impl<'de> Deserialize<'de> for UserText<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(from_spreadsheet(<&str>::deserialize(deserializer)?).to_owned().into())
    }
}

/// Reads a [`UserText`] field without copying it.
pub fn borrowed_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'de str, D::Error> {
    <&str>::deserialize(deserializer).map(from_spreadsheet)
}

pub fn cannot(action: &str, path: &Path) -> String {
    format!("cannot {action} {}", printable_path(path))
}

/// Replaces a file all at once, and only when the new content is on the disk.
pub fn write_whole(path: &Path, content: &[u8]) -> Result<()> {
    let mut unfinished = path.as_os_str().to_owned();
    unfinished.push(UNFINISHED);
    let write = || -> io::Result<()> {
        let mut file = File::create(&unfinished)?;
        file.write_all(content)?;
        file.sync_data()?;
        fs::rename(&unfinished, path)
    };
    let written = write();
    if written.is_err() {
        let _ = fs::remove_file(&unfinished);
    }
    written.with_context(|| cannot("write", path))
}

/// Some rows of one table as CSV, without a header.
pub struct EncodedRows {
    pub(super) file: &'static str,
    pub(super) bytes: Vec<u8>,
}

pub fn encode<T: CsvRow>(rows: impl IntoIterator<Item = T>) -> Result<EncodedRows> {
    Ok(EncodedRows { file: T::FILE, bytes: serialize(rows)? })
}

fn serialize(rows: impl IntoIterator<Item = impl serde::Serialize>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for row in rows {
        writer.serialize(row)?;
    }
    Ok(writer.into_inner()?)
}

pub fn write<T: CsvRow>(folder: &Path, rows: impl IntoIterator<Item = T>) -> Result<()> {
    let header = format!("{}\n", T::HEADER);
    write_whole(&folder.join(T::FILE), &[header.into_bytes(), serialize(rows)?].concat())
}

/// As [`write`], with one more column that numbers the rows.
pub fn write_in_order<T: CsvRow>(folder: &Path, rows: &[T]) -> Result<()> {
    let header = format!("{},{ORDER}\n", T::HEADER);
    let numbered = serialize(rows.iter().zip(1u64..))?;
    write_whole(&folder.join(T::FILE), &[header.into_bytes(), numbered].concat())
}
