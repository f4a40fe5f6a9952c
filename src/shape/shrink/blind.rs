//! Cuts that assume no shape, for what the guesses missed. Only a validator makes them safe.

use std::ops::Range;

use super::pass::{Effort, Smallest};
use crate::shape::integer;

/// In a longer text, cuts of tokens and bytes would seldom pay for their calls.
const MAX_BYTES: usize = 200;
/// A count of lines is looked for among this many of the first tokens.
const HEAD_TOKENS: usize = 4;

pub fn cut(smallest: &mut Smallest, effort: Effort) -> bool {
    let text = smallest.input.clone();
    let lines = pieces(&text, |byte| byte == b'\n');
    let tokens = pieces(&text, |byte| byte.is_ascii_whitespace());
    let mut candidates = Vec::new();
    for depth in 1..=effort.depth.min(4) {
        let part = lines.len().next_power_of_two() >> depth;
        for chunk in lines.chunks(part.max(1)).filter(|_| part > 0) {
            let gone = chunk[0].start..chunk[chunk.len() - 1].end;
            let counts = tokens.iter().take(HEAD_TOKENS).filter(|count| count.end <= gone.start);
            let counts = counts.map(|count| Some((count.clone(), chunk.len()))).chain([None]);
            candidates.extend(counts.map(|count| BlindCut { gone: gone.clone(), count }));
        }
    }
    if text.len() <= MAX_BYTES && effort.singles >= MAX_BYTES {
        let bytes = |token: &Range<usize>| text[token.clone()].trim_ascii();
        let words = tokens.iter().filter(|token| integer(bytes(token)).is_none());
        // A letter of several bytes goes whole.
        let is_start = |place: &usize| text.get(*place).is_none_or(|byte| byte & 0xc0 != 0x80);
        // Without its first digit, a long number may start with 0.
        let kept = |word| usize::from(bytes(word).iter().all(u8::is_ascii_digit));
        let starts = words.flat_map(|word| word.clone().skip(kept(word))).filter(is_start);
        let letters = starts.filter_map(|start| Some(start..(start + 1..).find(is_start)?));
        // With the space before it, so that the line keeps its end.
        let spaced =
            tokens.iter().filter_map(|token| Some(token.start.checked_sub(1)?..token.end - 1));
        candidates.extend(spaced.chain(letters).map(|gone| BlindCut { gone, count: None }));
    }
    smallest.adopt_first(candidates.iter().map(|candidate| candidate.apply(&text))).is_some()
}

struct BlindCut {
    gone: Range<usize>,
    /// An earlier token, and how much to take from it.
    count: Option<(Range<usize>, usize)>,
}

impl BlindCut {
    fn apply(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut cut = [&text[..self.gone.start], &text[self.gone.end..]].concat();
        if let Some((token, less)) = &self.count {
            let digits = text[token.clone()].trim_ascii_end();
            let count = usize::try_from(integer(digits)?).ok()?.checked_sub(*less)?;
            cut.splice(token.start..token.start + digits.len(), count.to_string().into_bytes());
        }
        (cut.len() < text.len() && !cut.is_empty()).then_some(cut)
    }
}

/// Each piece ends with its separator, if it has one.
fn pieces(text: &[u8], is_separator: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|&byte| is_separator(byte)) {
        pieces.push(start..start + piece.len());
        start += piece.len();
    }
    pieces
}
