//! The files of an unfinished run, which grow chunk by chunk and are safe to stop at any moment.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3;

use super::contents::Records;
use super::files::{self, EncodedRows, cannot};
use super::format::{self, FORMAT_VERSION};
use super::journal::{self, Journal, JournalEntry};
use super::manifest::RunManifest;
use super::rows::{CorrectnessRow, FailureRow};
use super::run::Status;
use super::{audit, failures, reader, timings};
use crate::base::display::escape::printable_path;
use crate::model::Timing;
use crate::model::scoring::Grades;

const OWNER_FILE: &str = ".owner";

/// What one chunk of tests adds to the folder.
#[derive(Default)]
pub struct ChunkRows {
    pub tests: u64,
    /// Rows of any of the logs, in any number of pieces.
    pub encoded: Vec<EncodedRows>,
    pub failures: Vec<FailureRow>,
    pub timings: Vec<Timing>,
}

pub struct Logs {
    folder: PathBuf,
    manifest: RunManifest,
    tests: u64,
    lengths: Vec<u64>,
    owner: Owner,
}

impl Logs {
    /// Takes the folder over from any other run.
    pub(super) fn new(folder: &Path, manifest: RunManifest, journal: &Journal) -> Result<Self> {
        let owner = Owner::take_over(folder)?;
        let lengths = journal.lengths();
        Ok(Self { folder: folder.into(), manifest, tests: journal.tests, lengths, owner })
    }

    pub fn tests_done(&self) -> u64 {
        self.tests
    }

    /// The limit that an earlier start of this run inferred.
    pub fn inferred_time_limit(&self) -> Option<f64> {
        self.manifest.run.inferred_time_limit
    }

    pub fn set_inferred_time_limit(&mut self, seconds: f64) -> Result<()> {
        self.owner.check()?;
        self.manifest.run.inferred_time_limit = Some(seconds);
        self.manifest.run.write(&self.folder)
    }

    /// They are saved when the logs are closed.
    pub fn set_custom_grades(&mut self, grades: BTreeMap<String, Grades>) {
        self.manifest.run.custom_grades = Some(grades);
    }

    /// All that has been committed so far.
    pub fn records(&self) -> Result<Records> {
        Records::open(&self.folder)
    }

    /// The verdicts that earlier starts of this run have saved.
    pub fn results(&self) -> Result<Vec<CorrectnessRow<'static>>> {
        reader::read(&self.folder, FORMAT_VERSION)
    }

    pub fn failures(&self) -> Result<Vec<FailureRow>> {
        reader::read(&self.folder, FORMAT_VERSION)
    }

    /// Saves a failing input with its answer, and returns the path to put in its row.
    pub fn save_failure(&self, stem: &str, input: &[u8], answer: Option<&[u8]>) -> Result<String> {
        self.owner.check()?;
        failures::save(&self.folder, stem, input, answer)
    }

    /// Makes a chunk's results permanent.
    pub fn commit(&mut self, mut rows: ChunkRows) -> Result<()> {
        self.owner.check()?;
        failures::fill_in_texts(&self.folder, &mut rows.failures);
        rows.encoded.push(files::encode(rows.failures)?);

        let mut lengths = self.lengths.clone();
        let mut hashes = Vec::new();
        for (log, length) in format::logs(FORMAT_VERSION).zip(&mut lengths) {
            let of_log = rows.encoded.iter().filter(|piece| piece.file == log.name);
            let pieces: Vec<&[u8]> = of_log.map(|piece| &piece.bytes[..]).collect();
            self.append(log.name, &pieces)?;
            let mut hash = Xxh3::new();
            for piece in pieces {
                hash.update(piece);
                *length += piece.len() as u64;
            }
            hashes.push(hash.digest());
        }
        let entry = JournalEntry {
            tests: rows.tests,
            lengths,
            hashes: Some(hashes),
            timings: rows.timings,
        };
        let line = serde_json::to_string(&entry)? + "\n";
        self.append(journal::FILE, &[line.as_bytes()])?;
        self.lengths = entry.lengths;
        self.tests += rows.tests;
        Ok(())
    }

    fn append(&self, file: &str, pieces: &[&[u8]]) -> Result<()> {
        if pieces.iter().all(|piece| piece.is_empty()) {
            return Ok(());
        }
        let path = self.folder.join(file);
        let append = || -> io::Result<()> {
            let mut file = OpenOptions::new().append(true).open(&path)?;
            for piece in pieces {
                file.write_all(piece)?;
            }
            file.sync_data()
        };
        append().with_context(|| cannot("write", &path))
    }

    /// Writes the timings and the reports. Only then may the record call the run complete.
    pub fn close(
        mut self,
        status: Status,
        write_reports: impl FnOnce(&Records) -> Result<()>,
    ) -> Result<Records> {
        self.owner.check()?;
        let mut journal = Journal::read(&self.folder, FORMAT_VERSION)?;
        anyhow::ensure!(
            journal.lengths() == self.lengths,
            "the files in {} were cut while the run was writing them",
            printable_path(&self.folder)
        );
        if status == Status::Complete {
            journal.cut_unfinished()?;
        }
        self.manifest.run.status = status;
        let timings = std::mem::take(&mut journal.timings);
        let mut records = Records::gather(&self.folder, self.manifest, timings, Some(journal))?;

        self.owner.check()?;
        timings::write(&self.folder, &records.problems, &mut records.timings)?;
        write_reports(&records)?;
        if status == Status::Complete {
            self.owner.check()?;
            audit::seal(&mut records)?;
            let _ = fs::remove_file(self.folder.join(journal::FILE));
        }
        self.owner.leave();
        Ok(records)
    }
}

/// The error of a run that has nothing left to resume.
#[derive(Debug)]
pub struct FolderLost(PathBuf);

impl fmt::Display for FolderLost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let folder = printable_path(&self.0);
        write!(f, "{folder} was deleted, or taken by another run, while this run was writing to it")
    }
}

impl std::error::Error for FolderLost {}

/// A mark in the folder that no other run would write. It shows when the folder has been deleted or
/// taken over. A lock cannot tell: it stays with the deleted file, and some file systems have none.
struct Owner {
    folder: PathBuf,
    mark: String,
}

impl Owner {
    pub fn take_over(folder: &Path) -> Result<Self> {
        let host = gethostname::gethostname();
        let mark = format!("{host:?} {} {:?}\n", std::process::id(), SystemTime::now());
        fs::write(folder.join(OWNER_FILE), &mark).with_context(|| cannot("write in", folder))?;
        Ok(Self { folder: folder.into(), mark })
    }

    pub fn check(&self) -> Result<()> {
        let mark = fs::read_to_string(self.folder.join(OWNER_FILE));
        if !mark.is_ok_and(|mark| mark == self.mark) {
            return Err(FolderLost(self.folder.clone()).into());
        }
        Ok(())
    }

    pub fn leave(&self) {
        if self.check().is_ok() {
            let _ = fs::remove_file(self.folder.join(OWNER_FILE));
        }
    }
}
