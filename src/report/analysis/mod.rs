//! What the records show: who is ahead, how time grows, what failed, and what changed.

pub mod compare;
pub mod complexity;
pub mod failures;
pub mod matrix;
pub mod standings;

use anyhow::Result;

pub use compare::RunComparison;

use crate::records::Records;
use complexity::Sweep;
use matrix::Matrix;
use standings::ProblemResults;

/// All that a report says of one problem.
pub struct ProblemFindings<'a> {
    pub standings: &'a ProblemResults<'a>,
    pub sweeps: Vec<Sweep<'a>>,
    pub matrix: Option<Matrix<'a>>,
}

impl<'a> ProblemFindings<'a> {
    /// Leaves out the matrix, which takes another pass through the verdict of every test.
    pub fn of(standings: &'a ProblemResults<'a>) -> Self {
        Self { standings, sweeps: complexity::sweeps(standings), matrix: None }
    }

    pub fn with_matrix(records: &Records, standings: &'a ProblemResults<'a>) -> Result<Self> {
        Ok(Self { matrix: Matrix::of(records, standings)?, ..Self::of(standings) })
    }
}
