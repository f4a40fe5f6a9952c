//! A file on disk, inside a zip archive or inside the binary, and the files that a path holds.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::archive::{self, Archive};
use super::inspect;
use crate::base::display::escape::printable;
use crate::base::locks::lock;
use crate::base::notices::Notices;
use crate::base::reading::unpack;
use crate::base::sys::bytes::{self, MAX_BYTES, too_large};

#[derive(Clone)]
pub struct Location {
    /// The path from the folder or archive that was asked for, with `/` between its parts.
    pub name: String,
    /// The path as the user would type it, for messages.
    pub shown: String,
    place: Store,
}

#[derive(Clone)]
enum Store {
    Disk(PathBuf),
    Embedded(&'static [u8]),
    Zip(Arc<Mutex<Archive>>, usize),
}

impl Location {
    pub fn on_disk(path: &Path, root: &Path) -> Self {
        let parts: Vec<_> = path
            .strip_prefix(root)
            .unwrap_or(path)
            .iter()
            .map(|part| part.to_string_lossy())
            .collect();
        Self {
            name: parts.join("/"),
            shown: path.display().to_string(),
            place: Store::Disk(path.into()),
        }
    }

    /// A file that is part of the binary.
    pub fn embedded(path: &Path, root: &Path, content: &'static [u8]) -> Self {
        Self { place: Store::Embedded(content), ..Self::on_disk(path, root) }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let bytes = match &self.place {
            Store::Disk(path) => File::open(path).and_then(|file| bytes::read(&file)),
            Store::Embedded(bytes) => Ok(bytes.to_vec()),
            Store::Zip(archive, entry) => unzip(&mut lock(archive), *entry),
        };
        bytes.with_context(|| self.cannot_read())
    }

    /// Whether this is a compiled program on the disk, such as the `a.out` beside an `a.in`.
    pub fn is_binary_program(&self) -> bool {
        matches!(&self.place, Store::Disk(path) if inspect::is_binary_program(path))
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", printable(&self.shown))
    }

    /// The files inside, if this is a zip archive. `prefix` goes before their names.
    pub fn entries(&self, prefix: &str) -> Result<Option<Vec<Self>>> {
        let Store::Disk(path) = &self.place else { return Ok(None) };
        let mut file = File::open(path).with_context(|| self.cannot_read())?;
        let mut start = Vec::new();
        (&mut file).take(4).read_to_end(&mut start).with_context(|| self.cannot_read())?;
        if !unpack::is_zip(&start) {
            return Ok(None);
        }
        let mut archive =
            ZipArchive::new(BufReader::new(file)).with_context(|| self.cannot_read())?;
        let names = archive::names(&mut archive).with_context(|| self.cannot_read())?;
        let archive = Arc::new(Mutex::new(archive));
        let files = names.into_iter().enumerate().filter(|(_, name)| !name.ends_with('/'));
        let locate = |(entry, name)| Self {
            name: format!("{prefix}{name}"),
            shown: format!("{}/{name}", self.shown),
            place: Store::Zip(Arc::clone(&archive), entry),
        };
        Ok(Some(files.map(locate).collect()))
    }
}

fn unzip(archive: &mut Archive, entry: usize) -> io::Result<Vec<u8>> {
    if archive.by_index_raw(entry)?.size() > MAX_BYTES {
        return Err(too_large());
    }
    unpack::bounded(|read| read(&mut archive::entry(archive, entry)?))
}

/// The files directly in `folder`, as far as they can be listed.
pub fn list_flat(folder: &Path) -> Vec<Location> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    // A link to nothing is listed, so that it fails when it is read.
    paths
        .filter(|path| path.is_file() || !path.exists())
        .map(|path| Location::on_disk(&path, folder))
        .collect()
}

/// Every file under `folder`, and in the `.zip` archives among them.
pub fn list(folder: &Path, notices: &Notices) -> Vec<Location> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".git") {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let file = Location::on_disk(entry.path(), folder);
                let is_archive = file.name.to_lowercase().ends_with(".zip");
                match if is_archive { file.entries(&format!("{}/", file.name)) } else { Ok(None) } {
                    Ok(entries) => files.extend(entries.unwrap_or_else(|| vec![file])),
                    Err(error) => notices.bad_file(error),
                }
            }
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(folder);
                match inspect::ensure_no_dead_link(path) {
                    // Editors keep their locks as hidden links to nothing.
                    Err(_) if inspect::is_hidden(path.strip_prefix(folder).unwrap_or(path)) => {}
                    Err(dead_link) => notices.bad_file(dead_link),
                    Ok(()) => {
                        notices.bad_file(anyhow::anyhow!("{}", printable(&error.to_string())))
                    }
                }
            }
            _ => {}
        }
    }
    files
}
