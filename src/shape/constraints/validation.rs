//! Holds an input to the format and the stated limits, and says where it departs from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::meaning::{Required, Requirement};
use crate::base::display::escape::{shorten, visible};
use crate::shape::rules::{Distinct, Expression, Inequality, InputFact, ListFact, ListProperty};
use crate::shape::text::{SplitText, TokenColumns};
use crate::shape::{
    Decimals, FieldId, Instance, Notation, ROOT, RowPart, Schema, TableId, Times, letter,
};

const MAX_SHOWN: usize = 40;

/// Why the input is invalid, if it is.
pub fn objection(schema: &Schema, required: &Required, input: &[u8]) -> Option<String> {
    let schema = Arc::new(lenient(schema, input));
    let text = SplitText::new(input);
    let tokens = match TokenColumns::read_to_misfit(&schema, &[&text]) {
        Ok(tokens) => tokens,
        Err(line) => return Some(misfit(&schema, &text, line)),
    };
    let Some(instance) = tokens.to_instance(&schema) else {
        return Some(wrong_token(&schema, &tokens, input));
    };
    let reading = Reading { input, tokens, instance };
    // Facts about graphs take memory for each node, so the plain bounds go first.
    let (facts, bounds): (Vec<_>, Vec<_>) =
        required.iter().partition(|(_, each)| matches!(each, Requirement::Fact(_)));
    let mut all = bounds.into_iter().chain(facts);
    all.find_map(|(clause, each)| Some(format!("{} breaks {clause}", reading.breach(each)?)))
}

/// It reads any letter and any symbol, since only a clause may forbid one.
fn lenient(schema: &Schema, input: &[u8]) -> Schema {
    let mut lenient = schema.clone();
    let others = letter::letters(input).filter(|letter| !letter.is_ascii());
    let all = BTreeSet::from_iter(('\0'..='\x7f').chain(others));
    lenient.alphabet.extend(&all - &BTreeSet::from_iter(schema.alphabet.clone()));
    for field in schema.fields_where(|field| schema.is_symbol(field) && !schema.is_key(field)) {
        lenient.fields[field].notation = Notation::Hidden;
    }
    lenient
}

/// An input that fits the format.
struct Reading<'a> {
    input: &'a [u8],
    tokens: TokenColumns<'a>,
    instance: Instance,
}

impl Reading<'_> {
    fn breach(&self, requirement: &Requirement) -> Option<String> {
        let instance = &self.instance;
        let schema = &instance.schema;
        let find = |field: FieldId, is_allowed: &dyn Fn(i64) -> bool| {
            let row = instance.values[field].iter().position(|&value| !is_allowed(value))?;
            Some((field, Some(row)))
        };
        let (field, row) = match requirement {
            Requirement::Choices(field, all) => find(*field, &|value| all.contains(&value))?,
            Requirement::Property(field, property) => find(*field, &|value| property.holds(value))?,
            Requirement::Comparison(limit @ Inequality { table, field, left, .. }) => {
                let (row, value) = limit.first_breach(instance)?;
                if matches!(left, Expression::Sum { .. }) {
                    return Some(format!("a sum of {value}"));
                }
                let owner = || instance.owners(*table, schema.table_of(*field))[row];
                (*field, schema.is_in_scope(*field, *table).then(owner))
            }
            Requirement::Fact(fact) if !fact.holds(instance) => {
                (fact.field(), offending_row(&**fact, instance))
            }
            _ => return None,
        };
        Some(row.map_or("the input".into(), |row| self.culprit(field, row)))
    }

    /// A value with its line. A letter or a length is found by its word.
    fn culprit(&self, field: FieldId, row: usize) -> String {
        let instance = &self.instance;
        let schema = &instance.schema;
        let value = instance.values[field][row];
        let token = |field: FieldId, row: usize| self.tokens.columns[field].get(row).copied();
        let table = schema.table_of(field);
        let (token, shown) = match (schema.notation(field), schema.word_of(field)) {
            (Notation::Letter, Some(word)) => {
                let owner = instance.owners(table, schema.table_of(word))[row];
                (token(word, owner), schema.shown(field, value))
            }
            (_, Some(word)) => {
                (token(word, instance.spans_of(word, table)[row].start), value.to_string())
            }
            _ => (token(field, row), token(field, row).map_or(value.to_string(), visible)),
        };
        let line = token.map(|token| format!(" in line {}", line_of(self.input, token)));
        format!("{} = {shown}{}", schema.fields[field].name, line.unwrap_or_default())
    }
}

