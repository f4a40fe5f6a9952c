//! Holds an input to the format and the stated limits, and says where it departs from them.

use std::any::Any;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::meaning::Requirement;
use super::plain::Clause;
use crate::base::display::escape::{shorten, visible};
use crate::shape::instance::Instance;
use crate::shape::letter;
use crate::shape::number::integer;
use crate::shape::rules::InputFact;
use crate::shape::rules::distinct::Distinct;
use crate::shape::rules::inequality::Expression;
use crate::shape::rules::sequence::ListOrder;
use crate::shape::schema::{FieldId, Notation, RowPart, Schema, Times};
use crate::shape::text::{self, SplitText, TokenColumns};

const MAX_SHOWN: usize = 40;

pub struct StatedValidator {
    /// It reads any ASCII letter and any symbol, since only a clause may forbid one.
    schema: Arc<Schema>,
    pub required: Vec<(Clause, Requirement)>,
}

impl StatedValidator {
    pub fn new(schema: &Schema) -> Self {
        let mut lenient = schema.clone();
        lenient.alphabet.extend(('\0'..='\x7f').filter(|letter| !schema.alphabet.contains(letter)));
        for (id, field) in lenient.fields.iter_mut().enumerate() {
            if schema.is_symbol(id) && !schema.is_key(id) {
                field.notation = Notation::Hidden;
            }
        }
        Self { schema: Arc::new(lenient), required: Vec::new() }
    }

    pub fn objection(&self, input: &[u8]) -> Option<String> {
        if input.is_ascii() {
            return self.first_objection(input);
        }
        let mut schema = Schema::clone(&self.schema);
        let known = BTreeSet::from_iter(schema.alphabet.iter().copied());
        schema.alphabet.extend(BTreeSet::from_iter(letter::letters(input)).difference(&known));
        Self { schema: Arc::new(schema), required: self.required.clone() }.first_objection(input)
    }

    fn first_objection(&self, input: &[u8]) -> Option<String> {
        let Some(instance) = text::read(&self.schema, input) else {
            return Some(self.misfit(input));
        };
        // Facts about graphs take memory for each node, so the plain bounds go first.
        let is_fact =
            |(_, required): &&(Clause, Requirement)| matches!(required, Requirement::Fact(_));
        let (facts, bounds): (Vec<_>, Vec<_>) = self.required.iter().partition(is_fact);
        bounds.into_iter().chain(facts).find_map(|(clause, requirement)| {
            let culprit = self.breach(&instance, requirement, input)?;
            Some(format!("{culprit} breaks {clause}"))
        })
    }

    fn breach(
        &self,
        instance: &Instance,
        requirement: &Requirement,
        input: &[u8],
    ) -> Option<String> {
        let find = |field: FieldId, is_allowed: &dyn Fn(i64) -> bool| {
            let row = instance.values[field].iter().position(|&value| !is_allowed(value))?;
            Some(self.culprit(instance, input, field, row))
        };
        match requirement {
            Requirement::Choices(field, choices) => find(*field, &|value| choices.contains(&value)),
            Requirement::Property(field, property) => find(*field, &|value| property.holds(value)),
            Requirement::Comparison(limit) => {
                let (row, value) = limit.first_breach(instance)?;
                if matches!(limit.left, Expression::Sum { .. }) {
                    return Some(format!("a sum of {value}"));
                }
                let table = self.schema.table_of(limit.field);
                if !self.schema.is_in_scope(limit.field, limit.table) {
                    return Some("the input".into());
                }
                Some(self.culprit(
                    instance,
                    input,
                    limit.field,
                    instance.owners(limit.table, table)[row],
                ))
            }
            Requirement::Fact(fact) if !fact.holds(instance) => {
                Some(match offending_row(&**fact, instance) {
                    Some(row) => self.culprit(instance, input, fact.field(), row),
                    None => "the input".into(),
                })
            }
            _ => None,
        }
    }

