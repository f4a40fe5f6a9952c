//! Changes to a case that need no knowledge of its problem.

use std::ops::Range;

use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Point, Size};

#[derive(Clone, Copy)]
pub enum GridAxis {
    Rows,
    Columns,
}

impl GridAxis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// How many rows, or how many columns.
    pub fn lines(self, size: Size) -> usize {
        match self {
            Self::Rows => size.height,
            Self::Columns => size.width,
        }
    }

    fn line_length(self, size: Size) -> usize {
        match self {
            Self::Rows => size.width,
            Self::Columns => size.height,
        }
    }

    /// The cell at `place` along a line.
    fn point(self, line: usize, place: usize) -> Point {
        match self {
            Self::Rows => (line, place),
            Self::Columns => (place, line),
        }
    }
}

/// A case of `lines` lines. `source(line, place)` tells from which old line each cell comes.
fn rebuilt(
    case: &Draft,
    axis: GridAxis,
    lines: usize,
    source: impl Fn(usize, usize) -> usize,
) -> Draft {
    let Size { height, width } = case.size();
    let cells = match axis {
        GridAxis::Rows => {
            Grid::from_fn(Size::new(lines, width), |(y, x)| case.cells[(source(y, x), x)])
        }
        GridAxis::Columns => {
            Grid::from_fn(Size::new(height, lines), |(y, x)| case.cells[(y, source(x, y))])
        }
    };
    Draft { cells, footer: case.footer.clone() }
}

pub fn without_lines(case: &Draft, axis: GridAxis, gone: Range<usize>) -> Draft {
    let lines = axis.lines(case.size()) - gone.len();
    rebuilt(case, axis, lines, |line, _| if line < gone.start { line } else { line + gone.len() })
}

/// Cuts each run of lines that hold only `plain` down to `spared` lines.
pub fn without_plain_lines(case: &Draft, axis: GridAxis, plain: u8, spared: usize) -> Draft {
    let mut kept = Vec::new();
    let mut run = 0;
    for line in 0..axis.lines(case.size()) {
        let mut places = 0..axis.line_length(case.size());
        let is_plain = places.all(|place| case.cells[axis.point(line, place)] == plain);
        run = if is_plain { run + 1 } else { 0 };
        if run <= spared {
            kept.push(line);
        }
    }
    rebuilt(case, axis, kept.len(), |line, _| kept[line])
}

/// Takes out a crooked row or column, which can pass between the cells that matter.
///
/// With a `wanted` cell, it bends to the nearest one of those wherever there is one.
pub fn without_seam(rng: &mut Rng, case: &Draft, axis: GridAxis, wanted: Option<u8>) -> Draft {
    let lines = axis.lines(case.size());
    let odds_of_a_jump = rng.pick(&[2, 8, 64]);
    let mut seam = Vec::new();
    let mut line = rng.below(lines);
    for place in 0..axis.line_length(case.size()) {
        if rng.one_in(odds_of_a_jump) {
            line = rng.below(lines);
        }
        let holds_wanted = |&other: &usize| Some(case.cells[axis.point(other, place)]) == wanted;
        let nearest = (0..lines).filter(holds_wanted).min_by_key(|other| other.abs_diff(line));
        line = nearest.unwrap_or(line);
        seam.push(line);
    }
    rebuilt(case, axis, lines - 1, |line, place| if line < seam[place] { line } else { line + 1 })
}

/// Transposes a case, turns it half round, or mirrors it.
pub fn turn(rng: &mut Rng, case: &mut Draft) {
    let width = case.size().width;
    match rng.below(3) {
        0 => case.cells = case.cells.transposed(),
        1 => case.cells.cells_mut().reverse(),
        _ => case.cells.cells_mut().chunks_mut(width).for_each(<[u8]>::reverse),
    }
}

/// Swaps two cells, or overwrites one with a cell from `palette`.
pub fn nudge(rng: &mut Rng, case: &mut Draft, palette: &[u8]) {
    let cells = case.cells.cells_mut();
    let one = rng.below(cells.len());
    if rng.one_in(2) {
        cells.swap(one, rng.below(cells.len()));
    } else {
        cells[one] = rng.pick(palette);
    }
}

/// How often one kind of cell occurs in a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellCount {
    pub cell: u8,
    pub count: usize,
}

/// The kinds of cell in a case, the rarest first.
pub fn tallies(case: &Draft) -> Vec<CellCount> {
    let mut counts = [0; 256];
    for &cell in case.cells.cells() {
        counts[usize::from(cell)] += 1;
    }
    let all = (0..=u8::MAX).zip(counts).map(|(cell, count)| CellCount { cell, count });
    let mut present: Vec<_> = all.filter(|tally| tally.count > 0).collect();
    present.order_by_key(|tally| tally.count);
    present
}

pub fn total_cells(cases: &[Draft]) -> usize {
    cases.iter().map(|case| case.size().cells()).sum()
}
