//! Works out each field's range, with the bounds that follow from those of other fields.

use anyhow::{Result, bail};

use super::meaning::Requirement;
use super::plain::Clause;
use crate::model::BoundOrigin;
use crate::shape::instance::Instance;
use crate::shape::number::MAX_VALUE;
use crate::shape::rules::Domain;
use crate::shape::rules::comparison::Relation;
use crate::shape::rules::domain::FieldBound;
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::schema::{Notation, Schema, Times};

/// Each round carries a bound one link along a chain of limits.
pub const ROUNDS: usize = 8;
/// A bound beyond this is no bound.
pub const OPEN: i64 = i64::MAX / 2;
/// How far a value may go if neither a limit nor a test says.
const GUESSED_RANGE: i64 = 9;

/// The lowest and the highest value of each field.
struct Ranges<'a> {
    schema: &'a Schema,
    ends: Vec<[i64; 2]>,
}

pub fn domains(
    schema: &Schema,
    required: &[(Clause, Requirement)],
    samples: &[Instance],
) -> Result<Vec<Domain>> {
    let mut ranges = Ranges::new(schema);
    let mut choices = vec![None; schema.fields.len()];
    let mut properties = vec![None; schema.fields.len()];
    for (clause, requirement) in required.iter().cycle().take(ROUNDS * required.len()) {
        match requirement {
            Requirement::Comparison(limit) => ranges.impose(limit),
            Requirement::Property(field, property) => properties[*field] = Some(*property),
            Requirement::Choices(field, values) => {
                ranges.narrow(&Expression::Field(*field), [values[0], values[values.len() - 1]]);
                choices[*field] = Some(values.clone());
            }
            _ => {}
        }
        if let Some(field) = ranges.ends.iter().position(|[low, high]| low > high) {
            bail!(
                "{clause} contradicts the other limits: no value is left for {}",
                schema.fields[field].name
            );
        }
    }
    let mut domains = Vec::new();
    for (field, [low, high]) in ranges.ends.into_iter().enumerate() {
        let mut seen: Vec<_> =
            samples.iter().flat_map(|sample| &sample.values[field]).copied().collect();
        seen.retain(|value| (low..=high).contains(value));
        let unit = schema.unit(field);
        let bound = |stated: i64, seen: Option<&i64>, guess: i64| match seen {
            _ if (-OPEN + 1..OPEN).contains(&stated) => FieldBound {
                value: stated.clamp(-MAX_VALUE, MAX_VALUE),
                origin: BoundOrigin::Stated,
            },
            Some(&seen) => FieldBound::seen(seen),
            None => FieldBound {
                value: guess.clamp(-MAX_VALUE, MAX_VALUE),
                origin: BoundOrigin::Guessed,
            },
        };
        let low = bound(low, seen.iter().min(), unit.unwrap_or(0).min(high));
        let high = bound(
            high,
            seen.iter().max(),
            low.value.max(0).saturating_add(GUESSED_RANGE.saturating_mul(unit.unwrap_or(0))),
        );
        if unit.is_none() && choices[field].is_none() {
            seen.sort_unstable();
            seen.dedup();
            choices[field] = Some(if seen.is_empty() { vec![low.value] } else { seen });
        }
        domains.push(Domain {
            low,
            high,
            choices: choices[field].take(),
            property: properties[field],
        });
    }
    for table in &schema.tables {
        if let Times::Kind { field, key } = &table.times {
            let domain = &mut domains[*field];
            let choices = domain.choices.get_or_insert_default();
            if domain.high.origin != BoundOrigin::Stated {
                choices.clear();
            }
            choices.extend(schema.symbol(key));
            choices.sort_unstable();
            let stated = |value: Option<&i64>| FieldBound {
                value: value.copied().unwrap_or(0),
                origin: BoundOrigin::Stated,
            };
            (domain.low, domain.high) = (stated(choices.first()), stated(choices.last()));
        }
    }
    Ok(domains)
}

