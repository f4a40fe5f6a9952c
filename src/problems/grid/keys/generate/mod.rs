//! The case families of `keys`.
//!
//! Users name cases by their seeds, so a family must go on drawing its random numbers in one order.

mod corridors;
mod misleading;
mod pieces;

use corridors::{corridors, maze, spiral};
use pieces::{door, empty_handed, key};

use super::letters::LETTERS;
use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};
use crate::problems::grid::{Family, Spec};

pub const FAMILIES: &[Family] = &[
    Family {
        name: "random",
        summary: "walls, doors, keys and held keys in random amounts",
        make: random,
    },
    Family { name: "edge", summary: "small and thin shapes, up to the size", make: edge },
    Family {
        name: "open",
        summary: "open floor with a few walls",
        make: |rng, spec| office(rng, spec, 13),
    },
    Family {
        name: "percolation",
        summary: "walls near the percolation threshold",
        make: |rng, spec| office(rng, spec, 100),
    },
    Family { name: "maze", summary: "a depth-first maze with one entrance", make: maze },
    Family { name: "spiral", summary: "one corridor that winds to the centre", make: spiral },
    Family {
        name: "corridors",
        summary: "one-cell corridors, down and up every other column",
        make: corridors,
    },
    Family {
        name: "vaults",
        summary: "nested vaults that need all 26 keys in order",
        make: vaults,
    },
    Family { name: "border", summary: "doors and keys on the border", make: border },
    Family { name: "doors", summary: "a door in every other cell", make: doors },
    Family { name: "key-floor", summary: "a floor covered in keys", make: key_floor },
    Family { name: "documents", summary: "a document in every cell", make: documents },
    Family { name: "column", summary: "a grid one cell wide", make: column },
    Family {
        name: "door-percolation",
        summary: "doors everywhere, and just enough keys for them to connect",
        make: misleading::door_percolation,
    },
    Family {
        name: "door-snake",
        summary: "one long corridor made of doors",
        make: misleading::door_snake,
    },
    Family {
        name: "sealed",
        summary: "a busy inside that cannot be reached",
        make: misleading::sealed,
    },
    Family {
        name: "key-chain",
        summary: "doors everywhere, and their keys one at a time",
        make: misleading::key_chain,
    },
    Family {
        name: "stairs",
        summary: "one corridor that turns in every cell",
        make: misleading::stairs,
    },
    Family {
        name: "door-chain",
        summary: "one long corridor made of doors, with their keys one at a time along it",
        make: misleading::door_chain,
    },
    Family {
        name: "door-maze",
        summary: "a maze made of doors, with their keys one at a time along the way",
        make: misleading::door_maze,
    },
];

/// Between one letter and all of them: fewer in a small grid, so that keys meet their doors.
fn some_letters(rng: &mut Rng, size: Size) -> Vec<usize> {
    let mut letters: Vec<_> = (0..LETTERS).collect();
    rng.shuffle(&mut letters);
    let most = (size.cells() / 8).clamp(1, LETTERS);
    letters.truncate(if rng.one_in(3) { most } else { rng.within(1..=most) });
    letters
}

fn holding_some(rng: &mut Rng, cells: Grid<u8>, letters: &[usize]) -> Draft {
    let share = rng.pick(&[0, 0, 0, 0, 1, 1, 2, 3, 4]);
    let held = letters.iter().filter(|_| rng.below(4) < share);
    let footer: String = held.map(|&letter| char::from(key(letter))).collect();
    if footer.is_empty() { empty_handed(cells) } else { Draft { cells, footer } }
}

fn random(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let letters = some_letters(rng, size);
    // Walls and doors together are near the share that cuts a floor in pieces.
    let doors = rng.within(20..=70);
    let weights =
        [(b'*', rng.within(105..=135) - doors), (b'A', doors), (b'$', rng.within(16..=64))];
    let mut cells = Grid::noise(rng, size, b'.', &weights);
    cells.replace(b'A', || door(rng.pick(&letters)));
    for &letter in &letters {
        let copies = rng.below(4) * (1 + size.cells() / 2000);
        cells.scatter(rng, key(letter), copies);
    }
    holding_some(rng, cells, &letters)
}

