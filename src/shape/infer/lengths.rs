//! Gives each table its count: a number in the input if one explains its length, or a hidden one.

use crate::shape::text::TokenColumns;
use crate::shape::{Decimals, FieldId, Formula, Notation, ROOT, Schema, TableId, Times};

/// A length is looked for among this many of the latest numbers.
const RECENT_NUMBERS: usize = 8;

pub fn explain(schema: &mut Schema, tokens: &TokenColumns) {
    for table in 1..schema.tables.len() {
        let parent = schema.parent_of(table);
        let lengths = tokens.nesting.lengths(table);
        if let Some(word) = schema.word_in(table)
            && let Some(formula) = stated_length(schema, tokens, parent, &lengths, word)
        {
            schema.tables[table].times = Times::Given(formula);
        }
        schema.settle_count(table, |schema| hidden_count(schema, tokens, table, &lengths));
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
    let is_number = |field| schema.notation(field) == Notation::Number(Decimals::NONE);
    let mut numbers = schema
        .fields_where(|field| field < word && is_number(field) && schema.is_in_scope(field, table));
    numbers.drain(..numbers.len().saturating_sub(RECENT_NUMBERS));
    // In a square sample either side fits. The one that counts nothing yet is the likelier.
    numbers.sort_by_key(|&field| {
        let is_used =
            |times: &Times| matches!(times, Times::Given(formula) if formula.first == field);
        (schema.tables.iter().any(|table| is_used(&table.times)), field)
    });
    // A short word of one length matches some formula by chance.
    let is_telling = lengths.iter().any(|&length| length > 8 || length != lengths[0]);
    let measure = tokens.measurer(schema, table);
    let mut formulas = Formula::all(&numbers);
    formulas.retain(|formula| is_telling || formula.cost() == 0.0);
    let fits = |formula| (0..lengths.len()).all(|row| measure(formula, row) == Some(lengths[row]));
    formulas.into_iter().find(|&formula| fits(formula))
}

/// One count serves all that are always as long: the rows of a grid, or two words of a pair.
fn hidden_count(
    schema: &mut Schema,
    tokens: &TokenColumns,
    table: TableId,
    lengths: &[usize],
) -> FieldId {
    let parent = schema.parent_of(table);
    if schema.formula(table).is_none() {
        for earlier in 1..table {
            if let Some(count) = schema.count_of(earlier)
                && schema.is_hidden(count)
                && schema.parent_of(earlier) == parent
                && tokens.nesting.lengths(earlier) == lengths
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
    let holder = if is_grid { schema.parent_of(parent) } else { parent };
    schema.add_field(holder, Notation::Hidden)
}
