//! Chooses the folder that a run or a hunt writes to, when the user names none.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::Plan;
use crate::base::display::escape::printable_path;
use crate::problems::package;
use crate::records::{Folder, RunManifest, Status};

const RESULTS: &str = "results";

/// `results/` in the current folder or, since a package is never written to, beside the package.
fn root(plan: &Plan) -> PathBuf {
    let package = plan.problem.as_deref().filter(|path| package::is_package(path));
    let depth = || {
        let here = env::current_dir().ok()?.canonicalize().ok()?;
        Some(here.strip_prefix(package?.canonicalize().ok()?).ok()?.iter().count() + 1)
    };
    Path::new(&"../".repeat(depth().unwrap_or(0))).join(RESULTS)
}

/// The folder that `--resume` means: the latest with this manifest, and an unfinished one before a
/// finished one.
pub fn earlier_folder(plan: &Plan, manifest: &RunManifest) -> Option<PathBuf> {
    let mut matching = Vec::new();
    for entry in fs::read_dir(root(plan)).ok()?.flatten() {
        if let Ok(status) = Folder::status_if_same(&entry.path(), manifest) {
            matching.push((status == Status::Partial, entry.path()));
        }
    }
    matching.into_iter().max().map(|(_, path)| path)
}

/// A new folder under `results/`. If the name is taken, it gets a number.
pub fn new_folder(plan: &Plan, name: &str) -> Result<PathBuf> {
    let root = root(plan);
    let shown = printable_path(&root);
    let name = name.replace(':', "");
    fs::create_dir_all(&root).with_context(|| format!("cannot create {shown}/"))?;
    let mut path = root.join(&name);
    let mut copy = 1;
    loop {
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            Err(error) => {
                return Err(error).context(format!("cannot create a folder in {shown}/"));
            }
        }
        path = root.join(format!("{name}-{copy}"));
    }
}
