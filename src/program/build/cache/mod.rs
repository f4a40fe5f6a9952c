//! Keeps builds in the user's cache folder, within a bound, and safe for several runs at once.
//!
//! A build is a folder named by its key, with a lock file beside it. Whoever uses the build shares
//! the lock, and whoever makes or removes it holds the lock alone. The manifest is written last, so
//! a folder without one is unfinished. A run with more builds than it can keep locks open for shares
//! one lock on the whole cache, which is then not trimmed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::product::{Artifact, Product};
use crate::base::display::escape::printable_path;
use crate::base::files::files_below;
use crate::base::locks::lock;
use crate::base::notices::Notices;
use crate::base::sys::interrupt;
use crate::base::sys::temporary::{TemporaryFolder, is_still_at};

const MAX_BYTES: u64 = 1 << 30;
const MAX_DATA_BYTES: u64 = 4 << 30;
const MAX_ENTRIES: usize = 1000;
/// How often a run looks whether another has finished the build that it needs.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const MAX_OPEN_LOCKS: usize = 24;
const WHOLE_LOCK: &str = "in-use";
const MANIFEST: &str = "manifest.json";

#[derive(Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    has_grown: AtomicBool,
    entry_count: AtomicUsize,
    whole_lock: Mutex<Option<Arc<File>>>,
    /// Holds the builds that are made outside the cache.
    private: Mutex<Option<Arc<TemporaryFolder>>>,
    notices: Notices,
}

/// A finished build, which nobody removes while this lives.
pub struct CacheEntry {
    pub folder: PathBuf,
    pub product: Product,
    /// The shared lock, or the temporary folder of a build outside the cache.
    _guard: Arc<dyn Send + Sync>,
}

/// Finds test data in a cache of its own, or calls `make` with an empty folder.
pub fn cached_data(
    key: &str,
    notices: &Notices,
    make: impl Fn(&Path) -> Result<()>,
) -> Result<CacheEntry> {
    let cache = Cache::named("data", notices);
    let entry =
        cache.obtain(key, |folder| make(folder).map(|()| Product::Made(Artifact::default())))?;
    if cache.has_grown.load(Ordering::Relaxed) {
        cache.trim(MAX_ENTRIES, MAX_DATA_BYTES);
    }
    Ok(entry)
}

impl Cache {
    pub fn new(notices: &Notices) -> Self {
        Self::named("builds", notices)
    }

    fn named(name: &str, notices: &Notices) -> Self {
        let base = etcetera::choose_base_strategy().ok();
        Self::at(base.map(|base| base.cache_dir().join("gridrace").join(name)), notices)
    }

    fn at(folder: Option<PathBuf>, notices: &Notices) -> Self {
        Self { folder, notices: notices.clone(), ..Self::default() }
    }

    fn find(&self, key: &str) -> Option<CacheEntry> {
        let folder = self.folder.as_ref()?.join(key);
        let lock = File::options().read(true).write(true).open(lock_of(&folder)).ok()?;
        lock.try_lock_shared().ok()?;
        let manifest =
            BuildManifest::read(&folder).filter(|manifest| manifest.is_whole(&folder))?;
        if !is_still_at(&lock, &lock_of(&folder)) {
            return None;
        }
        // The lock's date tells which builds were used last.
        let _ = lock.set_modified(SystemTime::now());
        let is_many = self.entry_count.fetch_add(1, Ordering::Relaxed) >= MAX_OPEN_LOCKS;
        let guard = is_many.then(|| self.share_whole()).flatten().unwrap_or(Arc::new(lock));
        Some(CacheEntry { folder, product: manifest.product, _guard: guard })
    }

    fn share_whole(&self) -> Option<Arc<File>> {
        let mut shared = lock(&self.whole_lock);
        if shared.is_none() {
            // This is the last chance to.
            self.trim(MAX_ENTRIES, MAX_BYTES);
            *shared =
                self.open_whole_lock().filter(|file| file.lock_shared().is_ok()).map(Arc::new);
        }
        shared.clone()
    }

    fn open_whole_lock(&self) -> Option<File> {
        open_lock(&self.folder.as_ref()?.with_extension(WHOLE_LOCK)).ok()
    }

    /// A build outside the cache, which goes when the last such program does.
    fn private_entry(&self, build: impl Fn(&Path) -> Result<Product>) -> Result<CacheEntry> {
        let parent = match &mut *lock(&self.private) {
            Some(parent) => parent.clone(),
            none => none.insert(TemporaryFolder::new("build")?.into()).clone(),
        };
        let folder =
            tempfile::tempdir_in(parent.path()).context("cannot make a folder for a build")?.keep();
        Ok(CacheEntry { product: build(&folder)?, folder, _guard: parent })
    }

    /// Finds a build, waits for the run that is making it, or calls `build` with an empty folder.
    pub fn obtain(
        &self,
        key: &str,
        build: impl Fn(&Path) -> Result<Product>,
    ) -> Result<CacheEntry> {
        let Some(folder) = self.folder.as_ref().map(|cache| cache.join(key)) else {
            return self.private_entry(build);
        };
        loop {
            if let Some(entry) = self.find(key) {
                return Ok(entry);
            }
            match claim(&folder) {
                Ok(Some(lock)) => {
                    if let Some(entry) = self.fill(&folder, lock, &build)? {
                        return Ok(entry);
                    }
                }
                // Those who use a damaged build may hold on to it for hours.
                Ok(None) if is_damaged(&folder) => return self.private_entry(build),
                Ok(None) => std::thread::sleep(POLL_INTERVAL),
                Err(error) => {
                    let place = printable_path(folder.parent().unwrap_or(&folder));
                    self.notices.note(format!("builds cannot be kept in {place}: {error}"));
                    return self.private_entry(build);
                }
            }
            interrupt::check()?;
        }
    }

