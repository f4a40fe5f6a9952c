//! Sweeps over the rows of one core.

use fearless_simd::Simd;

use super::row::SweptRow;
use crate::problems::grid::storage::bits;
use crate::problems::grid::wind::case::Room;

/// Following one ray to its end costs about as much as sweeping this many words.
const WORDS_FOR_EACH_RAY: u64 = 48;

/// The workspace of a strip: two empty rows, the exits of a row, and room to keep two cores out of each other's cache lines.
pub fn spare_words(room: &Room) -> usize {
    4 * room.stride() + 18
}

/// The rows of one core. A ray that reaches their edge waits there, as a survivor.
pub struct Strip<'a> {
    pub room: &'a Room,
    /// The room's row that comes first here.
    pub first: usize,
    pub stride: usize,
    pub touched: &'a mut [u64],
    pub falling: &'a mut [u64],
    pub rising: &'a mut [u64],
    pub spare: &'a mut [u64],
}

impl Strip<'_> {
    /// Returns how many rays are left.
    #[inline(always)]
    pub fn sweep_while_it_pays<S: Simd>(&mut self, simd: S) -> u64 {
        let rows = self.touched.len() / self.stride;
        let words = self.touched.len() as u64;
        self.spare.fill(0);
        self.touched.fill(0);
        self.falling.fill(0);
        self.rising.fill(0);
        for row in 0..rows {
            self.cross_row::<S, true>(simd, row);
        }
        let mut rays = self.rays();
        let mut is_upwards = true;
        while rays * WORDS_FOR_EACH_RAY > words {
            for row in 0..rows {
                self.cross_row::<S, false>(simd, if is_upwards { rows - 1 - row } else { row });
            }
            is_upwards = !is_upwards;
            let ended = rays.saturating_sub(self.rays());
            rays -= ended;
            // Unless a fifth of the rays end in each sweep, they are too long for this method.
            if 4 * ended < rays {
                break;
            }
        }
        bits::count(self.falling) + bits::count(self.rising)
    }

    /// How many rays a sweep would move: those at the edges of the strip stay.
    #[inline(always)]
    fn rays(&self) -> u64 {
        bits::count(&self.falling[..self.falling.len() - self.stride])
            + bits::count(&self.rising[self.stride..])
    }

    #[inline(always)]
    fn cross_row<S: Simd, const SOURCES: bool>(&mut self, simd: S, row: usize) {
        let stride = self.stride;
        let start = row * stride;
        let (no_rays, exits) = self.spare.split_at_mut(2 * stride);
        let (none_above, none_below) = no_rays.split_at_mut(stride);
        let (left_exits, right_exits) = exits.split_at_mut(stride + 1);
        let (above, falling) = self.falling.split_at_mut(start);
        let (rising, below) = self.rising[start..].split_at_mut(stride);
        let from_above = if above.is_empty() { none_above } else { &mut above[start - stride..] };
        let from_below = if below.is_empty() { none_below } else { below };
        let mut row = SweptRow {
            objects: self.room.row(self.first + row),
            from_above: &mut from_above[..stride],
            from_below: &mut from_below[..stride],
            touched: &mut self.touched[start..][..stride],
            falling: &mut falling[..stride],
            rising,
            left_exits,
            right_exits: &mut right_exits[..=stride],
        };
        row.cross::<S, SOURCES>(simd);
    }
}
