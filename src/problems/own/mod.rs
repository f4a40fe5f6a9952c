//! Users' own problems: programs that generate, answer, validate and check, and tests in files.

mod checker;
mod comparison;
mod datasets;
mod definition;
mod extremes;
pub mod folder;
mod generator;
mod interactor;
mod passes;
mod problem;
mod script;
mod search;
mod source;
mod statement;
pub mod stored;
mod tool;
mod toolbox;
mod validator;
mod vote;

pub use checker::CheckerLimits;
pub use comparison::{TokenChecker, lost_minus};
pub use definition::{Definition, OutputLimit, Passes, Task, ToolOptions, ToolSource};
pub use extremes::FAMILY as EXTREME_FAMILY;
pub use problem::{OwnProblem, USUAL_LIMITS};
pub use script::Script;
pub use tool::Protocol;
