//! The case families of `growth`. Unless K is given, it is a quarter of the longer side.

use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Point, Size};
use crate::problems::grid::{Family, Spec};

pub const FAMILIES: &[Family] = &[
    Family { name: "random", summary: "from a few live cells to half of all", make: random },
    Family { name: "edge", summary: "small and thin shapes, up to the size", make: edge },
    Family { name: "one", summary: "one live cell", make: |rng, spec| scattered(rng, spec, 1) },
    Family { name: "none", summary: "no live cell", make: |_, spec| pattern(spec, |_| false) },
    Family { name: "full", summary: "every cell alive", make: |_, spec| pattern(spec, |_| true) },
    Family { name: "sparse", summary: "one live cell in 3,000", make: sparse },
    Family { name: "corners", summary: "live cells only in the corners", make: corners },
    Family {
        name: "checkerboard",
        summary: "every other cell alive",
        make: |_, spec| pattern(spec, |(y, x)| (y + x) % 2 == 0),
    },
    Family { name: "rim", summary: "a live cell on each edge", make: rim },
    Family {
        name: "horizon",
        summary: "one live corner, and by default K near the side",
        make: horizon,
    },
    Family { name: "column", summary: "a grid one cell wide", make: column },
];

fn draft(cells: Grid<u8>, spec: Spec) -> Draft {
    let steps = spec.steps.unwrap_or(spec.size.longer_side().div_ceil(4) as u64);
    Draft { cells, footer: steps.to_string() }
}

fn pattern(spec: Spec, is_alive: impl Fn(Point) -> bool) -> Draft {
    draft(Grid::from_fn(spec.size, |point| if is_alive(point) { b'o' } else { b'.' }), spec)
}

fn scattered(rng: &mut Rng, spec: Spec, count: usize) -> Draft {
    let mut cells = Grid::filled(spec.size, b'.');
    cells.scatter(rng, b'o', count);
    draft(cells, spec)
}

fn random(rng: &mut Rng, spec: Spec) -> Draft {
    // Every order of magnitude is as likely: a dense grid fills up in a step or two.
    let most = spec.size.cells().div_ceil(2 << rng.below(spec.size.cells().ilog2() as usize + 1));
    let count = rng.within(most.div_ceil(2)..=most) + 1;
    scattered(rng, spec, count)
}

fn edge(rng: &mut Rng, spec: Spec) -> Draft {
    let size = spec.size.degenerate(rng);
    let alive = rng.pick(&[0, 30, 80, 128, 200, 256]);
    let steps = rng.pick(&[1, 1, 2, 3, 5, 8]);
    draft(
        Grid::noise(rng, size, b'.', &[(b'o', alive)]),
        Spec { size, steps: spec.steps.or(Some(steps)) },
    )
}

fn sparse(rng: &mut Rng, spec: Spec) -> Draft {
    scattered(rng, spec, 2 + spec.size.cells() / 3000)
}

fn corners(_: &mut Rng, spec: Spec) -> Draft {
    pattern(spec, |(y, x)| {
        (y == 0 || y == spec.size.height - 1) && (x == 0 || x == spec.size.width - 1)
    })
}

fn rim(rng: &mut Rng, spec: Spec) -> Draft {
    let Size { height, width } = spec.size;
    let alive = [
        (0, rng.below(width)),
        (height - 1, rng.below(width)),
        (rng.below(height), 0),
        (rng.below(height), width - 1),
    ];
    pattern(spec, |point| alive.contains(&point))
}

fn horizon(rng: &mut Rng, Spec { size, steps }: Spec) -> Draft {
    let corner = (rng.pick(&[0, size.height - 1]), rng.pick(&[0, size.width - 1]));
    let near_side = (size.longer_side() + 1 - rng.below(2)) as u64;
    pattern(Spec { size, steps: steps.or(Some(near_side)) }, |point| point == corner)
}

fn column(rng: &mut Rng, spec: Spec) -> Draft {
    random(rng, Spec { size: Size::new(spec.size.height, 1), ..spec })
}
