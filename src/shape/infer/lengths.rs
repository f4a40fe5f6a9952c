//! Gives each table its count: a number in the input if one explains its length, or a hidden one.

use crate::shape::formula::Formula;
use crate::shape::number::{Decimals, integer};
use crate::shape::schema::{Count, FieldId, Notation, ROOT, Schema, TableId, Times};
use crate::shape::text::TokenColumns;

/// A length is looked for among this many of the latest numbers.
const RECENT_NUMBERS: usize = 8;

pub fn explain(schema: &mut Schema, tokens: &TokenColumns) {
    for table in 1..schema.tables.len() {
        let parent = schema.tables[table].parent;
        let lengths: Vec<_> = tokens.nesting.groups(table).map(|rows| rows.len()).collect();
        if let Some(word) = schema.word_in(table)
            && let Some(formula) = stated_length(schema, tokens, parent, &lengths, word)
        {
            schema.tables[table].times = Times::Given(formula);
        }
        schema.tables[table].count = match schema.tables[table].times {
            Times::Kind { .. } => None,
            Times::Given(formula) if formula.is_count() => {
                Some(Count { field: formula.first, plus: formula.plus })
            }
            _ => Some(Count { field: hidden_count(schema, tokens, table, &lengths), plus: 0 }),
        };
    }
}

/// The formula over fields before `word` that gives `lengths`, one for each row of `table`.
pub fn stated_length(
    schema: &Schema,
    tokens: &TokenColumns,
    table: TableId,
    lengths: &[usize],
    word: FieldId,
) -> Option<Formula> {
    let is_number =
        |field: FieldId| schema.fields[field].notation == Notation::Number(Decimals::NONE);
    let mut numbers: Vec<_> = (0..word)
        .rev()
        .filter(|&field| is_number(field) && schema.is_in_scope(field, table))
        .collect();
    numbers.truncate(RECENT_NUMBERS);
    // In a square sample either side fits. The one that counts nothing yet is the likelier.
    numbers.sort_by_key(|&field| {
        let is_used =
            |times: &Times| matches!(times, Times::Given(formula) if formula.first == field);
        (schema.tables.iter().any(|table| is_used(&table.times)), field)
    });
    let owners: Vec<_> = numbers
        .iter()
        .map(|&field| tokens.nesting.owners(schema, table, schema.table_of(field)))
        .collect();
    let value = |field: FieldId, row: usize| {
        let place = numbers.iter().position(|&number| number == field)?;
        integer(tokens.columns[field][owners[place][row]])
    };
    // A short word of one length matches some formula by chance.
    let is_telling = lengths.iter().any(|&length| length > 8 || length != lengths[0]);
    Formula::all(&numbers).into_iter().filter(|formula| is_telling || formula.cost() == 0.0).find(
        |formula| {
            let mut rows = lengths.iter().enumerate();
            rows.all(|(row, &length)| formula.length(|field| value(field, row)) == Some(length))
        },
    )
}

/// One count serves all that are always as long: the rows of a grid, or two words of a pair.
fn hidden_count(
    schema: &mut Schema,
    tokens: &TokenColumns,
    table: TableId,
    lengths: &[usize],
) -> FieldId {
    let parent = schema.tables[table].parent;
    if schema.formula(table).is_none() {
        for earlier in 1..table {
            if let Some(count) = schema.count_of(earlier)
                && schema.fields[count].notation == Notation::Hidden
                && schema.tables[earlier].parent == parent
                && tokens.nesting.groups(earlier).map(|rows| rows.len()).eq(lengths.iter().copied())
            {
                return count;
            }
        }
    }
    let is_even =
        |rows: std::ops::Range<usize>| lengths[rows].windows(2).all(|pair| pair[0] == pair[1]);
    let is_grid = parent != ROOT
        && !schema.is_block(parent)
        && tokens.nesting.groups(parent).any(|rows| rows.len() > 1)
        && tokens.nesting.groups(parent).all(is_even);
    let holder = if is_grid { schema.tables[parent].parent } else { parent };
    schema.add_field(holder, Notation::Hidden)
}
