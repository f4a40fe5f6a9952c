//! The limits that inputs are made to, and how near an input comes to each.

use super::describe::subject;
use crate::base::display::human::grouped;
use crate::model::FieldLimit;
use crate::shape::make::Maker;
use crate::shape::rules::{Expression, Inequality, Operator, Relation};
use crate::shape::{Instance, TableId};

/// A limit, and what is measured against it in each row of `table`.
pub struct Gauge {
    pub limit: FieldLimit,
    table: TableId,
    measure: Expression,
}

impl Gauge {
    pub fn highest(&self, instance: &Instance) -> i64 {
        self.measure.values(instance, self.table).into_iter().max().unwrap_or(0)
    }
}

pub fn gauges(maker: &Maker) -> Vec<Gauge> {
    let Maker { schema, rules, .. } = maker;
    let mut gauges = Vec::new();
    for (field, domain) in rules.domains.iter().enumerate() {
        let is_size = maker.sizes.contains(&field);
        // An index has no limit of its own, and a value that is part of a sum may never reach it.
        let is_bound = |binding: &Inequality| {
            let is_alone = |side: &Expression| matches!(side, Expression::Field(_));
            binding.mentions(field) && !(is_alone(&binding.left) && is_alone(&binding.right))
        };
        let is_free = maker.is_value(field)
            && schema.unit(field).is_some()
            && domain.choices.is_none()
            && !maker.bindings.iter().any(is_bound);
        if !is_size && !is_free || domain.low() == domain.high() {
            continue;
        }
        // Other limits may keep a size below its own.
        let is_lone = |state: &Vec<_>| maker.rows(state, schema.table_of(field))[0] == 1;
        let alone = is_size.then(|| maker.alone(field)).flatten().filter(is_lone);
        let value =
            alone.map_or(domain.near(domain.high(), domain.high()), |state| state[field][0]);
        let text = schema.shown(field, value);
        let name = subject(maker, field);
        let limit = FieldLimit { name, value, text, origin: domain.high.origin, is_size };
        let measure = Expression::Field(field);
        gauges.push(Gauge { limit, table: schema.table_of(field), measure });
    }
    for fact in rules.facts_of::<Inequality>().filter(|fact| fact.relation.is_below()) {
        let Expression::Number(bound @ 1..) = fact.right else { continue };
        if matches!(fact.left, Expression::Field(_)) {
            continue;
        }
        let value = bound - i64::from(fact.relation == Relation::Less);
        let is_size = maker.sizes.iter().any(|&size| fact.mentions(size));
        let name = name(maker, &fact.left);
        let limit =
            FieldLimit { name, value, text: grouped(value as u64), origin: fact.origin, is_size };
        gauges.push(Gauge { limit, table: fact.table, measure: fact.left.clone() });
    }
    gauges
}

fn name(maker: &Maker, expression: &Expression) -> String {
    let inner = |part: &Expression| match part {
        Expression::Binary(..) => format!("({})", name(maker, part)),
        _ => name(maker, part),
    };
    match expression {
        Expression::Number(value) => value.to_string(),
        Expression::Field(field) => subject(maker, *field),
        Expression::RowPlace(_) => "the index".to_owned(),
        Expression::Sum { term, .. } => format!("the sum of {}", name(maker, term)),
        Expression::Binary(operator, left, right) => {
            let sign = match operator {
                Operator::Add => "+",
                Operator::Subtract => "-",
                Operator::Multiply => "*",
                Operator::Divide => "/",
                Operator::Power => "^",
                Operator::Min => return format!("min({}, {})", inner(left), inner(right)),
                Operator::Max => return format!("max({}, {})", inner(left), inner(right)),
            };
            format!("{} {sign} {}", inner(left), inner(right))
        }
    }
}