fn edge(rng: &mut Rng, spec: Spec) -> Draft {
    let size = spec.size.degenerate(rng);
    let letters = [rng.pick(&[0, LETTERS - 1]), rng.below(LETTERS)];
    let kinds =
        [b'.', b'*', b'$', door(letters[0]), key(letters[0]), door(letters[1]), key(letters[1])];
    let palette: Vec<_> =
        (0..rng.within(1..=8)).map(|_| rng.pick(&kinds)).chain([b'$', b'*']).collect();
    let palette = &palette[..if rng.one_in(8) { 1 } else { palette.len() }];
    let mut cells = Grid::from_fn(size, |_| rng.pick(palette));
    if size.shorter_side() > 2 && rng.one_in(2) {
        cells[(size.height / 2, size.width / 2)] = b'$';
    }
    let everything: Vec<_> = (0..LETTERS).collect();
    let held = if rng.one_in(4) { &everything[..] } else { &letters[1..] };
    holding_some(rng, cells, held)
}

fn office(rng: &mut Rng, Spec { size, .. }: Spec, walls: usize) -> Draft {
    let mut cells = Grid::noise(rng, size, b'.', &[(b'*', walls), (b'$', 4)]);
    for letter in 0..LETTERS.min(size.cells() / 16) {
        cells.scatter(rng, door(letter), 1 + size.shorter_side() / 16);
        cells.scatter(rng, key(letter), 2);
    }
    empty_handed(cells)
}

/// The vaults share the bottom and right walls, so all 26 fit in a side of 56.
fn vaults(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mut cells = Grid::noise(rng, size, b'.', &[(b'$', 16)]);
    let count = (size.shorter_side().saturating_sub(4) / 2).min(LETTERS);
    let gap = size.shorter_side().saturating_sub(4) / count.max(1);
    let mut letters: Vec<_> = (0..LETTERS).collect();
    rng.shuffle(&mut letters);
    for point in size.border().filter(|&(y, x)| y.min(x) > 0) {
        cells[point] = b'*';
    }
    for (vault, &letter) in letters[..count].iter().enumerate() {
        let corner = 1 + vault * gap;
        for x in corner..size.width {
            cells[(corner, x)] = b'*';
        }
        for y in corner..size.height {
            cells[(y, corner)] = b'*';
        }
        cells[(rng.within(corner + 1..=size.height - 2), corner)] = door(letter);
        cells[(corner - 1, rng.within(corner..=size.width - 2))] = key(letter);
    }
    empty_handed(cells)
}

fn border(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let letters = some_letters(rng, size);
    let mut cells = Grid::noise(rng, size, b'.', &[(b'*', 100), (b'$', 90)]);
    for point in size.border() {
        cells[point] = rng.pick(b"***$AAAA");
        if cells[point] == b'A' {
            cells[point] = door(rng.pick(&letters));
        }
    }
    let places: Vec<_> = size.border().collect();
    for &letter in &letters {
        let point = if rng.one_in(3) { cells.random_point(rng) } else { rng.pick(&places) };
        cells[point] = key(letter);
    }
    holding_some(rng, cells, &letters)
}

fn doors(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let between = Grid::noise(rng, size, b'.', &[(b'$', 64)]);
    let mut cells = Grid::from_fn(size, |(y, x)| {
        if (y + x) % 2 == 1 { door(rng.below(LETTERS)) } else { between[(y, x)] }
    });
    // One letter has no key, so that doors matter to the end.
    for letter in 1..LETTERS {
        cells[(0, 2 * rng.below(size.width.div_ceil(2)))] = key(letter);
        cells[(2 * rng.below(size.height.div_ceil(2)), 0)] = key(letter);
    }
    empty_handed(cells)
}

fn key_floor(rng: &mut Rng, Spec { size, .. }: Spec) -> Draft {
    let mut weights: Vec<_> = (0..LETTERS).map(|letter| (key(letter), 9)).collect();
    weights.push((b'Z', 4));
    empty_handed(Grid::noise(rng, size, b'$', &weights))
}

fn documents(_: &mut Rng, spec: Spec) -> Draft {
    empty_handed(Grid::filled(spec.size, b'$'))
}

fn column(rng: &mut Rng, spec: Spec) -> Draft {
    random(rng, Spec { size: Size::new(spec.size.height, 1), ..spec })
}
