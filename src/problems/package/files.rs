//! Reading a package's folders and manifests, with errors that say where: what all formats share.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::Xxh3;

use super::Package;
use crate::base::display::escape::printable_path;
use crate::base::notices::Notices;
use crate::base::order::Order;
use crate::base::reading::{Fault, decode};

/// Something in a folder.
pub struct FolderItem {
    pub name: String,
    pub path: PathBuf,
}

/// The folder of a package.
#[derive(Clone)]
pub struct Root {
    /// An absolute path, since programs run in other folders.
    pub path: PathBuf,
    /// The path as the user knows it, which for an archive is not where its files are.
    pub shown: PathBuf,
    /// For a reader that builds and runs the package's tools.
    pub notices: Notices,
}

/// The text of a file that configures a package.
#[derive(Clone)]
pub struct ConfigFile {
    pub text: String,
    pub shown: String,
}

impl Root {
    pub fn join(&self, relative: impl AsRef<Path>) -> PathBuf {
        within(&self.path, relative.as_ref())
    }

    /// The name of the folder, which is the problem's unless the package states another.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn show(&self, path: &Path) -> String {
        printable_path(&within(&self.shown, path.strip_prefix(&self.path).unwrap_or(path)))
    }

    /// `None` if there is no such file.
    pub fn manifest(&self, relative: impl AsRef<Path>) -> Result<Option<ConfigFile>> {
        let path = self.join(relative);
        if !path.is_file() {
            return Ok(None);
        }
        let shown = self.show(&path);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {shown}"))?;
        let text = decode::characters(&bytes)
            .map_err(|fault| fault.in_file(&shown))?
            .0
            .replace("\r\n", "\n");
        Ok(Some(ConfigFile { text, shown }))
    }

    /// What a folder holds, in order of name, without the names that the formats hide. A missing
    /// folder holds nothing.
    pub fn entries(&self, relative: impl AsRef<Path>) -> Result<Vec<FolderItem>> {
        let folder = self.join(relative);
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let cannot_read = || format!("cannot read {}", self.show(&folder));
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder).with_context(cannot_read)? {
            let entry = entry.with_context(cannot_read)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !is_hidden(&name) {
                entries.push(FolderItem { name, path: entry.path() });
            }
        }
        entries.order_by(|first, second| first.name.cmp(&second.name));
        Ok(entries)
    }
}

/// A package may be one file, whose path must not get a slash after it.
fn within(folder: &Path, relative: &Path) -> PathBuf {
    if relative.as_os_str().is_empty() { folder.into() } else { folder.join(relative) }
}

/// A key for data that is made from `settings` and from those files below `paths` that it needs.
pub fn fingerprint<'a>(
    settings: &str,
    paths: impl Iterator<Item = &'a Path>,
    is_needed: impl Fn(&Path) -> bool,
) -> Result<String> {
    let mut hash = Xxh3::new();
    hash.update(format!("{} {settings}", env!("CARGO_PKG_VERSION")).as_bytes());
    for path in paths {
        let files = walk(path).flatten().map(DirEntry::into_path);
        for file in files.filter(|file| file.is_file() && is_needed(file)) {
            let bytes = fs::read(&file)
                .with_context(|| format!("cannot read {}", printable_path(&file)))?;
            hash.update(format!("{:?} {}", file.strip_prefix(path)?, bytes.len()).as_bytes());
            hash.update(&bytes);
        }
    }
    Ok(format!("{:032x}", hash.digest128()))
}

/// The formats have a judge behave as if such a file were not there.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '-']) || name == "__pycache__" || name == "__MACOSX"
}

/// A file, or a folder with all that is in it and is not hidden.
pub fn walk(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(|it| it.depth() == 0 || !is_hidden(&it.file_name().to_string_lossy()))
}

impl ConfigFile {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let (message, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
            self.fault_at(error.line(), error.column(), message)
        })
    }

    /// An error at a byte of the text.
    pub fn fault(&self, offset: usize, message: impl Into<String>) -> anyhow::Error {
        let rest = self.text.get(offset..).unwrap_or(&self.text);
        Fault::at(&self.text, rest, message, "here").in_file(&self.shown).into()
    }

    /// An error at a line and a character in it, both counted from 1.
    pub fn fault_at(
        &self,
        line: usize,
        column: usize,
        message: impl Into<String>,
    ) -> anyhow::Error {
        let lines = self.text.split_inclusive('\n').take(line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let passed = self.text[start..].chars().take(column.saturating_sub(1));
        self.fault(start + passed.map(char::len_utf8).sum::<usize>(), message)
    }
}

pub struct PackageFormat {
    pub recognises: fn(&Path) -> bool,
    pub read: fn(&Root) -> Result<Package>,
}
