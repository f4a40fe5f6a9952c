//! Showing numbers and users' text to a person.

pub mod escape;
pub mod human;
pub mod width;
