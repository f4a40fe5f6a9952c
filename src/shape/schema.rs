//! An input's structure as nested tables: whatever repeats is a table, and each token is a field.
//!
//! Cases, lines, the items of a list and the letters of a word are all rows of tables, so one way of
//! cutting serves them all. A length that the input does not state gets a hidden count.

use std::ops::Range;

use super::formula::Formula;
use super::letter;
use super::number::Decimals;
use crate::base::display::escape::visible;
use crate::base::display::human::grouped;

pub type TableId = usize;
pub type FieldId = usize;

/// The table with one row for each input. Every other table comes after its parent.
pub const ROOT: TableId = 0;
/// No problem asks for a fixed number of things larger than this: the squares of a sudoku.
pub const MAX_FIXED: usize = 81;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    pub tables: Vec<RowTable>,
    pub fields: Vec<Field>,
    /// The sorted tokens that [`Notation::Symbol`] stands for.
    pub symbols: Vec<Vec<u8>>,
    /// The characters that [`Notation::Letter`] stands for, the plainest first.
    pub alphabet: Vec<char>,
    pub has_crlf: bool,
    pub has_last_line_end: bool,
    pub ends_with_blank_line: bool,
    /// A statement may allow a word of no letters. Samples alone are never evidence for one.
    pub allows_empty_words: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RowTable {
    pub parent: TableId,
    pub times: Times,
    /// Only the root and the kinds have none.
    pub count: Option<Count>,
    pub items: Vec<RowPart>,
    /// A list that goes on over several lines is written with this many items in each.
    pub wrap: Option<usize>,
}

/// A table has `field + plus` rows in each row of its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub field: FieldId,
    pub plus: i64,
}

/// How a reader knows where a table ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Times {
    /// By numbers in the input.
    Given(Formula),
    Fixed(usize),
    /// Until the end of the input, but for `spare` lines.
    ToEnd {
        spare: usize,
    },
    /// Until this line, which may be blank.
    Until(Vec<u8>),
    RestOfLine,
    RestOfWord,
    /// One row if the field is `key`, and none otherwise.
    Kind {
        field: FieldId,
        key: Vec<u8>,
    },
}

/// What a row is written as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowPart {
    Token(FieldId),
    /// A whole line, with its spaces.
    Prose(FieldId),
    Rows(TableId),
    LineEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// No two fields have the same.
    pub name: String,
    pub table: TableId,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Number(Decimals),
    /// A token that is only ever replaced whole, by another that was seen.
    Symbol,
    /// A token whose letters are the field `letters`, in a table of their own.
    Word {
        letters: FieldId,
    },
    Letter,
    /// A count that is not written.
    Hidden,
}

impl Schema {
    pub fn table_of(&self, field: FieldId) -> TableId {
        self.fields[field].table
    }

    pub fn notation(&self, field: FieldId) -> Notation {
        self.fields[field].notation
    }

    pub fn parent_of(&self, table: TableId) -> TableId {
        self.tables[table].parent
    }

    pub fn field_ids(&self) -> Range<FieldId> {
        0..self.fields.len()
    }

    pub fn fields_where(&self, is_wanted: impl Fn(FieldId) -> bool) -> Vec<FieldId> {
        self.field_ids().filter(|&field| is_wanted(field)).collect()
    }

    pub fn fields_of(&self, table: TableId) -> impl Iterator<Item = FieldId> {
        self.field_ids().filter(move |&field| self.table_of(field) == table)
    }

    pub fn is_beside(&self, field: FieldId, other: FieldId) -> bool {
        self.table_of(field) == self.table_of(other)
    }

    /// Whether an input or a case has only one.
    pub fn is_scalar(&self, field: FieldId) -> bool {
        self.table_of(field) == ROOT || self.is_block(self.table_of(field))
    }

    pub fn is_hidden(&self, field: FieldId) -> bool {
        self.notation(field) == Notation::Hidden
    }

    /// Whether the field is the length that a formula gives.
    pub fn is_computed(&self, field: FieldId) -> bool {
        self.counted_by(field).any(|table| self.formula(table).is_some())
    }

    pub fn is_length(&self, field: FieldId) -> bool {
        self.is_count(field) || self.gives_length(field)
    }

