//! An input as lines of tokens.

use std::ops::Range;

use crate::base::tokens;
use crate::shape::Times;

pub struct SplitText<'a> {
    tokens: Vec<&'a [u8]>,
    /// Ends with one blank line that the file lacks, since an empty list may be left out there.
    lines: Vec<TextLine<'a>>,
    /// The number of lines before the blank ones at the end.
    pub filled_lines: usize,
    pub has_crlf: bool,
    pub has_last_line_end: bool,
}

pub struct TextLine<'a> {
    /// Without the line end.
    pub bytes: &'a [u8],
    tokens: Range<usize>,
    pub is_numeric: bool,
    /// Whether spaces are part of what it says, as in a drawing.
    pub is_spaced: bool,
    /// How many lines from this one on have as many tokens, and are not spaced.
    pub run: usize,
}

impl TextLine<'_> {
    pub fn width(&self) -> usize {
        self.tokens.len()
    }
}

impl<'a> SplitText<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut text = Self {
            tokens: Vec::new(),
            lines: Vec::new(),
            filled_lines: 0,
            has_crlf: false,
            has_last_line_end: bytes.ends_with(b"\n"),
        };
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            text.has_crlf |= line.ends_with(b"\r\n");
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            text.push(line.strip_suffix(b"\r").unwrap_or(line));
        }
        text.push(b"");
        text.measure_runs();
        text
    }

    fn push(&mut self, bytes: &'a [u8]) {
        let start = self.tokens.len();
        self.tokens.extend(tokens::split(bytes));
        let tokens = &self.tokens[start..];
        let is_numeric = tokens.iter().all(|token| looks_numeric(token));
        let plain_length: usize = tokens.iter().map(|token| token.len() + 1).sum();
        let is_spaced = !is_numeric && bytes.trim_ascii_end().len() >= plain_length;
        if !tokens.is_empty() {
            self.filled_lines = self.lines.len() + 1;
        }
        let tokens = start..self.tokens.len();
        self.lines.push(TextLine { bytes, tokens, is_numeric, is_spaced, run: 0 });
    }

    fn measure_runs(&mut self) {
        let mut run = 0;
        let mut width = 0;
        for line in self.lines.iter_mut().rev() {
            if line.is_spaced {
                run = 0;
            } else if line.width() == width {
                run += 1;
            } else {
                run = 1;
            }
            width = line.width();
            line.run = run;
        }
    }

    pub fn line(&self, at: usize) -> Option<&TextLine<'a>> {
        self.lines.get(at)
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn tokens(&self, line: &TextLine) -> &[&'a [u8]] {
        &self.tokens[line.tokens.clone()]
    }

    /// Whether lines that run to a marker or to the end go on at line `at`. `None` if the marker is missing.
    pub fn goes_on(&self, times: &Times, at: usize) -> Option<bool> {
        Some(match times {
            Times::ToEnd { spare } => at + spare < self.filled_lines,
            Times::Until(marker) => self.line(at)?.bytes.trim_ascii() != marker,
            _ => false,
        })
    }

    pub fn ends_with_blank_line(&self) -> bool {
        self.filled_lines + 1 < self.lines.len()
    }
}

fn looks_numeric(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    digits.first().is_some_and(u8::is_ascii_digit)
        && digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
}
