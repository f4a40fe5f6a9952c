//! Changes to an instance that keep it consistent: every count still counts, and every index points.
//!
//! Items are dropped from every list that their size counts, and from under every index that names
//! them. This one move removes cases, queries, letters, the rows and columns of a grid, and nodes.

mod targets;

use std::sync::Arc;

use super::rules::{Indexing, MAX_ITEMS, Rules};
use super::{FieldId, Instance, ROOT, TableId};
use targets::Targets;

pub use targets::{Redirect, starts};

/// Marks an index whose item is gone, until its own row goes too.
const DANGLING: i64 = i64::MIN;

/// The instance without the items of `size` that are `gone`, if any are.
pub fn cut(
    instance: &Instance,
    rules: &Rules,
    size: FieldId,
    gone: &[bool],
    redirect: Redirect,
) -> Option<Instance> {
    let mut cut = gone.contains(&true).then(|| instance.clone())?;
    for twin in rules.twins(size) {
        if cut.values[twin] == instance.values[size] {
            drop_items(&mut cut, rules, twin, gone.to_vec(), redirect)?;
        }
    }
    if redirect != Redirect::Leave {
        drop_offenders(&mut cut, rules)?;
    }
    settle(cut, rules)
}

/// Brings totals and computed lengths into line with what has changed.
pub fn settle(mut instance: Instance, rules: &Rules) -> Option<Instance> {
    fit_formulas(&mut instance, rules)?;
    for fact in &rules.facts {
        fact.recompute(&mut instance);
    }
    instance.is_sound().then_some(instance)
}

pub fn drop_items(
    instance: &mut Instance,
    rules: &Rules,
    size: FieldId,
    gone: Vec<bool>,
    redirect: Redirect,
) -> Option<()> {
    let schema = Arc::clone(&instance.schema);
    let mut targets = Targets::new(instance, size, gone);
    if redirect == Redirect::Follow {
        targets.follow(instance, rules, size);
    }
    // Inner tables go first, while the rows around them are still as they were.
    let mut tables: Vec<_> = schema.counted_by(size).collect();
    tables.reverse();
    if redirect != Redirect::Leave {
        for (field, reference) in rules.referrers(size) {
            renumber(instance, rules, field, reference, &targets, redirect);
        }
    }
    for table in tables {
        let rows = rows_to_drop(instance, table, size, &targets)?;
        instance.remove_rows(table, &rows);
    }
    for (row, items) in instance.values[size].iter_mut().enumerate() {
        *items -= (targets.items(row) - targets.kept(row)) as i64;
    }

    for (field, reference) in rules.referrers(size) {
        let table = schema.table_of(field);
        if redirect == Redirect::Rank && schema.count_of(table) == Some(size) {
            rank_within_lists(instance, field, reference.base);
        }
        let dangling: Vec<_> =
            instance.values[field].iter().map(|&value| value == DANGLING).collect();
        drop_rows(instance, rules, table, &dangling)?;
    }
    Some(())
}

fn renumber(
    instance: &mut Instance,
    rules: &Rules,
    field: FieldId,
    reference: Indexing,
    targets: &Targets,
    redirect: Redirect,
) {
    let schema = &instance.schema;
    let table = schema.table_of(field);
    let is_beside = table == schema.table_of(reference.size);
    let is_own_list = schema.count_of(table) == Some(reference.size);
    if redirect == Redirect::Rank && is_own_list {
        return;
    }
    let low = rules.domains[field].low();
    let owners = instance.owners(table, schema.table_of(reference.size));
    for (value, row) in instance.values[field].iter_mut().zip(owners) {
        let item = value.saturating_sub(reference.base);
        if !(0..targets.items(row) as i64).contains(&item) {
            continue;
        }
        let is_removed = redirect == Redirect::Remove && targets.is_gone(row, item) && !is_beside;
        *value = if is_removed && !is_own_list {
            DANGLING
        } else if is_removed && low < reference.base {
            low
        } else {
            let index = reference.base + targets.index(row, item as usize) as i64;
            let highest = targets.kept(row) as i64 + reference.top;
            if is_beside { index.min(highest).max(low) } else { index }
        };
    }
}

