//! The runner as a whole, against solvers that misbehave on purpose.

mod programs;
mod variants;
