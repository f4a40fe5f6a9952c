//! Limits that bind several fields, such as `m ≤ n(n−1)/2`, `p_i < i` and a sum over the cases.

use super::expression::Expression;
use super::relation::Relation;
use super::set::{InputFact, Rules};
use crate::model::BoundOrigin;
use crate::shape::{FieldId, Instance, TableId};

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
