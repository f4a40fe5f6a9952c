//! Where the tolerant reader stands, and what it can tell of the text ahead.

use crate::base::reading::words::{Cursor, is_fence, is_numeric, words};
use crate::base::reading::{Fault, Notes};
use crate::problems::grid::format::Format;

pub struct TolerantReader<'a> {
    pub cursor: Cursor<'a>,
    pub format: &'a Format,
    pub cell_table: [u8; 256],
    pub steps: Option<u64>,
    pub notes: &'a mut Notes,
}

impl TolerantReader<'_> {
    pub fn number_is_next(&self) -> bool {
        self.cursor.peek_word().is_some_and(is_numeric)
    }

    /// Whether nothing follows, or only a line that cannot be data, mistyped or not.
    pub fn data_has_ended(&self) -> bool {
        let mut ahead = self.cursor.clone();
        let fresh_line = ahead.line_is_spent();
        ahead.peek_line().is_none_or(|line| fresh_line && self.is_prose(line))
    }

    fn is_prose(&self, line: &str) -> bool {
        if words(line).next().is_some_and(is_numeric) {
            return false;
        }
        let has_word =
            line.split(|c: char| !c.is_ascii_alphabetic()).any(|letters| letters.len() >= 3);
        let is_heading = ["Output", "Answer"].contains(&line.trim_matches([' ', '*']));
        let is_foreign = line.chars().any(|c| c.is_alphabetic() && !c.is_ascii());
        let is_sentence = has_word && (words(line).nth(1).is_some() || !self.is_row(line));
        is_fence(line) || is_heading || is_foreign || is_sentence
    }

    pub fn is_row(&self, line: &str) -> bool {
        let is_cell = |byte| self.cell_table[usize::from(byte)] != 0;
        words(line).count() == 1 && words(line).all(|word| word.bytes().all(is_cell))
    }

    pub fn fault_ahead(&self, message: String, label: &str) -> Fault {
        match self.cursor.peek_word() {
            Some(word) => self.cursor.fault(word, message, label),
            None => self.cursor.fault_at_end(message, label),
        }
    }
}
