//! The file that marks a build as finished, and says what it is.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::base::files::files_below;
use crate::program::build::product::Product;

pub const FILE_NAME: &str = "manifest.json";

#[derive(Serialize, Deserialize)]
pub struct BuildManifest {
    pub product: Product,
    /// Each file with its size, to notice a build that was cut, moved or partly removed.
    files: Vec<(String, u64)>,
    folder: String,
}

impl BuildManifest {
    pub fn of(folder: &Path, product: Product) -> Self {
        let mut files = Vec::new();
        for path in files_below(folder) {
            let name = path.strip_prefix(folder).ok().and_then(Path::to_str);
            if let (Some(name), Ok(metadata)) = (name, path.metadata()) {
                files.push((name.to_owned(), metadata.len()));
            }
        }
        Self { product, files, folder: folder.display().to_string() }
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(FILE_NAME)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(FILE_NAME), serde_json::to_vec(self)?)
    }

    pub fn is_whole(&self, folder: &Path) -> bool {
        let is_there = |(name, bytes): &(String, u64)| {
            folder.join(name).metadata().is_ok_and(|metadata| metadata.len() == *bytes)
        };
        self.folder == folder.display().to_string() && self.files.iter().all(is_there)
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|(_, bytes)| bytes).sum()
    }
}
