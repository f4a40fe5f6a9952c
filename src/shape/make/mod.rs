//! Makes new inputs of a known shape from patterns, and changes old ones at random.
//!
//! Sizes are settled first, and then each field is filled within the bounds that the earlier ones
//! leave it. A fact that is not kept by construction mends what it can. A result is kept only if
//! all of them hold.

mod bindings;
mod build;
mod draft;
mod fill;
mod graphs;
mod lists;
mod maker;
mod mutate;
mod numbers;
mod pattern;
mod plan;
mod sketch;
mod slots;
mod wire;

pub use bindings::promises;
pub use build::any;
pub use maker::{MAX_TOKENS, Maker};
pub use mutate::{mutate, random_cut};
pub use pattern::{Aspect, Choice, Plan, Slot};
