//! Families that mislead a solver which chooses its method by counting, or follows one ray at a time.

use super::{draft, objects};
use crate::base::rng::Rng;
use crate::problems::grid::Spec;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Point, Size};

/// A solid block of sources in the top rows makes the room look crowded, but the rays of the sources
/// scattered below it are long. `mirrors` is the weight of each of the two mirrors.
pub fn decoy(rng: &mut Rng, size: Size, mirrors: usize, cells_for_each_source: usize) -> Draft {
    let mut cells = objects(rng, size, mirrors, 0);
    cells.scatter(rng, b'9', size.cells().div_ceil(cells_for_each_source));
    cells.cells_mut()[..size.height / 16 * size.width].fill(b'9');
    draft(cells)
}

/// The mirrors join every other corner of the cells into one tree, and the remaining corners into
/// another. The one path between the two trees passes nearly every cell twice.
pub fn labyrinth(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mut cells = Grid::from_fn(size, |(y, x)| if (y + x) % 2 == 0 { b'3' } else { b'4' });
    // A corner has the position of the cell below it and to its right.
    let is_inner = |(y, x): Point| y > 0 && x > 0 && size.contains((y, x));
    let mut is_joined = Grid::filled(size, false);
    let mut path = Vec::new();
    if is_inner((1, 1)) {
        is_joined[(1, 1)] = true;
        path.push((1, 1));
    }
    while let Some(&(y, x)) = path.last() {
        let mut corners = [(y - 1, x - 1), (y - 1, x + 1), (y + 1, x - 1), (y + 1, x + 1)];
        rng.shuffle(&mut corners);
        let Some(next) = corners.into_iter().find(|&next| is_inner(next) && !is_joined[next])
        else {
            path.pop();
            continue;
        };
        let is_backslash = (next.0 > y) == (next.1 > x);
        cells[(y.min(next.0), x.min(next.1))] = if is_backslash { b'4' } else { b'3' };
        is_joined[next] = true;
        path.push(next);
    }
    cells[(size.height / 2, size.width / 2)] = b'9';
    draft(cells)
}
