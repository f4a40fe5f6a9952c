//! Drops cases, rows and columns: halves of anything before quarters of anything.

use std::ops::Range;

use super::shrinker::{Shrinker, with_case};
use crate::problems::grid::format::Draft;
use crate::problems::grid::search::edit::{self, GridAxis};
use crate::problems::grid::storage::{Grid, Size};

/// Of the many places to make a cut of one length, this many are tried, evenly spread.
const MAX_PLACES: usize = 64;

/// Drops the cases that play no part, and blanks those that only need to be there.
pub fn cases(shrinker: &mut Shrinker) {
    let mut parts = 2;
    while parts < 2 * shrinker.best.len() {
        let has_helped = shrinker.try_each(&pieces(shrinker.best.len(), parts), |cases, gone| {
            Some([cases.get(..gone.start)?, cases.get(gone.end..)?].concat())
        });
        parts = next_parts(parts, has_helped);
    }

    let judge = &shrinker.problem.judge;
    let side = *judge.sides.start();
    let blank = Grid::filled(Size::new(side, side), judge.plain_cell);
    let mut parts = 1;
    while parts < 2 * shrinker.best.len() {
        shrinker.try_each(&pieces(shrinker.best.len(), parts), |cases, blanked| {
            let mut changed = cases.to_vec();
            for case in &mut changed[blanked.clone()] {
                case.cells = blank.clone();
            }
            (changed != cases).then_some(changed)
        });
        parts *= 2;
    }
}

pub fn large_pieces(shrinker: &mut Shrinker) {
    lines(shrinker, 4)
}

pub fn all_pieces(shrinker: &mut Shrinker) {
    lines(shrinker, usize::MAX)
}

/// Drops all the lines that hold nothing at once, or all but one in each gap.
pub fn plain_lines(shrinker: &mut Shrinker) {
    let plain = shrinker.problem.judge.plain_cell;
    for axis in GridAxis::BOTH {
        shrinker.try_first(&[0, 1], |cases, &spared| {
            let squeeze = |case| edit::without_plain_lines(case, axis, plain, spared);
            let squeezed: Vec<_> = cases.iter().map(squeeze).collect();
            (squeezed != cases).then_some(squeezed)
        });
    }
}

/// Cuts ever thinner bands of rows and columns, down to one of `max_parts` parts.
fn lines(shrinker: &mut Shrinker, max_parts: usize) {
    let mut parts = 2;
    while parts <= max_parts && parts < 2 * longest_side(&shrinker.best) {
        let mut has_helped = false;
        for place in 0..shrinker.best.len() {
            for axis in GridAxis::BOTH {
                has_helped |= bands(shrinker, place, axis, parts);
            }
        }
        parts = next_parts(parts, has_helped);
    }
}

fn bands(shrinker: &mut Shrinker, place: usize, axis: GridAxis, parts: usize) -> bool {
    let shortest = *shrinker.problem.judge.sides.start();
    let lines = axis.lines(shrinker.best[place].size());
    let mut bands = pieces(lines, parts);
    if parts == 2 && lines > 2 {
        // A failure often needs both borders, and nothing between them.
        bands.push(lines.div_ceil(4)..lines - lines.div_ceil(4));
    }
    shrinker.try_each(&bands, |cases, band| {
        let case = &cases[place];
        let lines = axis.lines(case.size());
        let fits = band.end <= lines && lines - band.len() >= shortest;
        fits.then(|| with_case(cases, place, edit::without_lines(case, axis, band.clone())))
    })
}

fn longest_side(cases: &[Draft]) -> usize {
    cases.iter().map(|case| case.size().longer_side()).max().unwrap_or(0)
}

/// After a cut that helped, bolder ones may help again.
fn next_parts(parts: usize, has_helped: bool) -> usize {
    if has_helped { (parts / 2).max(2) } else { parts * 2 }
}

/// Splits `0..length` into about `parts` pieces. The last comes first, so that cutting one does
/// not move those that are still to be tried.
fn pieces(length: usize, parts: usize) -> Vec<Range<usize>> {
    let piece_length = length.div_ceil(parts);
    let count = length.div_ceil(piece_length);
    let mut places: Vec<_> = (0..count).rev().step_by(count.div_ceil(MAX_PLACES)).collect();
    places.push(0);
    places.dedup();
    let piece = |place: usize| place * piece_length..length.min((place + 1) * piece_length);
    places.into_iter().map(piece).collect()
}
