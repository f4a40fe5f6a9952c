//! Temporary folders that do not stay behind, however their process ends.
//!
//! A folder is removed when it is dropped. Its owner also holds a lock in it, which the system frees
//! when the owner is killed, so the next process can tell that the folder is abandoned.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, io};

use anyhow::{Context, Result};

const PREFIX: &str = "gridrace-";
const LOCK: &str = ".gridrace-owner";
const UNHELD_LOCK: &str = ".gridrace-new";

pub struct TemporaryFolder {
    path: PathBuf,
    _lock: File,
}

impl TemporaryFolder {
    /// Makes a folder that only this user can enter. Its name tells its `purpose`.
    pub fn new(purpose: &str) -> Result<Self> {
        static SWEEP: Once = Once::new();
        SWEEP.call_once(|| sweep(&env::temp_dir()));
        Self::inside(&env::temp_dir(), purpose).context("cannot make a temporary folder")
    }

    fn inside(parent: &Path, purpose: &str) -> io::Result<Self> {
        let prefix = format!("{PREFIX}{purpose}-");
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(&prefix).tempdir_in(parent)?;
        // The lock gets its name only once it is held. Where there are no locks, it never does.
        let unnamed = folder.path().join(UNHELD_LOCK);
        let lock = File::create(&unnamed)?;
        if lock.try_lock().is_ok() {
            fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        Ok(Self { path: folder.keep(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        remove_all(&self.path);
    }
}

/// Whether `path` is a folder that a [`TemporaryFolder`] made.
pub fn is_temporary(path: &Path) -> bool {
    path.join(LOCK).exists() || path.join(UNHELD_LOCK).exists()
}

/// Removes the folders whose owners are gone.
fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && entry.metadata().is_ok_and(|metadata| is_this_users(&metadata));
        if is_ours
            && let Ok(lock) = File::options().write(true).open(entry.path().join(LOCK))
            && lock.try_lock().is_ok()
        {
            remove_all(&entry.path());
        }
    }
}

/// Removes a file, a link or a whole folder, even one that a program has made read-only.
pub fn remove_all(path: &Path) {
    if fs::remove_file(path).is_ok() || fs::remove_dir_all(path).is_ok() {
        return;
    }
    #[cfg(unix)]
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            remove_all(&entry.path());
        }
        let _ = fs::remove_dir(path);
    }
}

/// Whether `path` still leads to this open file. A lock on a removed file guards nothing.
#[cfg(unix)]
pub fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    file.metadata().is_ok_and(|open| path.metadata().ok().map(identity) == Some(identity(open)))
}

#[cfg(not(unix))]
pub fn is_still_at(_: &File, path: &Path) -> bool {
    path.exists()
}

#[cfg(unix)]
fn is_this_users(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::uid(metadata) == rustix::process::geteuid().as_raw()
}

#[cfg(not(unix))]
fn is_this_users(_: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_only_abandoned_folders() {
        let parent = tempfile::tempdir().unwrap();
        let held = TemporaryFolder::inside(parent.path(), "held").unwrap();
        let abandoned = parent.path().join("gridrace-abandoned");
        let users_own = parent.path().join("gridrace-results");
        fs::create_dir(&abandoned).unwrap();
        fs::write(abandoned.join(LOCK), "").unwrap();
        fs::create_dir(&users_own).unwrap();
        sweep(parent.path());
        assert!(held.path().exists() && users_own.exists() && !abandoned.exists());
    }
}
