//! Reads the folder's tables, also after a spreadsheet has saved them again.
//!
//! Columns are found by name. Semicolons or tabs, decimal commas, CRLF, a byte order mark and
//! empty rows are all accepted. Rows are streamed, since there may be millions.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use csv::{DeserializeErrorKind, ErrorKind, StringRecord};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::files::CsvRow;
use super::files::{ORDER, cannot};
use super::format::{self, TableFile};
use super::rows::{CorrectnessRow, VerdictRow};
use crate::base::display::escape::{printable, shorten};
use crate::base::order::Order;

const BUFFER_BYTES: usize = 64 << 10;

pub struct RowReader<'a> {
    path: PathBuf,
    csv: csv::Reader<BufReader<Box<dyn Read + 'a>>>,
    header: StringRecord,
    row: StringRecord,
    /// Where commas do not part the fields, they may stand for decimal points.
    has_decimal_commas: bool,
    /// Whether the columns are just those that a run writes to `correctness.csv`.
    has_verdict_columns: bool,
}

impl<'a> RowReader<'a> {
    /// A table that the folder's `version` of the format did not have yet is empty.
    pub fn open(folder: &Path, file: &str, version: u32) -> Result<Self> {
        let path = folder.join(file);
        if format::is_newer(file, version) {
            return Self::new(&path, Box::new(io::empty()));
        }
        Self::new(&path, Box::new(ReopeningFile::new(&path)))
    }

    /// Reads `content`, which `path` names in messages.
    pub fn new(path: &Path, content: Box<dyn Read + 'a>) -> Result<Self> {
        let mut content = BufReader::with_capacity(BUFFER_BYTES, content);
        let start = content.fill_buf().with_context(|| cannot("read", path))?;
        let separator = start.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader = Self {
            path: path.into(),
            csv: csv::ReaderBuilder::new().delimiter(separator).from_reader(content),
            header: StringRecord::new(),
            row: StringRecord::new(),
            has_decimal_commas: separator != b',',
            has_verdict_columns: false,
        };
        reader.header = reader.csv.headers().cloned().map_err(|error| reader.explain(&error))?;
        reader.has_verdict_columns = reader.header.iter().eq(CorrectnessRow::HEADER.split(','));
        Ok(reader)
    }

    /// Moves to the next row, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        while self.csv.read_record(&mut self.row).map_err(|error| self.explain(&error))? {
            if !self.row.as_slice().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn row<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.parse(|row, header| row.deserialize(Some(header)))
    }

    /// Gives the current row's numbers their decimal points back, so that its fields can be copied.
    pub fn restore_decimal_points(&mut self, table: &TableFile) -> Result<()> {
        if self.has_decimal_commas { self.parse(table.check) } else { Ok(()) }
    }

    /// A comma is taken for a point only where the record asks for a number with decimals.
    fn parse<T>(
        &mut self,
        record: impl Fn(&StringRecord, &StringRecord) -> csv::Result<T>,
    ) -> Result<T> {
        loop {
            let error = match record(&self.row, &self.header) {
                Ok(row) => return Ok(row),
                Err(error) => error,
            };
            self.row = self.with_decimal_point(&error).ok_or_else(|| self.explain(&error))?;
        }
    }

    /// The current row without copying its text, for a `T` that has no number with decimals.
    pub fn borrowed_row<'row, T: Deserialize<'row>>(&'row self) -> Result<T> {
        self.row.deserialize(Some(&self.header)).map_err(|error| self.explain(&error))
    }

    /// The current row of `correctness.csv`, likewise.
    pub fn verdict_row(&self) -> Result<VerdictRow<'_>> {
        // Looking up each column by its name takes half of the time.
        let header = (!self.has_verdict_columns).then_some(&self.header);
        self.row.deserialize(header).map_err(|error| self.explain(&error))
    }

    /// Reads `values` as if they were a row of this file, and `keys` its header.
    pub fn row_of<T: DeserializeOwned>(
        mut self,
        keys: StringRecord,
        values: StringRecord,
    ) -> Result<T> {
        self.header = keys;
        self.row = values;
        self.row()
    }

    /// The current row mended, if `error` is about a decimal comma in it.
    fn with_decimal_point(&self, error: &csv::Error) -> Option<StringRecord> {
        let ErrorKind::Deserialize { err, .. } = error.kind() else { return None };
        if !self.has_decimal_commas || !matches!(err.kind(), DeserializeErrorKind::ParseFloat(_)) {
            return None;
        }
        let mut fields: Vec<&str> = self.row.iter().collect();
        let field = fields.get_mut(err.field()? as usize).filter(|field| field.contains(','))?;
        let number = field.replace(',', ".");
        number.parse::<f64>().ok()?;
        *field = &number;
        let mut mended = StringRecord::from(fields);
        mended.set_position(self.row.position().cloned());
        Some(mended)
    }

    /// The current row's field in the column of this name.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.row.get(self.header.iter().position(|column| column == name)?)
    }

    /// All rows, in the order in which they were written if the table says what that was.
    pub fn rows<T: DeserializeOwned>(&mut self) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        while self.advance()? {
            let order: Option<u64> = self.field(ORDER).and_then(|order| order.parse().ok());
            rows.push((order, self.row()?));
        }
        rows.order_by_key(|(order, _)| *order);
        Ok(rows.into_iter().map(|(_, row)| row).collect())
    }

    pub fn count_rows(mut self) -> Result<u64> {
        let mut rows = 0;
        while self.advance()? {
            rows += 1;
        }
        Ok(rows)
    }

    fn explain(&self, error: &csv::Error) -> anyhow::Error {
        let cause = match error.kind() {
            ErrorKind::Utf8 { .. } => {
                "it is not UTF-8; in a spreadsheet, save it as \"CSV UTF-8\"".into()
            }
            ErrorKind::UnequalLengths { expected_len, len, .. } => {
                format!("the row has {len} fields, but the header has {expected_len}")
            }
            ErrorKind::Deserialize { err, .. } => match err.field() {
                Some(column) => {
                    let column = column as usize;
                    bad_value(&self.header[column], self.row.get(column).unwrap_or_default())
                }
                None => printable(&err.kind().to_string()).into_owned(),
            },
            _ => error.to_string(),
        };
        let line = error.position().map(|position| format!("line {}: ", position.line()));
        anyhow!("{}: {}{cause}", cannot("read", &self.path), line.unwrap_or_default())
    }
}

pub fn read<T: CsvRow + DeserializeOwned>(folder: &Path, version: u32) -> Result<Vec<T>> {
    RowReader::open(folder, T::FILE, version)?.rows()
}

pub fn bad_value(name: &str, value: &str) -> String {
    let value = shorten(value, 40);
    format!("`{}` cannot be {value:?}; a spreadsheet may have changed it", printable(name))
}

/// A file that is open only during each read, so that a merge can read from thousands at once.
pub struct ReopeningFile {
    path: PathBuf,
    offset: u64,
}

impl ReopeningFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), offset: 0 }
    }
}

impl Read for ReopeningFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
