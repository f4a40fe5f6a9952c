//! What one file is, going by its name, its first bytes or its link.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::base::display::escape::printable_path;

/// Whether a file starts as the compiled programs of Linux and macOS do.
pub fn is_binary_program(path: &Path) -> bool {
    const MARKS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    MARKS.iter().any(|mark| starts_with(path, mark))
}

pub fn starts_with(path: &Path, mark: &[u8]) -> bool {
    let mut start = vec![0; mark.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == mark
}

/// The name of the interpreter on a script's first line, if that line gives it no option.
pub fn shebang(path: &Path) -> Option<String> {
    let mut line = String::new();
    BufReader::new(File::open(path).ok()?.take(256)).read_line(&mut line).ok()?;
    Some(line.strip_prefix("#!")?.trim().rsplit(['/', ' ']).next()?.into())
}

/// Whoever lists a folder would take a link whose target is gone for no file at all.
pub fn ensure_no_dead_link(path: &Path) -> Result<()> {
    ensure!(path.exists() || !path.is_symlink(), "{} is a link to nothing", printable_path(path));
    Ok(())
}

/// Whether any part of a relative path is hidden.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}
