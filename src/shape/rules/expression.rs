//! Arithmetic on the fields of an input.

use crate::shape::{FieldId, Instance, TableId};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i64),
    /// As it is stored: a decimal counts in its smallest unit.
    Field(FieldId),
    /// The place of the table's row in its group, from 0.
    RowPlace(TableId),
    /// The term, added up over the rows of `over` that lie within the row.
    Sum {
        term: Box<Expression>,
        over: TableId,
    },
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down.
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    /// What overflows stays at the largest value, which is beyond every limit.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(i64::MAX),
            Self::Power => left.saturating_pow(right.clamp(0, 64) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn sum(self, over: TableId) -> Self {
        Self::Sum { term: Box::new(self), over }
    }

    pub fn plus(self, number: i64) -> Self {
        Self::binary(Operator::Add, self, Self::Number(number))
    }

    pub fn times(self, other: Self) -> Self {
        Self::binary(Operator::Multiply, self, other)
    }

    pub fn over(self, divisor: i64) -> Self {
        Self::binary(Operator::Divide, self, Self::Number(divisor))
    }

    /// The numbers, fields and sums that it is made of, and those within the sums.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Sum { term, .. } => [vec![self], term.parts()].concat(),
            Self::Binary(_, left, right) => [left.parts(), right.parts()].concat(),
            _ => vec![self],
        }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.parts().contains(&&Self::Field(field))
    }

    /// The expression without the constant that is added to it, and that constant.
    pub fn offset(&self) -> (&Self, i64) {
        if let Self::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) = self
            && let Self::Number(constant) = **right
        {
            let (base, plus) = left.offset();
            return (base, operator.apply(plus, constant));
        }
        (self, 0)
    }

    /// Its value in each row of `table`, from where all that it names must be in scope.
    pub fn values(&self, instance: &Instance, table: TableId) -> Vec<i64> {
        match self {
            Self::Number(value) => vec![*value; instance.rows(table)],
            Self::Field(field) => instance.seen_from(table, *field),
            Self::RowPlace(outer) => {
                let groups = instance.nesting.groups(*outer);
                let places: Vec<_> = groups.flat_map(|rows| 0..rows.len() as i64).collect();
                instance.owners(table, *outer).into_iter().map(|row| places[row]).collect()
            }
            Self::Sum { term, over } => {
                let terms = term.values(instance, *over);
                let sum = |terms: &[i64]| terms.iter().copied().fold(0, i64::saturating_add);
                instance.spans(*over, table).into_iter().map(|rows| sum(&terms[rows])).collect()
            }
            Self::Binary(operator, left, right) => {
                let pairs =
                    left.values(instance, table).into_iter().zip(right.values(instance, table));
                pairs.map(|(left, right)| operator.apply(left, right)).collect()
            }
        }
    }
}
