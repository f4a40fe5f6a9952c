//! Opens a problem's folder or archive, and finds which format of package it holds, if any.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::files::{PackageFormat, Root};
use super::{Package, archive, companion, icpc, library_checker, polygon};
use crate::base::display::escape::printable_path;
use crate::base::files::starts_with;
use crate::base::notices::Notices;
use crate::base::reading::unpack;
use crate::base::sys::temporary::TemporaryFolder;

/// To read another format, write its reader and add it here.
const FORMATS: [PackageFormat; 4] =
    [icpc::FORMAT, polygon::FORMAT, library_checker::FORMAT, companion::FORMAT];

/// How many folders deep a package is looked for, in an archive or in a contest's folder.
const MAX_NESTING: usize = 2;

/// A folder that the user named, or an archive unpacked for as long as this lives.
pub struct ProblemFolder {
    root: Root,
    defects: Vec<String>,
    pub scratch: Option<TemporaryFolder>,
}

impl ProblemFolder {
    pub fn open(path: &Path, notices: &Notices) -> Result<Self> {
        let shown = printable_path(path);
        let absolute = path.canonicalize().with_context(|| format!("cannot read {shown}"))?;
        let mut root = Root { path: absolute, shown: path.into(), notices: notices.clone() };
        let mut defects = Vec::new();
        let mut scratch = None;
        if !path.is_dir() && !is_package(&root.path) {
            ensure!(
                unpack::ZIP_MARKS.iter().any(|mark| starts_with(path, mark)),
                "{shown} is not a folder, a zip archive or a saved problem; give tests with --cases"
            );
            let folder = scratch.insert(TemporaryFolder::new("package")?);
            // A format may take the problem's name from its folder.
            root.path = folder.path().join(root.path.file_stem().unwrap_or_default());
            std::fs::create_dir_all(&root.path)?;
            defects = archive::unpack(path, &root.path)
                .with_context(|| format!("cannot unpack {shown}"))?;
        }
        Ok(Self { root: sole_package(root)?, defects, scratch })
    }

    pub fn path(&self) -> &Path {
        &self.root.path
    }

    /// A path in the folder as the user would write it.
    pub fn show(&self, path: &Path) -> String {
        self.root.show(path)
    }

    /// `None` for a plain folder.
    pub fn package(&self) -> Result<Option<Package>> {
        let Some(format) = format_of(&self.root.path) else { return Ok(None) };
        let mut package = (format.read)(&self.root)?;
        package.defects.extend(self.defects.iter().cloned());
        Ok(Some(package))
    }
}

/// Whether a path is the folder of a package, or the file that is one.
pub fn is_package(path: &Path) -> bool {
    format_of(path).is_some()
}

fn format_of(folder: &Path) -> Option<&'static PackageFormat> {
    FORMATS.iter().find(|format| (format.recognises)(folder))
}

/// Steps into the one package that a folder wraps. Several are an error, and none is a plain folder.
fn sole_package(root: Root) -> Result<Root> {
    match packages_under(&root, Path::new(""), MAX_NESTING).as_slice() {
        [] => Ok(root),
        [inner] if inner.as_os_str().is_empty() => Ok(root),
        [inner] => Ok(Root { path: root.join(inner), shown: root.shown.join(inner), ..root }),
        several => bail!(
            "{} holds {} packages, such as {}; name the folder of one",
            printable_path(&root.shown),
            several.len(),
            printable_path(&several[0]),
        ),
    }
}

fn packages_under(root: &Root, folder: &Path, depth: usize) -> Vec<PathBuf> {
    if format_of(&root.join(folder)).is_some() {
        return vec![folder.into()];
    }
    if depth == 0 {
        return Vec::new();
    }
    let entries = root.entries(folder).unwrap_or_default();
    let subfolders = entries.iter().filter(|entry| entry.path.is_dir());
    subfolders
        .flat_map(|entry| packages_under(root, &folder.join(&entry.name), depth - 1))
        .collect()
}
