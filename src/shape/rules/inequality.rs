//! Limits that bind several fields, such as `m ≤ n(n−1)/2`, `p_i < i` and a sum over the cases.

use super::domain::Interval;
use super::expression::{Expression, Operator};
use super::relation::Relation;
use super::set::{InputFact, Rules};
use crate::model::BoundOrigin;
use crate::shape::{FieldId, Instance, ROOT, Schema, TableId};

/// It holds in every row of `table`.
#[derive(Clone, Debug)]
pub struct Inequality {
    pub table: TableId,
    /// The field that it is mainly about.
    pub field: FieldId,
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    pub origin: BoundOrigin,
}

impl Inequality {
    /// It is mainly about the field on its left, if one is there alone.
    pub fn new(table: TableId, left: Expression, relation: Relation, right: Expression) -> Self {
        let field = if let Expression::Field(field) = left { field } else { 0 };
        Self { table, field, left, relation, right, origin: BoundOrigin::Guessed }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.left.mentions(field) || self.right.mentions(field)
    }

    /// As it is written, and from right to left.
    pub fn both_ways(&self) -> [(&Expression, Relation, &Expression); 2] {
        [
            (&self.left, self.relation, &self.right),
            (&self.right, self.relation.reversed(), &self.left),
        ]
    }

    /// As `field relation bound`, if the field is alone on one side.
    pub fn solved_for(&self, field: FieldId) -> Option<(Relation, &Expression)> {
        let mut ways = self.both_ways().into_iter();
        ways.find(|way| *way.0 == Expression::Field(field)).map(|way| (way.1, way.2))
    }

    /// The first row in which it does not hold, and the value of its left side there.
    pub fn first_breach(&self, instance: &Instance) -> Option<(usize, i64)> {
        let lefts = self.left.values(instance, self.table);
        let rights = self.right.values(instance, self.table);
        let row = (0..lefts.len()).find(|&row| !self.relation.holds(lefts[row], rights[row]))?;
        Some((row, lefts[row]))
    }
}

impl InputFact for Inequality {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        self.first_breach(instance).is_none()
    }

    fn is_structural(&self, _rules: &Rules) -> bool {
        true
    }
}

/// A bound beyond this is no bound.
pub const OPEN: i64 = i64::MAX / 2;

/// Works out limits with no input at hand, from the interval that each field lies in.
///
/// It takes every row of a table to be alike, so that a sum is a product.
#[derive(Clone, Copy)]
pub struct Intervals<'a> {
    pub schema: &'a Schema,
    pub fields: &'a [Interval],
}

impl Intervals<'_> {
    pub fn may_hold(self, limit: &Inequality) -> bool {
        let [left, right] = [&limit.left, &limit.right].map(|side| self.of(side, limit.table));
        let is_sum = matches!(limit.left, Expression::Sum { .. });
        let holds = match limit.relation {
            // An exact sum is made up afterwards, from rows that differ.
            Relation::Equal => left[0] <= right[1] && (is_sum || right[0] <= left[1]),
            relation => relation.holds(left[0], right[1]) || relation.holds(left[1], right[0]),
        };
        holds || self.rows(limit.table, ROOT)[0] == 0
    }

    /// In a row of `table`.
    pub fn of(self, expression: &Expression, table: TableId) -> Interval {
        match expression {
            Expression::Number(value) => [*value; 2],
            Expression::Field(field) if self.schema.is_hidden(*field) => {
                let mut tables = self.schema.counted_by(*field);
                let computed = tables.find(|&table| self.schema.formula(table).is_some());
                computed.map_or(self.fields[*field], |table| self.length(table))
            }
            Expression::Field(field) => self.fields[*field],
            Expression::RowPlace(outer) => [0, (self.length(*outer)[1] - 1).max(0)],
            Expression::Sum { term, over } => {
                combine(Operator::Multiply, self.of(term, *over), self.rows(*over, table))
            }
            Expression::Binary(operator, left, right) => {
                combine(*operator, self.of(left, table), self.of(right, table))
            }
        }
    }

    pub fn length(self, table: TableId) -> Interval {
        [0, 1].map(|end| match (self.schema.formula(table), self.schema.tables[table].count) {
            (Some(formula), _) => {
                let [first, second] =
                    [formula.first, formula.second].map(|of| self.fields[of][end]);
                match formula.length_of(first, second) {
                    Some(length) => length as i64,
                    // It is negative, or it overflows.
                    None if first.min(second) < 0 || first.max(second) < 8 => 0,
                    None => i64::MAX,
                }
            }
            (None, Some(count)) => self.fields[count.field][end].saturating_add(count.plus).max(0),
            (None, None) => 1,
        })
    }

    /// The rows of `table` in a row of `outer`.
    pub fn rows(self, table: TableId, outer: TableId) -> Interval {
        let between = self.schema.lineage(table).take_while(|&inner| inner != outer);
        between.fold([1; 2], |rows, inner| combine(Operator::Multiply, rows, self.length(inner)))
    }
}

fn combine(operator: Operator, left: Interval, right: Interval) -> Interval {
    let corners = [[0, 0], [0, 1], [1, 0], [1, 1]];
    let values = corners.map(|[one, other]| operator.apply(left[one], right[other]));
    match operator {
        // The ends of such a quotient or power do not come from the ends of its parts.
        Operator::Divide if right[0] <= 0 || left[0] <= -OPEN => [i64::MIN, i64::MAX],
        Operator::Power if left[0] < 0 => [i64::MIN, i64::MAX],
        Operator::Divide if left[1] >= OPEN => [values[0].min(values[1]), i64::MAX],
        _ => values
            .into_iter()
            .fold([i64::MAX, i64::MIN], |[low, high], value| [low.min(value), high.max(value)]),
    }
}
