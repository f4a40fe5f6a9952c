//! Finds limits on sums and products, which no field shows by itself.

use super::belief::{Belief, Filling};
use super::climb::{Climb, SIZE_LADDER};
use super::questions::{Questioner, Reply};
use super::request::InputRequest;
use crate::shape::rules::comparison::Relation;
use crate::shape::rules::domain::FieldBound;
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::schema::{FieldId, ROOT, TableId};

pub struct JointSearch<'a> {
    pub belief: &'a mut Belief,
    pub questioner: &'a Questioner<'a>,
}

impl JointSearch<'_> {
    /// Says whether an input with every size and value at its limit was accepted in the end.
    pub fn run(&mut self) -> bool {
        let numbers = self.belief.numbers().into_iter();
        let (sizes, values): (Vec<_>, Vec<_>) =
            numbers.partition(|&field| self.belief.is_size(field));
        for (place, &one) in sizes.iter().enumerate() {
            for &other in &sizes[place + 1..] {
                if self.table_of(one) == self.table_of(other) {
                    self.pair(one, other);
                }
            }
        }
        for &size in &sizes {
            self.sum(size);
        }
        let full = self.belief.request(&self.belief.filled_up(&[], i64::MAX));
        if self.ask(&InputRequest { filling: Filling::Highest, ..full }) != Reply::Rejected {
            return !self.questioner.is_over();
        }
        for field in values {
            if self.belief.rules.references[field].is_none() {
                self.sum(field);
            }
        }
        self.belief.joint_limits.iter().any(|limit| !sizes.contains(&limit.field))
            && !self.questioner.is_over()
    }

    fn table_of(&self, field: FieldId) -> TableId {
        self.belief.schema.table_of(field)
    }

    fn ask(&mut self, request: &InputRequest) -> Reply {
        if self.questioner.is_over() {
            return Reply::Unanswered;
        }
        let instance = self.belief.build(request);
        let reply = self.questioner.ask(instance.as_ref());
        if let Some(instance) = instance.filter(|_| reply == Reply::Accepted) {
            self.belief.absorb(instance);
        }
        reply
    }

    fn ask_with(&mut self, pins: &[(FieldId, i64)]) -> Reply {
        self.ask(&self.belief.request(pins))
    }

    fn add(&mut self, table: TableId, field: FieldId, left: Expression, bound: FieldBound) {
        let right = Expression::Number(bound.value);
        let relation = Relation::AtMost;
        let limit = Inequality { table, field, left, relation, right, origin: bound.origin };
        self.belief.joint_limits.push(limit);
        self.belief.revise();
    }

    /// If two sizes cannot both be at their highest, their sum or their product has a limit.
    fn pair(&mut self, one: FieldId, other: FieldId) {
        let highs = self.belief.highest_point();
        let full = (one, highs[one]);
        let most = self.belief.ceiling(other, &[full], &highs);
        let least = self.belief.point_with(&[full])[other];
        if most <= least || self.ask_with(&[full, (other, most)]) == Reply::Accepted {
            return;
        }
        let domain = self.belief.rules.domains[other].clone();
        let mut ask = |value: i64| self.ask_with(&[full, (other, value)]);
        let beside = Climb::new(least, &|value| domain.contains(value), &mut ask)
            .below(most - 1)
            .run(&[least + 1, 10, 100, 1000, 10_000, 100_000]);

        let sum = highs[one] + beside.value;
        let half = (sum / 2).min(most);
        let (operator, value) = if half > beside.value
            && self.ask_with(&[(one, sum - half), (other, half)]) == Reply::Accepted
            && self.ask_with(&[(one, sum - half + 1), (other, half)]) == Reply::Rejected
        {
            (Operator::Add, sum)
        } else {
            (Operator::Multiply, highs[one].saturating_mul(beside.value.max(1)))
        };
        let left = Expression::binary(operator, Expression::Field(one), Expression::Field(other));
        self.add(self.table_of(one), other, left, FieldBound { value, ..beside });
    }

    /// Shares ever larger totals among as few rows as can hold them.
    fn sum(&mut self, field: FieldId) {
        let schema = &self.belief.schema;
        let over = self.table_of(field);
        let Some(count) = schema.lineage(over).find_map(|table| schema.tables[table].count) else {
            return;
        };
        let highs = self.belief.highest_point();
        let high = highs[field];
        let fewest_rows = self.belief.rules.domains[count.field].low() + count.plus;
        let most = high.saturating_mul(highs[count.field] + count.plus);
        if high <= 0 || most <= high {
            return;
        }
        let shared = self.shared_term(field);
        let mut ask = |total: i64| {
            let rows = ((total - 1) / high + 1).max(fewest_rows);
            let pins = [(count.field, rows - count.plus), (field, high)];
            self.ask(&InputRequest { total: Some(total), ..self.belief.request(&pins) })
        };
        let ladder = SIZE_LADDER.into_iter().filter(|&step| step < most);
        let hints: Vec<_> = [high + 1].into_iter().chain(ladder).chain([most]).collect();
        let bound = Climb::new(high, &|_| true, &mut ask).below(most).run(&hints);
        if bound.value < most {
            // With the other side at 1, a limit on the cells of all grids looks like one on this side.
            let term = shared.unwrap_or(Expression::Field(field));
            self.add(ROOT, field, Expression::Sum { term: Box::new(term), over }, bound);
        }
    }

    /// The product that `field` is part of, if that has a limit no higher than the field's own.
    fn shared_term(&self, field: FieldId) -> Option<Expression> {
        let own = Expression::Field(field);
        let high = Expression::Number(self.belief.rules.domains[field].high());
        let found = self.belief.joint_limits.iter().find(|limit| {
            matches!(&limit.left, Expression::Binary(_, one, other) if **one == own || **other == own)
                && limit.right == high
        });
        found.map(|limit| limit.left.clone())
    }
}
