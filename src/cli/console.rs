//! Results go to standard output, and all else to standard error. A closed pipe is no error.

use std::io::{self, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

use super::Exit;
use crate::records::Records;
use crate::report;
use crate::report::picture::Screen;

const USUAL_COLUMNS: usize = 100;

/// Returns whether anybody is still reading.
fn send(mut stream: impl Write, bytes: &[u8]) -> Result<bool> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

/// Exactly these bytes. Returns whether anybody is still reading.
pub fn data(bytes: &[u8]) -> Result<bool> {
    send(io::stdout().lock(), bytes)
}

/// Styles are dropped unless a terminal wants them.
pub fn styled(text: &str) -> Result<()> {
    send(anstream::stdout().lock(), text.as_bytes()).map(drop)
}

pub fn screen() -> Screen {
    let columns = terminal_size::terminal_size_of(io::stdout())
        .map_or(USUAL_COLUMNS, |(width, _)| usize::from(width.0).max(1));
    Screen { columns, colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never }
}

/// Prints the ranking of a run, and says how the command ends.
pub fn conclude(records: &Records) -> Result<Exit> {
    styled(&report::ranking(records))?;
    Ok(records.exit())
}
