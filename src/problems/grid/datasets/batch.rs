//! A batch is a named set of grid cases. Grouping them into tests makes it a dataset.

use super::generated::FamilyBatch;
use super::stored::StoredFiles;
use crate::model::{Dataset, Purpose};
use crate::problems::grid::GridProblem;

pub struct Batch {
    pub problem: &'static GridProblem,
    pub name: String,
    pub cases: Cases,
}

pub enum Cases {
    Generated(FamilyBatch),
    Stored(StoredFiles),
}

impl From<FamilyBatch> for Batch {
    fn from(batch: FamilyBatch) -> Self {
        Self { problem: batch.problem, name: batch.name(), cases: Cases::Generated(batch) }
    }
}

impl Batch {
    /// Keeps the cases to the judge's limits, or returns the one that the user has asked to break.
    pub(super) fn confine(&mut self) -> Option<String> {
        match &mut self.cases {
            Cases::Stored(files) => files.broken_limit(),
            Cases::Generated(batch) => {
                let broken_limit = self.problem.judge.objection_to_spec(batch.spec);
                batch.is_confined |= broken_limit.is_none();
                broken_limit
            }
        }
    }

    pub fn into_dataset(self, purpose: Purpose) -> Dataset {
        match self.cases {
            Cases::Generated(batch) => batch.into_dataset(self.name, purpose),
            Cases::Stored(files) => files.into_dataset(self.name, purpose),
        }
    }
}
