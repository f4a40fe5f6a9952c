//! Learns the bounds of a field.
//!
//! The highest value seen is the highest allowed. The lowest needs a guess: a count that was only
//! seen from 50 to 100 may surely be small, but perhaps not 0, and often not 1.

use super::domain::{Domain, FieldBound, NumberProperty, tally};
use super::set::Rules;
use crate::shape::{FieldId, Instance, MAX_FIXED};

/// A lowest value up to this is taken for the problem's own bound.
const MAX_TRUE_BOUND: i64 = 3;

pub fn learn(samples: &Instance, rules: &Rules, field: FieldId) -> Domain {
    let count = samples.values[field].len();
    let mut seen = samples.values[field].clone();
    seen.sort_unstable();
    seen.dedup();
    let low = seen.first().copied().unwrap_or(0);
    let high = seen.last().copied().unwrap_or(0);
    let lowest = FieldBound::seen(low);
    let highest = FieldBound::seen(high);
    let is_size = rules.sets_size(field);
    let reference = rules.references[field];
    let is_few = seen.len() <= 8 && count >= 8 * seen.len() && !is_size && reference.is_none();
    let Some(unit) = samples.schema.unit(field).filter(|_| !is_few) else {
        return Domain { low: lowest, high: highest, choices: Some(seen), properties: Vec::new() };
    };

    let is_lone = tally(&samples.values[field], low) == 1;
    let floor = match reference {
        _ if is_size => size_floor(samples, rules, field, &seen),
        Some(reference) if low > reference.base && is_lone && high >= 8 * low => reference.base,
        _ if low <= MAX_TRUE_BOUND * unit => low,
        Some(reference) if seen.len() > 30 => reference.base,
        Some(_) => 2,
        None => value_floor(&seen, unit),
    };
    let properties = Vec::from_iter(NumberProperty::of(&seen, is_size));
    Domain { low: lowest.moved_to(floor), high: highest, choices: None, properties }
}

/// Cases, edges and queries may be as few as one. Other things are often said to be at least two.
fn size_floor(samples: &Instance, rules: &Rules, size: FieldId, seen: &[i64]) -> i64 {
    let schema = &samples.schema;
    let low = seen.first().copied().unwrap_or(0);
    let is_closed = |table| !schema.is_open_ended(table) || samples.values[size].len() > 1;
    let is_fixed = schema.is_hidden(size)
        && !schema.is_computed(size)
        && seen.len() == 1
        && low <= MAX_FIXED as i64
        && schema.counted_by(size).all(is_closed);
    let is_cases =
        schema.is_count(size) && schema.counted_by(size).all(|table| schema.is_block(table));
    if is_fixed || low <= if is_cases { 1 } else { MAX_TRUE_BOUND } {
        return low;
    }
    let is_record = |table| {
        let refers = |field: FieldId| rules.references[field].is_some() || schema.is_key(field);
        schema.is_block(table) || schema.is_open_ended(table) || schema.fields_of(table).any(refers)
    };
    let is_list = schema.is_count(size) && rules.referrers(size).next().is_none();
    if is_list && schema.counted_by(size).all(is_record) { 1 } else { 2 }
}

/// Goes below the lowest value seen only if a gap of that size is no surprise.
fn value_floor(seen: &[i64], unit: i64) -> i64 {
    let low = seen[0];
    let gap = (seen[seen.len() - 1] - low) / seen.len() as i64;
    let is_round = 10_i64.pow(low.ilog10()) == low;
    if is_round || low / 20 >= gap.max(1) || seen.len() == 1 || gap == 0 && seen.len() > 30 {
        return low;
    }
    if seen.len() > 30 { unit } else { 2 * unit }
}
