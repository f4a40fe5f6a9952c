//! What a tolerant reader tells the user about a file.

use crate::base::display::escape;
use crate::base::display::human::counted;

/// What a reader skipped or assumed, to be shown as one line.
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<String>);

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    /// These notes, and then those of a later step.
    pub fn and(mut self, later: Self) -> Self {
        later.0.into_iter().for_each(|note| self.add(note));
        self
    }

    /// `place` is where the lines stand: before or after the data.
    pub fn add_skipped(&mut self, lines: &[&str], place: &str) {
        if let Some(first) = lines.first() {
            let first = escape::shorten(first.trim(), 30);
            let count = counted(lines.len(), "line");
            self.add(format!("skipped {count} {place} the data ({first:?})"));
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn line(&self, file: &str) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("{}: {}", escape::printable(file), self.0.join("; ")))
    }
}
