//! Takes the format from prose, such as "Each of the next m lines contains two integers u and v".

use winnow::Result;
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::prelude::*;

use super::claims::one_in;
use super::format::{FormatCell, FormatRow, Span, fold_lists};
use super::plain::Clause;
use super::sentences::{ADJECTIVES, article};
use super::terms::{Term, Variable, dots, mentions, phrase, term, variable};

const NUMBERS: [(&str, i64); 6] =
    [("one|a|an", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5), ("six", 6)];
const VALUES: &str = "integer|integers|number|numbers|value|values|string|strings|word|words|\
    character|개의";
const EACH_CASE: &str = "each test case|each testcase|each case|every test case|cases follow|\
    cases follows|각 테스트 케이스";
const EACH_LINE: &str = "each line|every line|each such line|each of them|each of these|\
    each contains|th line|th of them|th of these|각 줄";
/// A lone name beside one of these is a list, unless it is the size of one.
const LISTS: &str = "array|sequence|permutation|list|integers|numbers|elements|수열";
const SIZES: &str = "length|size|number of|크기|길이|개수";

/// What a sentence speaks of, in order.
enum Mention {
    Line,
    Lines(Term),
    Values(Term),
    Letters(Term),
    Name(Variable),
    Dots,
}

/// The rows of a format, whether they are written out or told in prose.
#[derive(Default)]
pub struct RowList {
    pub rows: Vec<(Clause, FormatRow)>,
    /// Prose that tells of lines, but gave no row.
    pub unused: Vec<Clause>,
    /// The names in the rows that are written out. Prose about those only repeats them.
    pub written: Vec<String>,
    /// Prose such as "Then q lines follow", which waits for its row.
    pending: Option<(Clause, Term)>,
    /// Prose that says that the next row starts a case.
    case_start: Option<Clause>,
}

impl RowList {
    pub fn add_row(&mut self, clause: Clause, mut row: FormatRow) {
        if let Some((_, count)) = self.pending.take() {
            row.times.get_or_insert(Span::up_to(count));
        }
        if let Some(start) = self.case_start.take().filter(|_| !row.opens_block) {
            match &self.rows[..] {
                [(_, first)] if first.names().len() == 1 && row.times.is_none() => {
                    row.times = Some(Span::up_to(Term::name(first.names()[0])));
                    row.opens_block = true;
                }
                // Each case is one of its lines.
                [_] if row.times.is_some() => {}
                _ => self.unused.push(start),
            }
        }
        self.rows.push((clause, row));
    }

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    pub fn look_for_cases(&mut self, clause: &Clause, text: &str) {
        let has_cases = self.rows.iter().any(|(_, row)| row.opens_block || row.is_placeholder());
        if !has_cases && mentions(text, EACH_CASE) {
            self.case_start = Some(clause.clone());
        }
    }

    /// The `wordings` are ever more of one sentence. The first that makes a row is taken.
    pub fn add_prose(&mut self, clause: Clause, wordings: [&str; 3]) {
        let text = wordings[1];
        let found = scan(wordings[0]);
        let is_each = mentions(text, EACH_LINE);
        let count = found.iter().find_map(|mention| match mention {
            Mention::Lines(count) => Some(count.clone()),
            _ => None,
        });
        let is_line = found.iter().any(|mention| matches!(mention, Mention::Line));
        let is_one_line = is_line || self.case_start.is_some();
        let has_values = found.iter().any(|mention| match mention {
            Mention::Line | Mention::Lines(_) => false,
            Mention::Name(name) => !self.is_known(name),
            _ => true,
        });
        let row = wordings.iter().find_map(|text| self.row(text));
        let is_written = |name: &&str| self.written.iter().any(|known| known == name);
        if row.as_ref().is_some_and(|row| row.names().iter().all(is_written)) {
            return;
        }
        // "The next two lines contain s and t" is no repeated line.
        let is_repeated = mentions(&text.to_lowercase().replace("each test", ""), "each|각")
            || row.is_none() && !mentions(text, "consists");
        // In "two lines with n integers each, a and b" the lists do not share a line.
        let has_lists = |row: &FormatRow| row.spans().len() > 1;
        let is_repeated = is_repeated && !row.as_ref().is_some_and(has_lists);
        let count = count.map(|count| (is_repeated || !count.is_constant()).then_some(count));
        match (count, row) {
            (Some(Some(count)), row) if row.is_some() || !has_values => {
                self.close();
                self.pending = Some((clause.clone(), count));
                row.into_iter().for_each(|row| self.add_row(clause.clone(), row));
            }
            (None, Some(row)) if is_each == self.is_waiting() && (is_each || is_one_line) => {
                self.add_row(clause, row);
            }
            (_, None) if !has_values && (!is_line || is_each && self.is_waiting()) => {}
            _ => self.unused.push(clause),
        }
    }

