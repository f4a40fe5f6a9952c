//! Families that mislead a solver which chooses its method by counting, or which pays for each door.

use super::corridors::{entrance, is_inside};
use super::pieces::{door, empty_handed, key};
use crate::base::rng::Rng;
use crate::problems::grid::Spec;
use crate::problems::grid::format::Draft;
use crate::problems::grid::keys::letters::LETTERS;
use crate::problems::grid::storage::{Grid, Point, Size, SmallPoint, around};

/// With 16 keys of 26, just over the 59% of cells that it takes to connect a floor are open.
const KEYS_TO_PERCOLATE: usize = 16;

fn holding_first(cells: Grid<u8>, count: usize) -> Draft {
    Draft { cells, footer: (0..count).map(|letter| char::from(key(letter))).collect() }
}

/// Random cells, in which each `A` becomes a door of one of the first `letters`.
fn with_doors(
    rng: &mut Rng,
    size: Size,
    background: u8,
    weights: &[(u8, usize)],
    letters: usize,
) -> Grid<u8> {
    let mut cells = Grid::noise(rng, size, background, weights);
    cells.replace(b'A', || door(rng.below(letters)));
    cells
}

pub fn door_percolation(rng: &mut Rng, spec: Spec) -> Draft {
    holding_first(with_doors(rng, spec.size, b'A', &[(b'$', 2)], LETTERS), KEYS_TO_PERCOLATE)
}

pub fn door_snake(rng: &mut Rng, spec: Spec) -> Draft {
    let mut cells = super::corridors::corridors(rng, spec).cells;
    for cell in cells.cells_mut().iter_mut().filter(|cell| **cell == b'.') {
        *cell = door(rng.below(LETTERS - 1));
    }
    holding_first(cells, LETTERS - 1)
}

/// Each stretch of the corridor starts with a key, and is made of the doors of the keys so far.
pub fn door_chain(rng: &mut Rng, spec: Spec) -> Draft {
    let mut cells = super::corridors::corridors(rng, spec).cells;
    // The corridor comes back to the top in every fourth column.
    let stretch = spec.size.width.div_ceil(LETTERS).next_multiple_of(4);
    for (y, x) in spec.size.points() {
        let is_start = y == 0 || y == 1 && x % stretch == 0;
        match cells[(y, x)] {
            b'.' | b'$' if is_start => cells[(y, x)] = key(x / stretch),
            b'.' => cells[(y, x)] = door(rng.within(0..=x / stretch)),
            _ => {}
        }
    }
    empty_handed(cells)
}

/// By its distance from the way in, the floor falls into a stretch for each letter, as in `door_chain`.
pub fn door_maze(rng: &mut Rng, spec: Spec) -> Draft {
    let mut cells = super::corridors::maze(rng, spec).cells;
    let floor = nearest_first(&cells);
    for (letter, stretch) in floor.chunks(floor.len().div_ceil(LETTERS)).enumerate() {
        for point in stretch.iter().map(|point| point.point()) {
            if cells[point] == b'.' {
                cells[point] = door(rng.within(0..=letter));
            }
        }
        cells[stretch[0].point()] = key(letter);
    }
    empty_handed(cells)
}

/// The cells that can be reached from the way into a grid of corridors.
fn nearest_first(cells: &Grid<u8>) -> Vec<SmallPoint> {
    let mut unseen = cells.clone();
    let way_in = entrance(cells.size());
    unseen[way_in] = b'*';
    let mut found = vec![SmallPoint::new(way_in)];
    let mut done = 0;
    while let Some(point) = found.get(done) {
        for next in around(point.point()) {
            if cells.size().contains(next) && std::mem::replace(&mut unseen[next], b'*') != b'*' {
                found.push(SmallPoint::new(next));
            }
        }
        done += 1;
    }
    found
}

pub fn sealed(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let margin = 1 + size.shorter_side() / 56;
    let mut cells = with_doors(rng, size, b'$', &[(b'*', 92), (b'A', 10)], LETTERS);
    for (y, x) in size.points() {
        let depth = y.min(x).min(size.height - 1 - y).min(size.width - 1 - x);
        if depth <= margin {
            cells[(y, x)] = if depth == margin { b'*' } else { b'.' };
        }
    }
    cells[(0, 0)] = b'$';
    holding_first(cells, LETTERS)
}

/// A third of the cells are doors. Each key lies in a clearing, ringed by the doors of the last one.
pub fn key_chain(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mut cells = with_doors(rng, size, b'.', &[(b'A', 85), (b'$', 6)], LETTERS);
    for letter in 0..LETTERS.min(1 + size.cells() / 300) {
        let centre = cells.random_point(rng);
        fill_square(&mut cells, centre, 4, b'.');
        if letter > 0 {
            fill_square(&mut cells, centre, 1, door(letter - 1));
        }
        cells[centre] = key(letter);
    }
    empty_handed(cells)
}

fn fill_square(cells: &mut Grid<u8>, (y, x): Point, radius: usize, cell: u8) {
    let size = cells.size();
    for y in y.saturating_sub(radius)..size.height.min(y + radius + 1) {
        for x in x.saturating_sub(radius)..size.width.min(x + radius + 1) {
            cells[(y, x)] = cell;
        }
    }
}

/// Every third diagonal is a wall, with a gap near its top or its bottom in turn.
pub fn stairs(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let is_floor = |(y, x): Point| {
        let diagonal = y + x;
        let top = diagonal.saturating_sub(size.width - 2).max(1);
        let bottom = (diagonal - 1).min(size.height - 2);
        let gap = if diagonal / 3 % 2 == 0 { top + 1 } else { bottom - 1 };
        diagonal % 3 != 1 || y == gap
    };
    let cell = |point| if is_inside(size, point) && is_floor(point) { b'.' } else { b'*' };
    super::corridors::furnish(rng, Grid::from_fn(size, cell))
}
