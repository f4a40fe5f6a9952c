//! Takes in what a program prints, without letting the launcher grow.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;

use super::figures::FigureReader;
use crate::base::sys::children;

/// So much text goes with the reply, which costs less than a file.
const SHORT_OUTPUT_BYTES: usize = 4 << 10;

/// The standard streams of one run. Our copies of the writing ends stay open, so that the program's
/// end wakes us once, and not once more for each pipe.
pub struct Channels {
    pub input: File,
    pub output: PipeReader,
    pub their_output: PipeWriter,
    pub errors: PipeReader,
    pub their_errors: PipeWriter,
}

impl Channels {
    pub fn open(input: &Path) -> io::Result<Self> {
        let (output, their_output) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        Ok(Self { input: File::open(input)?, output, their_output, errors, their_errors })
    }
}

/// Standard output, on its way to a file.
pub struct OutputStream<'a> {
    pub pipe: &'a PipeReader,
    file: &'a File,
    /// What has not been written yet.
    unwritten: Vec<u8>,
    length: u64,
    max_length: u64,
}

/// Runtimes name an exception first, and a long trace would push that out of the end.
const KEPT_START_BYTES: usize = 300;

/// Standard error, of which only the end and a little of the start are kept.
pub struct ErrorStream<'a> {
    pub pipe: &'a PipeReader,
    pub figures: FigureReader,
    /// The first of the bytes that have been pushed out of `kept`.
    start: Vec<u8>,
    kept: Vec<u8>,
    /// Of all that was printed.
    pub length: u64,
    max_length: usize,
}

impl<'a> OutputStream<'a> {
    pub fn new(pipe: &'a PipeReader, file: &'a File, max_length: u64) -> Self {
        Self { pipe, file, unwritten: Vec::new(), length: 0, max_length }
    }

    pub fn read_some(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const LARGE: u64 = 256 << 10;
        let count = self.pipe.read(buffer)? as u64;
        let room = self.max_length.saturating_sub(self.length);
        if self.length < LARGE && self.length + count >= LARGE {
            children::widen_pipe(self.pipe);
        }
        self.length += count;
        self.unwritten.extend(&buffer[..count.min(room) as usize]);
        if self.unwritten.len() > SHORT_OUTPUT_BYTES {
            self.write()?;
        }
        Ok(count as usize)
    }

    fn write(&mut self) -> io::Result<()> {
        let end = self.length.min(self.max_length);
        self.file.write_all_at(&self.unwritten, end - self.unwritten.len() as u64)?;
        self.unwritten.clear();
        Ok(())
    }

    pub fn is_too_long(&self) -> bool {
        self.length > self.max_length
    }

    /// Gives the whole output if it is a short text. Otherwise the file then holds it, and no more.
    pub fn finish(&mut self) -> io::Result<Option<String>> {
        if self.unwritten.len() as u64 == self.length
            && let Ok(text) = str::from_utf8(&self.unwritten)
        {
            return Ok(Some(text.into()));
        }
        self.write()?;
        self.file.set_len(self.length.min(self.max_length)).map(|()| None)
    }
}

impl<'a> ErrorStream<'a> {
    pub fn new(pipe: &'a PipeReader, max_length: usize) -> Self {
        Self {
            pipe,
            figures: FigureReader::default(),
            start: Vec::new(),
            kept: Vec::new(),
            length: 0,
            max_length,
        }
    }

    pub fn read_some(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        self.length += count as u64;
        self.figures.take_in(&buffer[..count]);
        self.kept.extend(&buffer[..count]);
        let pushed_out = self.kept.drain(..self.kept.len().saturating_sub(self.max_length));
        self.start.extend(pushed_out.take(KEPT_START_BYTES - self.start.len()));
        Ok(count)
    }

    pub fn text(&self) -> String {
        let gap = if self.start.len() == KEPT_START_BYTES { "\n…\n" } else { "" };
        let text = [&self.start, gap.as_bytes(), &self.kept].concat();
        String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
    }
}
