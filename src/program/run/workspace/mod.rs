//! A private copy of the user's files, in which relative paths resolve and writes do no harm.
//!
//! It stands for the whole file system, but holds only what programs need. Whatever a run does to
//! it is undone before the next. Each copy costs a `stat` call after each run, so copying has a
//! budget. In place of what does not fit lies a placeholder: a link that leads, through one
//! tripwire link, to nothing. Following a link sets its access time, which tells what to fetch.

mod mirror;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use crate::base::order::Order;
use crate::base::sys::temporary::remove_all;
use crate::program::built::Program;
pub use mirror::OPENING;
use mirror::{Member, Mirror, is_untouched, make_link};

/// For each folder that a program needs.
const BUDGET: Budget = Budget { entries: 500, bytes: 32 << 20 };
/// A folder on the way to another gets no placeholders if it has more entries.
const MAX_UNASKED_ENTRIES: usize = 300;
/// The folder of a program that knows nothing of the user's.
const EMPTY_FOLDER: &str = "/gridrace-work";
const KERNEL_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

pub struct Workspace {
    root: PathBuf,
    /// There is none where the file system keeps no access times.
    tripwire: Option<PathBuf>,
    /// By the path of the original, so that a folder comes before those inside it.
    mirrors: BTreeMap<PathBuf, Mirror>,
    fetched: HashSet<PathBuf>,
    /// How many entries were fetched because a run missed them.
    missed_count: usize,
}

/// How much more may be copied.
struct Budget {
    entries: usize,
    bytes: u64,
}

impl Workspace {
    /// It keeps its files in `home`.
    pub fn new(home: &Path) -> io::Result<Self> {
        let tripwire = home.join("tripwire");
        set_tripwire(&tripwire)?;
        let keeps_times = !tripwire.exists() && !is_untouched(&tripwire);
        let workspace = Self {
            // Programs print their paths with no link in them.
            root: home.canonicalize()?.join("files"),
            tripwire: keeps_times.then_some(tripwire),
            mirrors: BTreeMap::new(),
            fetched: HashSet::new(),
            missed_count: 0,
        };
        workspace.was_tripped()?;
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Puts a program's code in place, with the files that it names. Gives its working folder.
    pub fn prepare(&mut self, program: &Program) -> io::Result<PathBuf> {
        // A current folder that was removed has nothing to copy.
        let folder = env::current_dir().ok().filter(|_| program.sees_users_folder);
        let folder = folder.unwrap_or(EMPTY_FOLDER.into());
        self.prepare_in(&folder, program)
    }

    fn prepare_in(&mut self, folder: &Path, program: &Program) -> io::Result<PathBuf> {
        self.mirror(folder);
        for snapshot in &program.snapshots {
            if !matches!(self.member(&snapshot.path), Some(Member::Snapshot(_))) {
                self.insert(&snapshot.path, Member::Snapshot(Arc::clone(snapshot)));
            }
        }
        for path in program.mentions.paths.iter().map(|path| folder.join(path)) {
            if self.fetched.insert(path.clone()) {
                self.fetch(&path);
            }
        }
        if self.mirrors.values().any(|mirror| mirror.has_grown) {
            self.tidy()?;
        }
        Ok(self.copy_of(folder))
    }

    /// Fetches what the last run looked for in vain. Returns whether it must be repeated.
    pub fn fetch_missed(&mut self) -> io::Result<bool> {
        let mut missed = Vec::new();
        if self.was_tripped()? {
            for (folder, mirror) in &self.mirrors {
                let paths = mirror.placeholders().map(|name| folder.join(name));
                missed.extend(paths.filter(|path| !is_untouched(&self.copy_of(path))));
            }
        }
        missed.iter().for_each(|path| self.fetch(path));
        if let Some(folder) = missed.last().and_then(|path| path.parent()) {
            // More comes each time, so that a program which reads many files needs few runs.
            let entries = self.missed_count;
            self.copy_tree(folder, Budget { entries, ..BUDGET });
            self.missed_count += entries + missed.len();
        }
        Ok(!missed.is_empty())
    }

    /// Undoes what a run did. Returns the files that it had made or changed.
    pub fn tidy(&mut self) -> io::Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        for (folder, mirror) in &mut self.mirrors {
            let copy = below(&self.root, folder);
            written.extend(mirror.restore(folder, &copy, self.tripwire.as_deref())?);
        }
        written.sort();
        Ok(written)
    }

