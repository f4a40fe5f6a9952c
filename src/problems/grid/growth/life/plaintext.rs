//! Life patterns in plain text: rows of `O` and `.`, with comments that start with `!`.

use super::pattern::LifePattern;
use crate::base::reading::Fault;
use crate::problems::grid::Foreign;
use crate::problems::grid::format::Draft;

pub const PLAINTEXT: Foreign =
    Foreign { name: "a Life pattern in plain text", extension: "cells", recognises, read };

/// Rows may stop after their last live cell, so a blank line is a dead row.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line.starts_with('!') || line.starts_with("```");
    text.lines().filter(move |line| !is_comment(line.trim_start())).map(str::trim_end)
}

fn recognises(text: &str) -> bool {
    let is_row = |row: &str| row.trim_start().bytes().all(|cell| b".O*".contains(&cell));
    !text.trim().is_empty() && rows(text).all(is_row)
}

fn indent(row: &str) -> usize {
    row.chars().take_while(|cell| cell.is_whitespace()).count()
}

fn read(text: &str, steps: Option<u64>) -> Result<Draft, Fault> {
    // Some patterns have spaces for dead cells. But in a row with a dot they only indent, and such
    // rows show how far the whole pattern is indented.
    let margin = rows(text).filter(|row| row.contains('.')).map(indent).max().unwrap_or(0);
    let mut pattern = LifePattern::default();
    for (y, row) in rows(text).enumerate() {
        let spaces_are_cells = !row.contains('.');
        for (x, (offset, cell)) in row.char_indices().skip(indent(row).min(margin)).enumerate() {
            let place = &row[offset..];
            pattern
                .cover(y as u64 + 1, x as u64 + 1)
                .map_err(|limit| Fault::at(text, place, limit, "a smaller pattern expected"))?;
            match cell {
                'O' | 'o' | '*' => pattern.add(y, x..x + 1),
                '.' => {}
                ' ' | '\u{a0}' if spaces_are_cells => {}
                _ => {
                    let message = format!("`{cell}` is not a cell");
                    return Err(Fault::at(text, place, message, "`O` or `.` expected"));
                }
            }
        }
    }
    if pattern.is_empty() {
        return Err(Fault::at(text, text, "the pattern is empty", "rows of `O` and `.` expected"));
    }
    pattern.into_draft(text, steps)
}
