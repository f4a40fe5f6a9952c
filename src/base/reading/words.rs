//! A cursor over the words of decoded text, and how to tell data from the prose around it.

use super::Fault;
use crate::base::display::escape::shorten;

/// Spaces, and what spreadsheets and Markdown put between and around values.
fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '`')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a word is meant as a number, legal or not.
pub fn is_numeric(word: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix(['-', '+', '−']).unwrap_or(word);
    unsigned.split_once('.').map_or(digits(unsigned), |(whole, part)| digits(whole) && digits(part))
}

/// Drops the `.0` that spreadsheets add to whole numbers. `1.000` may mean a thousand, and stays.
pub fn without_decimals(word: &str) -> &str {
    let whole = word.strip_suffix(".0").or_else(|| word.strip_suffix(".00"));
    whole.filter(|whole| is_numeric(whole)).unwrap_or(word)
}

/// Whether a line is one number, or starts with two.
fn starts_data(line: &str) -> bool {
    words(line).take(2).all(is_numeric) && words(line).next().is_some()
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    ["```", "~~~", "---", "==="].iter().any(|fence| line.starts_with(fence)) && !starts_data(line)
}

#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    /// The unread part of the current line.
    line: &'a str,
    later: &'a str,
    /// Whether the current line is a fence that has not been read. A bare one has no words.
    at_fence: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line: &text[..0], later: text, at_fence: false }
    }

    pub fn fault(&self, part: &str, message: impl Into<String>, label: impl Into<String>) -> Fault {
        Fault::at(self.text, part, message, label)
    }

    pub fn fault_at_end(&self, message: impl Into<String>, label: impl Into<String>) -> Fault {
        self.fault(&self.text[self.text.len()..], message, label)
    }

    pub fn rest_of_line(&self) -> &'a str {
        self.line
    }

    pub fn line_is_spent(&self) -> bool {
        !self.at_fence && words(self.line).next().is_none()
    }

    /// What is left of this line or, if that is blank, the next line that is not.
    pub fn peek_line(&mut self) -> Option<&'a str> {
        while self.line_is_spent() {
            if self.later.is_empty() {
                return None;
            }
            let end = &self.later[self.later.len()..];
            (self.line, self.later) = self.later.split_once('\n').unwrap_or((self.later, end));
            self.at_fence = is_fence(self.line);
        }
        Some(self.line)
    }

    pub fn take_line(&mut self) -> Option<&'a str> {
        let line = self.peek_line()?;
        (self.line, self.at_fence) = (&line[line.len()..], false);
        Some(line)
    }

    pub fn peek_word(&self) -> Option<&'a str> {
        self.clone().take_word()
    }

    /// The next word. A bare fence counts as one, so that data cannot run on past it.
    pub fn take_word(&mut self) -> Option<&'a str> {
        let line = self.peek_line()?;
        let word = words(line).next().unwrap_or(line);
        self.line = &line[word.as_ptr().addr() - line.as_ptr().addr() + word.len()..];
        self.at_fence = false;
        Some(word)
    }

    /// Reads a whole number, and returns it with its word.
    pub fn number(&mut self, what: &str) -> Result<(u64, &'a str), Fault> {
        let Some(word) = self.take_word() else {
            return Err(
                self.fault_at_end(format!("the file ends before {what}"), "a number expected")
            );
        };
        let shown = shorten(word, 24);
        let digits = without_decimals(word);
        let (message, label) = match digits.parse() {
            Ok(number) => return Ok((number, word)),
            Err(_) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                (format!("{shown} is far too large for {what}"), "a smaller number expected")
            }
            Err(_) => {
                (format!("expected {what}, found `{shown}`"), "a whole number, 0 or more, expected")
            }
        };
        Err(self.fault(word, message, label))
    }

    /// Moves to the first line of data, and returns the lines before it.
    pub fn skip_title(&mut self) -> Vec<&'a str> {
        let mut skipped = Vec::new();
        while self.peek_line().is_some_and(|line| !starts_data(line)) {
            skipped.extend(self.take_line());
        }

        skipped
    }

    /// Passes over the rest and returns its lines, unless another input starts in it.
    pub fn skip_trailer(&mut self) -> Result<Vec<&'a str>, Fault> {
        let mut skipped = Vec::new();
        while let Some(line) = self.take_line() {
            if starts_data(line) && words(line).nth(1).is_some() {
                return Err(self.fault(
                    line,
                    "more data follows the input",
                    "give each input its own file",
                ));
            }
            skipped.push(line);
        }
        Ok(skipped)
    }
}
