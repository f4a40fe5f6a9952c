//! Builds an instance from nothing, one table at a time.

use std::sync::Arc;

use super::fill::fill;
use crate::base::rng::Rng;
use crate::shape::edit::{drop_offenders, settle};
use crate::shape::instance::{Instance, Nesting};
use crate::shape::rules::{Rules, draw_between};
use crate::shape::schema::{FieldId, ROOT, Schema, TableId, Times};
use crate::shape::specification::Specification;

/// How often the sizes are lowered to make the tables fit.
const MAX_REDUCTIONS: usize = 12;

/// How large the sizes of a new input are.
pub struct Sizes {
    /// For each field, the highest value if it is a size.
    limits: Vec<i64>,
    /// Whether each size is at its limit, or anywhere up to it.
    is_full: bool,
}

impl Sizes {
    pub fn up_to(rules: &Rules, limit: impl Fn(FieldId) -> i64) -> Self {
        Self { limits: (0..rules.domains.len()).map(limit).collect(), is_full: false }
    }

    /// Most sizes at their highest, and some at their lowest or in between.
    pub fn extreme(rules: &Rules, rng: &mut Rng) -> Self {
        let limits = rules.domains.iter().map(|domain| match rng.below(8) {
            0 => domain.low(),
            1 => draw_between(rng, domain.low(), domain.high()),
            _ => domain.high(),
        });
        Self { limits: limits.collect(), is_full: true }
    }
}

/// A random instance that keeps the rules, with every size as near `most` as its domain allows.
pub fn any(specification: &Specification, rng: &mut Rng, most: i64) -> Option<Instance> {
    let Specification { schema, rules } = specification;
    build(schema, rules, rng, Sizes { limits: vec![most; rules.domains.len()], is_full: true })
}

/// A table that would have had more rows than any sample.
struct Overflow {
    table: TableId,
    rows: usize,
}

pub fn build(
    schema: &Arc<Schema>,
    rules: &Rules,
    rng: &mut Rng,
    mut sizes: Sizes,
) -> Option<Instance> {
    for _ in 0..MAX_REDUCTIONS {
        match build_tables(schema, rules, rng, &sizes) {
            Ok(mut instance) => {
                instance.is_sound().then_some(())?;
                drop_offenders(&mut instance, rules)?;
                settle(&mut instance, rules)?;
                return rules.hold(&instance).then_some(instance);
            }
            Err(overflow) => reduce(schema, rules, rng, &mut sizes, &overflow)?,
        }
    }
    None
}

/// Lowers one of the sizes that multiply to a table's rows.
fn reduce(
    schema: &Schema,
    rules: &Rules,
    rng: &mut Rng,
    sizes: &mut Sizes,
    overflow: &Overflow,
) -> Option<()> {
    let mut factors = Vec::new();
    for table in schema.lineage(overflow.table) {
        match schema.formula(table) {
            Some(formula) => factors.extend([formula.first, formula.second]),
            None => factors.extend(schema.count_of(table)),
        }
    }
    factors.retain(|&field| sizes.limits[field] > rules.domains[field].low());
    let field = *factors.get(rng.below(factors.len()))?;
    let power = factors.iter().filter(|&&other| other == field).count();
    let share = rules.most_rows[overflow.table] as f64 / overflow.rows as f64;
    let limit = sizes.limits[field].min(rules.domains[field].high());
    sizes.limits[field] = ((limit as f64 * share.powf(1.0 / power as f64)) as i64).min(limit - 1);
    Some(())
}

fn build_tables(
    schema: &Arc<Schema>,
    rules: &Rules,
    rng: &mut Rng,
    sizes: &Sizes,
) -> Result<Instance, Overflow> {
    let values = vec![Vec::new(); schema.fields.len()];
    let mut instance =
        Instance { schema: Arc::clone(schema), values, nesting: Nesting::new(schema) };
    for table in 0..schema.tables.len() {
        let lengths = lengths(&mut instance, table);
        let rows = lengths.iter().fold(0_usize, |rows, &length| rows.saturating_add(length));
        if rows > rules.most_rows[table] {
            return Err(Overflow { table, rows });
        }
        for length in lengths {
            instance.nesting.push(table, length);
        }
        let is_size = |field: FieldId| rules.is_size(field) || schema.gives_length(field);
        for field in schema.fields_of(table).filter(|&field| is_size(field)) {
            instance.values[field] =
                (0..rows).map(|_| draw_size(rules, rng, sizes, field)).collect();
        }
        for field in schema.fields_of(table).filter(|&field| !is_size(field)) {
            fill(&mut instance, rules, rng, field);
        }
        rules.mend(&mut instance, rng, table, false);
    }
    Ok(instance)
}

fn draw_size(rules: &Rules, rng: &mut Rng, sizes: &Sizes, field: FieldId) -> i64 {
    let domain = &rules.domains[field];
    let limit = sizes.limits[field].min(domain.high());
    let is_full = sizes.is_full || rng.one_in(3);
    domain.near(if is_full { limit } else { draw_between(rng, domain.low(), limit) }, limit)
}

/// The length of each group of `table`, by the fields that are filled already.
fn lengths(instance: &mut Instance, table: TableId) -> Vec<usize> {
    let schema = Arc::clone(&instance.schema);
    let parent = schema.tables[table].parent;
    if let Times::Kind { field, key } = &schema.tables[table].times {
        let key = schema.symbol(key);
        return instance.values[*field]
            .iter()
            .map(|&value| usize::from(Some(value) == key))
            .collect();
    }
    let Some(count) = schema.tables[table].count.filter(|_| table != ROOT) else { return vec![1] };
    if schema.formula(table).is_none() {
        let counts = instance.seen_from(parent, count.field);
        return counts.into_iter().map(|value| (value + count.plus).max(0) as usize).collect();
    }
    let lengths =
        instance.computed_lengths(table).unwrap_or_else(|| vec![usize::MAX; instance.rows(parent)]);
    for (owner, &length) in
        instance.owners(parent, schema.table_of(count.field)).into_iter().zip(&lengths)
    {
        instance.values[count.field][owner] = length as i64;
    }
    lengths
}
