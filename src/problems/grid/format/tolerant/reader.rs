//! Where the tolerant reader stands, and what it can tell of the text ahead.

use crate::base::display::escape::shorten;
use crate::base::reading::words::{Cursor, is_fence, is_numeric, without_decimals, words};
use crate::base::reading::{Fault, Notes};
use crate::problems::grid::format::clean::are_letters;
use crate::problems::grid::format::{Format, MAX_STEPS};

pub struct TolerantReader<'a> {
    pub cursor: Cursor<'a>,
    pub format: &'a Format,
    pub cell_table: [u8; 256],
    pub steps: Option<u64>,
    pub notes: Notes,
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

impl TolerantReader<'_> {
    pub(super) fn letters(&mut self) -> Result<String, Fault> {
        let next = self.cursor.peek_word().map(without_decimals);
        if next != Some("0") && (self.footer_is_absent() || self.number_is_next()) {
            self.notes.add("no key line, so assumed no keys");
            return Ok("0".into());
        }
        let word = self.cursor.take_word().map(without_decimals).unwrap_or_default();
        if !are_letters(word.as_bytes()) {
            let message =
                format!("expected the keys held at the start, found `{}`", shorten(word, 24));
            let fault = self.cursor.fault(word, message, "letters a-z, or 0 for none, expected");
            if self.is_row(word) {
                return Err(
                    fault.with_help("if this is a row, the height in the header is too small")
                );
            }
            return Err(fault);
        }
        // The keys may stand apart, as in `a b c`.
        let mut letters = word.to_owned();
        let is_one_letter = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'z']);
        while is_one_letter(&word)
            && words(self.cursor.rest_of_line()).next().filter(is_one_letter).is_some()
        {
            letters.extend(self.cursor.take_word());
        }
        Ok(letters)
    }

    pub(super) fn steps(&mut self) -> Result<u64, Fault> {
        if self.footer_is_absent() {
            let missing = self.fault_ahead(
                "the number of steps, K, is missing".into(),
                "K expected after the grid",
            );
            let steps = self.steps.ok_or_else(|| missing.with_help("add it, or give --steps K"))?;
            self.notes.add(format!("no K, so took {steps} from --steps"));
            return Ok(steps);
        }
        match self.cursor.number("the number of steps, K")? {
            (steps @ ..=MAX_STEPS, _) => Ok(steps),
            (steps, word) => Err(self.cursor.fault(
                word,
                format!("K is {steps}"),
                "at most 1,000,000,000 steps expected",
            )),
        }
    }

    /// A line of prose may be the footer in other words, such as `Keys: ab`. So the footer is
    /// absent only at the end of the text, at a fence, or at the heading of the output.
    fn footer_is_absent(&self) -> bool {
        let heads_output = |line: &str| {
            ["output", "answer", "출력"].iter().any(|word| line.to_lowercase().contains(word))
        };
        let next_line = self.cursor.clone().peek_line();
        self.data_has_ended() && next_line.is_none_or(|line| is_fence(line) || heads_output(line))
    }
}
