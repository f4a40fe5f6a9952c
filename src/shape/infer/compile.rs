//! Turns a layout into tables. What the tokens are, and which lengths agree, is settled afterwards.

use super::layout::{LayoutStep, LinePattern};
use crate::shape::{FieldId, Formula, Notation, ROOT, RowPart, Schema, TableId, Times};

#[derive(Default)]
struct Compiler {
    schema: Schema,
    /// The fields that the layout's formulas name, in their order.
    scope: Vec<FieldId>,
}

pub fn compile(steps: &[LayoutStep]) -> Schema {
    let mut compiler = Compiler::default();
    compiler.schema.add_table(ROOT, Times::Fixed(1));
    compiler.steps(steps, ROOT);
    compiler.schema
}

impl Compiler {
    fn steps(&mut self, steps: &[LayoutStep], table: TableId) {
        let in_scope = self.scope.len();
        for step in steps {
            match step {
                LayoutStep::Line(pattern) => {
                    self.pattern(pattern, 0, table);
                    self.schema.tables[table].items.push(RowPart::LineEnd);
                }
                LayoutStep::Repeat { times, body } => {
                    let times = match times {
                        Times::Given(formula) => self.given(*formula),
                        other => other.clone(),
                    };
                    let inner = self.schema.add_rows(table, times);
                    self.steps(body, inner);
                }
            }
        }
        self.scope.truncate(in_scope);
    }

    /// Adds what follows the first `skipped` fields of a line.
    fn pattern(&mut self, pattern: &LinePattern, skipped: usize, table: TableId) {
        match pattern {
            LinePattern::Fields(width) => self.head(width - skipped, table),
            LinePattern::List { head, length, group } => {
                self.head(head - skipped, table);
                let times = length.map_or(Times::RestOfLine, |formula| self.given(formula));
                let list = self.schema.add_rows(table, times);
                for _ in 0..*group {
                    self.schema.add_token(list);
                }
            }
            LinePattern::Wrapped { length, width } => {
                let list = self.schema.add_rows(table, self.given(*length));
                self.schema.tables[list].wrap = Some(*width);
                self.schema.add_token(list);
            }
            LinePattern::Kinds(kinds) => {
                let field = self.schema.add_token(table);
                let in_scope = self.scope.len();
                for (key, pattern) in kinds.clone() {
                    self.scope.push(field);
                    let inner = self.schema.add_rows(table, Times::Kind { field, key });
                    self.pattern(&pattern, 1, inner);
                    self.scope.truncate(in_scope);
                }
            }
            LinePattern::Prose => {
                let field = self.schema.add_field(table, Notation::Symbol);
                self.schema.tables[table].items.push(RowPart::Prose(field));
            }
        }
    }

    fn given(&self, formula: Formula) -> Times {
        Times::Given(formula.renamed(|place| self.scope[place]))
    }

    fn head(&mut self, width: usize, table: TableId) {
        for _ in 0..width {
            let field = self.schema.add_token(table);
            self.scope.push(field);
        }
    }
}