    pub fn letters_of(&self, word: FieldId) -> Option<FieldId> {
        match self.notation(word) {
            Notation::Word { letters } => Some(letters),
            _ => None,
        }
    }

    /// The table of the word's letters, if the word is left out where its stated length is 0.
    pub fn optional_letters(&self, word: FieldId) -> Option<TableId> {
        let table = self.table_of(self.letters_of(word)?);
        (self.allows_empty_words && self.tables[table].times != Times::RestOfWord).then_some(table)
    }

    /// The table itself, then its parent, and so on up to the root.
    pub fn lineage(&self, table: TableId) -> impl Iterator<Item = TableId> {
        std::iter::successors(Some(table), |&table| {
            (table != ROOT).then(|| self.tables[table].parent)
        })
    }

    /// Whether `outer` is the table itself, or one around it.
    pub fn is_within(&self, table: TableId, outer: TableId) -> bool {
        self.lineage(table).any(|around| around == outer)
    }

    /// Whether each row of `table` sees one value of `field`.
    pub fn is_in_scope(&self, field: FieldId, table: TableId) -> bool {
        self.is_within(table, self.table_of(field))
    }

    pub fn count_of(&self, table: TableId) -> Option<FieldId> {
        self.tables[table].count.map(|count| count.field)
    }

    /// The counts of the field's table and of those around it, the innermost first.
    pub fn counts_around(&self, field: FieldId) -> impl Iterator<Item = Count> {
        self.lineage(self.table_of(field)).filter_map(|table| self.tables[table].count)
    }

    pub fn counted_by(&self, field: FieldId) -> impl Iterator<Item = TableId> {
        (0..self.tables.len()).filter(move |&table| self.count_of(table) == Some(field))
    }

    pub fn is_count(&self, field: FieldId) -> bool {
        self.counted_by(field).next().is_some()
    }

    /// Whether the field is part of the formula for some length.
    pub fn gives_length(&self, field: FieldId) -> bool {
        self.tables.iter().any(|table| {
            matches!(table.times, Times::Given(formula) if formula.first == field || formula.second == field)
        })
    }

    pub fn is_symbol(&self, field: FieldId) -> bool {
        self.fields[field].notation == Notation::Symbol
    }

    /// Whether the field says what kind its line is.
    pub fn is_key(&self, key: FieldId) -> bool {
        self.tables
            .iter()
            .any(|table| matches!(table.times, Times::Kind { field, .. } if field == key))
    }

    /// Whether the field's values can change while the rest of the input stays as it is.
    pub fn is_editable(&self, field: FieldId) -> bool {
        self.letters_of(field).is_none() && !self.is_count(field) && !self.is_key(field)
    }

    pub fn is_integer(&self, field: FieldId) -> bool {
        matches!(self.fields[field].notation, Notation::Number(Decimals::NONE) | Notation::Hidden)
    }

    pub fn can_index(&self, field: FieldId) -> bool {
        self.is_integer(field) && self.is_editable(field)
    }

    /// The value that is written as 1, if the field is a number.
    pub fn unit(&self, field: FieldId) -> Option<i64> {
        match self.fields[field].notation {
            Notation::Number(decimals) => Some(decimals.unit()),
            Notation::Hidden => Some(1),
            _ => None,
        }
    }

    /// Whether a row spans several lines, as a test case does.
    pub fn is_block(&self, table: TableId) -> bool {
        let ends_line = |item: &RowPart| match *item {
            RowPart::Rows(inner) => self.tables[inner].items.contains(&RowPart::LineEnd),
            other => other == RowPart::LineEnd,
        };
        self.tables[table].items.iter().filter(|item| ends_line(item)).count() > 1
    }

    /// Whether the field counts test cases, or other blocks.
    pub fn is_cases(&self, size: FieldId) -> bool {
        self.counted_by(size).any(|table| self.is_block(table))
    }

    /// Whether the rows go on until a marker or the end of the input.
    pub fn is_open_ended(&self, table: TableId) -> bool {
        matches!(self.tables[table].times, Times::Until(_) | Times::ToEnd { .. })
    }

