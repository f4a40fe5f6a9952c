//! What a problem's input looks like, and a case in that shape.

use std::io::Write;

use crate::problems::grid::storage::{Grid, Size};

pub const MAX_STEPS: u64 = 1_000_000_000;

pub fn check_steps(steps: Option<u64>) -> anyhow::Result<()> {
    anyhow::ensure!(steps <= Some(MAX_STEPS), "K must be at most 1,000,000,000");
    Ok(())
}

/// A case is a line with its height and width, its rows, and a footer.
pub struct Format {
    /// Whether a file starts with the number of cases in it. Otherwise it holds one.
    pub counted: bool,
    /// Whether a space stands between the cells of a row.
    pub spaced: bool,
    /// Every legal cell.
    pub alphabet: &'static [u8],
    /// The alphabet, for an error message.
    pub alphabet_in_words: &'static str,
    /// Other ways that people write a cell, each with the legal one.
    pub aliases: &'static [(u8, u8)],
    pub footer: Footer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footer {
    None,
    /// A word of small letters, or `0` for none.
    Letters,
    /// A number up to [`MAX_STEPS`].
    Steps,
}

/// A case as the characters of its input: easy to make, edit and print.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    pub cells: Grid<u8>,
    pub footer: String,
}

/// Where one case lies in a text. Its rows have not been checked yet.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub size: Size,
    /// From the first cell to the end of the file, so that vector loads may overshoot a row.
    pub text: &'a [u8],
    /// Whether a space stands between the cells of a row.
    pub spaced: bool,
    /// What must stand between two rows.
    pub line_end: &'a [u8],
    pub footer: &'a [u8],
}

impl Block<'_> {
    #[inline(always)]
    pub fn row_length(&self) -> usize {
        if self.spaced { 2 * self.size.width - 1 } else { self.size.width }
    }

    /// Bytes from one row to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.row_length() + self.line_end.len()
    }

    pub fn draft(&self) -> Draft {
        let pitch = self.pitch();
        let step = 1 + usize::from(self.spaced);
        let cells = Grid::from_fn(self.size, |(y, x)| self.text[y * pitch + x * step]);
        Draft { cells, footer: String::from_utf8_lossy(self.footer).into_owned() }
    }
}

impl Draft {
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn block(&self) -> Block<'_> {
        let size = self.size();
        let text = self.cells.cells();
        let footer = self.footer.as_bytes();
        Block { size, text, spaced: false, line_end: b"", footer }
    }
}

impl Format {
    /// The file that a judge would send.
    pub fn print(&self, cases: &[Draft]) -> Vec<u8> {
        let mut text = Vec::new();
        self.print_count(cases.len() as u64, &mut text);
        for case in cases {
            self.print_case(case, &mut text);
        }
        text
    }

    pub fn print_count(&self, count: u64, text: &mut Vec<u8>) {
        if self.counted {
            let _ = writeln!(text, "{count}");
        }
    }

    pub fn print_case(&self, case: &Draft, text: &mut Vec<u8>) {
        const HEADER_AND_FOOTER: usize = 48;
        let Size { height, width } = case.size();
        text.reserve(height * ((width << usize::from(self.spaced)) + 1) + HEADER_AND_FOOTER);
        let _ = writeln!(text, "{height} {width}");
        for row in case.cells.rows() {
            if self.spaced {
                text.extend(row.iter().flat_map(|&cell| [cell, b' ']));
                text.pop();
            } else {
                text.extend(row);
            }
            text.push(b'\n');
        }
        if self.footer != Footer::None {
            text.extend(case.footer.bytes().chain([b'\n']));
        }
    }

    /// For each byte, the legal cell that it stands for, or 0.
    pub fn cell_table(&self) -> [u8; 256] {
        let mut table = [0; 256];
        let legal = self.alphabet.iter().map(|&cell| (cell, cell));
        for (written, cell) in legal.chain(self.aliases.iter().copied()) {
            table[usize::from(written)] = cell;
        }
        table
    }
}