impl<'a> Ranges<'a> {
    /// What the format alone says.
    fn new(schema: &'a Schema) -> Self {
        let mut ends = vec![[i64::MIN, i64::MAX]; schema.fields.len()];
        for (id, field) in schema.fields.iter().enumerate() {
            if matches!(field.notation, Notation::Word { .. }) {
                ends[id] = [0, 0];
            }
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
        let sides = [
            (&limit.left, limit.relation, &limit.right),
            (&limit.right, limit.relation.reversed(), &limit.left),
        ];
        for (side, relation, other) in sides {
            // A list may be empty, so a limit on its items does not bind the numbers outside it.
            let is_outer = matches!(*side, Expression::Field(field) if self.schema.table_of(field) != limit.table);
            if is_outer {
                continue;
            }
            let [low, high] = self.of(other);
            let allowed = match relation {
                Relation::Equal => [low, high],
                Relation::AtMost => [i64::MIN, high],
                Relation::Less => [i64::MIN, high.saturating_sub(1)],
                Relation::AtLeast => [low, i64::MAX],
                Relation::Greater => [low.saturating_add(1), i64::MAX],
                Relation::Different => return,
            };
            self.narrow(side, allowed);
        }
        // A length that is a formula, such as `2n`, follows its numbers.
        for table in 0..self.schema.tables.len() {
            if let (Some(formula), Some(count)) =
                (self.schema.formula(table), self.schema.count_of(table))
            {
                let end = |end: usize| {
                    formula.length(|field| Some(self.ends[field][end])).map(|length| length as i64)
                };
                self.ends[count] = [end(0).unwrap_or(0), end(1).unwrap_or(i64::MAX)];
            }
        }
    }

    fn of(&self, expression: &Expression) -> [i64; 2] {
        match expression {
            Expression::Number(value) => [(*value).clamp(-MAX_VALUE, MAX_VALUE); 2],
            Expression::Field(field) => self.ends[*field],
            Expression::RowPlace(table) => {
                let count = self.schema.tables[*table].count;
                [
                    0,
                    count.map_or(0, |count| {
                        self.ends[count.field][1].saturating_add(count.plus - 1).max(0)
                    }),
                ]
            }
            Expression::Sum { .. } => [i64::MIN, i64::MAX],
            Expression::Binary(operator, left, right) => {
                let (left, right) = (self.of(left), self.of(right));
                let is_open = |ends: [i64; 2]| ends[0] <= -OPEN || ends[1] >= OPEN;
                let is_steady = match operator {
                    Operator::Divide => right[0] > 0 && !is_open(left),
                    Operator::Power => left[0] >= 0,
                    _ => true,
                };
                let corners =
                    left.map(|left| right.map(|right| operator.apply(left, right))).concat();
                let ends = corners.into_iter().fold([i64::MAX, i64::MIN], |[low, high], value| {
                    [low.min(value), high.max(value)]
                });
                if is_steady { ends } else { [i64::MIN, i64::MAX] }
            }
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
                    self.narrow(
                        &Expression::Field(count.field),
                        [i64::MIN, high / least - count.plus],
                    );
                }
            }
            Expression::Binary(operator, left, right) if high < OPEN => {
                for (side, other) in [(left, right), (right, left)] {
                    let least =
                        self.of(other)[0].max(if self.is_count(other) { 1 } else { i64::MIN });
                    match operator {
                        Operator::Add if least > -OPEN => self.narrow(
                            side,
                            [i64::MIN, high.saturating_sub(self.of(other)[0].max(least.min(0)))],
                        ),
                        Operator::Multiply if least > 0 && high >= 0 => {
                            self.narrow(side, [i64::MIN, high / least])
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn is_count(&self, expression: &Expression) -> bool {
        matches!(*expression, Expression::Field(field) if self.schema.is_count(field))
    }
}
