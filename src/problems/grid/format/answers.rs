//! The answers to a file of cases: one number for each. They are read as tolerantly as an input.

use std::io::Write;

use crate::base::display::escape::{shorten, visible};
use crate::base::display::human::counted;
use crate::base::reading::decode::decode;
use crate::base::reading::words::{Cursor, is_fence, is_numeric};
use crate::base::reading::{Fault, Notes};
use crate::base::tokens;
use crate::model::Check;
use crate::model::{Answer, AnswerSource};

pub fn read(bytes: &[u8], cases: usize) -> Result<(Vec<u64>, Notes), Fault> {
    let (text, mut notes) = decode(bytes)?;
    let mut cursor = Cursor::new(&text);
    let title = cursor.skip_title();
    notes.add_skipped(&title, "before");
    if let (Some(line), None) = (title.first(), cursor.peek_line()) {
        return Err(cursor.fault(line, "the answer file holds no answer", "a number expected"));
    }
    let answer = |case| Ok(cursor.number(&format!("answer {case} of {cases}"))?.0);
    let answers = (1..=cases).map(answer).collect::<Result<_, _>>()?;
    let same_line = !cursor.line_is_spent();
    if let Some(extra) =
        cursor.peek_word().filter(|word| same_line || is_numeric(word) && !is_fence(word))
    {
        let message = format!("the input has {}, but more answers follow", counted(cases, "case"));
        return Err(cursor.fault(extra, message, "the end of the file expected"));
    }
    notes.add_skipped(&cursor.skip_trailer()?, "after");
    Ok((answers, notes))
}

pub fn print(answers: &[u64]) -> String {
    answers.iter().map(|answer| format!("{answer}\n")).collect()
}

/// A file's answer is as trusted as the least trusted answer to a case of it.
pub fn of_file(cases: impl IntoIterator<Item = (u64, AnswerSource)>) -> Answer {
    let mut answer = Answer { text: Vec::new(), source: AnswerSource::Reference };
    for (number, source) in cases {
        let _ = writeln!(answer.text, "{number}");
        if source != AnswerSource::Reference {
            answer.source = source;
        }
    }
    answer
}

/// Says which case of a file a program got wrong, if any.
pub fn check(output: &[u8], answers: &[u8]) -> Check {
    let Some(difference) = tokens::first_difference(output, answers) else {
        return Check::Right;
    };
    let show = |token| shorten(&visible(token), 40);
    let actual = difference.actual.map_or("nothing".into(), show);
    let Some(expected) = difference.expected.map(show) else {
        return Check::Wrong(format!("printed {actual} after the last answer"));
    };
    let has_several_cases = tokens::split(answers).nth(1).is_some();
    let case =
        if has_several_cases { format!("case {}: ", difference.place + 1) } else { String::new() };
    Check::Wrong(format!("{case}expected {expected}, got {actual}"))
}

/// The place of the first case whose answer is wrong or missing, or else of the last case.
pub fn first_wrong(output: &[u8], answers: &[u8]) -> usize {
    let last = tokens::split(answers).count().saturating_sub(1);
    let difference = tokens::first_difference(output, answers);
    difference.map_or(last, |difference| difference.place.min(last))
}
