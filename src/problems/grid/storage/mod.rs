//! Grids, bit planes and scratch storage. Nothing here knows a problem.

pub mod bits;
mod cells;
mod forest;
mod lanes;
mod plane;
mod queue;
pub mod scratch;
mod size;
mod sketch;
mod transpose;

pub use cells::Grid;
pub use forest::Forest;
pub use lanes::Lanes;
pub use plane::Plane;
pub use queue::{Queue, QueueEnds};
pub use size::Size;
pub use transpose::transpose_bytes;

/// A row and a column.
pub type Point = (usize, usize);

/// A [`Point`] of an input grid in four bytes, for long lists.
#[derive(Clone, Copy)]
pub struct SmallPoint {
    y: u16,
    x: u16,
}

impl SmallPoint {
    #[inline(always)]
    pub fn new((y, x): Point) -> Self {
        Self { y: y as u16, x: x as u16 }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        (self.y.into(), self.x.into())
    }
}
