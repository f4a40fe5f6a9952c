//! The groups of a scoring problem, and what each of its tests is worth.

mod current;
mod legacy;
mod tree;

use anyhow::Result;

use super::metadata::Metadata;
use crate::model::scoring::Scoring;
use crate::problems::package::files::Root;
use crate::problems::package::{Constants, PackageTest};
use tree::GroupFiles;

/// Also gives each test its worth. `None` for a problem that is passed or failed.
pub fn read(
    root: &Root,
    metadata: &Metadata,
    constants: &Constants,
    tests: &mut [PackageTest],
) -> Result<Option<Scoring>> {
    if !metadata.is("scoring") {
        return Ok(None);
    }
    let files = GroupFiles { root, constants };
    if metadata.is_legacy() || legacy::is_used(files, tests)? {
        legacy::read(files, metadata, tests).map(Some)
    } else {
        current::read(files, tests).map(Some)
    }
}
