//! The case families of `wind`. Within the judge's sides, only `crowd` and the decoys have over 50
//! sources.

use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Point, Size};
use crate::problems::grid::{Family, Spec};

pub const FAMILIES: &[Family] = &[
    Family {
        name: "random",
        summary: "mirrors, blockers and sources in random amounts",
        make: random,
    },
    Family { name: "edge", summary: "small and thin shapes, up to the size", make: edge },
    Family {
        name: "sparse",
        summary: "a mirror in one cell of 128",
        make: |rng, spec| lit(rng, spec.size, 1, 0),
    },
    Family {
        name: "mirrors",
        summary: "a mirror in every cell",
        make: |rng, spec| lit(rng, spec.size, 128, 0),
    },
    Family {
        name: "blockers",
        summary: "blockers among the mirrors",
        make: |rng, spec| lit(rng, spec.size, 6, 3),
    },
    Family {
        name: "snake",
        summary: "one ray that visits every cell, down and up the columns",
        make: snake,
    },
    Family {
        name: "zigzag",
        summary: "one endless ray that turns in nearly every cell",
        make: zigzag,
    },
    Family { name: "loops", summary: "closed loops through sources", make: loops },
    Family { name: "crowd", summary: "many sources: one in 25 cells", make: crowd },
    Family { name: "calm", summary: "objects, and no source", make: calm },
    Family { name: "line", summary: "a single row or column", make: line },
    Family {
        name: "decoy-mirrors",
        summary: "a block of sources above long rays, with a mirror in every cell",
        make: |rng, spec| decoy(rng, spec.size, 128, 3000),
    },
    Family {
        name: "decoy-half",
        summary: "a block of sources above many rays, with a mirror in two cells of three",
        make: |rng, spec| decoy(rng, spec.size, 85, 300),
    },
    Family { name: "labyrinth", summary: "one loop that passes every cell twice", make: labyrinth },
];

fn draft(cells: Grid<u8>) -> Draft {
    Draft { cells, footer: String::new() }
}

/// Grows with the side, and is 50 at the judge's largest.
fn usual_sources(size: Size) -> usize {
    size.longer_side().div_ceil(40).max(size.cells().div_ceil(30).min(4))
}

/// The weights are of each of the two mirrors and each of the two blockers.
fn objects(rng: &mut Rng, size: Size, mirrors: usize, blockers: usize) -> Grid<u8> {
    Grid::noise(
        rng,
        size,
        b'0',
        &[(b'3', mirrors), (b'4', mirrors), (b'1', blockers), (b'2', blockers)],
    )
}

fn lit(rng: &mut Rng, size: Size, mirrors: usize, blockers: usize) -> Draft {
    let mut cells = objects(rng, size, mirrors, blockers);
    cells.scatter(rng, b'9', usual_sources(size));
    draft(cells)
}

fn random(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mirrors = rng.pick(&[4, 12, 24, 48, 80]);
    let mut cells = objects(rng, size, mirrors, 0);
    // Few enough blockers that a ray travels about as far as the room is long.
    for blocker in *b"12" {
        let count = rng.within(0..=size.shorter_side());
        cells.scatter(rng, blocker, count);
    }
    let sources = rng.within(1..=size.cells().div_ceil(8).min(usual_sources(size).max(50)));
    cells.scatter(rng, b'9', sources);
    draft(cells)
}

fn edge(rng: &mut Rng, spec: Spec) -> Draft {
    let size = spec.size.degenerate(rng);
    let palette: Vec<_> = (0..rng.within(1..=6)).map(|_| rng.pick(b"0012344")).collect();
    let mut cells = Grid::from_fn(size, |_| rng.pick(&palette));
    let sources = rng.pick(&[0, 1, 1, 1, 2, 3, size.cells().min(50)]);
    cells.scatter(rng, b'9', sources);
    if sources < 50 && rng.one_in(3) {
        cells[(rng.pick(&[0, size.height - 1]), rng.pick(&[0, size.width - 1]))] = b'9';
    }
    draft(cells)
}

