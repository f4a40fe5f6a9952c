//! Comparing two texts token by token, whatever white space stands between the tokens.

/// An excerpt is long enough for the answers to a hundred cases, and short enough for a CSV field.
const MAX_EXCERPT_BYTES: usize = 2200;

/// The first place where an output is not its answer.
pub struct Difference<'a> {
    /// How many tokens agree before it.
    pub place: usize,
    /// `None` if the answer has ended.
    pub expected: Option<&'a [u8]>,
    /// `None` if the output has ended.
    pub actual: Option<&'a [u8]>,
}

pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

pub fn first_difference<'a>(output: &'a [u8], answer: &'a [u8]) -> Option<Difference<'a>> {
    let mut output = split(output);
    let mut answer = split(answer);
    let mut place = 0;
    loop {
        match (output.next(), answer.next()) {
            (None, None) => return None,
            (Some(actual), Some(expected)) if actual == expected => place += 1,
            (actual, expected) => return Some(Difference { place, expected, actual }),
        }
    }
}

/// The start of a text with its tokens one space apart. A cut is marked.
pub fn excerpt(text: &[u8]) -> String {
    let mut kept = Vec::new();
    for token in split(text) {
        if !kept.is_empty() {
            kept.push(b' ');
        }
        kept.extend(token.iter().take(MAX_EXCERPT_BYTES + 1));
        if kept.len() > MAX_EXCERPT_BYTES {
            let start = String::from_utf8_lossy(&kept[..MAX_EXCERPT_BYTES]);
            return format!("{}…", start.trim_end_matches(char::REPLACEMENT_CHARACTER));
        }
    }
    String::from_utf8_lossy(&kept).into_owned()
}
