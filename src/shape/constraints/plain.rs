//! Brings pasted text to one spelling, and remembers where each character came from.

use std::fmt;
use std::ops::Range;

use crate::base::display::escape::{printable, shorten};

/// How many characters of a clause a message shows.
pub const MAX_QUOTED: usize = 100;

/// Each spelling, after the plain text that it stands for. A command of LaTeX starts with `\`.
const SPELLINGS: [(&str, &str); 19] = [
    ("<=", r"≤ ≦ ⩽ =< \le \leq \leqq \leqslant &le; &lt;="),
    (">=", r"≥ ≧ ⩾ \ge \geq \geqq \geqslant &ge; &gt;="),
    ("!=", r"≠ <> \ne \neq \not= &ne;"),
    ("<", r"\lt &lt;"),
    (">", r"\gt &gt;"),
    ("=", "=="),
    ("*", r"× · ⋅ ∙ ∗ \times \cdot \*"),
    ("-", "− – ‐ ‑"),
    ("...", r"… ⋯ ⋮ ︙ ··· ⋅⋅⋅ \ldots \cdots \dots \vdots \ddots \dotsc"),
    ("|", r"∣ \| \vert \lvert \rvert \mid"),
    ("'", "\" ‘ ’ “ ” « »"),
    (" sum ", r"∑ Σ \sum"),
    (" in ", r"∈ \in"),
    ("#", r"\#"),
    ("_", r"\_"),
    ("{", r"\{"),
    ("}", r"\}"),
    (" ", r"~ \, \; \: \quad \qquad \\"),
    ("", r"$ ``` \( \) \[ \] \! \left \right \rm \displaystyle \limits <var> </var>"),
];
/// Commands that only choose a font for what follows in braces.
const FONTS: [&str; 8] =
    ["mathrm", "mathit", "mathbf", "text", "texttt", "textrm", "textbf", "operatorname"];
const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");

/// A piece of the text, as the user wrote it.
#[derive(Clone, Debug)]
pub struct Clause {
    pub line: usize,
    pub text: String,
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = shorten(&self.text, MAX_QUOTED);
        write!(f, "`{}` (line {} of the constraints)", printable(&text), self.line)
    }
}

#[derive(Default)]
pub struct PlainText {
    pub text: String,
    /// For each byte, what it stands for in the source.
    origins: Vec<Range<usize>>,
}

impl PlainText {
    pub fn new(source: &str) -> Self {
        let mut plain = Self::default();
        let mut is_in_font = false;
        let mut at = 0;
        while at < source.len() {
            let (length, text) = plain.next(&source[at..], &mut is_in_font);
            plain.text += &text;
            plain.origins.resize(plain.text.len(), at..at + length);
            at += length;
        }
        plain
    }

    /// Where `part`, a slice of the text that is not empty, stands in the source.
    pub fn origin(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.origins[start].start..self.origins[start + part.len() - 1].end
    }

    /// How many bytes to take from `rest`, and what they stand for.
    fn next(&self, rest: &str, is_in_font: &mut bool) -> (usize, String) {
        let first = rest.chars().next().unwrap_or_default();
        let is_line_start = self.text.is_empty() || self.text.ends_with('\n');
        let after_digit = self.text.ends_with(|last: char| last.is_ascii_digit());
        let command = rest.strip_prefix('\\').map(|name| leading(name, char::is_ascii_alphabetic));
        if is_line_start && let Some(length) = bullet(rest) {
            return (length, String::new());
        }
        if after_digit && let Some(length) = self.thousands_mark(rest) {
            return (length, String::new());
        }
        if let Some(font) = command.filter(|name| FONTS.contains(name))
            && rest[1 + font.len()..].starts_with('{')
        {
            *is_in_font = true;
            return (font.len() + 2, String::new());
        }
        if first == '}' && std::mem::take(is_in_font) {
            return (1, String::new());
        }
        for (sign, (small, usual)) in [('^', SUPERSCRIPTS), ('_', SUBSCRIPTS)] {
            let run = leading(rest, |letter| small.contains(*letter));
            if !run.is_empty() {
                let usual = |letter| small.chars().zip(usual.chars()).find(|pair| pair.0 == letter);
                let text: String = run.chars().filter_map(usual).map(|pair| pair.1).collect();
                return (run.len(), format!("{sign}{{{text}}}"));
            }
        }
        match rest.as_bytes() {
            [b'*', b'*', b'0'..=b'9', ..] if after_digit => return (2, "^".into()),
            [b'*', b'*', ..] => return (2, String::new()),
            [b'`', sign, b'`', ..] if sign.is_ascii_punctuation() && *sign != b'`' => {
                return (3, format!("'{}'", char::from(*sign)));
            }
            _ => {}
        }
        if !first.is_ascii_alphanumeric()
            && let Some((length, text)) = spelling(rest, command.unwrap_or_default())
        {
            return (length, text.into());
        }
        let text = match first {
            '`' => String::new(),
            // As in "non negative".
            ' ' if self.text.ends_with(" non") => "-".into(),
            '\\' => " ".into(),
            '！'..='～' => char::from((u32::from(first) - 0xfee0) as u8).into(),
            _ if first.is_whitespace() && first != '\n' => " ".into(),
            _ => first.into(),
        };
        (first.len_utf8(), text)
    }

    /// The comma of `200,000` is one. That of `n <= 100,100 <= m` or `10^5,100` parts two limits.
    fn thousands_mark(&self, rest: &str) -> Option<usize> {
        let marks =
            [",", " ", "\\, ", "\\,", "\\ ", "{,}", "'", "_", "\u{2009}", "\u{202f}", "\u{a0}"];
        let after = marks.iter().find_map(|mark| rest.strip_prefix(mark))?;
        let group = leading(after, char::is_ascii_digit);
        let before = self.text.trim_end_matches(|last: char| last.is_ascii_digit());
        let next = after[group.len()..].trim_start_matches(' ');
        let parts_limits = before.trim_end_matches([' ', '-']).ends_with(['<', '=', '>'])
            && (next.starts_with(['<', '≤', '≦']) || next.starts_with("\\le"));
        let is_mark = group.len() == 3 && !before.ends_with(['^', 'e', '_']) && !parts_limits;
        is_mark.then_some(rest.len() - after.len())
    }
}

/// The longest spelling that `rest` starts with. A command must match whole.
fn spelling(rest: &str, command: &str) -> Option<(usize, &'static str)> {
    let all = SPELLINGS.iter().flat_map(|(plain, odd)| odd.split(' ').map(|odd| (odd, *plain)));
    let fitting = all.filter(|(odd, _)| rest.starts_with(odd) && odd.len() > command.len());
    fitting.map(|(odd, plain)| (odd.len(), plain)).max()
}

/// The length of the indent, the bullet, the item's number or the mark of a heading.
fn bullet(line: &str) -> Option<usize> {
    let digits = leading(line, char::is_ascii_digit);
    let mark = match digits {
        "" => leading(line, |sign| "-*+#>".contains(*sign)),
        _ if line[digits.len()..].starts_with(['.', ')']) => &line[..=digits.len()],
        _ => return None,
    };
    let dots = leading(line, |sign| " \t•◦‣▪●・·".contains(*sign));
    if !mark.is_empty() && line[mark.len()..].starts_with([' ', '\t']) {
        return Some(mark.len());
    }
    Some(dots.len()).filter(|&length| length > 0 && !line.starts_with("··"))
}

fn leading(text: &str, is_wanted: impl Fn(&char) -> bool) -> &str {
    &text[..text.find(|letter| !is_wanted(&letter)).unwrap_or(text.len())]
}
