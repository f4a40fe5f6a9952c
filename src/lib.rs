//! A batch benchmark runner, and fast solvers, for three grid problems: `keys`, `wind` and `growth`.
//!
//! Most people want the `gridrace` command. The library can parse, generate, solve, run a batch,
//! read its results, and race [a variant of your own](Run::own_variant):
//!
//! ```
//! let growth = gridrace::Problem::named("growth")?;
//! let cases = growth.parse(b"2 2\noo\no.\n3\n")?;
//! assert_eq!(cases[0].solve(), 36);
//! # Ok::<(), gridrace::Error>(())
//! ```

// Each group uses only itself and the groups above it; `tests/architecture.rs` holds them to that.

mod base;

mod program;

mod model;

mod shape;

mod problems;

mod records;

mod runner;

mod stress;

mod report;

mod session;

mod api;
mod cli;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;

pub use api::{Case, Error, Problem, Results, Run, Solver, Throughput};

/// What `main.rs` needs. Not part of the library's interface.
#[doc(hidden)]
pub mod binary {
    pub use crate::base::sys::allocator::Allocator;
    pub use crate::cli::main;
}
