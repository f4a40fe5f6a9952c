//! Turns texts into documents and back, by a schema.

mod lines;
mod read;
mod write;

pub use lines::{Line, Text};
pub use read::{Tokens, read};
pub use write::write;
