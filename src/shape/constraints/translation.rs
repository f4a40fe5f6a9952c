//! Turns a comparison of named terms into an inequality between fields.

use super::fields::NamedSchema;
use super::terms::{Term, Variable};
use crate::model::BoundOrigin;
use crate::shape::rules::{Expression, Inequality, Operator, Relation};
use crate::shape::{FieldId, ROOT, TableId};

/// One comparison on its way from names to fields.
pub struct Translation<'a> {
    named: &'a NamedSchema,
    /// Of several fields with one name, this one is meant, or one in its table.
    near: FieldId,
    /// The fields so far that are outside sums.
    fields: Vec<FieldId>,
    /// The field of a sum, and the table that has one such sum in each row.
    within: Option<(FieldId, TableId)>,
}

impl<'a> Translation<'a> {
    pub fn new(named: &'a NamedSchema, near: FieldId) -> Self {
        Self { named, near, fields: Vec::new(), within: None }
    }

    pub fn compare(
        mut self,
        one: &Term,
        mut relation: Relation,
        other: &Term,
    ) -> Option<Inequality> {
        let schema = &self.named.schema;
        let variables = [one.variables(), other.variables()].concat();
        let mut units = variables.iter().filter_map(|name| schema.unit(self.field(name)?));
        let unit = units.next().unwrap_or(1);
        if units.any(|next| next != unit) {
            return None;
        }
        let mut left = self.expression(one, unit)?;
        let mut right = self.expression(other, unit)?;
        let tables = self.fields.iter().map(|&field| (field, schema.table_of(field)));
        let tables: Vec<_> = tables.chain(self.within).collect();
        let &(field, table) = tables.iter().max_by_key(|&&(field, table)| (table, field))?;
        if !tables.iter().all(|&(_, outer)| schema.is_within(table, outer)) {
            return None;
        }
        let is_alone = |side: &Expression| matches!(side, Expression::Field(_));
        if right == Expression::Field(field)
            || is_alone(&right) && !is_alone(&left)
            || matches!(left, Expression::Number(_))
        {
            (left, relation, right) = (right, relation.reversed(), left);
        }
        // Division rounds down, but `m < n/2` and `m >= n/2` hold as if it rounded up.
        if let Expression::Binary(Operator::Divide, above, below) = &mut right
            && let Expression::Number(divisor @ 1..) = **below
            && matches!(relation, Relation::Less | Relation::AtLeast)
        {
            **above = above.clone().plus(divisor - 1);
        }
        let field = if let Expression::Field(alone) = left { alone } else { field };
        Some(Inequality { table, field, left, relation, right, origin: BoundOrigin::Stated })
    }

    fn field(&self, name: &Variable) -> Option<FieldId> {
        let schema = &self.named.schema;
        let distance = |&field: &FieldId| {
            (field != self.near, schema.table_of(field) != schema.table_of(self.near))
        };
        let field = self.named.named(name).into_iter().min_by_key(distance)?;
        let is_general = name.is_general() && name.index.windows(2).all(|pair| pair[0] != pair[1]);
        let full_name = name.full_name();
        let is_own =
            full_name != name.name && schema.fields[field].name.trim_end_matches('\'') == full_name;
        (is_general || is_own).then_some(field)
    }

    /// A constant counts in `unit`, as the decimals that it is compared with do.
    fn expression(&mut self, term: &Term, unit: i64) -> Option<Expression> {
        let named = self.named;
        let schema = &named.schema;
        match term {
            Term::Whole(value) => Some(Expression::Number(value.saturating_mul(unit))),
            Term::Real(value) => {
                let scaled = value * unit as f64;
                ((scaled - scaled.round()).abs() < 1e-3 && (scaled.abs() > 0.5 || *value == 0.0))
                    .then_some(Expression::Number(scaled.round() as i64))
            }
            Term::Name(name) if name.name == "i" && named.named(name).is_empty() => {
                let table = schema.table_of(self.near);
                self.fields.push(self.near);
                (table != ROOT)
                    .then(|| Expression::RowPlace(table).plus(named.first_subscript(table)))
            }
            Term::Name(name) => match named.product(name) {
                Some(product) => self.expression(&product, unit),
                None => self.used(self.field(name).filter(|&field| schema.unit(field).is_some())?),
            },
            Term::Bars(word) if named.is_word(word) => {
                let letters = named.schema.letters_of(self.field(word.variables()[0])?)?;
                let count = schema.tables[schema.table_of(letters)].count?;
                let length = self.used(count.field)?;
                Some(if count.plus == 0 { length } else { length.plus(count.plus) })
            }
            Term::Bars(inner) => {
                let value = self.expression(inner, unit)?;
                let negated = value.clone().times(Expression::Number(-1));
                Some(Expression::binary(Operator::Max, value, negated))
            }
            Term::Sum { term, is_over_cases } if self.within.is_none() => {
                let outside = std::mem::take(&mut self.fields);
                let summed = self.expression(term, unit).filter(|_| self.within.is_none())?;
                let inside = std::mem::replace(&mut self.fields, outside);
                // The rows of a grid share the field of their length, but each adds to the sum.
                let names = term.variables().into_iter().filter_map(|name| self.field(name));
                let over = names.chain(inside.clone()).map(|field| schema.table_of(field)).max()?;
                let within = if *is_over_cases { ROOT } else { schema.parent_of(over) };
                self.within = Some((*inside.iter().max()?, within));
                let is_seen = inside.iter().all(|&field| schema.is_in_scope(field, over));
                (is_seen && over != ROOT).then(|| summed.sum(over))
            }
            Term::Binary(operator, left, right)
                if unit == 1 || matches!(operator, Operator::Add | Operator::Subtract) =>
            {
                let left = self.expression(left, unit)?;
                Some(Expression::binary(*operator, left, self.expression(right, unit)?))
            }
            _ => None,
        }
    }

    fn used(&mut self, field: FieldId) -> Option<Expression> {
        self.fields.push(field);
        Some(Expression::Field(field))
    }
}
