//! Finds the test files in a folder or an archive, whatever problem they are for.

pub mod archive;
mod inspect;
mod layout;
mod location;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

pub use inspect::{ensure_no_dead_link, is_binary_program, is_hidden, shebang, starts_with};
pub use layout::{Layout, Listing, Pair};
pub use location::Location;
#[cfg(unix)]
pub use std::os::unix::fs::symlink;

use super::display::escape::{printable, printable_path};
use super::display::human::counted;
use crate::base::notices::Notices;

const MAX_STRAYS_NAMED: usize = 12;

/// The inputs at `path`, each with its answer file. What cannot be listed is a bad file.
pub fn find(path: &Path, layout: &Layout, notices: &Notices) -> Result<Listing> {
    let shown = printable_path(path);
    ensure_no_dead_link(path)?;
    let metadata = path.metadata().with_context(|| format!("cannot read {shown}"))?;
    if metadata.is_dir() {
        let mut listing = layout.pair(location::list(path, notices));
        layout.add_answers(&mut listing.pairs, &answers_beside(path));
        return Ok(listing);
    }
    ensure!(metadata.is_file(), "{shown} is a pipe or a device; save it to a file first");

    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(".".as_ref());
    let input = Location::on_disk(path, folder);
    if let Some(entries) = input.entries("")? {
        return Ok(layout.pair(entries));
    }
    let mut pairs = vec![Pair { input, answer: None, is_certain: true }];
    layout.add_answers(&mut pairs, &[location::list_flat(folder), answers_beside(folder)].concat());
    Ok(Listing { pairs, strays: Vec::new() })
}

/// For a folder such as `input`, the files of a folder such as `output` beside it.
fn answers_beside(folder: &Path) -> Vec<Location> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = folder.canonicalize().unwrap_or_default();
    let Some(parent) = folder.parent().filter(|_| layout::holds_inputs(&name(&folder))) else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let sibling = entry.path();
        if sibling.is_dir() && layout::holds_answers(&name(&sibling)) {
            files.extend(location::list(&sibling, &Notices::default()));
        }
    }
    for file in &mut files {
        file.name.insert_str(0, "out/");
    }
    files
}

/// The files in a folder and below it, in a fixed order, without the hidden ones.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let files = visible.flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

/// The size of a file, or of all the [`files_below`] a folder.
pub fn bytes_below(path: &Path) -> u64 {
    files_below(path).iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    #[cfg(not(unix))]
    let permissions = path.metadata()?.permissions();
    fs::set_permissions(path, permissions)
}

#[cfg(not(unix))]
pub fn symlink(_target: impl AsRef<Path>, _link: impl AsRef<Path>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Sets when a link itself was last changed and followed, counted from 1970.
pub fn date_link(link: &Path, date: std::time::Duration) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::fs::{AtFlags, CWD, Timestamps, utimensat};
        let date = date.try_into().map_err(io::Error::other)?;
        let times = Timestamps { last_access: date, last_modification: date };
        Ok(utimensat(CWD, link, &times, AtFlags::SYMLINK_NOFOLLOW)?)
    }
    #[cfg(not(unix))]
    Err(io::Error::other(format!("cannot date {link:?} at {date:?}")))
}

/// The last part of a path, also if the path is `.`.
pub fn short_name(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.into());
    path.file_name().or(whole.file_name()).unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// A notice that names the files under `path` that were not used, if there are any.
pub fn passed_over(path: &Path, strays: &[String]) -> Option<String> {
    if strays.is_empty() {
        return None;
    }
    let named = strays[..strays.len().min(MAX_STRAYS_NAMED)].join(", ");
    let more = if strays.len() > MAX_STRAYS_NAMED { ", …" } else { "" };
    let count = counted(strays.len(), "stray file");
    Some(format!("{}: passed over {count}: {}{more}", printable_path(path), printable(&named)))
}
