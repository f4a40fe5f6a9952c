//! Finds the cases in a tidy file without reading their rows.
//!
//! All rows of a case have one length, so its header says where the next case starts. Anything
//! unexpected gives `None`, and the tolerant reader takes over.

use super::layout::{Block, Footer, Format, MAX_STEPS};
use crate::problems::grid::storage::Size;

const LINE_ENDS: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];

/// The cases of a file, or `None` if it is not tidy.
pub fn scan<'a>(mut text: &'a [u8], format: &Format) -> Option<Vec<Block<'a>>> {
    let rest = &mut text;
    let mut count = 1;
    if format.counted {
        count = number(take_word(rest))?;
        take_line_end(rest)?;
    }
    let mut blocks = Vec::new();
    for _ in 0..count {
        blocks.push(take_block(rest, format)?);
    }
    let is_at_end = rest.iter().all(|byte| b" \r\n".contains(byte));
    (count > 0 && is_at_end).then_some(blocks)
}

/// Like the other functions that take something, this moves `rest` past it.
fn take_block<'a>(rest: &mut &'a [u8], format: &Format) -> Option<Block<'a>> {
    let height = number(take_word(rest))?;
    *rest = rest.strip_prefix(b" ")?;
    let size = Size::checked(height, number(take_word(rest))?).ok()?;
    take_line_end(rest)?;

    let mut block = Block { size, text: rest, spaced: format.spaced, line_end: b"", footer: b"" };
    // The end of the first row sets the pattern for all the others.
    block.line_end = take_line_end(&mut rest.get(block.row_length()..)?)?;
    *rest = rest.get((size.height - 1) * block.pitch() + block.row_length()..)?;
    take_line_end(rest)?;

    if format.footer != Footer::None {
        block.footer = take_word(rest);
        take_line_end(rest)?;
    }
    let legal = match format.footer {
        Footer::None => true,
        Footer::Letters => are_letters(block.footer),
        Footer::Steps => {
            let has_leading_zero = matches!(block.footer, [b'0', _, ..]);
            number(block.footer)? <= MAX_STEPS && !has_leading_zero
        }
    };
    legal.then_some(block)
}

pub fn are_letters(footer: &[u8]) -> bool {
    footer == b"0" || !footer.is_empty() && footer.iter().all(u8::is_ascii_lowercase)
}

fn take_word<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (word, after) = rest.split_at(length);
    *rest = after;
    word
}

pub fn number(word: &[u8]) -> Option<u64> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

fn take_line_end<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    if rest.is_empty() {
        return Some(b"");
    }
    let end = LINE_ENDS.into_iter().find(|end| rest.starts_with(end))?;
    *rest = &rest[end.len()..];
    Some(end)
}
