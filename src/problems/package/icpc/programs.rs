//! Which of the things in a package's folder are programs.

use std::path::Path;

use anyhow::Result;

use crate::problems::package::files::{FolderItem, Root};

/// The programs in a folder, without the backups, binaries and notes that lie among them.
pub fn programs(root: &Root, folder: &str) -> Result<Vec<FolderItem>> {
    let mut programs = Vec::new();
    for entry in root.entries(folder)? {
        if is_program(root, &entry)? {
            programs.push(entry);
        }
    }
    Ok(programs)
}

fn is_program(root: &Root, entry: &FolderItem) -> Result<bool> {
    if entry.path.is_dir() {
        return Ok(extension(&entry.path) != "disabled" && !root.entries(&entry.path)?.is_empty());
    }
    let is_script = entry.name == "build" || entry.name == "run";
    Ok(is_script || SOURCE_EXTENSIONS.split(' ').any(|known| known == extension(&entry.path)))
}

/// Of every language that the format knows, whether or not it can be run here.
const SOURCE_EXTENSIONS: &str = "C a68 adb apl bash c c++ cc cl cob cpp cr cs ctd cxx d dart erl ex \
    f90 forth frt fs fth go hs java jl js kt lisp lua m ml mod nim odin pas php pl pm py py2 py3 rb \
    rkt rs scala sh sim sno ss st swift ts vb viva zig";

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
