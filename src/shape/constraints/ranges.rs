//! Works out each field's range, with the bounds that follow from those of other fields.

use std::collections::BTreeSet;

use anyhow::{Error, Result, anyhow};

use super::meaning::{Required, Requirement};
use super::plain::Clause;
use crate::model::BoundOrigin;
use crate::shape::rules::{
    Domain, Expression, FieldBound, Inequality, Interval, Intervals, OPEN, Operator,
};
use crate::shape::{FieldId, Instance, MAX_VALUE, ROOT, Schema, Times};

/// Each round carries a bound one link along a chain of limits.
pub const ROUNDS: usize = 8;
/// How far a value may go if neither a limit nor a test says.
const GUESSED_RANGE: i64 = 9;

/// The lowest and the highest value of each field.
struct Ranges<'a> {
    schema: &'a Schema,
    ends: Vec<[i64; 2]>,
}

pub fn domains(schema: &Schema, required: &Required, samples: &[Instance]) -> Result<Vec<Domain>> {
    let mut ranges = Ranges::new(schema);
    for (clause, requirement) in required.iter().cycle().take(ROUNDS * required.len()) {
        match requirement {
            Requirement::Comparison(limit) => ranges.impose(limit),
            Requirement::Choices(field, values) => {
                ranges.narrow(&Expression::Field(*field), [values[0], values[values.len() - 1]])
            }
            _ => {}
        }
        if let Some(field) = ranges.ends.iter().position(|[low, high]| low > high) {
            return Err(contradiction(schema, clause, field));
        }
    }
    let ends = ranges.ends.into_iter().enumerate();
    let mut domains: Vec<_> =
        ends.map(|(field, ends)| domain(schema, field, ends, samples)).collect();
    for (_, requirement) in required {
        if let Requirement::Property(field, property) = *requirement {
            domains[field].properties.push(property);
        }
    }
    // Choices stand in for the rest of a domain, so they must keep all that is said of the field.
    let mut allowed: Vec<_> =
        domains.iter().map(|it| Domain { choices: None, ..it.clone() }).collect();
    for (clause, requirement) in required {
        let Requirement::Choices(field, ref values) = *requirement else { continue };
        let mut values = values.clone();
        values.retain(|&value| allowed[field].contains(value));
        if values.is_empty() {
            return Err(contradiction(schema, clause, field));
        }
        allowed[field].choices = Some(values);
        domains[field] = allowed[field].clone();
    }
    Ok(domains)
}

fn contradiction(schema: &Schema, clause: &Clause, field: FieldId) -> Error {
    let name = &schema.fields[field].name;
    anyhow!("{clause} contradicts the other limits: no value is left for {name}")
}

/// What the limits leave open comes from the tests, or else is guessed.
fn domain(schema: &Schema, field: FieldId, [low, high]: Interval, samples: &[Instance]) -> Domain {
    let seen = samples.iter().flat_map(|sample| &sample.values[field]).copied();
    let seen: BTreeSet<_> = seen.filter(|value| (low..=high).contains(value)).collect();
    let bound = |stated: i64, seen: Option<&i64>, guess: i64| {
        let (value, origin) = match seen {
            _ if (-OPEN + 1..OPEN).contains(&stated) => (stated, BoundOrigin::Stated),
            Some(&seen) => (seen, BoundOrigin::Seen),
            None => (guess, BoundOrigin::Guessed),
        };
        FieldBound { value: value.clamp(-MAX_VALUE, MAX_VALUE), origin }
    };
    let unit = schema.unit(field).unwrap_or(0);
    let keys = schema.tables.iter().filter_map(|table| match &table.times {
        Times::Kind { field: key_field, key } if *key_field == field => schema.symbol(key),
        _ => None,
    });
    let keys: BTreeSet<_> = keys.collect();
    let low = bound(*keys.first().unwrap_or(&low), seen.first(), unit.min(high));
    let guess = low.value.max(0).saturating_add(GUESSED_RANGE.saturating_mul(unit));
    let high = bound(*keys.last().unwrap_or(&high), seen.last(), guess);
    let known = [keys, seen].into_iter().find(|values| !values.is_empty());
    let choices = (unit == 0).then(|| known.map_or(vec![low.value], Vec::from_iter));
    Domain { low, high, choices, properties: Vec::new() }
}

impl<'a> Ranges<'a> {
    /// What the format alone says.
    fn new(schema: &'a Schema) -> Self {
        let mut ends = vec![[i64::MIN, i64::MAX]; schema.fields.len()];
        for word in schema.fields_where(|field| schema.letters_of(field).is_some()) {
            ends[word] = [0, 0];
        }
        for table in &schema.tables {
            match (&table.times, table.count) {
                (&Times::Fixed(rows), Some(count)) => ends[count.field] = [rows as i64; 2],
                (Times::RestOfWord, Some(count)) => ends[count.field][0] = 1,
                _ => {}
            }
        }
        Self { schema, ends }
    }

    fn impose(&mut self, limit: &Inequality) {
        for (side, relation, other) in limit.both_ways() {
            // A list may be empty, so a limit on its items does not bind the numbers outside it.
            let is_outer = matches!(*side, Expression::Field(field) if self.schema.table_of(field) != limit.table);
            if !is_outer {
                self.narrow(side, relation.allows(self.of(other)));
            }
        }
        // A length that is a formula, such as `2n`, follows its numbers.
        for count in self.schema.fields_where(|field| self.schema.is_computed(field)) {
            self.ends[count] = self.of(&Expression::Field(count));
        }
    }

    fn of(&self, expression: &Expression) -> Interval {
        match expression {
            Expression::Number(value) => [(*value).clamp(-MAX_VALUE, MAX_VALUE); 2],
            // Rows need not be alike here.
            _ if expression.parts().iter().any(|part| matches!(part, Expression::Sum { .. })) => {
                [i64::MIN, i64::MAX]
            }
            _ => Intervals { schema: self.schema, fields: &self.ends }.of(expression, ROOT),
        }
    }

    fn narrow(&mut self, expression: &Expression, [low, high]: [i64; 2]) {
        match expression {
            Expression::Field(field) => {
                let ends = &mut self.ends[*field];
                *ends = [ends[0].max(low), ends[1].min(high)];
            }
            Expression::Sum { term, over } if high < OPEN => {
                let least = self.of(term)[0];
                if least >= 0 || self.is_count(term) {
                    self.narrow(term, [i64::MIN, high]);
                }
                if let Some(count) = self.schema.tables[*over].count.filter(|_| least > 0) {
                    let rows = Expression::Field(count.field);
                    self.narrow(&rows, [i64::MIN, high / least - count.plus]);
                }
            }
            Expression::Binary(operator, left, right) if high < OPEN => {
                for (side, other) in [(left, right), (right, left)] {
                    let least = self.of(other)[0];
                    let (term, factor) = if self.is_count(other) {
                        (least.max(0), least.max(1))
                    } else {
                        (least, least)
                    };
                    let most = match operator {
                        Operator::Add if term > -OPEN => high.saturating_sub(term),
                        Operator::Multiply if factor > 0 && high >= 0 => high / factor,
                        _ => continue,
                    };
                    self.narrow(side, [i64::MIN, most]);
                }
            }
            _ => {}
        }
    }

    fn is_count(&self, expression: &Expression) -> bool {
        matches!(*expression, Expression::Field(field) if self.schema.is_count(field))
    }
}
