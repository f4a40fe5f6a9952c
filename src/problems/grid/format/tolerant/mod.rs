//! Reads the judges' format as people paste and save it.
//!
//! Whatever has one sensible meaning is accepted, with a note if something was skipped or
//! assumed. Whatever has two is refused: a row must fill its line, and nothing that looks like
//! data may be left over.

mod reader;
mod rows;

use super::{Draft, Footer, Format};
use crate::base::display::human::counted;
use crate::base::reading::words::{Cursor, is_numeric, words};
use crate::base::reading::{Fault, Notes};
use crate::problems::grid::storage::{Grid, Size};
use reader::TolerantReader;

/// Reads decoded text. `steps` stands in for a missing number of steps.
pub fn read(text: &str, format: &Format, steps: Option<u64>) -> Result<(Vec<Draft>, Notes), Fault> {
    TolerantReader {
        cursor: Cursor::new(text),
        format,
        cell_table: format.cell_table(),
        steps,
        notes: Notes::default(),
    }
    .file()
}

/// Whether one of the first lines is all numbers, and more follows it.
pub fn has_header(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| words(line).next().is_some());
    lines.by_ref().take(5).any(|line| words(line).all(is_numeric)) && lines.next().is_some()
}

impl<'a> TolerantReader<'a> {
    fn file(mut self) -> Result<(Vec<Draft>, Notes), Fault> {
        self.title()?;
        let promised = self.case_count()?;
        let mut cases = vec![self.case()?];
        while promised.map_or_else(|| self.number_is_next(), |count| count > cases.len() as u64) {
            if let Some(count) = promised.filter(|_| self.data_has_ended()) {
                let message = format!(
                    "the first line promises {count} cases, but the file holds {}",
                    cases.len()
                );
                return Err(self.fault_ahead(message, "another case expected"));
            }
            cases.push(self.case()?);
        }
        if !self.data_has_ended() {
            let message = if self.format.counted && self.number_is_next() {
                format!(
                    "the first line promises {}, but more follows",
                    counted(cases.len(), "case")
                )
            } else {
                "the case is complete, but more follows".into()
            };
            return Err(self.fault_ahead(message, "the end of the input expected"));
        }
        self.notes.add_skipped(&self.cursor.skip_trailer()?, "after");
        Ok((cases, self.notes))
    }

    /// Passes over the lines before the first number, unless they are the grid itself.
    fn title(&mut self) -> Result<(), Fault> {
        let title = self.cursor.skip_title();
        self.notes.add_skipped(&title, "before");
        let are_rows = |pair: &&[&str]| {
            pair[0].len() == pair[1].len() && pair.iter().all(|line| self.is_row(line))
        };
        let label = "a line with the height and width expected";
        if let Some(rows) = title.windows(2).find(are_rows) {
            return Err(self.cursor.fault(rows[0], "the grid has no header", label));
        }
        if self.cursor.peek_line().is_some() {
            return Ok(());
        }
        Err(match title.first() {
            Some(line) => self.cursor.fault(line, "no line starts with numbers", label),
            None => self.cursor.fault_at_end("the input is empty", label),
        })
    }

    /// `None` if the file leaves the number of cases out.
    fn case_count(&mut self) -> Result<Option<u64>, Fault> {
        if !self.format.counted {
            return Ok(Some(1));
        }
        let line = self.cursor.rest_of_line();
        if words(line).take(3).take_while(|word| is_numeric(word)).count() == 2 {
            self.notes.add("no case count, so read every case");
            return Ok(None);
        }
        match self.cursor.number("the number of cases")? {
            (0, word) => {
                Err(self.cursor.fault(word, "the file holds no cases", "at least 1 expected"))
            }
            (count, _) => Ok(Some(count)),
        }
    }

    fn case(&mut self) -> Result<Draft, Fault> {
        let (height, header) = self.cursor.number("the height")?;
        let (width, _) = self.cursor.number("the width")?;
        let size = Size::checked(height, width).map_err(|limit| {
            self.cursor.fault(header, limit, "a size within the limits expected")
        })?;
        let one_line = !self.cursor.line_is_spent();
        // The cells grow as they are read: a header alone must not claim memory.
        let mut cells = Vec::new();
        for row in 1..=size.height {
            if one_line {
                self.row_among_others(row, size, &mut cells)?;
            } else {
                self.row_on_its_line(row, size, &mut cells)?;
            }
        }
        let footer = match self.format.footer {
            Footer::None => String::new(),
            Footer::Letters => self.letters()?,
            Footer::Steps => self.steps()?.to_string(),
        };
        Ok(Draft { cells: Grid::from_cells(size, cells), footer })
    }
}
