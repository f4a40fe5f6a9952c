//! Reads texts by a schema: first into a column of tokens for each field, then into values.

use std::sync::Arc;

use super::lines::SplitText;
use crate::shape::{
    FieldId, Formula, Instance, Nesting, Notation, ROOT, RowPart, Schema, TableId, Times, integer,
    letter,
};

pub struct TokenColumns<'a> {
    pub columns: Vec<Vec<&'a [u8]>>,
    pub nesting: Nesting,
}

struct TokenReader<'a, 'b> {
    schema: &'b Schema,
    text: &'b SplitText<'a>,
    tokens: &'b mut TokenColumns<'a>,
    line: usize,
    /// The place of the next token in its line.
    column: usize,
}

pub fn read(schema: &Arc<Schema>, bytes: &[u8]) -> Option<Instance> {
    TokenColumns::read(schema, &[&SplitText::new(bytes)])?.to_instance(schema)
}

impl<'a> TokenColumns<'a> {
    pub fn read(schema: &Schema, texts: &[&SplitText<'a>]) -> Option<Self> {
        Self::read_to_misfit(schema, texts).ok()
    }

    /// The error is the line, from 0, at which a text departs from the schema.
    pub fn read_to_misfit(schema: &Schema, texts: &[&SplitText<'a>]) -> Result<Self, usize> {
        let columns = vec![Vec::new(); schema.fields.len()];
        let mut tokens = Self { columns, nesting: Nesting::new(schema) };
        for text in texts {
            let mut reader = TokenReader { schema, text, tokens: &mut tokens, line: 0, column: 0 };
            if reader.row(ROOT).is_none() || reader.line < text.filled_lines {
                return Err(reader.line);
            }
        }
        tokens.nesting.push(ROOT, texts.len());
        Ok(tokens)
    }

    /// Gives the length that a formula comes to in a row of `table`, before the tokens have values.
    pub fn measurer(
        &self,
        schema: &Schema,
        table: TableId,
    ) -> impl Fn(Formula, usize) -> Option<usize> {
        let mut owners = vec![Vec::new(); schema.tables.len()];
        for outer in schema.lineage(table) {
            owners[outer] = self.nesting.owners(schema, table, outer);
        }
        move |formula, row| {
            formula
                .length(|field| integer(self.columns[field][owners[schema.table_of(field)][row]]))
        }
    }

    /// Fails on a token that the schema has no value for, and on lengths that disagree.
    pub fn to_instance(&self, schema: &Arc<Schema>) -> Option<Instance> {
        let mut instance = Instance { nesting: self.nesting.clone(), ..Instance::new(schema) };
        // A table is far quicker than a hash, and most texts have only the first few characters.
        let last = schema.alphabet.iter().max().map_or(0, |&letter| letter as usize);
        let mut letter_values = vec![None; last + 1];
        for (value, &letter) in schema.alphabet.iter().enumerate() {
            letter_values[letter as usize] = Some(value as u32);
        }
        for (field, column) in self.columns.iter().enumerate() {
            let tokens = column.iter();
            instance.values[field] = match schema.notation(field) {
                Notation::Number(decimals) => tokens.map(|token| decimals.parse(token)).collect(),
                Notation::Symbol => tokens.map(|token| schema.symbol(token)).collect(),
                Notation::Word { letters } => {
                    let text = tokens.flat_map(|token| letter::letters(token));
                    let values =
                        text.map(|letter| letter_values.get(letter as usize)?.map(i64::from));
                    instance.values[letters] = values.collect::<Option<_>>()?;
                    Some(vec![0; column.len()])
                }
                Notation::Letter | Notation::Hidden => continue,
            }?;
        }
        instance.fill_hidden_counts();
        instance.counts_agree().then_some(instance)
    }
}

impl<'a> TokenReader<'a, '_> {
    fn row(&mut self, table: TableId) -> Option<()> {
        let schema = self.schema;
        for &item in &schema.tables[table].items {
            let line = self.text.line(self.line);
            match item {
                RowPart::Token(field) if self.is_left_out(field) => {
                    self.push(field, &line?.bytes[..0]);
                }
                RowPart::Token(field) => {
                    self.push(field, self.text.tokens(line?).get(self.column)?);
                    self.column += 1;
                }
                RowPart::Prose(field) => {
                    self.push(field, line?.bytes);
                    self.column = line?.width();
                }
                RowPart::Rows(inner) => self.rows(inner)?,
                RowPart::LineEnd => {
                    if self.column < line?.width() {
                        return None;
                    }
                    self.line += 1;
                    self.column = 0;
                }
            }
        }
        Some(())
    }

    fn rows(&mut self, table: TableId) -> Option<()> {
        let times = &self.schema.tables[table].times;
        let length = match times {
            Times::Given(formula) => Some(self.length(*formula)?),
            Times::Fixed(count) => Some(*count),
            Times::Kind { field, key } => Some(usize::from(self.latest(*field)? == key)),
            _ => None,
        };
        let mut count = 0;
        while length.map_or_else(|| self.has_more(times), |length| Some(count < length))? {
            let is_wrapped = count > 0 && self.schema.tables[table].wrap.is_some();
            if is_wrapped && self.column == self.text.line(self.line)?.width() {
                self.line += 1;
                self.column = 0;
            }
            let start = (self.line, self.column);
            self.row(table)?;
            if start == (self.line, self.column) && !matches!(times, Times::Kind { .. }) {
                return None;
            }
            count += 1;
        }
        if matches!(times, Times::Until(_)) {
            self.line += 1;
        }
        self.tokens.nesting.push(table, count);
        Some(())
    }

    fn latest(&self, field: FieldId) -> Option<&'a [u8]> {
        self.tokens.columns[field].last().copied()
    }

    fn length(&self, formula: Formula) -> Option<usize> {
        formula.length(|field| integer(self.latest(field)?))
    }

    fn is_left_out(&self, word: FieldId) -> bool {
        let Some(letters) = self.schema.optional_letters(word) else { return false };
        match self.schema.tables[letters].times {
            Times::Given(formula) => self.length(formula) == Some(0),
            ref times => *times == Times::Fixed(0),
        }
    }

    fn has_more(&self, times: &Times) -> Option<bool> {
        match times {
            Times::RestOfLine => Some(self.column < self.text.line(self.line)?.width()),
            _ => self.text.goes_on(times, self.line),
        }
    }

    fn push(&mut self, field: FieldId, token: &'a [u8]) {
        self.tokens.columns[field].push(token);
        if let Notation::Word { letters } = self.schema.notation(field) {
            self.tokens.nesting.push(self.schema.table_of(letters), letter::count(token));
        }
    }
}
