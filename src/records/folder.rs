//! Claims a result folder, and starts or resumes the run in it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::files::{self, UNFINISHED, cannot};
use super::format::{self, FORMAT_VERSION, Written};
use super::journal::{self, Journal};
use super::logs::Logs;
use super::manifest::RunManifest;
use super::reader;
use super::rows::Machine;
use super::run::{self, RunRecord, Status};
use crate::base::display::escape::{printable, printable_path};
use crate::base::notices::Notices;

/// Made first and never replaced, so that every run that wants the folder locks the same file.
const LOCK: &str = ".lock";

pub struct Folder {
    path: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    /// Takes a folder that is new or empty or, when resuming, that an earlier start took.
    pub fn claim(path: &Path, resume: bool, notices: &Notices) -> Result<Self> {
        let is_unfinished = Journal::exists(path);
        let hint = if is_unfinished { ", or --resume to finish the run in it" } else { "" };
        Self::take(path, resume, hint, notices)
    }

    /// Takes a folder that is new or empty, for a command that cannot resume.
    pub fn claim_new(path: &Path, notices: &Notices) -> Result<Self> {
        Self::take(path, false, "", notices)
    }

    fn take(path: &Path, resume: bool, hint: &str, notices: &Notices) -> Result<Self> {
        let shown = printable_path(path);
        fs::create_dir_all(path).with_context(|| cannot("create", path))?;
        let ensure_free = || {
            let entries = fs::read_dir(path).with_context(|| cannot("read", path))?.flatten();
            let mut names: Vec<_> =
                entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
            names.retain(|name| name != LOCK);
            let is_empty = names.is_empty();
            let was_being_laid_out =
                path.join(LOCK).exists() && names.iter().all(|name| is_laid_out(name));
            let is_ours = path.join(run::FILE).exists() || was_being_laid_out;
            ensure!(
                is_empty || resume && is_ours,
                "{shown} exists and is never overwritten; give another --out{hint}"
            );
            Ok(())
        };
        // Someone else's folder must not even get a lock file.
        if !path.join(LOCK).exists() {
            ensure_free()?;
        }
        let lock = OpenOptions::new().append(true).create(true).open(path.join(LOCK));
        let lock = lock.with_context(|| cannot("write in", path))?;
        let warning = lock_warning(&shown, lock.try_lock())?;
        ensure_free()?;
        notices.warn_all(warning);
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `folder` holds a run that `manifest` could resume, and how far that is.
    pub fn status_if_same(folder: &Path, manifest: &RunManifest) -> Result<Status> {
        let stored = RunManifest::read(folder)?;
        ensure!(
            stored.run.format_version == FORMAT_VERSION,
            "cannot resume {}: gridrace {} wrote it in format {}, and this one writes format {}; resume it \
             with that gridrace, or give another --out",
            printable_path(folder),
            printable(&stored.run.product_version),
            stored.run.format_version,
            FORMAT_VERSION
        );
        if let Some(what) = stored.difference_for_resuming(manifest) {
            bail!(
                "cannot resume {}: the {what} differ from those of its run, `{}`",
                printable_path(folder),
                printable(&stored.run.command)
            );
        }
        Ok(stored.run.status)
    }

    /// Starts the run, or goes back to the end of its last finished chunk. A run that is finished
    /// already has no logs.
    pub fn begin(&self, manifest: &RunManifest, machine: Machine) -> Result<Option<Logs>> {
        let folder = &*self.path;
        if !folder.join(run::FILE).exists() {
            self.lay_out(manifest, &machine)?;
        } else if Self::status_if_same(folder, manifest)? == Status::Complete {
            let _ = fs::remove_file(folder.join(journal::FILE));
            return Ok(None);
        }

        // Everything is read and checked before anything is changed.
        let mut stored = RunManifest::read(folder)?;
        // A package's grader runs last, so what counts is whether this start can run it.
        stored.run.left_out.clone_from(&manifest.run.left_out);
        let journal = Journal::read(folder, FORMAT_VERSION)?;
        let mut machines: Vec<Machine> = reader::read(folder, FORMAT_VERSION)?;

        let logs = Logs::new(folder, stored, &journal)?;
        journal.cut_unfinished()?;
        self.remove_where(|name| name.ends_with(UNFINISHED));
        if machines.iter().all(|known| known.host != machine.host) {
            machines.push(machine);
            files::write_in_order(folder, &machines)?;
        }
        Ok(Some(logs))
    }

    /// The record of the run comes last: until it is there, the run has not started.
    fn lay_out(&self, manifest: &RunManifest, machine: &Machine) -> Result<()> {
        for table in
            format::tables(FORMAT_VERSION).filter(|table| table.written != Written::AtStart)
        {
            let header = format!("{}\n", table.header);
            files::write_whole(&self.path.join(table.name), header.as_bytes())?;
        }
        files::write_whole(&self.path.join(journal::FILE), b"")?;
        files::write_in_order(&self.path, std::slice::from_ref(machine))?;
        manifest.write_tables(&self.path)?;
        let folder = Some(self.path.to_string_lossy().into_owned().into());
        RunRecord { folder, ..manifest.run.clone() }.write(&self.path)
    }

    /// Takes back all that a failed command wrote, so that it can be given again.
    pub(super) fn clear(&self) {
        self.remove_where(|name| name != LOCK);
    }

    fn remove_where(&self, is_unwanted: impl Fn(&str) -> bool) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if is_unwanted(&entry.file_name().to_string_lossy()) {
                let path = entry.path();
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
}

/// Whether a file may be from a start that was killed before it wrote the record of its run.
fn is_laid_out(name: &str) -> bool {
    let name = name.strip_suffix(UNFINISHED).unwrap_or(name);
    name.ends_with(".csv") || name == journal::FILE
}

/// Some network file systems have no locks. That is no reason not to run.
fn lock_warning(folder: &str, locked: Result<(), TryLockError>) -> Result<Option<String>> {
    match locked {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => bail!("another run is writing to {folder}"),
        Err(TryLockError::Error(error)) => Ok(Some(format!(
            "cannot lock {folder}: {error}; going on without a lock, so start no other run in it"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_gets_a_warning_and_a_held_lock_an_error() {
        let no_locks = TryLockError::Error(std::io::ErrorKind::Unsupported.into());
        assert!(lock_warning("r", Err(no_locks)).unwrap().unwrap().contains("without a lock"));
        assert!(lock_warning("r", Err(TryLockError::WouldBlock)).is_err());
    }
}
