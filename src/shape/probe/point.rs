//! A value for every field at once, and the limits that bind them, worked out with no input built.

use super::belief::Belief;
use crate::shape::number::{MAX_VALUE, last_good};
use crate::shape::rules::comparison::{FieldRelation, Relation};
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::schema::FieldId;

/// Moving one field can break a limit that held, so it is done this many times at most.
const RAISING_ROUNDS: usize = 4;

/// `small + gap ≤ large`.
struct Ordered {
    small: Expression,
    gap: i64,
    large: Expression,
}

impl Belief {
    pub fn lowest_point(&self) -> Vec<i64> {
        self.rules.domains.iter().map(|domain| domain.low()).collect()
    }

    pub fn highest_point(&self) -> Vec<i64> {
        self.rules.domains.iter().map(|domain| domain.high()).collect()
    }

    /// `pins`, and each other size as high as it is known to go beside them, with no list above `most`.
    pub fn filled_up(&self, pins: &[(FieldId, i64)], most: i64) -> Vec<(FieldId, i64)> {
        let mut highs = self.highest_point();
        for &(field, value) in pins {
            highs[field] = highs[field].max(value);
        }
        let mut filled = pins.to_vec();
        // The innermost sizes get the first share of a joint limit.
        for size in self.numbers().into_iter().rev().filter(|&field| self.is_size(field)) {
            if pins.iter().all(|pin| pin.0 != size) {
                let ceiling = self.ceiling(size, &filled, &highs);
                let wanted = if self.is_length(size) { most } else { ceiling };
                let least = self.point_with(&filled)[size];
                filled.insert(0, (size, self.rules.domains[size].near(wanted, ceiling).max(least)));
            }
        }
        filled
    }

    /// The pinned fields as given, and the others as low as the limits then let them be.
    pub fn point_with(&self, pins: &[(FieldId, i64)]) -> Vec<i64> {
        let mut point = self.lowest_point();
        for &(field, _) in pins {
            // A field occurs only if the tables around it have a row.
            let around = self.schema.lineage(self.schema.table_of(field));
            for count in around.filter_map(|table| self.schema.tables[table].count) {
                point[count.field] = point[count.field].max(1 - count.plus);
            }
        }
        for &(field, value) in pins {
            point[field] = value;
        }
        let limits = self.limits();
        for limit in limits.iter().cycle().take(RAISING_ROUNDS * limits.len()) {
            let is_free = |field: &FieldId| pins.iter().all(|pin| pin.0 != *field);
            if self.keeps(limit, &point) {
                continue;
            }
            if let Some(field) = first_field(&limit.large).filter(is_free) {
                let short = last_good(point[field], MAX_VALUE - 1, |value| {
                    point[field] = value;
                    !self.keeps(limit, &point)
                });
                point[field] = short + 1;
            } else if let Some(field) = first_field(&limit.small).filter(is_free) {
                point[field] = last_good(point[field].min(0), point[field], |value| {
                    point[field] = value;
                    self.keeps(limit, &point)
                });
            }
        }
        point
    }

    /// The highest value of `field` beside `pins` that keeps the limits, and all fields within `highs`.
    pub fn ceiling(&self, field: FieldId, pins: &[(FieldId, i64)], highs: &[i64]) -> i64 {
        let limits = self.limits();
        let lows = self.lowest_point();
        last_good(lows[field], highs[field], |value| {
            let point = self.point_with(&[pins, &[(field, value)]].concat());
            let is_within = |other: FieldId| (lows[other]..=highs[other]).contains(&point[other]);
            (0..point.len()).all(is_within) && limits.iter().all(|limit| self.keeps(limit, &point))
        })
    }

    fn limits(&self) -> Vec<Ordered> {
        let mut limits = Vec::new();
        let mut add = |left: Expression, relation: Relation, right: Expression| {
            let gap = i64::from(matches!(relation, Relation::Less | Relation::Greater));
            if relation.is_below() || relation == Relation::Equal {
                limits.push(Ordered { small: left.clone(), gap, large: right.clone() });
            }
            if relation.is_above() || relation == Relation::Equal {
                limits.push(Ordered { small: right, gap, large: left });
            }
        };
        for (field, index) in self.rules.references.iter().enumerate() {
            let Some(index) = index else { continue };
            let relation = if index.top < 0 { Relation::Less } else { Relation::AtMost };
            add(Expression::Field(field), relation, Expression::Field(index.size));
        }
        for pair in self.rules.facts_of::<FieldRelation>() {
            add(Expression::Field(pair.field), pair.relation, Expression::Field(pair.other));
            if let (Relation::Different, Some(index)) =
                (pair.relation, self.rules.references[pair.field])
            {
                add(Expression::Number(2), Relation::AtMost, Expression::Field(index.size));
            }
        }
        for limit in self.rules.facts_of::<Inequality>() {
            add(limit.left.clone(), limit.relation, limit.right.clone());
        }
        limits
    }

    fn keeps(&self, limit: &Ordered, point: &[i64]) -> bool {
        self.value_at(&limit.small, point).saturating_add(limit.gap)
            <= self.value_at(&limit.large, point)
    }

    fn value_at(&self, expression: &Expression, point: &[i64]) -> i64 {
        match expression {
            Expression::Number(value) => *value,
            Expression::Field(field) => point[*field],
            Expression::RowPlace(_) => 0,
            Expression::Sum { term, over } => {
                let schema = &self.schema;
                let counts = schema.lineage(*over).filter_map(|table| schema.tables[table].count);
                let rows = counts.map(|count| point[count.field] + count.plus);
                rows.fold(self.value_at(term, point), i64::saturating_mul)
            }
            Expression::Binary(operator, left, right) => {
                Operator::apply(*operator, self.value_at(left, point), self.value_at(right, point))
            }
        }
    }
}

fn first_field(expression: &Expression) -> Option<FieldId> {
    match expression {
        Expression::Field(field) => Some(*field),
        Expression::Binary(_, left, _) => first_field(left),
        _ => None,
    }
}
