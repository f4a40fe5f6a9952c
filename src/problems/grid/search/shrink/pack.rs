//! Hunts for a smaller case that can stand in for a large one.
//!
//! A failure that depends on how many things there are survives no cut, since nearly every line
//! holds one of them. So the things are counted, and laid out afresh in smaller grids of several
//! shapes. A count that only shows in the solving, such as a ray's turns, cannot be carried over
//! like that, so small cases of every family are tried too.

use super::shrinker::{Shrinker, with_case};
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::search::edit::{CellCount, tallies};
use crate::problems::grid::search::inputs;
use crate::problems::grid::storage::{Grid, Size};
use crate::problems::grid::{Family, GridProblem, Judge, Spec};

/// A stand-in of up to this many cells is cheap to try. A larger one must be a large gain.
const CHEAP_CELLS: usize = 100_000;
const LARGE_GAIN: usize = 16;
/// With more kinds of cell than this, only the rarest and the commonest are packed alone.
const MAX_KINDS: usize = 6;

/// How to make a case that may fail as the large one does.
struct StandIn {
    size: Size,
    content: Content,
    seed: u64,
}

enum Content {
    /// These things, and plain cells in the room that is left.
    Things(Vec<CellCount>, Arrangement),
    Family(&'static Family),
}

#[derive(Clone, Copy)]
enum Arrangement {
    /// From the first cell on, in the order that they had.
    First,
    /// Up to the last cell, in the order that they had.
    Last,
    Shuffled,
}

/// Replaces the largest case by the smallest stand-in that fails. Returns whether there was one.
pub fn pack(shrinker: &mut Shrinker) -> bool {
    let problem = shrinker.problem;
    let cells = |place: &usize| shrinker.best[*place].size().cells();
    let Some(place) = (0..shrinker.best.len()).max_by_key(cells) else { return false };
    let stand_ins = stand_ins(problem, &mut shrinker.rng, &shrinker.best[place]);
    let found = shrinker.try_first(&stand_ins, |cases, stand_in| {
        let case = stand_in.make(problem, &cases[place]);
        let is_smaller = case.size().cells() < cases[place].size().cells();
        is_smaller.then(|| with_case(cases, place, case))
    });
    found.is_some()
}

/// All that is worth trying in place of `case`, the smallest first.
fn stand_ins(problem: &GridProblem, rng: &mut Rng, case: &Draft) -> Vec<StandIn> {
    let judge = &problem.judge;
    let cells = case.size().cells();
    let max_cells = CHEAP_CELLS.max(cells / LARGE_GAIN).min(cells - 1);
    let mut all = Vec::new();
    let mut add = |size, content| all.push(StandIn { size, content, seed: rng.word() });

    for things in choices_of_things(case, judge.plain_cell) {
        let count: usize = things.iter().map(|thing| thing.count).sum();
        let spare_room = [0, 1, count / 8, count / 2, count, 3 * count, 15 * count];
        for size in shapes(judge, spare_room.map(|spare| count + spare), max_cells) {
            for arrangement in [Arrangement::First, Arrangement::Last, Arrangement::Shuffled] {
                add(size, Content::Things(things.clone(), arrangement));
            }
        }
    }
    let doubling_areas = (2..=cells.ilog2()).map(|power| 1 << power);
    for size in shapes(judge, doubling_areas, max_cells) {
        for family in problem.families {
            add(size, Content::Family(family));
        }
    }
    all.order_by_key(|stand_in| stand_in.size.cells());
    all
}

/// Guesses at what matters: everything, one kind alone, or all but the commonest kinds.
fn choices_of_things(case: &Draft, plain: u8) -> Vec<Vec<CellCount>> {
    let mut kinds = tallies(case);
    kinds.retain(|kind| kind.cell != plain);
    let mut choices = Vec::new();
    for (rank, &kind) in kinds.iter().enumerate() {
        let is_common = kinds.len() - rank <= MAX_KINDS / 2;
        if is_common || rank < MAX_KINDS / 2 {
            choices.push(vec![kind]);
        }
        if is_common && rank > 0 {
            choices.push(kinds[..=rank].to_vec());
        }
    }
    choices
}

/// For each area, the flattest, the squarest and the tallest size that holds it.
fn shapes(judge: &Judge, areas: impl IntoIterator<Item = usize>, max_cells: usize) -> Vec<Size> {
    let shortest = *judge.sides.start();
    let longest = *judge.sides.end();
    let mut sizes = Vec::new();
    for area in areas {
        let of_height = |height: usize| Size::new(height, area.div_ceil(height).max(shortest));
        let flat = of_height(area.div_ceil(longest).max(shortest));
        let square = of_height(area.isqrt().max(shortest));
        for size in [square, flat, Size::new(flat.width, flat.height)] {
            let fits = size.cells() <= max_cells && size.longer_side() <= longest;
            if fits && !sizes.contains(&size) {
                sizes.push(size);
            }
        }
    }
    sizes
}

impl StandIn {
    fn make(&self, problem: &GridProblem, old: &Draft) -> Draft {
        let rng = &mut Rng::stream(self.seed, "stand-in", 0);
        match &self.content {
            Content::Things(things, arrangement) => {
                let mut cells = in_old_order(things, old);
                let count = cells.len();
                cells.resize(self.size.cells(), problem.judge.plain_cell);
                match arrangement {
                    Arrangement::First => {}
                    Arrangement::Last => cells.rotate_left(count),
                    Arrangement::Shuffled => rng.shuffle(&mut cells),
                }
                Draft { cells: Grid::from_cells(self.size, cells), footer: old.footer.clone() }
            }
            Content::Family(family) => {
                let spec = Spec { size: self.size, steps: old.footer.parse().ok() };
                inputs::make(problem, family, rng, spec)
            }
        }
    }
}

fn in_old_order(things: &[CellCount], old: &Draft) -> Vec<u8> {
    let mut is_wanted = [false; 256];
    for thing in things {
        is_wanted[usize::from(thing.cell)] = true;
    }
    old.cells.cells().iter().copied().filter(|&cell| is_wanted[usize::from(cell)]).collect()
}
