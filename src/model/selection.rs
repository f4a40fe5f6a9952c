//! The options that choose cases. Each kind of problem turns them into datasets.

use std::path::PathBuf;

use anyhow::{Result, ensure};

pub const DEFAULT_SEED: u64 = 1;
const MAX_CASES: u64 = 1 << 40;

#[derive(Clone, Debug)]
pub struct Selection {
    pub suite: Option<PathBuf>,
    /// Files, folders and archives.
    pub paths: Vec<PathBuf>,
    pub families: Vec<String>,
    /// As the user wrote them, since each kind of problem has its own kind of size.
    pub sizes: Vec<String>,
    pub steps: Vec<u64>,
    pub count: Option<u64>,
    pub seed: u64,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            suite: None,
            paths: Vec::new(),
            families: Vec::new(),
            sizes: Vec::new(),
            steps: Vec::new(),
            count: None,
            seed: DEFAULT_SEED,
        }
    }
}

impl Selection {
    /// Whether it asks for cases to be made.
    pub fn shapes_cases(&self) -> bool {
        !self.families.is_empty() || !self.sizes.is_empty() || self.count.is_some()
    }

    /// `gen` makes one case of each kind, unless it is told otherwise.
    pub fn counting_one(&self) -> Self {
        let count = if self.suite.is_some() { self.count } else { self.count.or(Some(1)) };
        Self { count, ..self.clone() }
    }
}

/// Refuses a number of cases that no dataset can have.
pub fn check_count(count: u64) -> Result<u64> {
    ensure!((1..=MAX_CASES).contains(&count), "the count must be from 1 to 2^40");
    Ok(count)
}
