//! Makes new inputs of a known shape, and changes old ones at random.
//!
//! Values are drawn freely, and then each fact mends what it can. A result is kept only if all hold.

mod build;
mod fill;
mod mutate;

pub use build::{Sizes, any, build};
pub use mutate::{mutate, random_cut};
