//! A problem's sources include a `params.h` that has to be written beside them, so they are built in a copy.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::info::Info;
use crate::base::sys::temporary::TemporaryFolder;
use crate::problems::package::files::Root;
use crate::problems::package::staging::copy_all;
use crate::problems::package::{Constants, PackageProgram};

/// What the project's own script leaves in a problem's folder.
const LEFTOVERS: [&str; 3] = ["in", "out", "params.h"];

/// A copy of a problem's folder, with its `params.h`.
pub struct Sources {
    pub folder: TemporaryFolder,
    /// The headers that all problems share.
    pub common: Option<PathBuf>,
}

impl Sources {
    pub fn copy(root: &Root, info: &Info) -> Result<Self> {
        let folder = TemporaryFolder::new("sources")?;
        let entries = root.entries("")?.into_iter();
        let own = entries.filter(|entry| !LEFTOVERS.contains(&&*entry.name));
        copy_all(
            &Vec::from_iter(own.map(|entry| entry.path)),
            folder.path(),
            &Constants::default(),
        )?;
        fs::write(folder.path().join("params.h"), info.params_header()?)?;
        // A problem is `CATEGORY/NAME` in the project's folder.
        let mut near = root.path.ancestors().take(4).map(|above| above.join("common"));
        let common = near.find(|common| common.is_dir());
        if common.is_none() {
            root.notices.warn("no folder above the problem has `common/`, with the shared headers");
        }
        Ok(Self { folder, common })
    }

    pub fn program(&self, root: &Root, relative: &str) -> Result<PackageProgram> {
        let path = self.folder.path().join(relative);
        ensure!(path.is_file(), "{} is missing", root.show(&root.join(relative)));
        let name = relative.rsplit('/').next().unwrap_or(relative);
        Ok(PackageProgram {
            includes: Vec::from_iter(self.common.clone()),
            ..PackageProgram::new(name, path)
        })
    }
}
