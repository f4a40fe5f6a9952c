//! A private working folder in which the user's relative paths still resolve.
//!
//! It holds copies of the user's files, and lies in folders that stand for the user's parents.
//! Whatever a run does to it is undone before the next. Each copy costs a `stat` call after each
//! run, so copying has a budget, and what does not fit is only linked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use crate::base::files::symlink;
use crate::base::sys::temporary::{is_temporary, remove_all};
use crate::program::command;

const BUDGET: Budget = Budget { entries: 500, bytes: 32 << 20 };
/// A parent with more entries is shown only to a program whose code says `..`.
const MAX_UNASKED_LINKS: usize = 100;
/// A tidy folder is given this date. Any change by a program gives it another.
const TIDY_DATE: Duration = Duration::from_secs(1_000_000_000);

/// How much of the user's files a working folder has copies of.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CopyScope {
    Nothing,
    CurrentFolder,
    ParentFolder,
}

pub struct Workspace {
    path: PathBuf,
    /// By the path of the copy, so that a folder comes before those inside it.
    mirrors: BTreeMap<PathBuf, Mirror>,
}

/// What stands for one of the user's folders.
struct Mirror {
    original: PathBuf,
    members: BTreeMap<OsString, Member>,
}

enum Member {
    /// It has a mirror of its own.
    Folder,
    /// With what the copy was like when it was made.
    Copy(Option<Metadata>),
    /// With its target.
    Link(PathBuf),
}

/// How much more may be copied.
struct Budget {
    entries: usize,
    bytes: u64,
}

impl Workspace {
    /// Makes the folder somewhere below `root`.
    pub fn new(scope: CopyScope, root: &Path) -> io::Result<Self> {
        // A current folder that was removed has nothing to mirror.
        let folder = env::current_dir().ok().filter(|_| scope != CopyScope::Nothing);
        Self::of(&folder.unwrap_or_default(), scope, root, BUDGET)
    }

    fn of(folder: &Path, scope: CopyScope, root: &Path, mut budget: Budget) -> io::Result<Self> {
        // The path is sent to the launcher as text.
        let copy_of = |path: &Path| root.join(path.to_string_lossy().trim_start_matches('/'));
        let mut workspace = Self { path: copy_of(folder), mirrors: BTreeMap::new() };
        workspace.add_tree(Mirror::linking(folder), copy_of(folder), &mut budget);
        for (child, parent) in folder.ancestors().zip(folder.ancestors().skip(1)) {
            let entries = fs::read_dir(parent).into_iter().flatten();
            let mut mirror =
                if scope == CopyScope::ParentFolder || has_at_most(entries, MAX_UNASKED_LINKS) {
                    Mirror::linking(parent)
                } else {
                    Mirror { original: parent.into(), members: BTreeMap::new() }
                };
            let name = copy_of(child).file_name().unwrap_or_default().to_owned();
            mirror.members.insert(name, Member::Folder);
            if scope == CopyScope::ParentFolder && child == folder {
                workspace.add_tree(mirror, copy_of(parent), &mut budget);
            } else {
                workspace.mirrors.insert(copy_of(parent), mirror);
            }
        }
        workspace.tidy()?;
        Ok(workspace)
    }

