//! What the readers of all formats share.

use std::path::Path;

use anyhow::Result;

use super::Package;
use super::files::Root;
use crate::base::display::escape::printable_path;

pub struct PackageFormat {
    pub recognises: fn(&Path) -> bool,
    pub read: fn(&Root) -> Result<Package>,
}

/// The error for a kind of problem that cannot be judged by one run on one input.
pub fn refusal(root: &Root, kind: &str) -> anyhow::Error {
    let shown = printable_path(&root.shown);
    anyhow::anyhow!("cannot judge {shown}: {kind} problems are not supported")
}

pub const NO_SCORE: &str =
    "this is a scoring problem: it is judged test by test, and no score is computed";