/// Puts a source on the first cell of `path`, and a mirror wherever the path turns.
fn along(size: Size, mut path: impl Iterator<Item = Point>) -> Draft {
    let mut cells = Grid::filled(size, b'0');
    let mut before = path.next().unwrap_or_default();
    cells[before] = b'9';
    let mut here = path.next().unwrap_or_default();
    for next in path {
        if before.0 != next.0 && before.1 != next.1 {
            cells[here] = if (before.0 < next.0) == (before.1 < next.1) { b'4' } else { b'3' };
        }
        before = here;
        here = next;
    }
    draft(cells)
}

/// Counts up to `length` on even turns, and down on odd ones.
fn to_and_fro(turn: usize, length: usize) -> impl Iterator<Item = usize> {
    (0..length).map(move |step| if turn.is_multiple_of(2) { step } else { length - 1 - step })
}

fn snake(_: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    along(size, (0..size.width).flat_map(|x| to_and_fro(x, size.height).map(move |y| (y, x))))
}

/// Weaves through two rows at a time. An odd number of columns ends each pair on its lower row.
fn zigzag(_: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let columns = size.width - (size.width + 1) % 2;
    let pair = |pair| {
        to_and_fro(pair, columns)
            .flat_map(move |x| to_and_fro(x, 2).map(move |y| (2 * pair + y, x)))
    };
    along(size, (0..size.height / 2).flat_map(pair))
}

/// Nested rectangles of four mirrors, each with a source on one of its longer sides.
fn loops(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    if size.height > size.width {
        let cells = loops(rng, Spec { size: size.transposed(), steps: None }).cells;
        return draft(cells.transposed());
    }
    let mut cells = Grid::filled(size, b'0');
    let rings = (size.height / 2).min((size.width - 1) / 2);
    for inset in (0..rings).step_by(rings.div_ceil(usual_sources(size)).max(1)) {
        let bottom = size.height - 1 - inset;
        let right = size.width - 1 - inset;
        cells[(inset, inset)] = b'3';
        cells[(inset, right)] = b'4';
        cells[(bottom, inset)] = b'4';
        cells[(bottom, right)] = b'3';
        cells[(rng.pick(&[inset, bottom]), rng.within(inset + 1..=right - 1))] = b'9';
    }
    if rings == 0 {
        cells.scatter(rng, b'9', 2);
    }
    draft(cells)
}

fn crowd(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mut cells = objects(rng, size, 20, 5);
    cells.scatter(rng, b'9', size.cells().div_ceil(25));
    draft(cells)
}

fn calm(rng: &mut Rng, spec: Spec) -> Draft {
    draft(objects(rng, spec.size, 32, 16))
}

fn line(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let is_row = rng.one_in(2);
    let size = if is_row { Size::new(1, size.width) } else { Size::new(size.height, 1) };
    let passable = if is_row { b'2' } else { b'1' };
    let mut cells = Grid::noise(rng, size, b'0', &[(passable, 32)]);
    for object in *b"1234" {
        let count = rng.below(2 + size.cells() / 200);
        cells.scatter(rng, object, count);
    }
    cells.scatter(rng, b'9', usual_sources(size));
    draft(cells)
}

// The families below mislead a solver that chooses its method by counting, or follows one ray at a time.

/// A solid block of sources in the top rows makes the room look crowded, but the rays of the sources
/// scattered below it are long. `mirrors` is the weight of each of the two mirrors.
fn decoy(rng: &mut Rng, size: Size, mirrors: usize, cells_for_each_source: usize) -> Draft {
    let mut cells = objects(rng, size, mirrors, 0);
    cells.scatter(rng, b'9', size.cells().div_ceil(cells_for_each_source));
    cells.cells_mut()[..size.height / 16 * size.width].fill(b'9');
    draft(cells)
}

/// The mirrors join every other corner of the cells into one tree, and the remaining corners into
/// another. The one path between the two trees passes nearly every cell twice.
fn labyrinth(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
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