    /// Takes in a folder and those below it, the shallowest first.
    fn add_tree(&mut self, top: Mirror, copy: PathBuf, budget: &mut Budget) {
        let mut queue = VecDeque::from([(copy, top)]);
        while let Some((copy, mut mirror)) = queue.pop_front() {
            for (name, inner) in mirror.spend(budget) {
                queue.push_back((copy.join(name), inner));
            }
            self.mirrors.insert(copy, mirror);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a name free for one run.
    pub fn vacate(&self, name: &OsStr) -> PathBuf {
        let path = self.path.join(name);
        remove_all(&path);
        path
    }

    /// Undoes what a run did. Returns the names of the files that it had made or changed.
    pub fn tidy(&mut self) -> io::Result<Vec<OsString>> {
        let mut written = Vec::new();
        for (copy, mirror) in &mut self.mirrors {
            mirror.restore(copy, &mut written)?;
        }
        written.sort();
        Ok(written)
    }
}

impl Mirror {
    /// A link of the user's keeps its target, so that a relative one leads to a copy.
    fn linking(original: &Path) -> Self {
        let mut members = BTreeMap::new();
        for entry in fs::read_dir(original).into_iter().flatten().flatten() {
            let target = fs::read_link(entry.path()).ok().filter(|to| !to.starts_with(".."));
            members.insert(entry.file_name(), Member::Link(target.unwrap_or(entry.path())));
        }
        Self { original: original.into(), members }
    }

    /// Turns links into copies while the budget lasts, and gives the mirrors of the subfolders.
    fn spend(&mut self, budget: &mut Budget) -> Vec<(OsString, Self)> {
        let mut linked = Vec::new();
        for (name, member) in &mut self.members {
            if let Member::Link(_) = member
                && let Ok(metadata) = self.original.join(name).symlink_metadata()
            {
                linked.push((name, member, metadata));
            }
        }
        // What the user's own last run of the program has written is among the newest.
        linked.sort_by_key(|(.., metadata)| (metadata.is_dir(), Reverse(metadata.modified().ok())));
        let mut inner = Vec::new();
        for (name, member, metadata) in linked {
            let path = self.original.join(name);
            // A program that was only just copied may be too busy to start.
            if metadata.is_file()
                && !command::starts_by_itself(&path)
                && budget.take(metadata.len())
            {
                *member = Member::Copy(None);
            } else if metadata.is_dir() && budget.has_room_for(&path) && budget.take(0) {
                *member = Member::Folder;
                inner.push((name.clone(), Self::linking(&path)));
            }
        }
        inner
    }

    fn restore(&mut self, copy: &Path, written: &mut Vec<OsString>) -> io::Result<()> {
        let tidy_date = SystemTime::UNIX_EPOCH + TIDY_DATE;
        let mut is_tidy = copy.metadata().and_then(|now| now.modified()).ok() == Some(tidy_date);
        let mut copies =
            self.members.iter().filter(|(_, member)| matches!(member, Member::Copy(_)));
        is_tidy = is_tidy && copies.all(|(name, member)| member.is_at(&copy.join(name)));
        if is_tidy {
            return Ok(());
        }
        fs::create_dir_all(copy)?;
        let mut intact = HashSet::new();
        for entry in fs::read_dir(copy)? {
            let entry = entry?;
            let name = entry.file_name();
            if self.members.get(&name).is_some_and(|member| member.is_at(&entry.path())) {
                intact.insert(name);
            } else {
                remove_all(&entry.path());
                written.push(name);
            }
        }
        for (name, member) in self.members.iter_mut().filter(|(name, _)| !intact.contains(*name)) {
            member.make(&self.original.join(name), &copy.join(name))?;
        }
        File::open(copy)?.set_modified(tidy_date)
    }
}

impl Member {
    fn is_at(&self, path: &Path) -> bool {
        let state = |file: &Metadata| (file.len(), file.modified().ok(), file.permissions());
        match self {
            Self::Folder => path.symlink_metadata().is_ok_and(|now| now.is_dir()),
            Self::Copy(made) => {
                path.symlink_metadata().ok().as_ref().map(state) == made.as_ref().map(state)
            }
            Self::Link(target) => fs::read_link(path).is_ok_and(|now| now == *target),
        }
    }

    fn make(&mut self, original: &Path, path: &Path) -> io::Result<()> {
        match self {
            Self::Folder => fs::create_dir(path),
            Self::Link(target) => symlink(target, path),
            Self::Copy(made) => {
                *made = None;
                // What is gone by now, or may not be read, is missing for the program too.
                let Ok(file) = File::open(original) else { return Ok(()) };
                fs::copy(original, path)?;
                // With the original's date, any write shows, and Python's caches stay valid.
                File::open(path)?.set_modified(file.metadata()?.modified()?)?;
                *made = Some(path.metadata()?);
                Ok(())
            }
        }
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

    /// A crowded folder is linked as a whole, which leaves the budget for the others.
    fn has_room_for(&self, folder: &Path) -> bool {
        let fits = fs::read_dir(folder).is_ok_and(|entries| has_at_most(entries, self.entries));
        fits && !is_temporary(folder)
    }
}

fn has_at_most(mut entries: impl Iterator, count: usize) -> bool {
    entries.nth(count).is_none()
}

#[cfg(all(test, unix))]
mod tests;