    /// A value with its line. A letter or a length is found by its word.
    fn culprit(&self, instance: &Instance, input: &[u8], field: FieldId, row: usize) -> String {
        let schema = &*self.schema;
        let value = instance.values[field][row];
        let word = schema.word_of(field);
        let columns =
            TokenColumns::read(schema, &[&SplitText::new(input)]).map(|tokens| tokens.columns);
        let token = |field: FieldId, row: usize| columns.as_ref()?[field].get(row).copied();
        let table = schema.table_of(field);
        let (token, shown) = match (schema.fields[field].notation, word) {
            (Notation::Letter, Some(word)) => {
                let owner = instance.owners(table, schema.table_of(word))[row];
                (token(word, owner), schema.shown(field, value))
            }
            (Notation::Hidden, Some(word)) => {
                (token(word, instance.spans_of(word, table)[row].start), value.to_string())
            }
            _ => (token(field, row), token(field, row).map_or(value.to_string(), visible)),
        };
        let line = token.map(|token| format!(" in line {}", line_of(input, token)));
        format!("{} = {shown}{}", schema.fields[field].name, line.unwrap_or_default())
    }

    /// Where an input that cannot be read departs from the format.
    fn misfit(&self, input: &[u8]) -> String {
        let schema = &*self.schema;
        let text = SplitText::new(input);
        let tokens = match TokenColumns::read_to_misfit(schema, &[&text]) {
            Ok(tokens) => tokens,
            Err(line) => {
                let format = outline(schema);
                return match text.line(line).filter(|_| line < text.filled_lines) {
                    Some(found) => format!(
                        "line {} ({}) does not fit the format `{format}`",
                        line + 1,
                        quoted(found.bytes)
                    ),
                    None => format!(
                        "it ends after line {}, too soon for the format `{format}`",
                        text.filled_lines
                    ),
                };
            }
        };
        for (field, column) in schema.fields.iter().zip(&tokens.columns) {
            let is_wrong = |row: usize, owners: &[Vec<usize>]| match field.notation {
                Notation::Number(decimals) => decimals.parse(column[row]).is_none(),
                Notation::Symbol => schema.symbol(column[row]).is_none(),
                Notation::Word { letters } => match schema.tables[schema.table_of(letters)].times {
                    Times::Given(formula) => {
                        let value = |number| {
                            integer(tokens.columns[number][owners[schema.table_of(number)][row]])
                        };
                        formula.length(value) != Some(letter::count(column[row]))
                    }
                    _ => false,
                },
                _ => false,
            };
            let mut owners = vec![Vec::new(); schema.tables.len()];
            for outer in schema.lineage(field.table) {
                owners[outer] = tokens.nesting.owners(schema, field.table, outer);
            }
            if let Some(row) = (0..column.len()).find(|&row| is_wrong(row, &owners)) {
                let fault = match field.notation {
                    Notation::Number(decimals) if decimals.unit() == 1 => {
                        "is no plain integer of up to 4e18"
                    }
                    Notation::Number(_) => "is no plain number, or has too many decimals",
                    Notation::Symbol => "starts no kind of line in the format",
                    _ => "has another length than the format says",
                };
                return format!(
                    "{} = {} in line {} {fault}",
                    field.name,
                    quoted(column[row]),
                    line_of(input, column[row])
                );
            }
        }
        format!("its lengths do not fit the format `{}`", outline(schema))
    }
}

fn offending_row(fact: &dyn InputFact, instance: &Instance) -> Option<usize> {
    let any: &dyn Any = fact;
    let values = &instance.values[fact.field()];
    if let Some(ListOrder { field, relation }) = any.downcast_ref() {
        let mut rows = instance.groups_of(*field).into_iter().flat_map(|rows| rows.skip(1));
        return rows.find(|&row| !relation.holds(values[row - 1], values[row]));
    }
    if let Some(distinct) = any.downcast_ref::<Distinct>().filter(|fact| fact.fields.len() == 1) {
        return instance.spans_of(fact.field(), distinct.within).into_iter().find_map(
            |mut rows| {
                let mut seen = HashSet::new();
                rows.find(|&row| !seen.insert(values[row]))
            },
        );
    }
    fact.offenders(instance)?.iter().position(|&offends| offends)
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
pub fn outline(schema: &Schema) -> String {
    outline_of(schema, 0)
}

fn outline_of(schema: &Schema, table: usize) -> String {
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
            format!("{times}({}){}", outline_of(schema, inner), if is_lines { " /" } else { "" })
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