/// The rows of a table that `size` counts: those of the items, or the edges that were contracted.
fn rows_to_drop(
    instance: &Instance,
    table: TableId,
    size: FieldId,
    targets: &Targets,
) -> Option<Vec<bool>> {
    let schema = &instance.schema;
    let plus = schema.tables[table].count?.plus;
    let contracted = targets.contracted.as_ref().filter(|(edges, _)| *edges == table);
    let owners = instance.owners(schema.parent_of(table), schema.table_of(size));
    let mut gone = Vec::with_capacity(instance.rows(table));
    for (rows, owner) in instance.nesting.groups(table).zip(owners) {
        let items = (-plus..).take(rows.len());
        match contracted {
            Some((_, edges)) => gone.extend(&edges[rows.clone()]),
            None => gone.extend(items.map(|item| targets.is_gone(owner, item))),
        }
        // In a list that is one short, the first item has no row of its own to give up.
        let marked = gone[rows.clone()].iter().filter(|gone| **gone).count();
        let missing = (targets.items(owner) - targets.kept(owner)).checked_sub(marked)?;
        let mut spare = gone[rows].iter_mut().filter(|gone| !**gone);
        for _ in 0..missing {
            *spare.next()? = true;
        }
    }
    Some(gone)
}

fn rank_within_lists(instance: &mut Instance, field: FieldId, base: i64) {
    for rows in instance.groups_of(field) {
        let list = &mut instance.values[field][rows];
        let mut sorted: Vec<_> = list.iter().copied().filter(|&value| value >= base).collect();
        sorted.sort_unstable();
        sorted.dedup();
        for value in list.iter_mut().filter(|value| **value >= base) {
            *value = base + sorted.partition_point(|other| other < value) as i64;
        }
    }
}

/// Drops the items that the marked rows of `table` stand for.
fn drop_rows(
    instance: &mut Instance,
    rules: &Rules,
    table: TableId,
    marked: &[bool],
) -> Option<()> {
    if !marked.contains(&true) {
        return Some(());
    }
    let schema = Arc::clone(&instance.schema);
    let parent = schema.parent_of(table);
    let Some(count) = schema.tables[table].count else {
        let lines: Vec<_> =
            instance.nesting.groups(table).map(|rows| marked[rows].contains(&true)).collect();
        return if table == ROOT { None } else { drop_rows(instance, rules, parent, &lines) };
    };
    let starts = starts(instance, count.field);
    let owners = instance.owners(parent, schema.table_of(count.field));
    let mut gone = vec![false; starts[starts.len() - 1]];
    for (rows, owner) in instance.nesting.groups(table).zip(owners) {
        for (item, _) in (-count.plus..).zip(&marked[rows]).filter(|(_, is_marked)| **is_marked) {
            *gone[starts[owner]..starts[owner + 1]].get_mut(usize::try_from(item).ok()?)? = true;
        }
    }
    drop_items(instance, rules, count.field, gone, Redirect::Nearest)
}

/// Drops the loops and the repeated edges that no sample had, where a list of its own holds them.
pub fn drop_offenders(instance: &mut Instance, rules: &Rules) -> Option<()> {
    let schema = Arc::clone(&instance.schema);
    for fact in &rules.facts {
        let table = schema.table_of(fact.field());
        let size = schema.counts_around(fact.field()).next().map(|count| count.field);
        let is_spare = size.is_some() && size != rules.size_of(fact.field());
        if is_spare && let Some(offenders) = fact.offenders(instance) {
            drop_rows(instance, rules, table, &offenders)?;
        }
    }
    Some(())
}

/// Makes each table with a formula, such as `2n`, as long as that says, by lowering one or the other.
fn fit_formulas(instance: &mut Instance, rules: &Rules) -> Option<()> {
    let schema = Arc::clone(&instance.schema);
    for table in 0..schema.tables.len() {
        let Some(formula) = schema.formula(table) else { continue };
        let parent = schema.parent_of(table);
        let owners = instance.owners(parent, schema.table_of(formula.first));
        let seconds = instance.seen_from(parent, formula.second);
        let lengths = instance.nesting.lengths(table);
        for group in (0..lengths.len()).filter(|_| schema.is_editable(formula.first)) {
            let first = &mut instance.values[formula.first][owners[group]];
            let is_too_long = |first: i64| {
                formula
                    .length_of(first, seconds[group])
                    .is_none_or(|wanted| wanted > lengths[group])
            };
            *first = (*first).min(MAX_ITEMS);
            while *first > 0 && is_too_long(*first) {
                *first -= 1;
            }
        }
        let mut surplus = Vec::new();
        for (length, wanted) in lengths.into_iter().zip(instance.computed_lengths(table)?) {
            surplus.extend((0..length).map(|place| place >= wanted));
        }
        drop_rows(instance, rules, table, &surplus)?;
    }
    Some(())
}
