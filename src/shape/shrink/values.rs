//! The lower values to try: all together, then equal ones together, then each alone.

use std::collections::BTreeSet;
use std::ops::Range;

use super::pass::{Edit, Effort, Pass};
use crate::base::order::Order;
use crate::shape::rules::{Domain, Rules, tally};
use crate::shape::{FieldId, Instance, edit};

pub fn lower(pass: &mut Pass, effort: Effort) -> bool {
    let rules = pass.rules;
    let fields = rules.schema.fields_where(|field| rules.schema.is_editable(field));
    let groups = groups(rules, &fields);
    let mut has_gained = false;
    for group in &groups {
        has_gained |= pass.sweep(|instance| together(instance, rules, group));
    }
    for depth in 1..=effort.depth.min(6) {
        for &field in &fields {
            has_gained |= pass.sweep(|instance| stretches(instance, rules, field, depth));
        }
    }
    if has_gained {
        return true;
    }
    for group in &groups {
        has_gained |= pass.sweep(|instance| equals(instance, rules, group, effort.singles));
    }
    for &field in &fields {
        has_gained |= pass.sweep(|instance| singles(instance, rules, field, effort.singles));
    }
    has_gained
}

/// The fields whose values may be compared with each other, and then each field alone.
fn groups(rules: &Rules, fields: &[FieldId]) -> Vec<Vec<FieldId>> {
    let is_alike = |one, other| rules.schema.notation(one) == rules.schema.notation(other);
    let role = |field| (rules.size_of(field), rules.is_size(field));
    let is_peer = |one, other| is_alike(one, other) && role(one) == role(other);
    let mut groups = Vec::new();
    for goes_with in [&is_alike as &dyn Fn(_, _) -> _, &is_peer, &|one, other| one == other] {
        for &field in fields {
            let group = fields.iter().copied().filter(|&other| goes_with(field, other)).collect();
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
    }
    groups
}

pub fn set(rules: &Rules, field: FieldId, rows: Range<usize>, value: i64) -> Edit<'_> {
    Box::new(move |instance| {
        let mut edited = instance.clone();
        edited.values[field][rows.clone()].fill(value);
        edit::settle(edited, rules)
    })
}

/// Changes every value of `fields`, given its domain.
fn map<'a>(
    rules: &'a Rules,
    fields: &[FieldId],
    change: impl Fn(i64, &Domain) -> i64 + Send + Sync + 'a,
) -> Edit<'a> {
    let fields = fields.to_vec();
    Box::new(move |instance| {
        let mut edited = instance.clone();
        for &field in &fields {
            for value in &mut edited.values[field] {
                *value = change(*value, &rules.domains[field]);
            }
        }
        edit::settle(edited, rules)
    })
}

/// The different values of `fields`, in order.
fn distinct_values(instance: &Instance, fields: &[FieldId]) -> Vec<i64> {
    let values = fields.iter().flat_map(|&field| &instance.values[field]);
    BTreeSet::from_iter(values.copied()).into_iter().collect()
}

/// Ranks keep the order of the values and their signs, and a shift keeps their differences.
fn together<'a>(instance: &Instance, rules: &'a Rules, fields: &[FieldId]) -> Vec<Edit<'a>> {
    let plainest = fields.iter().map(|&field| rules.domains[field].plainest()).min().unwrap_or(0);
    let values = distinct_values(instance, fields);
    let excess = values.first().map_or(0, |lowest| (lowest - plainest).max(0));
    let rank = move |value: i64| values.partition_point(|&other| other < value) as i64;
    let mut edits =
        Vec::from_iter((fields.len() == 1).then(|| map(rules, fields, move |_, _| plainest)));
    let Some(unit) = rules.schema.unit(fields[0]) else {
        let choices = rules.domains[fields[0]].choices.as_deref().unwrap_or_default();
        edits.push(map(rules, fields, move |old, _| {
            *choices.get(rank(old) as usize).unwrap_or(&old)
        }));
        return edits;
    };
    let first = plainest.max(unit);
    edits.push(map(rules, fields, move |old, _| match old {
        ..0 => (rank(old) - rank(0)).saturating_mul(unit).max(old),
        0 => 0,
        _ => (rank(old) - rank(1)).saturating_mul(unit).saturating_add(first).min(old),
    }));
    edits.push(map(rules, fields, move |old, _| old - excess));
    for by in [1_000_000, 1000, 10, 2] {
        edits.push(map(rules, fields, move |old, domain| domain.near(old / by, domain.high())));
    }
    edits
}

/// Makes each of two to the power `depth` parts of a column plain.
fn stretches<'a>(whole: &Instance, rules: &'a Rules, field: FieldId, depth: u32) -> Vec<Edit<'a>> {
    let rows = whole.values[field].len();
    let part = rows.next_power_of_two() >> depth;
    if part == 0 || rules.references[field].is_some() && part > 1 {
        return Vec::new();
    }
    let value = rules.domains[field].plainest();
    let starts = (0..rows).step_by(part);
    starts.map(|start| set(rules, field, start..rows.min(start + part), value)).collect()
}

fn equals<'a>(whole: &Instance, rules: &'a Rules, group: &[FieldId], most: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for old in distinct_values(whole, group).into_iter().take(most) {
        let tallies: Vec<_> = group.iter().map(|&field| tally(&whole.values[field], old)).collect();
        let Some(holder) = tallies.iter().position(|&tally| tally > 0) else { continue };
        let replace =
            |new| map(rules, group, move |value, _| if value == old { new } else { value });
        if tallies.iter().sum::<usize>() > 1 {
            edits.extend(ladder(rules, group[holder], old).into_iter().map(replace));
        }
    }
    edits
}

fn singles<'a>(whole: &Instance, rules: &'a Rules, field: FieldId, most: usize) -> Vec<Edit<'a>> {
    let plainest = rules.domains[field].plainest();
    let rows = whole.values[field].iter().enumerate().filter(|(_, value)| **value != plainest);
    let edits = rows.take(most).flat_map(|(row, &old)| {
        ladder(rules, field, old).into_iter().map(move |new| set(rules, field, row..row + 1, new))
    });
    edits.collect()
}

/// Plainer values than `value`, the plainest first. Round ones are easier to work with than the least.
fn ladder(rules: &Rules, field: FieldId, value: i64) -> Vec<i64> {
    let schema = &rules.schema;
    let domain = &rules.domains[field];
    let Some(unit) = schema.unit(field) else {
        let mut choices = domain.choices.clone().unwrap_or_default();
        let length = |choice: i64| {
            if schema.is_symbol(field) { schema.symbols[choice as usize].len() } else { 1 }
        };
        choices.retain(|&choice| (length(choice), choice) < (length(value), value));
        choices.order_by_key(|&choice| length(choice));
        choices.truncate(4);
        return choices;
    };
    let size = value.abs();
    let power = 10_i64.pow(size.max(1).ilog10());
    let mut sizes = vec![0, size / 1000, size / 2, size - size % unit];
    sizes.extend([power / 10, power - unit.min(power), power]);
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
    ladder.order_by_key(|lower| lower.abs());
    ladder.dedup();
    ladder
}
