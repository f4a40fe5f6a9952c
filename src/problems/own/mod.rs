//! Users' own problems: programs that generate, answer, validate and check, and tests in files.

mod checker;
pub mod comparison;
mod contest;
mod datasets;
mod definition;
mod folder;
mod generator;
mod probes;
mod problem;
mod script;
mod search;
mod stored;
mod tool;
mod toolbox;
mod validator;

pub use contest::Contest;
pub use datasets::Generated;
pub use definition::{Definition, Task, ToolOptions};
pub use folder::has_tools;
pub use problem::{OwnProblem, USUAL_LIMITS};
pub use search::OwnSearch;
pub use stored::{TestFiles, inputs_under};
