//! The end of a dialogue, in a memory that does not grow with its length.

use std::collections::VecDeque;
use std::fmt;

const MAX_LINES: usize = 16;
const MAX_LINE_BYTES: usize = 120;

/// It prints as the ICPC format has it: `<` before the interactor's lines, `>` before the program's.
#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<SpokenLine>,
    is_cut: bool,
}

struct SpokenLine {
    is_interactors: bool,
    start: Vec<u8>,
    is_whole: bool,
}

impl Transcript {
    pub fn add(&mut self, is_interactors: bool, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_open =
                |line: &SpokenLine| line.is_interactors == is_interactors && !line.is_whole;
            let open = self.lines.iter().rposition(is_open).unwrap_or_else(|| {
                if self.lines.len() == MAX_LINES {
                    self.lines.pop_front();
                    self.is_cut = true;
                }
                self.lines.push_back(SpokenLine {
                    is_interactors,
                    start: Vec::new(),
                    is_whole: false,
                });
                self.lines.len() - 1
            });
            let line = &mut self.lines[open];
            line.start.extend(piece.iter().take(MAX_LINE_BYTES - line.start.len()));
            line.is_whole = piece.ends_with(b"\n");
        }
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_cut {
            writeln!(f, "…")?;
        }
        for line in &self.lines {
            let mark = if line.is_interactors { '<' } else { '>' };
            let text = String::from_utf8_lossy(line.start.trim_ascii_end());
            let end = match line.start.ends_with(b"\n") {
                true => "",
                false if line.is_whole => "…",
                false => " (no line break)",
            };
            writeln!(f, "{mark} {text}{end}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_lines_are_kept_however_they_were_cut() {
        let mut transcript = Transcript::default();
        transcript.add(true, "1\n".repeat(1000).as_bytes());
        for (is_interactors, piece) in [(false, "? "), (true, "2\n"), (false, "5\r\n! 7")] {
            transcript.add(is_interactors, piece.as_bytes());
        }
        let ones = "< 1\n".repeat(MAX_LINES - 3);
        assert_eq!(transcript.to_string(), format!("…\n{ones}> ? 5\n< 2\n> ! 7 (no line break)\n"));
    }
}
