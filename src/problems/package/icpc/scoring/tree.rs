//! The folders under `data/`, as both ways of scoring walk them.

use std::path::Path;

use anyhow::Result;
use serde::de::DeserializeOwned;

use crate::problems::package::files::Root;
use crate::problems::package::icpc::data::GROUP_FILES;
use crate::problems::package::icpc::yaml;
use crate::problems::package::{Constants, PackageTest};

#[derive(Clone, Copy)]
pub struct GroupFiles<'a> {
    pub root: &'a Root,
    pub constants: &'a Constants,
}

impl GroupFiles<'_> {
    /// `None` if the folder has no file of settings.
    pub fn read<T: DeserializeOwned + Default>(self, group: &str) -> Result<Option<T>> {
        let folder = Path::new("data").join(group);
        let read =
            |name| yaml::read_filled(self.root, &folder.join(name), self.constants).transpose();
        GROUP_FILES.iter().rev().find_map(read).transpose()
    }
}

/// Cuts a group's tests into those of each folder in it, with its name, and those that are in none.
pub fn by_folder<'a>(
    group: &str,
    tests: &'a mut [PackageTest],
) -> Vec<(Option<String>, &'a mut [PackageTest])> {
    let depth = Path::new(group).iter().count();
    let folder = |test: &PackageTest| {
        let (end, _) = test.name.match_indices('/').nth(depth)?;
        Some(test.name[..end].to_owned())
    };
    let runs = tests.chunk_by_mut(|one, next| folder(one) == folder(next));
    runs.map(|run| (folder(&run[0]), run)).collect()
}
