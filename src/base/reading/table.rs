//! Reads a CSV table as people and spreadsheets save it: any common separator, a title above the
//! header, any case and order of the columns, and empty rows.

use super::words::without_decimals;
use super::{Fault, Notes};
use crate::base::display::escape::shorten;
use crate::base::display::human::counted;

const SEPARATORS: [u8; 5] = *b",;\t| ";

/// Looking for the header is slow, and a large file that is no table should fail at once.
const MAX_TITLE_LINES: usize = 100;

/// From here on a spreadsheet saves a number in scientific form unasked, and drops its last digits.
const SMALLEST_ROUNDED: f64 = 1e11;

pub struct Row<'a> {
    text: &'a str,
    line: &'a str,
    /// The known columns that are not empty.
    fields: Vec<(&'static str, String)>,
}

/// The line that names the columns.
struct HeaderLine<'a> {
    line: &'a str,
    separator: u8,
}

/// The rows under the first line that names the first of `columns` and another one.
pub fn read<'a>(text: &'a str, columns: &[&'static str]) -> Result<(Vec<Row<'a>>, Notes), Fault> {
    let mut notes = Notes::default();
    let Some(header) = find_header(text, columns) else {
        let label = format!("a header with some of {} expected", columns.join(", "));
        return Err(Fault::at(text, text, "the table has no header", label));
    };
    let (title, table) = text.split_at(header.line.as_ptr().addr() - text.as_ptr().addr());
    let title_lines = title.lines().filter(|line| line.contains(char::is_alphanumeric)).count();
    if title_lines > 0 {
        notes.add(format!("skipped {} above the header", counted(title_lines, "line")));
    }

    let mut records = records(table, header.separator)
        .filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()));
    let (_, names) = records.next().unwrap_or_default();
    let known: Vec<_> = names.iter().map(|name| column_named(name, columns)).collect();
    for (place, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        if known[place].is_none() {
            notes.add(format!("skipped the unknown column {:?}", shorten(name, 30)));
        } else if known[..place].contains(&known[place]) {
            let message = format!("the column `{name}` stands twice");
            return Err(Fault::at(text, header.line, message, "each column once expected"));
        }
    }

    let has_open_quote = table.matches('"').count() % 2 == 1;
    let mut rows = Vec::new();
    for (line, fields) in records.filter(|(_, fields)| *fields != names) {
        if has_open_quote && fields.iter().any(|field| field.contains('\n')) {
            let message = "a quote in this row is never closed";
            return Err(Fault::at(text, line, message, "a closing `\"` expected"));
        }
        // A name may start with `#`, so a whole row that starts with one is no comment.
        let starts_with_name = known[0] == Some("name") && fields.len() > 1;
        if fields[0].starts_with(['#', '`']) && !starts_with_name {
            notes.add("skipped the comment rows");
            continue;
        }
        if fields.iter().skip(names.len()).any(|field| !field.is_empty()) {
            let message = format!(
                "the row has {}, but the header has {}",
                counted(fields.len(), "field"),
                names.len()
            );
            return Err(Fault::at(text, line, message, "no more fields than columns expected"));
        }
        let named = known.iter().zip(fields).filter_map(|(&column, field)| Some((column?, field)));
        rows.push(Row {
            text,
            line,
            fields: named.filter(|(_, field)| !field.is_empty()).collect(),
        });
    }
    Ok((rows, notes))
}

fn column_named(name: &str, columns: &[&'static str]) -> Option<&'static str> {
    let name = name.to_lowercase().replace([' ', '-'], "_");
    columns.iter().copied().find(|&column| column == name)
}

fn find_header<'a>(text: &'a str, columns: &[&'static str]) -> Option<HeaderLine<'a>> {
    for line in text.lines().take(MAX_TITLE_LINES) {
        for separator in SEPARATORS {
            let (_, names) = records(line, separator).next().unwrap_or_default();
            let known: Vec<_> =
                names.iter().filter_map(|name| column_named(name, columns)).collect();
            if known.len() > 1 && known.contains(&columns[0]) {
                return Some(HeaderLine { line, separator });
            }
        }
    }
    None
}

/// Each record's first line and trimmed fields.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (&str, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = text
            .get(start..)
            .and_then(|rest| rest.lines().find(|line| !line.is_empty()))
            .unwrap_or(text);
        let fields = record.iter().filter(|field| separator != b' ' || !field.is_empty());
        (line, fields.map(|field| field.trim().trim_matches('"').trim().to_owned()).collect())
    })
}

impl Row<'_> {
    pub fn get(&self, column: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| *name == column).map(|(_, field)| field.as_str())
    }

    /// A fault at a column's field, or at the row if that is empty.
    pub fn fault(&self, column: &str, message: impl ToString) -> Fault {
        let at = self.get(column).and_then(|field| self.line.rfind(field)).unwrap_or(0);
        Fault::at(
            self.text,
            &self.line[at..],
            message.to_string(),
            format!("in the column `{column}`"),
        )
    }

    /// A whole number, in any way that a spreadsheet saves one. `1.500` is refused as ambiguous.
    pub fn number(&self, column: &str) -> Result<Option<u64>, Fault> {
        let Some(field) = self.get(column) else { return Ok(None) };
        let shown = shorten(field, 30);
        match (plain_number(field), scientific_number(field)) {
            (Some(number), _) => Ok(Some(number)),
            (_, Some(number)) if number < SMALLEST_ROUNDED => Ok(Some(number as u64)),
            (_, Some(_)) => {
                let message =
                    format!("a spreadsheet has rounded `{shown}`; save the column as text");
                Err(self.fault(column, message))
            }
            _ => {
                Err(self.fault(column, format!("`{shown}` is not a whole number in plain digits")))
            }
        }
    }
}

/// Digits, perhaps in groups of three, and perhaps with zeros for decimals.
fn plain_number(field: &str) -> Option<u64> {
    let whole = [",0", ",00"].iter().find_map(|zeros| field.strip_suffix(zeros)).unwrap_or(field);
    let whole = whole.strip_suffix(".00").unwrap_or(without_decimals(whole));
    let groups: Vec<_> = whole.trim_start_matches('\'').split([',', ' ', '_', '\'', '’']).collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    groups.concat().parse().ok()
}

/// A whole number such as `1.2E+03`, with a point or a comma.
fn scientific_number(field: &str) -> Option<f64> {
    let number: f64 = field.replace(',', ".").parse().ok()?;
    (field.contains(['e', 'E']) && number >= 0.0 && number.fract() == 0.0).then_some(number)
}