fn misfit(schema: &Schema, text: &SplitText, line: usize) -> String {
    let format = outline(schema, ROOT);
    match text.line(line).filter(|_| line < text.filled_lines).map(|found| quoted(found.bytes)) {
        Some(found) => format!("line {} ({found}) does not fit the format `{format}`", line + 1),
        None => {
            format!("it ends after line {}, too soon for the format `{format}`", text.filled_lines)
        }
    }
}

/// The first token that has no value, or another length than it should.
fn wrong_token(schema: &Schema, tokens: &TokenColumns, input: &[u8]) -> String {
    for (field, column) in schema.fields.iter().zip(&tokens.columns) {
        let measure = tokens.measurer(schema, field.table);
        for (row, token) in column.iter().enumerate() {
            let is_misfit = |letters| match schema.tables[schema.table_of(letters)].times {
                Times::Given(formula) => measure(formula, row) != Some(letter::count(token)),
                _ => false,
            };
            let fault = match field.notation {
                Notation::Number(decimals) if decimals.parse(token).is_some() => continue,
                Notation::Number(Decimals::NONE) => "is no plain integer of up to 4e18",
                Notation::Number(_) => "is no plain number, or has too many decimals",
                Notation::Symbol if schema.symbol(token).is_none() => {
                    "starts no kind of line in the format"
                }
                Notation::Word { letters } if is_misfit(letters) => {
                    "has another length than the format says"
                }
                _ => continue,
            };
            let line = line_of(input, token);
            return format!("{} = {} in line {line} {fault}", field.name, quoted(token));
        }
    }
    format!("its lengths do not fit the format `{}`", outline(schema, ROOT))
}

fn offending_row(fact: &dyn InputFact, instance: &Instance) -> Option<usize> {
    if let Some(&ListFact { field, property: ListProperty::Order(relation) }) = fact.as_a() {
        let values = &instance.values[field];
        let mut rows = instance.groups_of(field).into_iter().flat_map(|rows| rows.skip(1));
        return rows.find(|&row| !relation.holds(values[row - 1], values[row]));
    }
    let repeats = fact.as_a::<Distinct>().map(|distinct| distinct.repeats(instance));
    repeats.or_else(|| fact.offenders(instance))?.iter().position(|&offends| offends)
}

/// White space that a solution's reader would pass over, but that a clean test does not have.
pub fn untidiness(input: &[u8]) -> Option<String> {
    let lines = input.split_inclusive(|&byte| byte == b'\n');
    lines.enumerate().find_map(|(place, line)| {
        let fault = match line {
            [.., b'\r', b'\n'] => "ends with a carriage return",
            [b' ', ..] | [.., b' ', b'\n'] => "starts or ends with a space",
            _ if line.contains(&b'\t') || line.windows(2).any(|pair| pair == b"  ") => {
                "has more than one space between values"
            }
            [.., b'\n'] => return None,
            _ => "has no line end",
        };
        Some(format!("line {} {fault}", place + 1))
    })
}

/// The format on one line, as `n m / m × (u v)`.
pub fn outline(schema: &Schema, table: TableId) -> String {
    let name = |field: FieldId| &schema.fields[field].name;
    let part = |part: &RowPart| match *part {
        RowPart::Token(field) | RowPart::Prose(field) => name(field).clone(),
        RowPart::LineEnd => "/".into(),
        RowPart::Rows(inner) => {
            let times = match &schema.tables[inner].times {
                Times::Given(formula) => format!("{} × ", formula.written(name)),
                Times::Fixed(rows) => format!("{rows} × "),
                Times::Kind { key, .. } => format!("if {} ", visible(key)),
                _ => "many × ".into(),
            };
            let is_lines = schema.tables[inner].items.contains(&RowPart::LineEnd);
            format!("{times}({}){}", outline(schema, inner), if is_lines { " /" } else { "" })
        }
    };
    let parts: Vec<_> = schema.tables[table].items.iter().map(part).collect();
    parts.join(" ").trim_end_matches(" /").to_owned()
}

fn line_of(input: &[u8], token: &[u8]) -> usize {
    let start = token.as_ptr().addr().saturating_sub(input.as_ptr().addr());
    1 + input.iter().take(start).filter(|&&byte| byte == b'\n').count()
}

fn quoted(bytes: &[u8]) -> String {
    format!("`{}`", shorten(&visible(&bytes[..bytes.len().min(4 * MAX_SHOWN)]), MAX_SHOWN))
}
