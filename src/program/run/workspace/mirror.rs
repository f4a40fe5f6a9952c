//! What stands for one of the user's folders, and how it is put back after a run.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::{Duration, SystemTime};

use crate::base::files::{date_link, symlink};
use crate::base::sys::temporary::{is_temporary, remove_all};
use crate::program::snapshot::Snapshot;

/// Tidy folders and links are given this date. Whatever a program does gives them another.
const TIDY_DATE: Duration = Duration::from_secs(1_000_000_000);

/// Held alone to start a process, and shared while files are open that it must not inherit even for
/// a moment. A copy that is open for writing is too busy to run.
pub static OPENING: RwLock<()> = RwLock::new(());

#[derive(Default)]
pub struct Mirror {
    members: BTreeMap<OsString, Member>,
    /// What each member was like when it was made.
    made: HashMap<OsString, FileState>,
    /// Whether some members have yet to be made.
    pub has_grown: bool,
}

pub enum Member {
    /// It has a mirror of its own.
    Folder,
    Copy,
    Snapshot(Arc<Snapshot>),
    /// With its target.
    Link(PathBuf),
    Placeholder,
}

#[derive(PartialEq)]
enum FileState {
    Folder,
    Other { length: u64, date: SystemTime, permissions: Permissions },
}

impl Mirror {
    /// Gives a placeholder to each entry that has no member.
    pub fn list(&mut self, original: &Path) {
        for entry in fs::read_dir(original).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            // The copy itself may lie there.
            if !(self.members.contains_key(&name) || is_folder && is_temporary(&entry.path())) {
                self.insert(&name, Member::Placeholder);
            }
        }
    }

    pub fn member(&self, name: &OsStr) -> Option<&Member> {
        self.members.get(name)
    }

    pub fn insert(&mut self, name: &OsStr, member: Member) {
        self.members.insert(name.into(), member);
        self.made.remove(name);
        self.has_grown = true;
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &OsString> {
        self.names(|member| matches!(member, Member::Placeholder))
    }

    pub fn folders(&self) -> impl Iterator<Item = &OsString> {
        self.names(|member| matches!(member, Member::Folder))
    }

    fn names(&self, is_wanted: fn(&Member) -> bool) -> impl Iterator<Item = &OsString> {
        self.members.iter().filter(move |(_, member)| is_wanted(member)).map(|(name, _)| name)
    }

    /// Returns the files that a run had made or changed.
    pub fn restore(
        &mut self,
        original: &Path,
        copy: &Path,
        tripwire: Option<&Path>,
    ) -> io::Result<Vec<PathBuf>> {
        let tidy_date = SystemTime::UNIX_EPOCH + TIDY_DATE;
        let is_intact =
            |name: &OsString| FileState::of(&copy.join(name)).as_ref() == self.made.get(name);
        let mut written = Vec::new();
        if !self.has_grown
            && copy.metadata().and_then(|now| now.modified()).ok() == Some(tidy_date)
            && self
                .names(|member| matches!(member, Member::Copy | Member::Snapshot(_)))
                .all(is_intact)
        {
            return Ok(written);
        }
        fs::create_dir_all(copy)?;
        let mut missing = BTreeMap::from_iter(&self.members);
        for entry in fs::read_dir(copy)? {
            let entry = entry?;
            if is_intact(&entry.file_name()) {
                missing.remove(&entry.file_name());
            } else {
                remove_all(&entry.path());
                written.push(entry.path());
            }
        }
        let _opening = OPENING.read();
        for (name, member) in missing {
            let path = copy.join(name);
            member.make(&original.join(name), &path, tripwire)?;
            self.made.remove(name);
            self.made.extend(FileState::of(&path).map(|state| (name.clone(), state)));
        }
        self.has_grown = false;
        File::open(copy)?.set_modified(tidy_date).map(|()| written)
    }
}

impl Member {
    fn make(&self, original: &Path, path: &Path, tripwire: Option<&Path>) -> io::Result<()> {
        match self {
            Self::Folder => fs::create_dir(path),
            Self::Link(target) => make_link(target, path),
            Self::Placeholder => tripwire.map_or(Ok(()), |tripwire| make_link(tripwire, path)),
            Self::Snapshot(snapshot) => {
                fs::write(path, &snapshot.bytes)?;
                File::open(path)?.set_modified(SystemTime::UNIX_EPOCH + TIDY_DATE)?;
                fs::set_permissions(path, snapshot.permissions.clone())
            }
            Self::Copy => {
                // What is gone by now, or may not be read, is missing for the program too.
                let Ok(file) = File::open(original) else { return Ok(()) };
                match fs::copy(original, path) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                    // With the original's date, any write shows, and Python's caches stay valid.
                    copied => {
                        copied.and(File::open(path))?.set_modified(file.metadata()?.modified()?)
                    }
                }
            }
        }
    }
}

impl FileState {
    fn of(path: &Path) -> Option<Self> {
        let file = path.symlink_metadata().ok()?;
        Some(match file.is_dir() {
            true => Self::Folder,
            false => Self::Other {
                length: file.len(),
                date: file.modified().ok()?,
                permissions: file.permissions(),
            },
        })
    }
}

pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    symlink(target, link)?;
    date_link(link, TIDY_DATE)
}

/// Whether a link is still there, and nobody has followed it since it was made.
pub fn is_untouched(link: &Path) -> bool {
    let accessed = link.symlink_metadata().and_then(|link| link.accessed());
    accessed.ok() == Some(SystemTime::UNIX_EPOCH + TIDY_DATE)
}
