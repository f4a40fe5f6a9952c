//! Reads the line after a grid, which people often leave out.

use super::reader::TolerantReader;
use crate::base::display::escape::shorten;
use crate::base::reading::Fault;
use crate::base::reading::words::{is_fence, without_decimals, words};
use crate::problems::grid::format::MAX_STEPS;
use crate::problems::grid::format::clean::are_letters;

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
