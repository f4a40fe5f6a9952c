//! Tells code from comments and literals. That is all that cleaning and scanning need to know.

use std::sync::OnceLock;

use regex_automata::meta::Regex;

/// The forms are regular expressions. They are tried in order, so a longer opening comes before its
/// own start, and one that is never closed is code.
pub struct Syntax {
    comment: &'static str,
    literals: &'static [&'static str],
    /// Whether the language itself takes a no-break space for a space.
    pub takes_any_space: bool,
    scanner: OnceLock<Regex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    Code,
    Comment,
    Literal,
}

const SLASHES: &str = r"//[^\n]*|/\*.*?\*/";
const STRING: &str = r#""(\\\r\n|\\.|[^\\\n])*?""#;
const APOSTROPHES: &str = r"'(\\\r\n|\\.|[^\\\n])*?'";
const TEXT_BLOCK: &str = r#""""(\\.|[^\\])*?""""#;
/// A literal such as `'"'`. An apostrophe may also start a lifetime, or group digits.
const CHARACTER: &str = r"'([^\\]|\\.[^'\n]*)'";
const CPP_RAW: &str = r#"R"\(.*?\)"|R"[^ ()\n]+\(.*?\)[^ ()"\n]+""#;
const RUST_RAW: &str = r###"r"[^"]*"|r#".*?"#|r##+".*?"##+"###;

pub static C: Syntax = Syntax::new(SLASHES, &[CHARACTER, CPP_RAW, STRING]);
pub static RUST: Syntax = Syntax::new(SLASHES, &[CHARACTER, RUST_RAW, r#""(\\.|[^\\])*?""#]);
pub static GO: Syntax = Syntax::new(SLASHES, &[CHARACTER, "`.*?`", STRING]);
pub static JAVA: Syntax = Syntax::new(SLASHES, &[CHARACTER, TEXT_BLOCK, STRING]);
pub static KOTLIN: Syntax = Syntax::new(SLASHES, &[CHARACTER, r#"""".*?""""#, STRING]);
pub static CSHARP: Syntax = Syntax::new(SLASHES, &[CHARACTER, TEXT_BLOCK, STRING]).with_any_space();
pub static JAVASCRIPT: Syntax =
    Syntax::new(SLASHES, &[r"`(\\.|[^\\])*?`", STRING, APOSTROPHES]).with_any_space();
pub static PYTHON: Syntax =
    Syntax::new(r"#[^\n]*", &[TEXT_BLOCK, r"'{3}(\\.|[^\\])*?'{3}", STRING, APOSTROPHES]);

impl Syntax {
    const fn new(comment: &'static str, literals: &'static [&'static str]) -> Self {
        Self { comment, literals, takes_any_space: false, scanner: OnceLock::new() }
    }

    const fn with_any_space(mut self) -> Self {
        self.takes_any_space = true;
        self
    }

    /// Cuts `text` into pieces that make it up again when they are joined.
    pub fn split<'a>(&self, text: &'a str) -> Vec<(TextKind, &'a str)> {
        let scanner = self.scanner.get_or_init(|| {
            let forms = [self.comment, &self.literals.join("|")].map(|form| format!("(?s){form}"));
            Regex::new_many(&forms).expect("the forms are valid")
        });
        let mut pieces = Vec::new();
        let mut code_start = 0;
        for found in scanner.find_iter(text) {
            let kind = [TextKind::Comment, TextKind::Literal][found.pattern().as_usize()];
            pieces.push((TextKind::Code, &text[code_start..found.start()]));
            pieces.push((kind, &text[found.range()]));
            code_start = found.end();
        }
        pieces.push((TextKind::Code, &text[code_start..]));
        pieces
    }

    /// The text without its comments, and with every literal empty.
    pub fn bare_code(&self, text: &str) -> String {
        let bare = |(kind, piece)| match kind {
            TextKind::Code => piece,
            TextKind::Comment => " ",
            TextKind::Literal => "\"\"",
        };
        self.split(text).into_iter().map(bare).collect()
    }

    /// The literals alone, each on a line of its own.
    pub fn literals(&self, text: &str) -> String {
        let literals = self.split(text).into_iter().filter(|(kind, _)| *kind == TextKind::Literal);
        Vec::from_iter(literals.map(|(_, piece)| piece)).join("\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn literals_and_comments_are_told_from_code() {
        for (syntax, text, bare) in [
            (
                &C,
                r#"a '"' b "\"//" 1'000 /* " */ R"x( )" )x" c // ""#,
                r#"a "" b "" 1'000   "" c  "#,
            ),
            (&RUST, "&'a x, &'b y r#\"\"\"# \"\n\" '\\''", r#"&'a x, &'b y "" "" """#),
            (&PYTHON, "a '#' '''\n'b''' # it's\nc", "a \"\" \"\"  \nc"),
            (&GO, "`\\` a \"`\"", "\"\" a \"\""),
        ] {
            assert_eq!(syntax.bare_code(text), bare);
        }
    }

    proptest! {
        #[test]
        fn the_pieces_make_up_any_text(text in "[rR#\"'`/*\\\\()\r\n é가]{0,24}") {
            for syntax in [&C, &RUST, &GO, &JAVA, &KOTLIN, &JAVASCRIPT, &PYTHON] {
                let joined: String = syntax.split(&text).into_iter().map(|piece| piece.1).collect();
                prop_assert_eq!(&joined, &text);
            }
        }
    }
}