    /// Gives up on prose that still waits for its row.
    pub fn close(&mut self) {
        self.unused.extend(self.pending.take().map(|(clause, _)| clause));
    }

    /// Whether an earlier line holds it as a single value, such as a size.
    fn is_known(&self, name: &Variable) -> bool {
        let mut single = self.rows.iter().filter(|(_, row)| row.times.is_none() || row.opens_block);
        single.any(|(_, row)| row.names().contains(&&*name.name)) && name.index.is_empty()
    }

    fn row(&self, text: &str) -> Option<FormatRow> {
        let found = scan(text);
        let has_dots = found.iter().any(|mention| matches!(mention, Mention::Dots));
        let mut row = FormatRow::default();
        let mut names = Vec::new();
        let mut stated: i64 = 0;
        let mut list = None;
        let mut letters = None;
        for mention in found {
            match mention {
                // The sentence goes on to another line.
                Mention::Line | Mention::Lines(_) if !names.is_empty() => return None,
                Mention::Values(Term::Whole(count)) => stated = stated.saturating_add(count),
                Mention::Values(count) if !has_dots => list = Some(count),
                Mention::Letters(count) => letters = Some(count),
                Mention::Dots => row.cells.push(FormatCell::Dots),
                Mention::Name(name)
                    if !names.contains(&name)
                        && (!self.is_known(&name) || self.written.contains(&name.name)) =>
                {
                    names.push(name.clone());
                    row.cells.push(match list.take() {
                        Some(count) => FormatCell::List(vec![name], Span::up_to(count)),
                        None => FormatCell::Value(name),
                    });
                }
                _ => {}
            }
        }
        if let Some(count) = letters.filter(|_| names.is_empty()) {
            row.cells = vec![FormatCell::Word(Variable::plain("cell"), Span::up_to(count))];
        }
        fold_lists(&mut row.cells, false)?;
        let singles = row.cells.iter().filter(|cell| !matches!(cell, FormatCell::List(..))).count();
        let lacks_list = list.is_some()
            || row.cells.len() == 1 && mentions(text, LISTS) && !mentions(text, SIZES);
        let is_whole = match stated {
            0 => !lacks_list || singles == 0 && list.is_none(),
            _ => list.is_none() && singles as i64 == stated,
        };
        (is_whole && !row.names().is_empty()).then_some(row)
    }
}

/// Whether the word may stand before "integers" and promise nothing unknown.
pub fn is_plain_adjective(word: &str) -> bool {
    let others = "bracket|parenthesis|separated|follow|followed|initial|first|second|third|next";
    let mut lists = [ADJECTIVES, VALUES, others].into_iter().chain(NUMBERS.map(|number| number.0));
    lists.any(|list| phrase(list).parse(word).is_ok())
}

fn scan(mut text: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        if let Ok(Some(mention)) = opt(counted).parse_next(&mut text) {
            found.push(mention);
        } else if dots(&mut text).is_ok() {
            found.push(Mention::Dots);
        } else if let Ok(Some(())) = opt(article).parse_next(&mut text) {
        } else if let Ok(Some(name)) = opt(variable).parse_next(&mut text) {
            let ends_list = matches!(found.last(), Some(Mention::Dots));
            found.extend(if ends_list { Some(name) } else { as_name(name) }.map(Mention::Name));
        } else {
            text = &text[first.len_utf8()..];
        }
    }
    found
}

/// `None` for a word of English, and for the `i` of "i-th".
fn as_name(word: Variable) -> Option<Variable> {
    let is_name = !word.index.is_empty() || word.name.len() == 1 && !"ijI".contains(&word.name);
    word.with_lost_subscript().or(is_name.then_some(word))
}

fn counted(input: &mut &str) -> Result<Mention> {
    let amount = || {
        let number = |input: &mut &str| one_in(input, &NUMBERS).map(Term::Whole);
        let is_short = |term: &Term| term.variables().iter().all(|name| name.name.len() == 1);
        alt((number, term.verify(is_short)))
    };
    let noun = |nouns| preceded(repeat::<_, _, (), _, _>(0.., phrase(ADJECTIVES)), phrase(nouns));
    alt((
        (amount(), noun("lines|rows|개의 줄|개 줄")).map(|(count, ())| Mention::Lines(count)),
        (amount(), noun("characters|letters|cells")).map(|(count, ())| Mention::Letters(count)),
        (amount(), noun(VALUES)).map(|(count, ())| Mention::Values(count)),
        phrase("line|lines|줄").map(|()| Mention::Line),
    ))
    .parse_next(input)
}
