//! The journal of an unfinished run: one line of JSON for each chunk that is safely on the disk.
//!
//! A chunk's rows are appended and flushed first, and its line last. So whatever a crash leaves
//! after the lengths in the last whole line can be cut off, and that chunk run again. Each line
//! also has hashes of its rows, so that a file that someone has edited is never cut or trusted.

use std::fs::{self, OpenOptions};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::files::{self, cannot};
use super::format::{self, TableFile};
use super::older;
use super::reader::{ReopeningFile, RowReader};
use super::timings::TimingSums;
use crate::base::display::escape::printable_path;
use crate::model::Timing;

pub const FILE: &str = "journal.jsonl";

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Serialize, Deserialize)]
pub struct JournalEntry {
    #[serde(default)]
    pub tests: u64,
    /// How long each log is after this chunk.
    pub lengths: Vec<u64>,
    /// A hash of what this chunk added to each log. Format 1 has none.
    #[serde(default)]
    pub hashes: Option<Vec<u64>>,
    pub timings: Vec<Timing>,
}

/// The finished chunks of a run, checked against its logs.
pub struct Journal {
    pub tests: u64,
    pub timings: Vec<Timing>,
    logs: Vec<Log>,
    /// The lines of the finished chunks.
    own: Log,
}

/// The start of a file, as the run wrote it.
struct Log {
    path: PathBuf,
    /// The content with the run's own line ends, if an editor has converted them.
    restored: Option<Vec<u8>>,
    /// How much is finished.
    length: u64,
}

impl Journal {
    pub fn exists(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// Changes nothing on the disk.
    pub fn read(folder: &Path, version: u32) -> Result<Self> {
        let path = folder.join(FILE);
        let text = fs::read(&path).with_context(|| cannot("read", &path))?;
        let mut own = Log { path, restored: None, length: 0 };
        let mut logs = Vec::new();
        for table in format::logs(version) {
            let path = folder.join(table.name);
            logs.push(Log::open(&path).with_context(|| cannot("read", &path))?);
        }
        let available: Vec<u64> = logs.iter().map(Log::available).collect();

        let mut entries = Vec::new();
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let Some(entry) = parse(line, version) else { break };
            // A copy of a folder that was still being written may have less than its journal says.
            let is_there = |(length, available): (&u64, &u64)| length <= available;
            if entry.lengths.len() != logs.len()
                || !entry.lengths.iter().zip(&available).all(is_there)
            {
                break;
            }
            own.length += line.len() as u64;
            entries.push(entry);
        }
        for (number, table) in format::logs(version).enumerate() {
            logs[number].verify(table, number, &entries)?;
        }

        let tests = entries.iter().map(|entry| entry.tests).sum();
        let mut sums = TimingSums::default();
        sums.add(entries.into_iter().flat_map(|entry| entry.timings));
        Ok(Self { tests, timings: sums.into_timings(), logs, own })
    }

    pub fn lengths(&self) -> Vec<u64> {
        self.logs.iter().map(|log| log.length).collect()
    }

    /// Reads the finished rows of a log.
    pub fn reader(&self, file: &str) -> Option<Result<RowReader<'_>>> {
        let log = self.logs.iter().find(|log| log.path.ends_with(file))?;
        Some(RowReader::new(&log.path, Box::new(log.content().take(log.length))))
    }

    /// Takes every file back to the end of the last finished chunk.
    pub fn cut_unfinished(&self) -> Result<()> {
        for log in self.logs.iter().chain([&self.own]) {
            if let Some(content) = &log.restored {
                files::write_whole(&log.path, content)?;
            }
            let file = OpenOptions::new().write(true).open(&log.path);
            file.and_then(|file| file.set_len(log.length))
                .with_context(|| cannot("write", &log.path))?;
        }
        Ok(())
    }
}

fn parse(line: &[u8], version: u32) -> Option<JournalEntry> {
    let line = str::from_utf8(line).ok().filter(|line| line.ends_with('\n'))?;
    let mut entry: serde_json::Value = serde_json::from_str(line).ok()?;
    if version < 3 {
        for timing in entry.get_mut("timings")?.as_array_mut()? {
            older::upgrade_timing(timing.as_object_mut()?)?;
        }
    }
    serde_json::from_value(entry).ok()
}

impl Log {
    /// With no chunk finished, a log is its header.
    fn open(path: &Path) -> io::Result<Self> {
        let mut header = Vec::new();
        BufReader::new(ReopeningFile::new(path)).read_until(b'\n', &mut header)?;
        let mut restored = None;
        if header.ends_with(b"\r\n") || header.starts_with(BYTE_ORDER_MARK) {
            restored = Some(with_plain_line_ends(&fs::read(path)?));
            header = with_plain_line_ends(&header);
        }
        Ok(Self { path: path.into(), restored, length: header.len() as u64 })
    }

    fn available(&self) -> u64 {
        match &self.restored {
            Some(content) => content.len() as u64,
            None => self.path.metadata().map_or(0, |metadata| metadata.len()),
        }
    }

    fn content(&self) -> Box<dyn Read + '_> {
        match &self.restored {
            Some(content) => Box::new(&content[..]),
            None => Box::new(ReopeningFile::new(&self.path)),
        }
    }

    /// Checks the rows of each chunk in turn, and counts them as finished.
    fn verify(&mut self, table: &TableFile, number: usize, entries: &[JournalEntry]) -> Result<()> {
        let changed = format!(
            "{} was changed after the unfinished run wrote it; put the original back, or start \
             again in a new folder",
            printable_path(&self.path)
        );
        let mut content = BufReader::new(self.content());
        let mut length = self.length;
        let mut rows = Vec::new();
        content.read_until(b'\n', &mut rows)?;
        // In an older format, the header of a log may lack the later columns.
        let header = rows.strip_suffix(b"\n").unwrap_or(b"?");
        ensure!(table.header.as_bytes().starts_with(header), "{changed}");
        for entry in entries {
            let added = entry.lengths[number].checked_sub(length).context(changed.clone())?;
            rows.clear();
            let read = content.by_ref().take(added).read_to_end(&mut rows);
            read.with_context(|| cannot("read", &self.path))?;
            let is_intact = match &entry.hashes {
                Some(hashes) => hashes.get(number) == Some(&xxh3_64(&rows)),
                None => rows.is_empty() || rows.ends_with(b"\n"),
            };
            ensure!(is_intact, "{changed}");
            length += added;
        }
        drop(content);
        self.length = length;
        Ok(())
    }
}

fn with_plain_line_ends(content: &[u8]) -> Vec<u8> {
    let content = content.strip_prefix(BYTE_ORDER_MARK).unwrap_or(content);
    let mut plain = Vec::with_capacity(content.len());
    for &byte in content {
        if byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(byte);
    }
    plain
}
