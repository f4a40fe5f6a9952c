//! Finds limits on sums and products, which no field shows by itself.

use super::belief::{Belief, Filling};
use super::climb::{Climb, SIZE_LADDER};
use super::questions::Reply;
use super::request::InputRequest;
use crate::shape::rules::{Expression, FieldBound, Inequality, Operator, Relation};
use crate::shape::{FieldId, ROOT, TableId};

impl Belief<'_> {
    /// Says whether an input with every size and value at its limit was accepted in the end.
    pub fn find_joint_limits(&mut self) -> bool {
        let numbers = self.numbers().into_iter();
        let (sizes, values): (Vec<_>, Vec<_>) =
            numbers.partition(|&field| self.rules.sets_size(field));
        for (place, &one) in sizes.iter().enumerate() {
            for &other in &sizes[place + 1..] {
                if self.schema.is_beside(one, other) {
                    self.pair(one, other);
                }
            }
        }
        sizes.iter().for_each(|&size| self.sum(size));
        let full = self.request(&self.filled_up(&[], i64::MAX));
        if self.ask(&InputRequest { filling: Filling::Highest, ..full }) != Reply::Rejected {
            return !self.questioner.is_over();
        }
        for field in values {
            if self.rules.references[field].is_none() {
                self.sum(field);
            }
        }
        self.joint_limits.iter().any(|limit| !sizes.contains(&limit.field))
            && !self.questioner.is_over()
    }

    fn ask(&mut self, request: &InputRequest) -> Reply {
        if self.questioner.is_over() { Reply::Unanswered } else { self.offer(self.build(request)) }
    }

    fn ask_with(&mut self, pins: &[(FieldId, i64)]) -> Reply {
        self.ask(&self.request(pins))
    }

    fn add(&mut self, table: TableId, field: FieldId, left: Expression, bound: FieldBound) {
        let right = Expression::Number(bound.value);
        let relation = Relation::AtMost;
        let limit = Inequality { table, field, left, relation, right, origin: bound.origin };
        self.joint_limits.push(limit);
        self.revise();
    }

    /// If two sizes cannot both be at their highest, their sum or their product has a limit.
    fn pair(&mut self, one: FieldId, other: FieldId) {
        let highs = self.highest_point();
        let full = (one, highs[one]);
        let most = self.ceiling(other, &[full], &highs);
        let least = self.point_with(&[full])[other];
        if most <= least || self.ask_with(&[full, (other, most)]) == Reply::Accepted {
            return;
        }
        let domain = self.rules.domains[other].clone();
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
        self.add(self.schema.table_of(one), other, left, FieldBound { value, ..beside });
    }

    /// Shares ever larger totals among as few rows as can hold them.
    fn sum(&mut self, field: FieldId) {
        let Some(count) = self.schema.counts_around(field).next() else { return };
        let highs = self.highest_point();
        let high = highs[field];
        let fewest_rows = self.rules.domains[count.field].low() + count.plus;
        let most = high.saturating_mul(highs[count.field] + count.plus);
        if high <= 0 || most <= high {
            return;
        }
        let shared = self.shared_term(field);
        let mut ask = |total: i64| {
            let rows = ((total - 1) / high + 1).max(fewest_rows);
            let pins = [(count.field, rows - count.plus), (field, high)];
            self.ask(&InputRequest { total: Some(total), ..self.request(&pins) })
        };
        let ladder = SIZE_LADDER.into_iter().filter(|&step| step < most);
        let hints: Vec<_> = [high + 1].into_iter().chain(ladder).chain([most]).collect();
        let bound = Climb::new(high, &|_| true, &mut ask).below(most).run(&hints);
        if bound.value < most {
            // With the other side at 1, a limit on the cells of all grids looks like one on this side.
            let term = shared.unwrap_or(Expression::Field(field));
            self.add(ROOT, field, term.sum(self.schema.table_of(field)), bound);
        }
    }

    /// The product that `field` is part of, if that has a limit no higher than the field's own.
    fn shared_term(&self, field: FieldId) -> Option<Expression> {
        let high = Expression::Number(self.rules.domains[field].high());
        let mut pairs =
            self.joint_limits.iter().filter(|it| matches!(it.left, Expression::Binary(..)));
        Some(pairs.find(|limit| limit.mentions(field) && limit.right == high)?.left.clone())
    }
}
