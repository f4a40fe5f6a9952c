//! What the online judge sends and allows, and how to keep a case within that.

use std::ops::RangeInclusive;

use super::format::Draft;
use super::storage::{Grid, Size};
use crate::program::Limits;

pub struct Judge {
    pub sides: RangeInclusive<usize>,
    pub cases_in_file: usize,
    pub limits: Limits,
    /// The numbers of steps, for a problem that has them.
    pub steps: Option<RangeInclusive<u64>>,
    pub cell_limit: Option<CellLimit>,
    /// The cell that changes least, to pad and to erase with.
    pub plain_cell: u8,
}

/// What a family is asked for. Without `steps`, it chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    pub size: Size,
    pub steps: Option<u64>,
}

/// A cell of which a case may hold only so many.
#[derive(Clone, Copy)]
pub struct CellLimit {
    pub cell: u8,
    pub max: usize,
    /// In the plural.
    pub name: &'static str,
}

impl Judge {
    /// The limit that a case breaks, if it breaks one.
    pub fn objection(&self, case: &Draft) -> Option<String> {
        let spec = Spec { size: case.size(), steps: case.footer.parse().ok() };
        if let Some(objection) = self.objection_to_spec(spec) {
            return Some(objection);
        }
        let cell_limit = self.cell_limit?;
        too_many(cell_limit.count_in(case), cell_limit.max, cell_limit.name)
    }

    pub fn objection_to_count(&self, cases: usize) -> Option<String> {
        too_many(cases, self.cases_in_file, "cases")
    }

    pub fn objection_to_spec(&self, Spec { size, steps }: Spec) -> Option<String> {
        for (name, side) in [("height", size.height), ("width", size.width)] {
            if !self.sides.contains(&side) {
                let (min, max) = self.sides.clone().into_inner();
                return Some(format!(
                    "the {name} is {side}, but the judge's sides are from {min} to {max}"
                ));
            }
        }
        let steps = steps?;
        let (min, max) =
            self.steps.clone().filter(|allowed| !allowed.contains(&steps))?.into_inner();
        Some(format!("K is {steps}, but the judge's K is from {min} to {max}"))
    }

    /// Changes a case as little as it takes to bring it within the limits.
    pub fn confine(&self, mut case: Draft) -> Draft {
        let clamp = |side: usize| side.clamp(*self.sides.start(), *self.sides.end());
        let old = case.size();
        let new = Size::new(clamp(old.height), clamp(old.width));
        if old != new {
            let cell =
                |point| if old.contains(point) { case.cells[point] } else { self.plain_cell };
            case.cells = Grid::from_fn(new, cell);
        }
        if let (Some(allowed), Ok(steps)) = (&self.steps, case.footer.parse::<u64>()) {
            case.footer = steps.clamp(*allowed.start(), *allowed.end()).to_string();
        }
        if let Some(cell_limit) = self.cell_limit {
            cell_limit.thin_out(&mut case, self.plain_cell);
        }
        case
    }
}

impl CellLimit {
    fn count_in(self, case: &Draft) -> usize {
        case.cells.cells().iter().filter(|&&cell| cell == self.cell).count()
    }

    /// Erases the cells that are too many. Those that stay are spread evenly over the grid.
    fn thin_out(self, case: &mut Draft, plain_cell: u8) {
        let count = self.count_in(case);
        let rationed = case.cells.cells_mut().iter_mut().filter(|cell| **cell == self.cell);
        for (rank, cell) in rationed.enumerate() {
            if rank * self.max % count >= self.max {
                *cell = plain_cell;
            }
        }
    }
}

fn too_many(count: usize, max: usize, things: &str) -> Option<String> {
    (count > max).then(|| format!("there are {count} {things}, but the judge sends at most {max}"))
}