    /// Makes the build under `lock`. It gives `None` when the build is there to be found.
    fn fill(
        &self,
        folder: &Path,
        lock: File,
        build: impl Fn(&Path) -> Result<Product>,
    ) -> Result<Option<CacheEntry>> {
        if BuildManifest::read(folder).is_some_and(|manifest| manifest.is_whole(folder)) {
            return Ok(None);
        }
        self.has_grown.store(true, Ordering::Relaxed);
        let context = || format!("cannot write {}", printable_path(folder));
        let _ = fs::remove_dir_all(folder);
        fs::create_dir(folder).with_context(context)?;
        let product = build(folder).inspect_err(|_| remove(folder))?;
        if !product.is_worth_keeping() {
            remove(folder);
            return Ok(Some(CacheEntry { folder: folder.into(), product, _guard: Arc::new(()) }));
        }
        let manifest = BuildManifest::of(folder, product);
        manifest.write(folder).inspect_err(|_| remove(folder)).with_context(context)?;
        lock.unlock()?;
        Ok(None)
    }

    /// Brings the cache back within its bounds.
    pub fn close(self) {
        if self.has_grown.load(Ordering::Relaxed) {
            self.trim(MAX_ENTRIES, MAX_BYTES);
        }
    }

    /// Removes the unfinished builds and those used longest ago, unless somebody holds them.
    fn trim(&self, max_entries: usize, max_bytes: u64) {
        let Some(Ok(listing)) = self.folder.as_ref().map(fs::read_dir) else { return };
        let Some(_whole) = self.open_whole_lock().filter(|file| file.try_lock().is_ok()) else {
            return;
        };
        let mut builds = Vec::new();
        for lock in
            listing.flatten().filter(|entry| entry.path().extension() == Some("lock".as_ref()))
        {
            let last_use = lock.metadata().and_then(|metadata| metadata.modified()).ok();
            builds.push((last_use, lock.path().with_extension("")));
        }
        builds.sort();
        let mut kept_entries = 0;
        let mut kept_bytes = 0;
        for (_, folder) in builds.iter().rev() {
            let bytes = BuildManifest::read(folder).map(|manifest| manifest.bytes());
            let fits = bytes
                .is_some_and(|bytes| kept_entries < max_entries && kept_bytes + bytes <= max_bytes);
            if !fits && let Ok(Some(_lock)) = claim(folder) {
                remove(folder);
            } else {
                kept_entries += 1;
                kept_bytes += bytes.unwrap_or(0);
            }
        }
    }
}

fn lock_of(folder: &Path) -> PathBuf {
    folder.with_extension("lock")
}

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// The right to make or remove a build, or `None` if another run holds it.
fn claim(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    let path = lock_of(folder);
    let lock = open_lock(&path)?;
    match lock.try_lock() {
        Ok(()) if is_still_at(&lock, &path) => Ok(Some(lock)),
        Ok(()) | Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => {
            let _ = fs::remove_file(path);
            Err(error)
        }
    }
}

/// The caller holds the lock alone. The lock file goes last, so that it guards the removal.
fn remove(folder: &Path) {
    let _ = fs::remove_file(folder.join(MANIFEST));
    let _ = fs::remove_dir_all(folder);
    let _ = fs::remove_file(lock_of(folder));
}

/// Removes a build whose maker was killed, unless another run has taken it up by now.
pub fn remove_abandoned(folder: &Path) {
    if !lock_of(folder).exists() {
        // It was private, or its maker has removed it.
        return;
    }
    for _ in 0..10 {
        if let Ok(Some(_lock)) = claim(folder) {
            if BuildManifest::read(folder).is_none() {
                remove(folder);
            }
            return;
        }
        // A dying process closes its files one at a time.
        std::thread::sleep(POLL_INTERVAL / 10);
    }
}

fn is_damaged(folder: &Path) -> bool {
    BuildManifest::read(folder).is_some_and(|manifest| !manifest.is_whole(folder))
}

/// The file that marks a build as finished, and says what it is.
#[derive(Serialize, Deserialize)]
struct BuildManifest {
    pub product: Product,
    /// Each file with its size, to notice a build that was cut, moved or partly removed.
    files: Vec<(String, u64)>,
    folder: String,
}

impl BuildManifest {
    pub fn of(folder: &Path, product: Product) -> Self {
        let mut files = Vec::new();
        for path in files_below(folder) {
            let name = path.strip_prefix(folder).ok().and_then(Path::to_str);
            if let (Some(name), Ok(metadata)) = (name, path.metadata()) {
                files.push((name.to_owned(), metadata.len()));
            }
        }
        Self { product, files, folder: folder.display().to_string() }
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(MANIFEST), serde_json::to_vec(self)?)
    }

    pub fn is_whole(&self, folder: &Path) -> bool {
        let is_there = |(name, bytes): &(String, u64)| {
            folder.join(name).metadata().is_ok_and(|metadata| metadata.len() == *bytes)
        };
        self.folder == folder.display().to_string() && self.files.iter().all(is_there)
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|(_, bytes)| bytes).sum()
    }
}

#[cfg(test)]
mod tests;
