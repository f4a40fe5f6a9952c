//! Reading and writing the judges' text format, as described by a [`Format`].
//!
//! There are two readers. [`clean`] finds the cases in a file that is already tidy, and [`pack`]
//! turns their rows into bit planes. Anything else goes through decoding and [`tolerant`],
//! which either explain what is wrong or yield cases that print as a clean file.

pub mod answers;
pub mod clean;
mod layout;
pub mod pack;
pub mod tolerant;

pub use layout::{Block, Draft, Footer, Format, MAX_STEPS, check_steps};
