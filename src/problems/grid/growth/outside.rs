//! Counts the growth outside the input rectangle without visiting it.
//!
//! A cell is alive when it lies within `steps` of a live cell. Outside the rectangle, that distance
//! is the nearest border cell's plus the way out. So each border cell adds a strip, each corner a
//! triangle, and the cost does not depend on `steps`.

use super::case::Colony;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::storage::{ZipInline, bits, scratch};

#[derive(Default)]
pub struct Outside {
    /// For each cell of one side, the steps that are left when the growth arrives there.
    left_over: Vec<u32>,
    /// The columns in which the search from a side has not met a live cell yet.
    unfound: Vec<u64>,
}

impl Outside {
    pub fn bytes_for(colony: &Colony) -> u64 {
        scratch::bytes::<u32>(colony.size().longer_side())
            + scratch::bytes::<u64>(colony.alive.stride())
    }

    pub fn count(&mut self, colony: &Colony) -> u64 {
        vectorized!(_ => {
            let rows = 0..colony.size().height;
            let top = self.beyond_row(colony, rows.clone());
            let bottom = self.beyond_row(colony, rows.rev());
            top + bottom + self.beyond_column(colony, first_in) + self.beyond_column(colony, last_in)
        })
    }

    /// The strips and both corners beyond the first of `rows`.
    #[inline(always)]
    fn beyond_row(&mut self, colony: &Colony, rows: impl Iterator<Item = usize>) -> u64 {
        let width = colony.size().width;
        let left_over = scratch::zeroed(&mut self.left_over, width);
        let unfound = scratch::dirty(&mut self.unfound, colony.alive.stride());
        unfound.fill(u64::MAX);
        let mut missing = width;
        for (y, steps_left) in rows.zip_inline((1..=colony.steps as u32).rev()) {
            let row = colony.alive.row(y);
            let mut found = 0;
            for (alive, unfound) in row.iter().zip_inline(&*unfound) {
                found |= alive & unfound;
            }
            if found == 0 {
                continue;
            }
            for (word, (alive, unfound)) in row.iter().zip_inline(&mut *unfound).enumerate() {
                for bit in bits::ones(alive & *unfound) {
                    left_over[word * 64 + bit] = steps_left;
                    missing -= 1;
                }
                *unfound &= !alive;
            }
            if missing == 0 {
                break;
            }
        }
        let triangle = |side: u32| u64::from(side) * u64::from(side.saturating_sub(1)) / 2;
        strips(left_over) + triangle(left_over[0]) + triangle(left_over[width - 1])
    }

    /// The strips beyond the left or the right side, given how deep a row's nearest cell lies.
    #[inline(always)]
    fn beyond_column(
        &mut self,
        colony: &Colony,
        depth: impl Fn(&[u64], &Colony) -> Option<usize>,
    ) -> u64 {
        let left_over = scratch::dirty(&mut self.left_over, colony.size().height);
        for (left_over, row) in left_over
            .iter_mut()
            .zip_inline(colony.alive.words().chunks_exact(colony.alive.stride()))
        {
            *left_over =
                depth(row, colony).map_or(0, |depth| colony.steps.saturating_sub(depth) as u32);
        }
        strips(left_over)
    }
}

/// How far the first live cell of a row is from the left side, if that is near enough to matter.
#[inline(always)]
fn first_in(row: &[u64], colony: &Colony) -> Option<usize> {
    let word = row.iter().take(colony.steps / 64 + 1).position(|&word| word != 0)?;
    Some(word * 64 + row[word].trailing_zeros() as usize)
}

/// As `first_in`, from the right side.
#[inline(always)]
fn last_in(row: &[u64], colony: &Colony) -> Option<usize> {
    let farthest = row.len().saturating_sub(colony.steps / 64 + 2);
    let word = farthest + row[farthest..].iter().rposition(|&word| word != 0)?;
    Some(colony.size().width - 1 - word * 64 - row[word].ilog2() as usize)
}

/// Lets the growth run along a side in both directions, and adds up the strips.
#[inline(always)]
fn strips(left_over: &mut [u32]) -> u64 {
    let mut carried = 0u32;
    for steps in &mut *left_over {
        carried = carried.saturating_sub(1).max(*steps);
        *steps = carried;
    }
    let mut total = 0;
    for steps in left_over.iter_mut().rev() {
        carried = carried.saturating_sub(1).max(*steps);
        *steps = carried;
        total += u64::from(carried);
    }
    total
}
