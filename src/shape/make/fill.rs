//! Fills a column with values in one of the patterns that find mistakes.

use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::rules::{Domain, Rules, draw_between};
use crate::shape::schema::FieldId;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Uniform,
    /// Within a few of the plainest value, so that there are ties.
    Small,
    /// Each at or next to a bound.
    Extreme,
    Highest,
    Lowest,
    /// Two values, at random.
    Pair,
    Alternating,
    /// One value, but for a few.
    Sparse,
    Ascending,
    Descending,
}

const STYLES: [Style; 10] = [
    Style::Uniform,
    Style::Small,
    Style::Extreme,
    Style::Highest,
    Style::Lowest,
    Style::Pair,
    Style::Alternating,
    Style::Sparse,
    Style::Ascending,
    Style::Descending,
];

pub fn fill(instance: &mut Instance, rules: &Rules, rng: &mut Rng, field: FieldId) {
    let domain = &rules.domains[field];
    // Indices, letters and kinds are few already, and mostly do best at random.
    let is_few = rules.references[field].is_some() || domain.choices.is_some();
    let style = match rng.below(3) {
        0 if is_few => Style::Uniform,
        1 if is_few => rng.pick(&[Style::Uniform, Style::Uniform, Style::Small]),
        0 => Style::Small,
        _ => rng.pick(&STYLES),
    };
    let unit = instance.schema.unit(field).unwrap_or(1);
    let reach = unit.saturating_mul(rng.pick(&[1, 2, 4, 8])).min(domain.high() - domain.low());
    let pair = [domain.draw(rng, domain.high()), rng.pick(&[domain.plainest(), domain.high()])];

    let mut values = Vec::new();
    for (row, high) in rules.highs(instance, field).into_iter().enumerate() {
        let wanted = match style {
            Style::Small => small(rng, domain, reach, unit),
            Style::Extreme => extreme(rng, domain.low(), high),
            Style::Highest => high,
            Style::Lowest => domain.low(),
            Style::Pair => rng.pick(&pair),
            Style::Alternating => pair[row % 2],
            Style::Sparse if !rng.one_in(8) => pair[1],
            _ => domain.draw(rng, high),
        };
        values.push(domain.near(wanted, high));
    }
    for rows in instance.groups_of(field) {
        match style {
            Style::Ascending => values[rows].sort_unstable(),
            Style::Descending => values[rows].sort_unstable_by(|one, other| other.cmp(one)),
            _ => {}
        }
    }
    instance.values[field] = values;
}

fn small(rng: &mut Rng, domain: &Domain, reach: i64, unit: i64) -> i64 {
    let plainest = domain.plainest();
    let low = plainest.saturating_sub(reach).max(domain.low());
    let value = draw_between(rng, low, plainest.saturating_add(reach).min(domain.high()));
    value - value % unit
}

pub fn extreme(rng: &mut Rng, low: i64, high: i64) -> i64 {
    rng.pick(&[low, low, low + 1, 0, high - 1, high, high, high])
}
