//! Changes an instance at random, for a search that climbs towards a slower or a smaller input.

use super::build::refill;
use crate::base::rng::Rng;
use crate::shape::edit::{Redirect, settle};
use crate::shape::rules::Rules;
use crate::shape::{FieldId, Instance, edit};

/// Changes the values of one field, and leaves the sizes as they are.
pub fn mutate(instance: &Instance, rules: &Rules, rng: &mut Rng) -> Option<Instance> {
    let schema = &instance.schema;
    let fields =
        schema.fields_where(|field| rules.is_open(field) && !instance.values[field].is_empty());
    let field = *fields.get(rng.below(fields.len()))?;
    let table = schema.table_of(field);
    let rows = instance.rows(table);
    // Stretches of every order of size are as likely.
    let longest = rows >> rng.below(rows.ilog2() as usize + 1);
    let length = rng.within(1..=longest);
    let start = rng.below(rows - length + 1);
    let stretch = start..start + length;

    let mut changed = instance.clone();
    let domain = &rules.domains[field];
    let highs = rules.highs(instance, field);
    let column = &mut changed.values[field];
    match rng.below(9) {
        0 => column[stretch].sort_unstable(),
        1 => column[stretch].reverse(),
        2 => column.swap(start, rng.below(rows)),
        3 => column[stretch].fill(instance.values[field][rng.below(rows)]),
        4 => {
            let [low, high] = [domain.low(), highs[start]];
            column[start] = rng.pick(&[low, low, low + 1, 0, high - 1, high, high, high]);
        }
        5 => column[start] += rng.pick(&[-1, 1]),
        6 => column[stretch].fill_with(|| domain.draw(rng, highs[start])),
        7 => {
            // Repeats a stretch of whole rows, so that whatever is slow in it happens again.
            let source = rng.below(rows - length + 1);
            for &field in fields.iter().filter(|&&field| schema.table_of(field) == table) {
                changed.values[field].copy_within(source..source + length, start);
            }
        }
        _ => changed = refill(changed, rules, rng, field),
    }
    for (value, high) in changed.values[field].iter_mut().zip(highs) {
        *value = domain.near(*value, high);
    }
    for inner in (table..schema.tables.len()).filter(|&inner| schema.is_in_scope(field, inner)) {
        rules.mend(&mut changed, rng, inner, true);
    }
    settle(changed, rules)
}

/// Drops random items of one size, until at most `most` are left in each of its rows.
pub fn random_cut(
    instance: &Instance,
    rules: &Rules,
    rng: &mut Rng,
    size: FieldId,
    most: usize,
) -> Option<Instance> {
    let mut gone = Vec::new();
    let is_scattered = rng.one_in(2);
    for &items in &instance.values[size] {
        let items = items.max(0) as usize;
        let kept = (rules.domains[size].near(most as i64, items as i64).max(0) as usize).min(items);
        let start = rng.below(items - kept + 1);
        let mut marks: Vec<_> =
            (0..items).map(|item| !(start..start + kept).contains(&item)).collect();
        if is_scattered {
            rng.shuffle(&mut marks);
        }
        gone.extend(marks);
    }
    edit::cut(instance, rules, size, &gone, rng.pick(&Redirect::suited_to(rules, size)))
}
