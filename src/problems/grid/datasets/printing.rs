//! Prints generated cases as one input file, of any length.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::generated;
use crate::model::Selection;
use crate::problems::grid::GridProblem;

/// About how many cells are made at a time.
const PIECE_CELLS: usize = 8 << 20;
/// Making even the smallest case costs about as much as this many cells.
const CELLS_OF_OVERHEAD: usize = 100;

/// Gives the file to `write` piece by piece, until that returns false.
pub fn print(
    problem: &'static GridProblem,
    selection: &Selection,
    mut write: impl FnMut(&[u8]) -> Result<bool>,
) -> Result<()> {
    let batches = generated::batches(selection, Some(problem))?;
    let count = batches.iter().map(|batch| batch.count).sum();
    ensure!(
        count == 1 || problem.format.counted,
        "a {} file holds one case; give --out DIR to make {count}",
        problem.name
    );
    let mut head = Vec::new();
    problem.format.print_count(count, &mut head);
    write(&head)?;

    for batch in batches {
        let cases_in_piece = (PIECE_CELLS / (batch.spec.size.cells() + CELLS_OF_OVERHEAD)).max(1);
        let print_case = |mut text, index| {
            problem.format.print_case(&batch.draft(index), &mut text);
            text
        };
        for first in (0..batch.count).step_by(cases_in_piece) {
            let indices = first..batch.count.min(first + cases_in_piece as u64);
            let texts: Vec<_> = indices.into_par_iter().fold(Vec::new, print_case).collect();
            for text in texts {
                if !write(&text)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}
