//! The lower values to try: all together, then equal ones together, then each alone.

use super::pass::{Effort, Pass};
use crate::shape::edit::{Edit, distinct_values, plainest};
use crate::shape::instance::Instance;
use crate::shape::rules::Rules;
use crate::shape::schema::{FieldId, Schema};

pub fn lower(pass: &mut Pass, effort: Effort) -> bool {
    let schema = pass.instance.schema.clone();
    let fields: Vec<_> =
        (0..schema.fields.len()).filter(|&field| schema.is_editable(field)).collect();
    let groups = groups(&schema, pass.rules, &fields);
    let mut has_gained = false;
    for group in &groups {
        has_gained |= pass.sweep(|instance, rules| together(instance, rules, group));
    }
    for depth in 1..=effort.depth.min(6) {
        for &field in &fields {
            has_gained |= pass.sweep(|instance, rules| stretches(instance, rules, field, depth));
        }
    }
    if has_gained {
        return true;
    }
    for group in &groups {
        has_gained |= pass.sweep(|instance, rules| equals(instance, rules, group, effort.singles));
    }
    for &field in &fields {
        has_gained |= pass.sweep(|instance, rules| singles(instance, rules, field, effort.singles));
    }
    has_gained
}

/// The fields whose values may be compared with each other, and then each field alone.
fn groups(schema: &Schema, rules: &Rules, fields: &[FieldId]) -> Vec<Vec<FieldId>> {
    let size = |field: FieldId| rules.references[field].map(|reference| reference.size);
    let mut groups: Vec<Vec<FieldId>> = Vec::new();
    for by_size in [false, true] {
        for &field in fields {
            let is_alike = |&other: &FieldId| {
                let is_peer =
                    size(other) == size(field) && rules.is_size(other) == rules.is_size(field);
                schema.fields[other].notation == schema.fields[field].notation
                    && (is_peer || !by_size)
            };
            groups.push(fields.iter().copied().filter(is_alike).collect());
        }
    }
    groups.extend(fields.iter().map(|&field| vec![field]));
    let mut distinct = Vec::new();
    for group in groups {
        if !distinct.contains(&group) {
            distinct.push(group);
        }
    }
    distinct
}

fn together(instance: &Instance, rules: &Rules, fields: &[FieldId]) -> Vec<Edit> {
    let mut edits = Vec::new();
    if let &[field] = fields {
        edits.push(Edit::Set {
            field,
            rows: 0..instance.values[field].len(),
            value: plainest(rules, fields),
        });
    }
    edits.push(Edit::Rank(fields.to_vec()));
    if instance.schema.unit(fields[0]).is_some() {
        edits.push(Edit::Shift(fields.to_vec()));
        edits.extend(
            [1_000_000, 1000, 10, 2].map(|by| Edit::Divide { fields: fields.to_vec(), by }),
        );
    }
    edits
}

/// Makes each of two to the power `depth` parts of a column plain.
fn stretches(instance: &Instance, rules: &Rules, field: FieldId, depth: u32) -> Vec<Edit> {
    let rows = instance.values[field].len();
    let part = rows.next_power_of_two() >> depth;
    if part == 0 || rules.references[field].is_some() && part > 1 {
        return Vec::new();
    }
    let value = rules.domains[field].plainest();
    (0..rows)
        .step_by(part)
        .map(|start| Edit::Set { field, rows: start..rows.min(start + part), value })
        .collect()
}

fn equals(instance: &Instance, rules: &Rules, fields: &[FieldId], most: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    let values = distinct_values(instance, fields);
    for &old in values.iter().take(most) {
        let mut holders = fields
            .iter()
            .flat_map(|&field| instance.values[field].iter().map(move |&value| (field, value)));
        let Some((field, _)) = holders.find(|&(_, value)| value == old) else { continue };
        if holders.any(|(_, value)| value == old) {
            let lower = ladder(&instance.schema, rules, field, old);
            edits.extend(lower.into_iter().map(|new| Edit::Replace {
                fields: fields.to_vec(),
                old,
                new,
            }));
        }
    }
    edits
}

fn singles(instance: &Instance, rules: &Rules, field: FieldId, most: usize) -> Vec<Edit> {
    let plainest = rules.domains[field].plainest();
    let rows = instance.values[field].iter().enumerate().filter(|(_, value)| **value != plainest);
    let mut edits = Vec::new();
    for (row, &old) in rows.take(most) {
        let lower = ladder(&instance.schema, rules, field, old);
        edits.extend(lower.into_iter().map(|value| Edit::Set { field, rows: row..row + 1, value }));
    }
    edits
}

/// Plainer values than `value`, the plainest first. Round ones are easier to work with than the least.
fn ladder(schema: &Schema, rules: &Rules, field: FieldId, value: i64) -> Vec<i64> {
    let domain = &rules.domains[field];
    let Some(unit) = schema.unit(field) else {
        let mut choices = domain.choices.clone().unwrap_or_default();
        let length = |choice: i64| {
            if schema.is_symbol(field) { schema.symbols[choice as usize].len() } else { 1 }
        };
        choices.retain(|&choice| (length(choice), choice) < (length(value), value));
        choices.sort_by_key(|&choice| length(choice));
        choices.truncate(4);
        return choices;
    };
    let size = value.abs();
    let power = 10_i64.pow(size.max(1).ilog10());
    let mut sizes = vec![
        0,
        size / 1000,
        power / 10,
        power - unit.min(power),
        power,
        size / 2,
        size - size % unit,
    ];
    sizes.extend([1, 2, 3].map(|small| unit.saturating_mul(small)));
    // The first digit or the second falls, and the rest become zeros.
    for step in [power, power / 10].into_iter().filter(|&step| step > 0) {
        let rounded = size - size % step;
        sizes.extend([rounded - step, rounded]);
    }
    let mut ladder: Vec<_> =
        sizes.into_iter().map(|size| domain.near(size * value.signum(), domain.high())).collect();
    ladder.retain(|lower| lower.abs() < size);
    if value < 0 {
        ladder.push(size);
    }
    ladder.sort_by_key(|lower| lower.abs());
    ladder.dedup();
    ladder
}
