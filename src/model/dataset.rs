//! A dataset is tests that are timed together. They are made or read only when they are needed, so
//! memory does not depend on their number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::{Problem, Test};
use crate::base::workers::Workers;
use crate::program::Executor;

/// Starting a program is about as much work as reading this many bytes.
pub const LAUNCH_WEIGHT: u64 = 32 << 10;

/// No more tests are loaded into a chunk once their inputs and answers take this much.
pub const CHUNK_BYTES: usize = 32 << 20;

pub struct Dataset {
    pub problem: Arc<dyn Problem>,
    pub name: String,
    pub provenance: Provenance,
    pub outline: Outline,
    /// Equal for two datasets exactly when they hold the same cases and answers.
    pub digest: String,
    pub source: Box<dyn TestSource>,
}

/// What generated cases were made from. All of it is empty for stored tests.
#[derive(Clone, Default)]
pub struct Provenance {
    pub family: String,
    pub summary: String,
    /// The numbers that say how large the cases are, by the names that their problem gives them.
    pub dimensions: BTreeMap<&'static str, u64>,
    /// What a reader should know of their answers, as a clause.
    pub note: String,
}

pub trait TestSource: Send + Sync {
    /// Makes or reads the tests with these extents, and finds their answers.
    ///
    /// It may stop after any test but the first, once those so far take [`CHUNK_BYTES`]. It
    /// reuses the `spent` tests of the chunk before, or else frees them first.
    fn load(
        &self,
        workers: &Workers,
        executor: &dyn Executor,
        tests: &[Extent],
        spent: Vec<Test>,
    ) -> Result<Vec<Test>>;
}

/// What is known of a test before it is loaded.
#[derive(Clone)]
pub struct Extent {
    /// The numbers of its cases in the dataset.
    pub cases: Range<u64>,
    /// About how much work it is, in bytes of input. Shards and chunks are cut by it.
    pub weight: u64,
}

/// The extents of a dataset's tests. There is at least one.
pub enum Outline {
    /// Every test is alike, except that the last may hold fewer cases.
    Uniform {
        cases: u64,
        cases_in_test: u64,
        weight: u64,
    },
    Listed(Vec<Extent>),
}

impl Outline {
    pub fn tests(&self) -> u64 {
        match self {
            Self::Uniform { cases, cases_in_test, .. } => cases.div_ceil(*cases_in_test),
            Self::Listed(extents) => extents.len() as u64,
        }
    }

    pub fn cases(&self) -> u64 {
        self.extent(self.tests() - 1).cases.end
    }

    /// The extent of the test with this number, from 0.
    pub fn extent(&self, test: u64) -> Extent {
        match *self {
            Self::Uniform { cases, cases_in_test, weight } => {
                let first = test * cases_in_test;
                Extent { cases: first..cases.min(first + cases_in_test), weight }
            }
            Self::Listed(ref extents) => extents[test as usize].clone(),
        }
    }
}
