//! One file of a program, and the cleaning that lets a compiler read it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::display::escape::printable_path;
use crate::base::reading::{Fault, Notes, decode};
use crate::program::language::syntax::{Syntax, TextKind};
use crate::program::language::{Language, Runtime};

const ZERO_WIDTH: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

pub struct CodeFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The cleaned text. It is empty for a file that is not text, such as a library.
    pub text: String,
    /// What cleaning changed, if anything.
    pub changes: Notes,
}

impl CodeFile {
    /// Reads a file whose bytes must stay as they are.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            fs::read(path).with_context(|| format!("cannot read {}", printable_path(path)))?;
        let text = decode::characters(&bytes).unwrap_or_default().0.into_owned();
        Ok(Self { path: path.into(), bytes, text, changes: Notes::default() })
    }

    /// Makes the text fit for the compiler. The error says why the file is not text.
    pub fn clean(&mut self, language: &Language) -> Result<(), Fault> {
        (self.text, self.changes) = cleaned(&self.bytes, language)?;
        Ok(())
    }

    pub fn is_changed(&self) -> bool {
        self.changes.count() > 0
    }
}

fn cleaned(bytes: &[u8], language: &Language) -> Result<(String, Notes), Fault> {
    let is_python = language.runtime == Runtime::Python;
    if is_python && std::str::from_utf8(bytes).is_err() && declares_a_legacy_encoding(bytes) {
        // Python follows the declaration, which is better than detecting.
        return Ok((String::from_utf8_lossy(bytes).into_owned(), Notes::default()));
    }
    let (text, mut changes) = decode::characters(bytes)?;
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        changes.add("read as UTF-16");
    }
    let mut text = text.into_owned();
    if !text.is_ascii() && !language.syntax.takes_any_space {
        let (plain, replaced) = with_plain_spaces(&text, language.syntax);
        text = plain;
        changes = changes.and(replaced);
    }
    if is_python && let Some(declaration) = encoding_declaration(&text) {
        text = text.replacen(declaration, "# coding: utf-8", 1);
    }
    Ok((text, changes))
}

/// Replaces the odd spaces that web pages put in code. Literals keep theirs.
fn with_plain_spaces(text: &str, syntax: &Syntax) -> (String, Notes) {
    let mut changes = Notes::default();
    let mut plain = String::with_capacity(text.len());
    for (kind, piece) in syntax.split(text) {
        if kind != TextKind::Code {
            plain.push_str(piece);
            continue;
        }
        for character in piece.chars() {
            if ZERO_WIDTH.contains(&character) {
                changes.add("skipped invisible characters");
            } else if character.is_whitespace() && !character.is_ascii() {
                changes.add("read no-break spaces as spaces");
                plain.push(' ');
            } else {
                plain.push(character);
            }
        }
    }
    (plain, changes)
}

fn declares_a_legacy_encoding(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    encoding_declaration(&text).is_some_and(|line| !line.contains("utf"))
}

/// A comment such as `# -*- coding: cp949 -*-`, which counts in the first two lines of Python.
fn encoding_declaration(text: &str) -> Option<&str> {
    let mut comments = text.lines().take(2).filter(|line| line.trim_start().starts_with('#'));
    comments.find(|line| line.contains("coding:") || line.contains("coding="))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::language::{CPP, PYTHON};

    fn clean(bytes: &[u8], language: &Language) -> Option<String> {
        let (text, changes) = cleaned(bytes, language).unwrap();
        (changes.count() > 0).then_some(text)
    }

    #[test]
    fn a_literal_keeps_its_no_break_space() {
        let pasted = "\u{a0}f(\"\u{a0}\",\u{200b}\u{a0}'\u{a0}');";
        assert_eq!(clean(pasted.as_bytes(), &CPP).unwrap(), " f(\"\u{a0}\", '\u{a0}');");
        assert_eq!(clean("f(\"\u{a0}\") // \u{a0}".as_bytes(), &CPP), None);
    }

    #[test]
    fn a_declared_encoding_is_never_applied_twice() {
        let source = "# coding: cp949\nprint('격자')";
        assert_eq!(clean(&encoding_rs::EUC_KR.encode(source).0, &PYTHON), None);
        let wide: Vec<u8> =
            format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(clean(&wide, &PYTHON).unwrap(), "# coding: utf-8\nprint('격자')");
    }
}
