//! Keeps users' text harmless in terminals, Markdown, spreadsheets and shells.

use std::borrow::Cow;
use std::path::Path;

/// Spells out control codes, and the marks that reorder the text around them.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, is_harmful)
}

/// As [`printable`], but line breaks and tabs stay, as a field of a CSV file may hold them.
pub fn printable_field(text: &str) -> Cow<'_, str> {
    let harmful = |c| is_harmful(c) && !matches!(c, '\n' | '\t');
    if text.contains('\r') {
        return spell_out(&text.replace("\r\n", "\n"), harmful).into_owned().into();
    }
    spell_out(text, harmful)
}

fn is_harmful(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spell_out(text: &str, harmful: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&harmful) {
        return text.into();
    }
    let spell = |c: char| if harmful(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Spells out all that would not show in a wrong answer, so that it never looks like the right one.
pub fn visible(bytes: &[u8]) -> String {
    let is_invisible = |c: char| {
        c.is_control()
            || c.is_whitespace()
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_invisible(c) { text.extend(c.escape_default()) } else { text.push(c) }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// As [`printable`], keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Cuts `text` to `max` characters, and marks the cut.
pub fn shorten(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, and before an apostrophe,
/// so that [`from_spreadsheet`] can always take one off. A negative number stays a number.
pub fn for_spreadsheet(text: &str) -> Cow<'_, str> {
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return text.into();
    }
    let risky = text.starts_with(['\'', '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@']);
    if risky && text.parse::<i64>().ok().is_none_or(|number| number.to_string() != text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub fn from_spreadsheet(field: &str) -> &str {
    field.strip_prefix('\'').unwrap_or(field)
}

/// A command line that a shell splits into exactly these words.
pub fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = |word: S| {
        let word = word.as_ref();
        let plain = |c: char| c.is_alphanumeric() || "-_./,:+=@".contains(c);
        if !word.is_empty() && word.chars().all(plain) {
            word.to_owned()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: [&str; 9] = ["=1+1", " @x", "'=a", "-", "\tb", "a b", "it's", "{a,b}$(c)", ""];

    #[test]
    fn a_guarded_field_is_no_formula_and_reads_back() {
        for text in AWKWARD {
            let field = for_spreadsheet(text);
            assert!(!field.trim_start().starts_with(['=', '+', '-', '@']));
            assert_eq!(from_spreadsheet(&field), text);
        }
    }

    #[test]
    fn a_command_splits_into_its_words() {
        assert_eq!(shell_words::split(&command(AWKWARD)).unwrap(), AWKWARD);
    }

    #[test]
    fn what_would_not_show_is_spelled_out() {
        assert_eq!(visible(b"\xef\xbb\xbf1\0\xff\xc3\xa9"), r"\u{feff}1\u{0}\xffé");
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}é"), r"a\u{1b}[2J\n\u{202e}é");
    }
}
