//! Reads the rows of a grid, whether each has its own line or all stand on the header's.

use super::reader::TolerantReader;
use crate::base::display::escape::shorten;
use crate::base::display::human::counted;
use crate::base::reading::Fault;
use crate::base::reading::words::{is_fence, without_decimals, words};
use crate::problems::grid::storage::Size;

impl<'a> TolerantReader<'a> {
    pub(super) fn row_on_its_line(
        &mut self,
        row: usize,
        size: Size,
        cells: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let Some(line) = self.cursor.clone().take_line().filter(|line| !is_fence(line)) else {
            let message = format!(
                "the grid has {}, but the header says {}",
                counted(row - 1, "row"),
                size.height
            );
            return Err(self.fault_ahead(message, "another row expected"));
        };
        self.cursor.take_line();
        self.row(words(line), row, size, cells)
    }

    /// A row is the next word, or the next `width` words if the cells stand apart.
    pub(super) fn row_among_others(
        &mut self,
        row: usize,
        size: Size,
        cells: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let line = self.cursor.rest_of_line();
        let Some(first) = words(line).next() else {
            let message =
                format!("the grid starts on the header's line, but row {row} is not on it");
            return Err(self.cursor.fault(
                line,
                message,
                "only the height and width, or the whole grid, expected",
            ));
        };
        let count = if without_decimals(first).len() == 1 { size.width } else { 1 };
        self.row(words(line).take(count), row, size, cells)?;
        for _ in 0..count {
            self.cursor.take_word();
        }
        Ok(())
    }

    fn row(
        &mut self,
        words: impl Iterator<Item = &'a str> + Clone,
        row: usize,
        size: Size,
        cells: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let has_gaps = words.clone().nth(1).is_some();
        let start = cells.len();
        let mut end = "";
        let mut surplus = None;
        for word in words {
            let word = if self.format.spaced { without_decimals(word) } else { word };
            for (at, byte) in word.bytes().enumerate() {
                if cells.len() == start + size.width {
                    surplus = Some(&word[at..]);
                }
                cells.push(self.cell(byte, word, at)?);
            }
            if has_gaps && word.len() > 1 {
                let message =
                    format!("row {row} has gaps, but `{}` is not one cell", shorten(word, 12));
                return Err(self.cursor.fault(
                    word,
                    message,
                    "a gap after every cell, or none, expected",
                ));
            }
            end = &word[word.len()..];
        }
        let found = cells.len() - start;
        if found == size.width {
            return Ok(());
        }
        let message =
            format!("row {row} has {}, but the header says {}", counted(found, "cell"), size.width);
        let fault = match surplus {
            Some(cell) => self.cursor.fault(cell, message, "the end of the row expected"),
            None => self.cursor.fault(
                end,
                message,
                format!("{} expected", counted(size.width - found, "more cell")),
            ),
        };
        let is_swapped = row == 1 && found == size.height;
        Err(if is_swapped {
            fault.with_help("the header gives the height first, then the width")
        } else {
            fault
        })
    }

    #[inline]
    fn cell(&mut self, byte: u8, word: &str, at: usize) -> Result<u8, Fault> {
        match self.cell_table[usize::from(byte)] {
            0 => {
                let found = word[at..].chars().next().unwrap_or_default();
                let label = format!("{} expected", self.format.alphabet_in_words);
                Err(self.cursor.fault(&word[at..], format!("`{found}` is not a cell"), label))
            }
            cell if cell != byte => {
                self.notes.add(format!("read `{}` as `{}`", char::from(byte), char::from(cell)));
                Ok(cell)
            }
            cell => Ok(cell),
        }
    }
}
