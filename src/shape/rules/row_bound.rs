//! Bounds that differ from row to row: by its place, as for parents, or by its kind, as for queries.

use super::evidence::{Learner, Prior};
use super::expression::Expression;
use super::relation::Relation;
use super::set::InputFact;
use crate::shape::{FieldId, Instance};

/// A row that starts with a number up to this may be a query of that kind.
const MAX_KIND: i64 = 3;

#[derive(Debug)]
pub struct RowBound {
    field: FieldId,
    relation: Relation,
    bound: Expression,
    /// If present, it binds only the rows in which this field has this value.
    kind: Option<(FieldId, i64)>,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    if !learner.is_listed(field) || !schema.is_integer(field) {
        return;
    }
    let key = schema.fields_of(table).next().unwrap_or(field);
    if key == field {
        let is_near_place = |plus| {
            let bound = Expression::RowPlace(table).plus(plus);
            let fact = RowBound { field, relation: Relation::AtMost, bound, kind: None };
            learner.weigh(Prior::Common, fact)
        };
        if rules.domains[field].high() > 1 {
            (-1..=1).any(is_near_place);
        }
        return;
    }
    let kinds = rules.domains[key].low()..=rules.domains[key].high();
    let is_node = rules.references[key].is_some_and(|to| !schema.is_count(to.size));
    if is_node || !schema.is_integer(key) || *kinds.start() < 0 || *kinds.end() > MAX_KIND {
        return;
    }
    let is_bound =
        |&size: &_| schema.is_in_scope(size, table) && schema.count_of(table) != Some(size);
    let sizes = rules.sizes.iter().copied().filter(is_bound);
    let mut bounds: Vec<_> =
        sizes.map(|size| (Relation::AtMost, Expression::Field(size))).collect();
    bounds.push((Relation::AtLeast, Expression::Number(1)));
    if field > key + 1 && schema.table_of(field - 1) == table {
        bounds.push((Relation::AtLeast, Expression::Field(field - 1)));
    }
    for (relation, bound) in bounds {
        for kind in kinds.clone() {
            let kind = Some((key, kind));
            learner.consider(RowBound { field, relation, bound: bound.clone(), kind });
        }
    }
}

impl InputFact for RowBound {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let bounds = self.bound.values(instance, instance.schema.table_of(self.field));
        bounds.into_iter().enumerate().all(|(row, bound)| {
            self.kind.is_some_and(|(key, kind)| instance.values[key][row] != kind)
                || self.relation.holds(instance.values[self.field][row], bound)
        })
    }
}
