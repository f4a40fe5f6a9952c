//! Turns texts into instances and back, by a schema.

mod lines;
mod read;
mod write;

pub use lines::{SplitText, TextLine};
pub use read::{TokenColumns, read};
pub use write::write;
