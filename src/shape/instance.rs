//! Inputs as columns of values: one for each field, in the order of the text.

use std::ops::Range;
use std::sync::Arc;

use super::number::MAX_VALUE;
use super::schema::{FieldId, Notation, ROOT, Schema, TableId, Times};

#[derive(Clone)]
pub struct Instance {
    pub schema: Arc<Schema>,
    /// For each field, a value for each row of its table.
    pub values: Vec<Vec<i64>>,
    pub nesting: Nesting,
}

/// Which rows of each table belong to which row of its parent. Those of one row are a group.
#[derive(Clone)]
pub struct Nesting {
    /// For each table, where each group starts, and where the last one ends.
    bounds: Vec<Vec<usize>>,
}

impl Nesting {
    pub fn new(schema: &Schema) -> Self {
        Self { bounds: vec![vec![0]; schema.tables.len()] }
    }

    pub fn add_table(&mut self) {
        self.bounds.push(vec![0]);
    }

    pub fn lengths(&self, table: TableId) -> Vec<usize> {
        self.groups(table).map(|rows| rows.len()).collect()
    }

    /// Adds a group of each length.
    pub fn extend(&mut self, table: TableId, lengths: impl IntoIterator<Item = usize>) {
        lengths.into_iter().for_each(|length| self.push(table, length));
    }

    /// Adds a group of `length` rows.
    pub fn push(&mut self, table: TableId, length: usize) {
        let end = self.rows(table) + length;
        self.bounds[table].push(end);
    }

    pub fn rows(&self, table: TableId) -> usize {
        self.bounds[table].last().copied().unwrap_or(0)
    }

    pub fn group(&self, table: TableId, parent_row: usize) -> Range<usize> {
        self.bounds[table][parent_row]..self.bounds[table][parent_row + 1]
    }

    pub fn groups(&self, table: TableId) -> impl Iterator<Item = Range<usize>> + Clone {
        self.bounds[table].windows(2).map(|pair| pair[0]..pair[1])
    }

    /// For each row of `outer`, the rows of `table` that lie within it.
    pub fn spans(&self, schema: &Schema, table: TableId, outer: TableId) -> Vec<Range<usize>> {
        let between: Vec<_> = schema.lineage(table).take_while(|&inner| inner != outer).collect();
        let start =
            |row: usize| between.iter().rev().fold(row, |row, &inner| self.bounds[inner][row]);
        (0..self.rows(outer)).map(|row| start(row)..start(row + 1)).collect()
    }

    /// For each row of `table`, the row of `outer` that it lies within.
    pub fn owners(&self, schema: &Schema, table: TableId, outer: TableId) -> Vec<usize> {
        let mut owners = Vec::with_capacity(self.rows(table));
        for (owner, span) in self.spans(schema, table, outer).into_iter().enumerate() {
            owners.resize(span.end, owner);
        }
        owners
    }
}

impl Instance {
    /// With no rows, to be filled one table at a time.
    pub fn new(schema: &Arc<Schema>) -> Self {
        let values = vec![Vec::new(); schema.fields.len()];
        Self { schema: Arc::clone(schema), values, nesting: Nesting::new(schema) }
    }

    pub fn rows(&self, table: TableId) -> usize {
        self.nesting.rows(table)
    }

    pub fn spans(&self, table: TableId, outer: TableId) -> Vec<Range<usize>> {
        self.nesting.spans(&self.schema, table, outer)
    }

    /// The most rows that `table` has in a row of `outer`.
    pub fn longest(&self, table: TableId, outer: TableId) -> usize {
        self.spans(table, outer).iter().map(Range::len).max().unwrap_or(0)
    }

    pub fn spans_of(&self, field: FieldId, outer: TableId) -> Vec<Range<usize>> {
        self.spans(self.schema.table_of(field), outer)
    }

    pub fn owners(&self, table: TableId, outer: TableId) -> Vec<usize> {
        self.nesting.owners(&self.schema, table, outer)
    }

    /// The sum of the field's positive values.
    pub fn total(&self, field: FieldId) -> i64 {
        self.values[field].iter().fold(0, |total, &value| total.saturating_add(value.max(0)))
    }

    pub fn value_count(&self) -> usize {
        self.values.iter().map(Vec::len).sum()
    }

    /// The rows of the field's table, by the row of its parent.
    pub fn groups_of(&self, field: FieldId) -> Vec<Range<usize>> {
        self.nesting.groups(self.schema.table_of(field)).collect()
    }

    /// The field's values, by the row of its table's parent.
    pub fn lists(&self, field: FieldId) -> impl Iterator<Item = &[i64]> + Clone {
        self.nesting.groups(self.schema.table_of(field)).map(move |rows| &self.values[field][rows])
    }

    /// The value of `field` that each row of `table` sees.
    pub fn seen_from(&self, table: TableId, field: FieldId) -> Vec<i64> {
        let spans = self.spans(table, self.schema.table_of(field));
        let mut seen = Vec::with_capacity(self.rows(table));
        for (span, &value) in spans.iter().zip(&self.values[field]) {
            seen.resize(span.end, value);
        }
        seen
    }

