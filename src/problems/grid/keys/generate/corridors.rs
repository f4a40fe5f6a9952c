//! Families of narrow corridors, with one way in.

use super::pieces::empty_handed;
use crate::base::rng::Rng;
use crate::problems::grid::Spec;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Point, Size};

pub fn entrance(size: Size) -> Point {
    (0, 1.min(size.width - 1))
}

/// Opens the way into a grid of corridors, and leaves documents along them.
pub fn furnish(rng: &mut Rng, mut cells: Grid<u8>) -> Draft {
    let way_in = entrance(cells.size());
    cells[way_in] = b'.';
    for _ in 0..=cells.size().cells() / 100 {
        cells.drop_on(rng, b'.', b'$');
    }
    empty_handed(cells)
}

pub fn is_inside(size: Size, (y, x): Point) -> bool {
    (1..size.height - 1).contains(&y) && (1..size.width - 1).contains(&x)
}

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Digs two cells in a direction if both are solid and inside, and returns where that ends.
fn dig(cells: &mut Grid<u8>, (y, x): Point, (down, across): (isize, isize)) -> Option<Point> {
    let ahead =
        |steps| (y.wrapping_add_signed(down * steps), x.wrapping_add_signed(across * steps));
    if !is_inside(cells.size(), ahead(2)) || cells[ahead(2)] != b'*' {
        return None;
    }
    cells[ahead(1)] = b'.';
    cells[ahead(2)] = b'.';
    Some(ahead(2))
}

/// Digs the first inside cell of a solid grid, if it has one.
fn dig_start(cells: &mut Grid<u8>) -> Option<Point> {
    let start = (1, 1);
    if !is_inside(cells.size(), start) {
        return None;
    }
    cells[start] = b'.';
    Some(start)
}

pub fn maze(rng: &mut Rng, spec: Spec) -> Draft {
    let mut cells = Grid::filled(spec.size, b'*');
    let mut path = Vec::from_iter(dig_start(&mut cells));
    while let Some(&at) = path.last() {
        let mut steps = STEPS;
        rng.shuffle(&mut steps);
        if let Some(next) = steps.into_iter().find_map(|step| dig(&mut cells, at, step)) {
            path.push(next);
        } else {
            path.pop();
        }
    }
    furnish(rng, cells)
}

pub fn spiral(rng: &mut Rng, spec: Spec) -> Draft {
    let mut cells = Grid::filled(spec.size, b'*');
    let mut next = dig_start(&mut cells);
    let mut heading = 0;
    while let Some(at) = next {
        next = dig(&mut cells, at, STEPS[heading]);
        if next.is_none() {
            heading = (heading + 1) % 4;
            next = dig(&mut cells, at, STEPS[heading]);
        }
    }
    furnish(rng, cells)
}

pub fn corridors(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let gap_row = |x: usize| if x % 4 == 2 { size.height - 2 } else { 1 };
    let is_floor = |(y, x)| is_inside(size, (y, x)) && (x % 2 == 1 || y == gap_row(x));
    furnish(rng, Grid::from_fn(size, |point| if is_floor(point) { b'.' } else { b'*' }))
}
