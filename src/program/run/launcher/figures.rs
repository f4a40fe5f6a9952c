//! Picks the lines `gridrace: NAME=NUMBER` out of a standard error of any length, as it comes.

use crate::program::run::execution::Figures;

const PREFIX: &str = "gridrace:";
/// A longer line is no figure. With the next bound, this keeps the launcher small.
const MAX_LINE_BYTES: usize = 500;
const MAX_FIGURES: usize = 1000;

#[derive(Default)]
pub struct FigureReader {
    /// The start of the line that has not ended yet.
    line: Vec<u8>,
    figures: Figures,
}

impl FigureReader {
    pub fn take_in(&mut self, bytes: &[u8]) {
        for (place, piece) in bytes.split(|byte| b"\r\n".contains(byte)).enumerate() {
            if place > 0 {
                self.end_line();
            }
            self.line.extend(piece.iter().take(MAX_LINE_BYTES - self.line.len()));
        }
    }

    pub fn finish(&mut self) -> Figures {
        self.end_line();
        std::mem::take(&mut self.figures)
    }

    /// The last line of a name holds, so one with no usable number takes an earlier one back.
    fn end_line(&mut self) {
        if self.line.len() < MAX_LINE_BYTES
            && let Some(rest) = self.line.trim_ascii().strip_prefix(PREFIX.as_bytes())
            && let Some((name, number)) = String::from_utf8_lossy(rest).split_once('=')
        {
            self.figures.remove(name.trim());
            if let Ok(value @ 0.0..=f64::MAX) = number.trim().parse::<f64>()
                && self.figures.len() < MAX_FIGURES
            {
                self.figures.insert(name.trim().into(), value.abs());
            }
        }
        self.line.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_found_however_the_text_is_cut() {
        let noise = "x".repeat(3 * MAX_LINE_BYTES);
        let text = format!(
            "gridrace: a=1\r\n{noise}gridrace: b=9\n50%\rgridrace: a = 2.5e3\ngridrace: c=1\n\
             gridrace: c=nan\ngridrace: d=-1\nsaw gridrace: e=1\ngridrace: cache misses=0"
        );
        for length in [1, 7, text.len()] {
            let mut reader = FigureReader::default();
            text.as_bytes().chunks(length).for_each(|piece| reader.take_in(piece));
            assert_eq!(
                reader.finish(),
                [("a".into(), 2500.0), ("cache misses".into(), 0.0)].into()
            );
        }
    }
}
