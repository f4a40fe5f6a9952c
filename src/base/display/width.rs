//! How much room text takes in a picture.

use unicode_width::UnicodeWidthChar;

use super::escape::{printable, shorten};

/// No reader needs more of a name, and a chart must not grow without end.
const MAX_TEXT_LENGTH: usize = 300;

/// About how wide plain text is in a wide font. The reader's font is not known.
pub fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 'f' | 'r' | 't' | ' ' | '.' | ',' | ':' | '/' | '-' | '(' | ')' => 5.0,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 13.0,
        'A'..='Z' | '×' | '=' | '+' | '<' | '>' | '#' | '&' => 10.5,
        _ => 8.3 * c.width().unwrap_or(1) as f64,
    };
    text.chars().map(width).sum()
}

/// Breaks text at spaces, slashes and underscores, and inside a word only if that is wider than a line.
pub fn wrap(text: &str, width: f64) -> Vec<String> {
    let text = shorten(&printable(text), MAX_TEXT_LENGTH);
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_inclusive([' ', '/', '_']) {
        if !line.is_empty() && text_width(&line) + text_width(word.trim_end()) > width {
            lines.push(std::mem::take(&mut line));
        }
        for c in word.chars() {
            line.push(c);
            if c != ' ' && line.chars().nth(1).is_some() && text_width(&line) > width {
                line.pop();
                lines.push(std::mem::replace(&mut line, c.into()));
            }
        }
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}