    /// Whether the table is the inner one of a grid: as long in each row of its parent.
    pub fn is_grid(&self, table: TableId) -> bool {
        let parent = self.tables[table].parent;
        let is_shared = self.count_of(table).is_some_and(|count| self.table_of(count) != parent);
        is_shared && self.count_of(parent).is_some()
    }

    /// Whether it is a grid, and not just a list that is as long in each case.
    pub fn is_matrix(&self, table: TableId) -> bool {
        self.is_grid(table) && !self.is_block(self.parent_of(table))
    }

    /// The formula for a table whose length is more than a count, such as `2n` or `nm`.
    pub fn formula(&self, table: TableId) -> Option<Formula> {
        match self.tables[table].times {
            Times::Given(formula) if !formula.is_count() => Some(formula),
            _ => None,
        }
    }

    pub fn symbol(&self, token: &[u8]) -> Option<i64> {
        let place = self.symbols.binary_search_by(|symbol| symbol.as_slice().cmp(token));
        place.ok().map(|place| place as i64)
    }

    pub fn letter(&self, letter: u8) -> Option<i64> {
        Some(self.alphabet.iter().position(|&known| known == char::from(letter))? as i64)
    }

    /// The field that `table` holds the letters of.
    pub fn word_in(&self, table: TableId) -> Option<FieldId> {
        let letters = self.fields_of(table).next()?;
        self.field_ids().find(|&word| self.letters_of(word) == Some(letters))
    }

    /// The word that the field has the letters or the hidden length of.
    pub fn word_of(&self, field: FieldId) -> Option<FieldId> {
        match self.fields[field].notation {
            Notation::Letter => self.word_in(self.table_of(field)),
            Notation::Hidden => self.counted_by(field).find_map(|table| self.word_in(table)),
            _ => None,
        }
    }

    /// A value of the field, for people to read.
    pub fn shown(&self, field: FieldId, value: i64) -> String {
        let mut written = Vec::new();
        match self.fields[field].notation {
            Notation::Letter => letter::write(self.alphabet[value as usize], &mut written),
            Notation::Symbol => {
                written.extend(self.symbols.get(value as usize).into_iter().flatten())
            }
            Notation::Number(decimals) if !self.is_integer(field) => {
                decimals.write(value, &mut written)
            }
            _ if value < 0 => return format!("-{}", grouped(value.unsigned_abs())),
            _ => return grouped(value as u64),
        }
        visible(&written)
    }

    /// Makes a word of the field, and returns its letters.
    pub fn spell_out(&mut self, field: FieldId) -> FieldId {
        let table = self.add_table(self.table_of(field), Times::RestOfWord);
        let letters = self.add_field(table, Notation::Letter);
        self.fields[field].notation = Notation::Word { letters };
        letters
    }

    /// Adds a value at the end of the table's row. It is a symbol until its notation is chosen.
    pub fn add_token(&mut self, table: TableId) -> FieldId {
        let field = self.add_field(table, Notation::Symbol);
        self.tables[table].items.push(RowPart::Token(field));
        field
    }

    /// Adds a table at the end of its parent's row.
    pub fn add_rows(&mut self, parent: TableId, times: Times) -> TableId {
        let table = self.add_table(parent, times);
        self.tables[parent].items.push(RowPart::Rows(table));
        table
    }

    /// The field is named by its number, which a source that knows better may change.
    pub fn add_field(&mut self, table: TableId, notation: Notation) -> FieldId {
        let name = format!("x{}", self.fields.len() + 1);
        self.fields.push(Field { name, table, notation });
        self.fields.len() - 1
    }

    /// Gives the table the count that its `times` state, or else a `hidden` one. A kind has none.
    pub fn settle_count(&mut self, table: TableId, hidden: impl FnOnce(&mut Self) -> FieldId) {
        self.tables[table].count = Some(match self.tables[table].times {
            Times::Kind { .. } => return,
            Times::Given(formula) if formula.is_count() => {
                Count { field: formula.first, plus: formula.plus }
            }
            _ => Count { field: hidden(self), plus: 0 },
        });
    }

    pub fn add_table(&mut self, parent: TableId, times: Times) -> TableId {
        self.tables.push(RowTable { parent, times, count: None, items: Vec::new(), wrap: None });
        self.tables.len() - 1
    }
}
