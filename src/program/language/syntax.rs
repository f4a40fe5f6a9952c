//! Tells code from comments and literals. That is all that cleaning and scanning need to know.

pub struct Syntax {
    line_comment: &'static str,
    /// Tried in order, so a longer opening comes before its own start.
    enclosures: &'static [Enclosure],
    /// The length of a literal that the text starts with, for forms that no enclosure describes.
    special_literal: fn(&str) -> Option<usize>,
    /// Whether the language itself takes a no-break space for a space.
    pub takes_any_space: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    Code,
    Comment,
    Literal,
}

struct Enclosure {
    opening: &'static str,
    closing: &'static str,
    part: TextKind,
    has_escapes: bool,
    spans_lines: bool,
}

const BLOCK_COMMENT: Enclosure = Enclosure { closing: "*/", part: TextKind::Comment, ..raw("/*") };

const fn line(quote: &'static str) -> Enclosure {
    Enclosure { spans_lines: false, ..block(quote) }
}

const fn block(quote: &'static str) -> Enclosure {
    Enclosure { has_escapes: true, ..raw(quote) }
}

const fn raw(quote: &'static str) -> Enclosure {
    Enclosure {
        opening: quote,
        closing: quote,
        part: TextKind::Literal,
        has_escapes: false,
        spans_lines: true,
    }
}

pub const JAVA: Syntax = Syntax {
    line_comment: "//",
    enclosures: &[BLOCK_COMMENT, block("\"\"\""), line("\"")],
    special_literal: character,
    takes_any_space: false,
};
pub const C: Syntax = Syntax {
    enclosures: &[BLOCK_COMMENT, line("\"")],
    special_literal: |text| character(text).or_else(|| cpp_raw_string(text)),
    ..JAVA
};
pub const RUST: Syntax = Syntax {
    enclosures: &[BLOCK_COMMENT, block("\"")],
    special_literal: |text| character(text).or_else(|| rust_raw_string(text)),
    ..JAVA
};
pub const GO: Syntax = Syntax { enclosures: &[BLOCK_COMMENT, raw("`"), line("\"")], ..JAVA };
pub const KOTLIN: Syntax =
    Syntax { enclosures: &[BLOCK_COMMENT, raw("\"\"\""), line("\"")], ..JAVA };
pub const CSHARP: Syntax = Syntax { takes_any_space: true, ..JAVA };
pub const JAVASCRIPT: Syntax = Syntax {
    enclosures: &[BLOCK_COMMENT, block("`"), line("\""), line("'")],
    special_literal: |_| None,
    ..CSHARP
};
pub const PYTHON: Syntax = Syntax {
    line_comment: "#",
    enclosures: &[block("\"\"\""), block("'''"), line("\""), line("'")],
    special_literal: |_| None,
    takes_any_space: false,
};

impl Syntax {
    /// Cuts `text` into pieces that make it up again when they are joined.
    pub fn split<'a>(&self, text: &'a str) -> Vec<(TextKind, &'a str)> {
        let mut pieces = Vec::new();
        let mut code_start = 0;
        let mut at = 0;
        while let Some(next) = text[at..].chars().next() {
            let Some((part, length)) = self.leading_piece(&text[at..]) else {
                at += next.len_utf8();
                continue;
            };
            pieces.push((TextKind::Code, &text[code_start..at]));
            pieces.push((part, &text[at..at + length]));
            at += length;
            code_start = at;
        }
        pieces.push((TextKind::Code, &text[code_start..]));
        pieces
    }

    /// The text without its comments, and with every literal empty.
    pub fn bare_code(&self, text: &str) -> String {
        let mut code = String::new();
        for (part, piece) in self.split(text) {
            code.push_str(match part {
                TextKind::Code => piece,
                TextKind::Comment => " ",
                TextKind::Literal => "\"\"",
            });
        }
        code
    }

    /// The literals alone, each on a line of its own.
    pub fn literals(&self, text: &str) -> String {
        let literals = self.split(text).into_iter().filter(|(part, _)| *part == TextKind::Literal);
        Vec::from_iter(literals.map(|(_, piece)| piece)).join("\n")
    }

    /// The comment or the literal that `text` starts with, and its length.
    fn leading_piece(&self, text: &str) -> Option<(TextKind, usize)> {
        if !text.starts_with(['/', '#', '"', '\'', '`', 'r', 'R']) {
            return None;
        }
        if text.starts_with(self.line_comment) {
            return Some((TextKind::Comment, text.find('\n').unwrap_or(text.len())));
        }
        if let Some(length) = (self.special_literal)(text) {
            return Some((TextKind::Literal, length));
        }
        let enclosure = self.enclosures.iter().find(|one| text.starts_with(one.opening))?;
        Some((enclosure.part, enclosure.length(text)?))
    }
}

impl Enclosure {
    /// How far it reaches from the start of `text`, if it is ever closed.
    fn length(&self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        let mut at = self.opening.len();
        while !bytes.get(at..)?.starts_with(self.closing.as_bytes()) {
            at += match bytes[at..] {
                [b'\\', b'\r', b'\n', ..] if self.has_escapes => 3,
                [b'\\', ..] if self.has_escapes => 2,
                [b'\n', ..] if !self.spans_lines => return None,
                _ => 1,
            };
        }
        Some(at + self.closing.len())
    }
}

/// A literal such as `'"'`. An apostrophe may also start a lifetime, or group digits.
fn character(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('\'')?;
    let first = inner.chars().next()?;
    if first == '\\' {
        return line("'").length(text);
    }
    inner[first.len_utf8()..].starts_with('\'').then_some(first.len_utf8() + 2)
}

fn cpp_raw_string(text: &str) -> Option<usize> {
    let (tag, _) = text.strip_prefix("R\"")?.split_once('(')?;
    let closing = format!("){tag}\"");
    Some(text.find(&closing)? + closing.len())
}

fn rust_raw_string(text: &str) -> Option<usize> {
    let hashed = text.strip_prefix('r')?;
    let quoted = hashed.trim_start_matches('#');
    let inner = quoted.strip_prefix('"')?;
    let closing = format!("\"{}", &hashed[..hashed.len() - quoted.len()]);
    Some(text.len() - inner.len() + inner.find(&closing)? + closing.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn literals_and_comments_are_told_from_code() {
        for (syntax, text, bare) in [
            (
                C,
                r#"a '"' b "\"//" 1'000 /* " */ R"x( )" )x" c // ""#,
                r#"a "" b "" 1'000   "" c  "#,
            ),
            (RUST, "&'a x, &'b y r#\"\"\"# \"\n\" '\\''", r#"&'a x, &'b y "" "" """#),
            (PYTHON, "a '#' '''\n'b''' # it's\nc", "a \"\" \"\"  \nc"),
            (GO, "`\\` a \"`\"", "\"\" a \"\""),
        ] {
            assert_eq!(syntax.bare_code(text), bare);
        }
    }

    proptest! {
        #[test]
        fn the_pieces_make_up_any_text(text in "[rR#\"'`/*\\\\()\r\n é가]{0,24}") {
            for syntax in [C, RUST, GO, JAVA, KOTLIN, JAVASCRIPT, PYTHON] {
                let joined: String = syntax.split(&text).into_iter().map(|piece| piece.1).collect();
                prop_assert_eq!(&joined, &text);
            }
        }
    }
}
