//! Life patterns in run-length encoding: a header such as `x = 3, y = 2`, then runs such as `3o$bo!`.

use super::pattern::LifePattern;
use crate::base::reading::Fault;
use crate::problems::grid::Foreign;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Size;

pub const RLE: Foreign =
    Foreign { name: "a Life pattern in RLE", extension: "rle", recognises, read };

/// The lines that are neither blank nor comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

fn recognises(text: &str) -> bool {
    let is_runs = |line: &str| line.bytes().all(|tag| b"0123456789bo$!".contains(&tag));
    let has_header = lines(text).take(4).any(is_header);
    has_header || text.trim_end().ends_with('!') && text.contains('o') && lines(text).all(is_runs)
}

/// The value of a field of the header, such as `y = 2`.
fn field<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    let mut fields = header.split(',').filter_map(|field| field.split_once('='));
    let (_, value) = fields.find(|(found, _)| found.trim().eq_ignore_ascii_case(name))?;
    Some(value.trim())
}

fn read(text: &str, steps: Option<u64>) -> Result<Draft, Fault> {
    let mut body: Vec<_> = lines(text).collect();
    let mut reader = RleReader { text, ..RleReader::default() };
    let mut rule = None;
    if let Some(position) = body.iter().position(|line| is_header(line)) {
        reader.read_header(body[position])?;
        rule = field(body[position], "rule");
        body.drain(..=position);
    }
    reader.is_in_capitals = rule.is_none_or(has_two_states) && is_in_capitals(&body);
    reader.read_body(&body)?;
    reader.pattern.into_draft(text, steps)
}

/// Whether a rule is `Life` or has the form of `B3/S23`. A third part would count the states.
fn has_two_states(rule: &str) -> bool {
    rule.eq_ignore_ascii_case("life") || rule.matches('/').count() == 1
}

/// Whether the cells are `B` and `O` for `b` and `o`. In any other pattern `B` is a live state.
fn is_in_capitals(body: &[&str]) -> bool {
    let tags = body.iter().flat_map(|line| line.chars()).take_while(|&tag| tag != '!');
    let mut states = tags.filter(|&tag| is_state(tag));
    states.clone().any(|state| state == 'O') && states.all(|state| matches!(state, 'B' | 'O'))
}

fn is_state(tag: char) -> bool {
    tag.is_ascii_alphabetic() || tag == '.'
}

#[derive(Default)]
struct RleReader<'a> {
    text: &'a str,
    pattern: LifePattern,
    /// The height and width that the header promises, if it knows them.
    promised: Option<(u64, u64)>,
    is_in_capitals: bool,
    y: u64,
    x: u64,
}

impl RleReader<'_> {
    fn read_header(&mut self, header: &str) -> Result<(), Fault> {
        let side = |name: &str| {
            field(header, name).and_then(|value| value.parse().ok()).ok_or_else(|| {
                let message = format!("the header has no size for {name}");
                Fault::at(self.text, header, message, "`x = W, y = H` expected")
            })
        };
        let height = side("y")?;
        let width = side("x")?;
        // Some programs write zeros for a size that they do not know.
        if height != 0 || width != 0 {
            self.promised = Some((height, width));
        }
        self.pattern
            .cover(height, width)
            .map_err(|limit| Fault::at(self.text, header, limit, "a smaller pattern expected"))
    }

    fn read_body(&mut self, body: &[&str]) -> Result<(), Fault> {
        let mut count: Option<u64> = None;
        let mut tags = body
            .iter()
            .flat_map(|line| line.char_indices().map(|(offset, tag)| (tag, &line[offset..])))
            .peekable();
        while let Some((tag, place)) = tags.next() {
            // In a pattern of many states, `pA` is one cell.
            let is_prefix = matches!(tag, 'p'..='y') && matches!(tags.peek(), Some(('A'..='X', _)));
            if tag == '!' {
                // A pattern with no header and no cell is one dead cell.
                return self.pattern.cover(1, 1).map_err(|limit| self.too_long(place, limit));
            } else if let Some(digit) = tag.to_digit(10) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into()));
            } else if !is_prefix && !tag.is_whitespace() {
                self.read_run(tag, count.take().unwrap_or(1), place)?;
            }
        }
        let end = &self.text[self.text.len()..];
        Err(Fault::at(self.text, end, "the pattern is cut short", "`!` expected at its end"))
    }

    fn read_run(&mut self, tag: char, length: u64, place: &str) -> Result<(), Fault> {
        if tag == '$' {
            self.y = self.y.saturating_add(length);
            self.x = 0;
            Size::checked(self.y.max(1), 1).map_err(|limit| self.too_long(place, limit))?;
            return Ok(());
        }
        if !is_state(tag) {
            let message = format!("`{tag}` is not part of a pattern");
            return Err(Fault::at(self.text, place, message, "b, o, $ or ! expected"));
        }
        let start = self.x;
        self.x = start.saturating_add(length);
        self.pattern.cover(self.y + 1, self.x).map_err(|limit| self.too_long(place, limit))?;
        if matches!(tag, 'b' | '.') || tag == 'B' && self.is_in_capitals {
            return Ok(());
        }
        if let Some((height, width)) = self.promised
            && (self.y >= height || self.x > width)
        {
            let message = format!("a live cell lies outside the {width} by {height} of the header");
            let label = "a pattern of the header's size expected";
            return Err(Fault::at(self.text, place, message, label));
        }
        self.pattern.add(self.y as usize, start as usize..self.x as usize);
        Ok(())
    }

    fn too_long(&self, place: &str, limit: String) -> Fault {
        Fault::at(self.text, place, limit, "a shorter run expected")
    }
}
