//! What a report says, apart from how it is laid out.
//!
//! `run`, `comparison`, `trend` and `hunt` each build a [`Document`]. Its text is plain: only a renderer
//! escapes it.

pub mod chart;
pub mod comparison;
mod coverage;
pub mod gap;
mod growth;
pub mod hunt;
mod node;
pub mod run;
mod sentence;
pub mod trend;

pub use node::{Align, HeadedField, TextTable};
pub use node::{Card, Document, FailureView, Medium, Node, shown};
pub use sentence::{Emphasis, Phrase, Sentence};
