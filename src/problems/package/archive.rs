//! Unpacks a zip archive into a scratch folder, and can write nowhere else.
//!
//! No name may climb out of the folder. Links are made last, when every file and folder is there, so
//! nothing is ever written through one.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::base::display::escape::printable;
use crate::base::display::human;
use crate::base::files::archive::{self, Archive};
use crate::base::files::{make_executable, symlink};

const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_ENTRIES: usize = 200_000;
const MAX_LINK_BYTES: u64 = 4096;

struct ZipLink {
    name: String,
    path: PathBuf,
    target: String,
}

/// Returns a notice for each link that was left out.
pub fn unpack(zip: &Path, folder: &Path) -> Result<Vec<String>> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    ensure_bounded(&mut archive)?;
    let mut links = Vec::new();
    for (index, name) in archive::names(&mut archive)?.into_iter().enumerate() {
        let link = unpack_entry(&mut archive, index, &name, folder);
        links.extend(link.with_context(|| format!("at its entry `{}`", printable(&name)))?);
    }
    make_links(&links, folder)
}

fn ensure_bounded(archive: &mut Archive) -> Result<()> {
    ensure!(archive.len() <= MAX_ENTRIES, "it has more than {MAX_ENTRIES} entries");
    let mut bytes = 0u64;
    for index in 0..archive.len() {
        bytes = bytes.saturating_add(archive.by_index_raw(index)?.size());
    }
    let most = human::bytes(MAX_UNPACKED_BYTES);
    ensure!(
        bytes <= MAX_UNPACKED_BYTES,
        "it holds more than {most}; unpack it, and name the folder"
    );
    Ok(())
}

fn unpack_entry(
    archive: &mut Archive,
    index: usize,
    name: &str,
    folder: &Path,
) -> Result<Option<ZipLink>> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    ensure!(Path::new(name).components().all(stays_inside), "the name leads outside the archive");
    let path = folder.join(name);
    if name.ends_with('/') {
        fs::create_dir_all(&path)?;
        return Ok(None);
    }
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    let mut entry = archive::entry(archive, index)?;
    if entry.is_symlink() {
        let target = io::read_to_string(entry.take(MAX_LINK_BYTES))?;
        return Ok(Some(ZipLink { name: name.into(), path, target }));
    }
    let size = entry.size();
    let written = io::copy(&mut (&mut entry).take(size + 1), &mut File::create(&path)?)?;
    ensure!(written == size, "it is not of the size that it claims");
    if entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0) {
        make_executable(&path)?;
    }
    Ok(None)
}

fn make_links(links: &[ZipLink], folder: &Path) -> Result<Vec<String>> {
    for link in links {
        symlink(&link.target, &link.path).with_context(|| {
            format!("its link `{}` has the name of another entry", printable(&link.name))
        })?;
    }
    // Where a link leads depends on the other links, so it can only be asked now.
    let inside = folder.canonicalize()?;
    let mut notices = Vec::new();
    for link in links {
        if link.path.canonicalize().is_ok_and(|target| !target.starts_with(&inside)) {
            // As a link to itself it leads nowhere, and whatever needs it finds it missing.
            fs::remove_file(&link.path)?;
            symlink(link.path.file_name().unwrap_or_default(), &link.path)?;
            notices.push(format!("left out {}, a link that leaves the archive", link.name));
        }
    }
    Ok(notices)
}
