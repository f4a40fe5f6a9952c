//! The report of a run. To add a section, list it in `outline`.

mod charts;
mod conclusion;
mod failures;
mod gate;
mod glossary;
mod headline;
mod heat;
mod lead;
mod outline;
mod parameters;
mod profile;
mod scores;
mod tables;

pub use headline::caveats;
pub use outline::{build, open_question};
