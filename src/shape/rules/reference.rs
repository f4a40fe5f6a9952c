//! Finds the fields whose values are indices: nodes, parents, places in a list, ends of ranges.

use std::collections::BTreeSet;

use crate::shape::{FieldId, Instance};

/// Numbers that count no list, and add up to more than this, are bounds and not numbers of things.
pub const MAX_ITEMS: i64 = 1 << 22;

/// The values run from `base` to `size + top`. A lower one means "none".
#[derive(Clone, Copy, Debug)]
pub struct Indexing {
    pub size: FieldId,
    pub base: i64,
    pub top: i64,
}

impl Indexing {
    pub fn holds(self, instance: &Instance, field: FieldId) -> bool {
        instance.pairs(field, self.size).all(|(value, size)| value <= size + self.top)
    }
}

/// How the values of a field lie below a size.
struct IndexFit {
    size: FieldId,
    /// The mean of each span's highest value over its size.
    tightness: f64,
    is_reached: bool,
    /// How often the size itself would come up among as many random indices.
    expected_hits: f64,
}

pub fn learn(samples: &Instance) -> Vec<Option<Indexing>> {
    let schema = &samples.schema;
    let mut fits: Vec<Option<IndexFit>> = Vec::new();
    for field in schema.field_ids() {
        let is_free = |size: FieldId| size < field && fits[size].is_none();
        let is_size =
            |size| !schema.is_beside(size, field) && (schema.is_count(size) || is_free(size));
        fits.push(tightest(samples, field, schema.fields_where(is_size)));
    }
    // A number beside its size gives too little evidence to make a size of a number that counts nothing.
    let is_referred_to = |field| fits.iter().flatten().any(|fit| fit.size == field);
    let sizes = schema.fields_where(|field| schema.is_count(field) || is_referred_to(field));
    for field in schema.fields_where(|field| !sizes.contains(&field) && fits[field].is_none()) {
        let beside = sizes.iter().copied().filter(|&size| schema.is_beside(size, field));
        fits[field] = tightest(samples, field, beside.collect());
    }

    let reference = |fit: &IndexFit| {
        let sibling = |field: FieldId| fits[field].as_ref().filter(|other| other.size == fit.size);
        let is_reached = schema.field_ids().filter_map(sibling).any(|other| other.is_reached);
        let has_zero = |field| sibling(field).is_some() && samples.values[field].contains(&0);
        let base = i64::from(is_reached || !schema.field_ids().any(has_zero));
        let may_reach = fit.is_reached || is_reached && fit.expected_hits < 3.0;
        Indexing { size: fit.size, base, top: if may_reach { 0 } else { -1 } }
    };
    let mut references: Vec<_> = fits.iter().map(|fit| fit.as_ref().map(reference)).collect();
    pair_ends(samples, &mut references);
    references
}

/// One end of an edge or a range may stay within the number of rows by chance. It indexes what the
/// other end does.
fn pair_ends(samples: &Instance, references: &mut [Option<Indexing>]) {
    let schema = &samples.schema;
    for second in 1..references.len() {
        for (end, other) in [(second - 1, second), (second, second - 1)] {
            let table = schema.table_of(end);
            if let (Some(own), Some(shared)) = (references[end], references[other])
                && schema.table_of(other) == table
                && schema.count_of(table) == Some(own.size)
                && shared.size != own.size
                && shared.holds(samples, end)
            {
                references[end] = Some(shared);
            }
        }
    }
}

fn tightest(samples: &Instance, field: FieldId, sizes: Vec<FieldId>) -> Option<IndexFit> {
    let has_sign = samples.values[field].iter().any(|&value| value < -1);
    if !samples.schema.can_index(field) || has_sign {
        return None;
    }
    let sizes = sizes.into_iter().filter(|&size| could_be_size(samples, size, field));
    let fits = sizes.filter_map(|size| fit(samples, field, size));
    fits.reduce(|best, fit| if fit.tightness > best.tightness { fit } else { best })
}

fn could_be_size(samples: &Instance, size: FieldId, field: FieldId) -> bool {
    let schema = &samples.schema;
    let is_modest = samples.total(size) <= MAX_ITEMS * if schema.is_count(size) { 8 } else { 1 };
    // Nothing refers to test cases, nor to the unstated number of lines that it is one of.
    let is_cases = |table| {
        let is_unstated = schema.is_hidden(size) && table == schema.table_of(field);
        schema.is_block(table) || is_unstated && schema.fields_of(table).count() > 1
    };
    schema.is_integer(size)
        && schema.is_in_scope(size, schema.table_of(field))
        && is_modest
        && !(schema.is_count(size) && schema.counted_by(size).all(is_cases))
}

fn fit(samples: &Instance, field: FieldId, size: FieldId) -> Option<IndexFit> {
    let table = samples.schema.table_of(field);
    let holder = samples.schema.table_of(size);
    let mut fit = IndexFit { size, tightness: 0.0, is_reached: false, expected_hits: 0.0 };
    // The highest value in each span, with the span's size.
    let mut peaks = Vec::new();
    for (rows, &items) in samples.spans(table, holder).into_iter().zip(&samples.values[size]) {
        let count = rows.len();
        let Some(&highest) = samples.values[field][rows].iter().max() else { continue };
        if highest > items {
            return None;
        }
        peaks.push((highest, items));
        fit.tightness += highest as f64 / items.max(1) as f64;
        fit.is_reached |= highest == items;
        fit.expected_hits += count as f64 / items.max(1) as f64;
    }
    fit.tightness /= peaks.len() as f64;
    // The ends of an edge are nodes, even if there are about as many edges.
    if samples.schema.count_of(table) == Some(size) {
        fit.tightness *= 0.8;
    }

    let highest = peaks.iter().map(|peak| peak.0).max()?;
    let fewest_items = peaks.iter().map(|peak| peak.1).min()?;
    let most_items = peaks.iter().map(|peak| peak.1).max()?;
    // The same highest value under several sizes is a bound of its own.
    let sizes_at_highest: BTreeSet<_> =
        peaks.iter().filter(|peak| peak.0 == highest).map(|peak| peak.1).collect();
    let is_capped = sizes_at_highest.len() >= 3;
    let was_tested = highest > fewest_items.max(1);
    let is_close = 2 * highest >= most_items && !is_capped;
    let is_lone = samples.values[field].len() <= samples.values[size].len() && table == holder;
    (was_tested || is_close || is_lone).then_some(fit)
}
