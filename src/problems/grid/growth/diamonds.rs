//! Counts the growth inside the rectangle by painting each live cell's diamond.
//!
//! A band of rows is held column by column, so that vector code paints one word of many rows at
//! once. The cost follows the number of live cells, and no second grid is needed. This is not a
//! variant of its own, because a dense grid would take it hours.

use std::ops::Range;

use super::case::Colony;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::storage::{SmallPoint, ZipInline, bits, scratch};

const BAND_ROWS: usize = 64;

/// One word in each row of a band.
type BandColumn = [u64; BAND_ROWS];

#[derive(Default)]
pub struct Diamonds {
    /// In reading order.
    alive: Vec<SmallPoint>,
    /// A band for each core.
    bands: Vec<BandColumn>,
}

impl Diamonds {
    pub fn bytes_for(colony: &Colony, max_alive: usize) -> u64 {
        scratch::bytes::<SmallPoint>(max_alive)
            + scratch::bytes::<BandColumn>(colony.alive.stride())
    }

    /// Gives up at once if more than `max_alive` cells are alive.
    pub fn count_within(&mut self, colony: &Colony, max_alive: usize, cores: Cores) -> Option<u64> {
        let plane = &colony.alive;
        let count = plane.count() as usize;
        if count > max_alive {
            return None;
        }
        let alive = scratch::emptied(&mut self.alive, count);
        vectorized!(_ => plane.each_index(|index| alive.push(SmallPoint::new(plane.point(index)))));

        let height = colony.size().height;
        let share = cores.share(height);
        let bands = scratch::dirty(&mut self.bands, plane.stride() * cores.count());
        let parts = (0..height).step_by(share).zip_inline(bands.chunks_mut(plane.stride()));
        Some(cores.sum(parts, |(first, band)| {
            let end = height.min(first + share);
            let mut grown = 0;
            for top in (first..end).step_by(BAND_ROWS) {
                let rows = top..end.min(top + BAND_ROWS);
                grown += vectorized!(_ => count_band(colony, alive, rows, band));
            }
            grown
        }))
    }
}

/// Paints the diamonds that reach `rows`, and counts the painted cells.
#[inline(always)]
fn count_band(
    colony: &Colony,
    alive: &[SmallPoint],
    rows: Range<usize>,
    band: &mut [BandColumn],
) -> u64 {
    let radius = colony.steps;
    let first_near = alive.partition_point(|cell| cell.point().0 + radius < rows.start);
    let end_of_near = alive.partition_point(|cell| cell.point().0 < rows.end + radius);
    if first_near == end_of_near {
        return 0;
    }
    band.as_flattened_mut().fill(0);
    for cell in &alive[first_near..end_of_near] {
        let (y, x) = cell.point();
        let top = y.saturating_sub(radius).max(rows.start) - rows.start;
        let end = rows.end.min(y + radius + 1) - rows.start;
        for word in x.saturating_sub(radius) / 64..band.len().min((x + radius) / 64 + 1) {
            for eighth in top / 8..end.div_ceil(8) {
                let centre_y = y as i32 - (rows.start + 8 * eighth) as i32;
                let centre_x = x as i32 - 64 * word as i32;
                paint(&mut band[word].as_chunks_mut().0[eighth], centre_y, centre_x, radius as i32);
            }
        }
    }
    for word in &mut band[band.len() - 1] {
        *word &= bits::below(colony.size().width % 64);
    }
    let mut count = 0;
    for column in band {
        count += bits::count(&column[..rows.len()]);
    }
    count
}

/// Paints a diamond on one word of eight rows. Its centre is measured from their first cell.
#[inline(always)]
fn paint(rows: &mut [u64; 8], centre_y: i32, centre_x: i32, radius: i32) {
    for (y, word) in rows.iter_mut().enumerate() {
        // In a row out of reach, the two masks do not overlap.
        let reach = radius - (y as i32 - centre_y).abs();
        let left_out = (centre_x - reach).max(0);
        let right_out = (63 - centre_x - reach).max(0);
        *word |= u64::MAX.unbounded_shl(left_out as u32) & u64::MAX.unbounded_shr(right_out as u32);
    }
}
