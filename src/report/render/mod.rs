//! Lays a document out, and escapes its text. Nothing here knows what a document is about.

pub mod html;
pub mod markdown;
pub mod picture;
pub mod svg;
pub mod terminal;
