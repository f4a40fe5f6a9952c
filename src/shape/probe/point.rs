//! A value for every field at once, and the limits that bind them, worked out with no input built.

use super::belief::Belief;
use crate::shape::rules::{Expression, Inequality, Intervals, Relation};
use crate::shape::{FieldId, MAX_VALUE, ROOT, last_good};

/// Moving one field can break a limit that held, so it is done this many times at most.
const RAISING_ROUNDS: usize = 4;

impl Belief<'_> {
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
        for size in self.numbers().into_iter().rev().filter(|&field| self.rules.sets_size(field)) {
            if pins.iter().all(|pin| pin.0 != size) {
                let ceiling = self.ceiling(size, &filled, &highs);
                let wanted = if self.schema.is_length(size) { most } else { ceiling };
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
            for count in self.schema.counts_around(field) {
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
            if let Some(field) = first_field(&limit.right).filter(is_free) {
                let short = last_good(point[field], MAX_VALUE - 1, |value| {
                    point[field] = value;
                    !self.keeps(limit, &point)
                });
                point[field] = short + 1;
            } else if let Some(field) = first_field(&limit.left).filter(is_free) {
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

    /// Each has its smaller side on the left.
    fn limits(&self) -> Vec<Inequality> {
        let stated = self.rules.facts_of::<Inequality>().cloned();
        let mut limits = Vec::new();
        for limit in self.rules.comparisons().into_iter().chain(stated) {
            let Inequality { field, relation, .. } = limit;
            let order = if relation.is_strict() { Relation::Less } else { Relation::AtMost };
            let mut add = |small, large| limits.push(Inequality::new(ROOT, small, order, large));
            for (small, way, large) in limit.both_ways() {
                if way.is_below() || way == Relation::Equal {
                    add(small.clone(), large.clone());
                }
            }
            if let (Relation::Different, Some(size)) = (relation, self.rules.size_of(field)) {
                add(Expression::Number(2), Expression::Field(size));
            }
        }
        limits
    }

    fn keeps(&self, limit: &Inequality, point: &[i64]) -> bool {
        let fields = &Vec::from_iter(point.iter().map(|&value| [value; 2]));
        Intervals { schema: &self.schema, fields }.may_hold(limit)
    }
}

fn first_field(expression: &Expression) -> Option<FieldId> {
    match expression {
        Expression::Field(field) => Some(*field),
        Expression::Binary(_, left, _) => first_field(left),
        _ => None,
    }
}
