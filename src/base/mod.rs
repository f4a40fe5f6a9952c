//! What every other layer may use. Nothing here knows a problem or a program.

pub mod cores;
pub mod display;
pub mod files;
pub mod locks;
pub mod names;
pub mod notices;
pub mod order;
pub mod panics;
pub mod reading;
pub mod rng;
pub mod simd;
pub mod stats;
pub mod sys;
pub mod tokens;
pub mod workers;
