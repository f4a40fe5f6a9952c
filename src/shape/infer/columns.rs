//! Settles what a layout leaves open: whether a field's tokens are numbers, symbols or words of
//! letters, and what counts each table.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::base::order::Order;
use crate::shape::text::TokenColumns;
use crate::shape::{
    Decimals, FieldId, Formula, Notation, ROOT, RowPart, Schema, TableId, Times, letter,
};

/// A longer token is no name or keyword.
const MAX_SYMBOL_LENGTH: usize = 32;
/// A length is looked for among this many of the latest numbers.
const RECENT_NUMBERS: usize = 8;

/// The alphabet gets the letters `unseen` too.
pub fn choose_notations(schema: &mut Schema, tokens: &mut TokenColumns, unseen: &[u8]) {
    let fields = schema.field_ids();
    for field in fields.clone() {
        if let Some(decimals) = as_numbers(schema, field, &tokens.columns[field]) {
            schema.fields[field].notation = Notation::Number(decimals);
        }
    }
    for field in fields.clone() {
        if is_word(schema, tokens, field) {
            let letters = schema.spell_out(field);
            let lengths = tokens.columns[field].iter().map(|word| letter::count(word));
            tokens.nesting.add_table();
            tokens.nesting.extend(schema.table_of(letters), lengths);
        }
    }

    let mut symbols = BTreeSet::new();
    let mut letter_counts =
        BTreeMap::from_iter(unseen.iter().map(|&letter| (char::from(letter), 0)));
    for field in fields {
        let column = &tokens.columns[field];
        match schema.notation(field) {
            Notation::Symbol => symbols.extend(column.iter().copied()),
            Notation::Word { .. } => {
                for letter in column.iter().flat_map(|word| letter::letters(word)) {
                    *letter_counts.entry(letter).or_default() += 1;
                }
            }
            _ => {}
        }
    }
    schema.symbols = symbols.into_iter().map(<[u8]>::to_vec).collect();
    schema.alphabet = alphabet(&letter_counts);
}

fn as_numbers(schema: &Schema, field: FieldId, column: &[&[u8]]) -> Option<Decimals> {
    let decimals = Decimals::of(column)?;
    let is_numeric = column.iter().all(|token| decimals.parse(token).is_some());
    (is_numeric && !schema.is_key(field) && !is_prose(schema, field)).then_some(decimals)
}

fn is_prose(schema: &Schema, field: FieldId) -> bool {
    schema.tables[schema.table_of(field)].items.contains(&RowPart::Prose(field))
}

fn is_word(schema: &Schema, tokens: &TokenColumns, field: FieldId) -> bool {
    if schema.gives_length(field) || schema.is_key(field) {
        return false;
    }
    let column = &tokens.columns[field];
    let lengths: Vec<_> = column.iter().map(|token| letter::count(token)).collect();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let is_even = lengths.iter().all(|&length| length == longest);
    let stated = stated_length(schema, tokens, schema.table_of(field), &lengths, field);
    if schema.notation(field) != Notation::Symbol {
        // Digits with a stated length, such as a row of 0 and 1, are no number.
        return longest >= 3 && stated.is_some_and(|formula| formula.cost() == 0.0);
    }
    if longest > MAX_SYMBOL_LENGTH || is_prose(schema, field) || longest > 1 && stated.is_some() {
        return true;
    }
    let is_code = is_even && is_code(column);
    longest > 1 && !is_code && !is_name(schema, tokens, field)
}

/// Whether each place has its own sort of sign, as in `12:30` or `e4`.
fn is_code(column: &[&[u8]]) -> bool {
    let sorts = |token: &[u8]| -> Vec<_> {
        token.iter().map(|byte| (byte.is_ascii_digit(), byte.is_ascii_alphabetic())).collect()
    };
    let first = sorts(column.first().copied().unwrap_or_default());
    first.windows(2).any(|pair| pair[0] != pair[1])
        && column.iter().all(|token| sorts(token) == first)
}

/// Whether the same tokens come up again and again, here or in another field.
fn is_name(schema: &Schema, tokens: &TokenColumns, field: FieldId) -> bool {
    let column = &tokens.columns[field];
    let distinct: HashSet<_> = column.iter().collect();
    if 3 * distinct.len() <= 2 * column.len() {
        return true;
    }
    let others =
        (0..tokens.columns.len()).filter(|&other| other != field && schema.is_symbol(other));
    others.map(|other| &tokens.columns[other]).any(|theirs| {
        let shared = theirs.iter().filter(|it| it.len() > 1 && distinct.contains(it)).count();
        shared > 1 && 2 * shared >= theirs.len().min(column.len())
    })
}

/// In a text `a` or `0` is the plainest letter. In a drawing the commonest is.
fn alphabet(counts: &BTreeMap<char, usize>) -> Vec<char> {
    let count = |letter: char| counts[&letter];
    let mut letters: Vec<_> = counts.keys().copied().collect();
    let visible = letters.iter().copied().filter(|&letter| letter != ' ');
    if visible.max_by_key(|&letter| count(letter)).is_some_and(|it| it.is_ascii_alphanumeric()) {
        letters.order_by_key(|it| (!it.is_ascii_alphanumeric(), it.is_ascii_uppercase()));
    } else {
        letters.order_by_key(|&letter| std::cmp::Reverse(count(letter)));
    }
    letters
}

/// Gives each table its count: a number in the input if one explains its length, or a hidden one.
pub fn explain_lengths(schema: &mut Schema, tokens: &TokenColumns) {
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
fn stated_length(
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
    numbers.order_by_key(|&field| {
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