    /// Sets the tripwire again.
    fn was_tripped(&self) -> io::Result<bool> {
        let Some(tripwire) = self.tripwire.as_ref().filter(|link| !is_untouched(link)) else {
            return Ok(false);
        };
        set_tripwire(tripwire).map(|()| true)
    }

    /// Takes in a file of any size, or as much of a folder as the budget allows.
    fn fetch(&mut self, path: &Path) {
        let real = self.reach(path);
        if real.is_dir() {
            self.copy_tree(&real, BUDGET);
        }
    }

    /// Takes in all that an absolute path leads through. Gives the path with no link in it.
    fn reach(&mut self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => real = self.take_in(real.join(name)),
                Component::ParentDir => _ = real.pop(),
                _ => real.push(part),
            }
        }
        real
    }

    /// Takes in one entry of a folder. A link of the user's comes to lead to a copy.
    fn take_in(&mut self, path: PathBuf) -> PathBuf {
        let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        if matches!(self.member(&path), Some(Member::Placeholder) | None) {
            if let Some(real) = &real {
                self.reach(real);
                self.insert(&path, Member::Link(self.copy_of(real)));
            } else if path.is_dir()
                && !KERNEL_FOLDERS.iter().any(|folder| path == Path::new(folder))
            {
                self.mirror(&path);
            } else if path.is_file() || !path.exists() {
                self.insert(&path, Member::Copy);
            } else {
                // Such as a device or a pipe, which holds nothing that could be lost.
                self.insert(&path, Member::Link(path.clone()));
            }
        }
        real.unwrap_or(path)
    }

    /// Turns placeholders into copies while the budget lasts, the shallowest first.
    fn copy_tree(&mut self, top: &Path, mut budget: Budget) {
        let mut queue = VecDeque::from([top.to_owned()]);
        while let Some(folder) = queue.pop_front() {
            let mirror = self.mirror(&folder);
            mirror.list(&folder);
            let paths = mirror.placeholders().map(|name| folder.join(name));
            let mut entries =
                Vec::from_iter(paths.filter_map(|path| Some((path.metadata().ok()?, path))));
            // What the user's own last run of the program has written is among the newest.
            entries.order_by_key(|(file, _)| (file.is_dir(), Reverse(file.modified().ok())));
            queue.extend(mirror.folders().map(|name| folder.join(name)));
            for (metadata, path) in entries {
                if metadata.is_file() && budget.take(metadata.len()) {
                    self.take_in(path);
                } else if !path.is_symlink() && has_at_most(&path, budget.entries) && budget.take(0)
                {
                    // A crowded folder waits as a whole, which leaves the budget for the others.
                    queue.push_back(self.take_in(path));
                }
            }
        }
    }

    /// Makes the mirror of a folder, and of those above it, where there is none yet.
    fn mirror(&mut self, folder: &Path) -> &mut Mirror {
        let is_new = !self.mirrors.contains_key(folder);
        if is_new {
            self.insert(folder, Member::Folder);
        }
        let mirror = self.mirrors.entry(folder.into()).or_default();
        if is_new && has_at_most(folder, MAX_UNASKED_ENTRIES) {
            mirror.list(folder);
        }
        mirror
    }

    fn member(&self, path: &Path) -> Option<&Member> {
        self.mirrors.get(path.parent()?)?.member(path.file_name()?)
    }

    fn insert(&mut self, path: &Path, member: Member) {
        if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
            self.mirror(folder).insert(name, member);
        }
    }

    fn copy_of(&self, path: &Path) -> PathBuf {
        below(&self.root, path)
    }
}

impl Budget {
    /// Pays for one entry, if it can.
    fn take(&mut self, bytes: u64) -> bool {
        let fits = self.entries > 0 && bytes <= self.bytes;
        if fits {
            self.entries -= 1;
            self.bytes -= bytes;
        }
        fits
    }
}

/// Makes a name in a working folder free for one run.
pub fn vacate(folder: &Path, name: &OsStr) -> PathBuf {
    let path = folder.join(name);
    remove_all(&path);
    path
}

/// It leads into a folder that does not exist, so that nothing can be created through it.
fn set_tripwire(path: &Path) -> io::Result<()> {
    remove_all(path);
    make_link(Path::new("nowhere/nothing"), path)
}

fn below(root: &Path, path: &Path) -> PathBuf {
    root.join(path.strip_prefix("/").unwrap_or(path))
}

fn has_at_most(folder: &Path, count: usize) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.nth(count).is_none())
}

#[cfg(all(test, unix))]
mod tests;
