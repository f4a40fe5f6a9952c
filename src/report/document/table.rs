//! A table of plain text.

use super::sentence::Emphasis;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

pub struct TextTable {
    pub columns: Vec<TextColumn>,
    pub rows: Vec<TextRow>,
}

pub struct TextColumn {
    pub align: Align,
    pub heading: String,
}

pub struct TextRow {
    pub emphasis: Emphasis,
    pub fields: Vec<String>,
}

impl TextTable {
    pub fn new(columns: &[(Align, &str)]) -> Self {
        let columns =
            columns.iter().map(|&(align, text)| TextColumn { align, heading: text.into() });
        Self { columns: columns.collect(), rows: Vec::new() }
    }

    /// Fields that are left out at the end are empty.
    pub fn add<S: Into<String>>(
        &mut self,
        emphasis: Emphasis,
        fields: impl IntoIterator<Item = S>,
    ) {
        let mut fields: Vec<String> = fields.into_iter().map(Into::into).collect();
        fields.resize(self.columns.len(), String::new());
        self.rows.push(TextRow { emphasis, fields });
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.fields[column].is_empty()) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.fields.remove(column);
                }
            }
        }
        self
    }
}