    /// Each value of `field`, with the value of `other` that its row sees.
    pub fn pairs(&self, field: FieldId, other: FieldId) -> impl Iterator<Item = (i64, i64)> {
        self.values[field].iter().copied().zip(self.seen_from(self.schema.table_of(field), other))
    }

    /// Removes the rows that are `gone`, with all within them. The counts are left to the caller.
    pub fn remove_rows(&mut self, table: TableId, gone: &[bool]) {
        let schema = Arc::clone(&self.schema);
        for inner in (1..schema.tables.len()).filter(|&inner| schema.parent_of(inner) == table) {
            let owners = self.owners(inner, table).into_iter();
            self.remove_rows(inner, &Vec::from_iter(owners.map(|row| gone[row])));
            let mut is_kept = std::iter::once(true).chain(gone.iter().map(|gone| !gone));
            self.nesting.bounds[inner].retain(|_| is_kept.next() == Some(true));
        }
        for field in schema.fields_of(table) {
            let mut gone = gone.iter();
            self.values[field].retain(|_| gone.next() == Some(&false));
        }
        let old = std::mem::replace(&mut self.nesting.bounds[table], vec![0]);
        for pair in old.windows(2) {
            self.nesting.push(table, gone[pair[0]..pair[1]].iter().filter(|gone| !**gone).count());
        }
    }

    pub fn fill_hidden_counts(&mut self) {
        let schema = Arc::clone(&self.schema);
        for field in schema.fields_where(|field| schema.is_hidden(field)) {
            let Some(table) = schema.counted_by(field).next() else { continue };
            let lengths = self.nesting.lengths(table);
            let spans = self.spans(schema.parent_of(table), schema.table_of(field)).into_iter();
            let firsts = spans.map(|rows| lengths[rows].first().map_or(1, |&length| length as i64));
            self.values[field] = firsts.collect();
        }
    }

    /// The lengths that its formula asks of the groups of `table`, if it has one that gives any.
    pub fn computed_lengths(&self, table: TableId) -> Option<Vec<usize>> {
        let formula = self.schema.formula(table)?;
        let parent = self.schema.parent_of(table);
        let firsts = self.seen_from(parent, formula.first);
        let seconds = self.seen_from(parent, formula.second);
        firsts.into_iter().zip(seconds).map(|(one, other)| formula.length_of(one, other)).collect()
    }

    /// The length of each group of `table`, by the fields that are filled already.
    pub fn next_lengths(&mut self, table: TableId) -> Option<Vec<usize>> {
        let schema = Arc::clone(&self.schema);
        let parent = schema.parent_of(table);
        if let Times::Kind { field, key } = &schema.tables[table].times {
            let key = schema.symbol(key);
            let values = self.seen_from(parent, *field);
            return Some(values.into_iter().map(|value| usize::from(Some(value) == key)).collect());
        }
        let Some(count) = schema.tables[table].count else { return Some(vec![1]) };
        if schema.formula(table).is_none() {
            let counts = self.seen_from(parent, count.field).into_iter();
            return Some(counts.map(|value| (value + count.plus).max(0) as usize).collect());
        }
        let lengths = self.computed_lengths(table)?;
        let owners = self.owners(parent, schema.table_of(count.field));
        for (owner, &length) in owners.into_iter().zip(&lengths) {
            self.values[count.field][owner] = length as i64;
        }
        Some(lengths)
    }

    /// Whether it can be written, and would read the same.
    pub fn is_sound(&self) -> bool {
        let is_writable = |(field, values): (FieldId, &Vec<i64>)| {
            let known = match self.schema.notation(field) {
                Notation::Symbol => 0..self.schema.symbols.len() as i64,
                Notation::Letter => 0..self.schema.alphabet.len() as i64,
                _ => -MAX_VALUE..MAX_VALUE + 1,
            };
            values.iter().all(|value| known.contains(value))
        };
        self.values.iter().enumerate().all(is_writable) && self.counts_agree()
    }

    /// How far the values are from zero, all told. Of two texts as long, the lighter is the plainer.
    pub fn weight(&self) -> u128 {
        self.values.iter().flatten().map(|value| u128::from(value.unsigned_abs())).sum()
    }

    /// Whether every table is as long as its count and its formula say.
    pub fn counts_agree(&self) -> bool {
        (ROOT + 1..self.schema.tables.len()).all(|table| {
            let Some(count) = self.schema.tables[table].count else { return true };
            let lengths = self.nesting.groups(table).map(|rows| rows.len());
            let counts = self.seen_from(self.schema.parent_of(table), count.field);
            let is_computed = self.schema.formula(table).is_none()
                || self.computed_lengths(table).is_some_and(|wanted| lengths.clone().eq(wanted));
            is_computed
                && lengths.zip(counts).all(|(length, value)| length as i64 == value + count.plus)
        })
    }
}
