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
mod zip;

pub use cells::Grid;
pub use forest::Forest;
pub use lanes::Lanes;
pub use plane::Plane;
pub use queue::{Queue, QueueEnds};
pub use size::{Point, Size, SmallPoint, around};
pub use transpose::transpose_bytes;
pub use zip::ZipInline;
