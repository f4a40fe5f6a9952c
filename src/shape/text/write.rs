//! Writes an instance as text, with one space between tokens.

use crate::shape::{FieldId, Instance, Notation, ROOT, RowPart, Schema, TableId, Times, letter};

struct TokenWriter<'a> {
    schema: &'a Schema,
    instance: &'a Instance,
    out: Vec<u8>,
    is_in_line: bool,
    /// Where the latest blank line that ends a table starts.
    blank_marker: Option<usize>,
}

/// The text of the instance's first input.
pub fn write(instance: &Instance) -> Vec<u8> {
    let schema = &*instance.schema;
    let mut writer =
        TokenWriter { schema, instance, out: Vec::new(), is_in_line: false, blank_marker: None };
    writer.row(ROOT, 0);
    let line_end = writer.line_end();
    let mut out = writer.out;
    if let Some(start) = writer.blank_marker
        && start + line_end.len() == out.len()
        && !schema.ends_with_blank_line
    {
        out.truncate(start);
    }
    if !schema.has_last_line_end && out.ends_with(line_end) {
        out.truncate(out.len() - line_end.len());
    }
    out
}

impl TokenWriter<'_> {
    fn row(&mut self, table: TableId, row: usize) {
        let schema = self.schema;
        for &item in &schema.tables[table].items {
            match item {
                RowPart::Token(field) if self.is_left_out(field, row) => {}
                RowPart::Token(field) | RowPart::Prose(field) => {
                    if self.is_in_line {
                        self.out.push(b' ');
                    }
                    self.is_in_line = true;
                    self.value(field, row);
                }
                RowPart::Rows(inner) => self.rows(inner, row),
                RowPart::LineEnd => self.end_line(),
            }
        }
    }

    fn rows(&mut self, table: TableId, parent_row: usize) {
        let wrap = self.schema.tables[table].wrap;
        for (place, row) in self.instance.nesting.group(table, parent_row).enumerate() {
            if place > 0 && wrap.is_some_and(|width| place % width == 0) {
                self.end_line();
            }
            self.row(table, row);
        }
        if let Times::Until(marker) = &self.schema.tables[table].times {
            self.blank_marker = marker.is_empty().then_some(self.out.len());
            self.out.extend(marker);
            self.end_line();
        }
    }

    fn value(&mut self, field: FieldId, row: usize) {
        let schema = self.schema;
        let value = self.instance.values[field][row];
        match schema.notation(field) {
            Notation::Number(decimals) => decimals.write(value, &mut self.out),
            Notation::Symbol => self.out.extend(&schema.symbols[value as usize]),
            Notation::Letter => letter::write(schema.alphabet[value as usize], &mut self.out),
            Notation::Word { letters } => {
                for letter in self.instance.nesting.group(schema.table_of(letters), row) {
                    self.value(letters, letter);
                }
            }
            Notation::Hidden => {}
        }
    }

    fn is_left_out(&self, word: FieldId, row: usize) -> bool {
        let letters = self.schema.optional_letters(word);
        letters.is_some_and(|letters| self.instance.nesting.group(letters, row).is_empty())
    }

    fn line_end(&self) -> &'static [u8] {
        if self.schema.has_crlf { b"\r\n" } else { b"\n" }
    }

    fn end_line(&mut self) {
        self.out.extend(self.line_end());
        self.is_in_line = false;
    }
}
