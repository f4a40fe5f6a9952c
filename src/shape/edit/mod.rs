//! Changes to an instance that keep it consistent: every count still counts, and every index points.

mod cut;
mod removal;
mod targets;

use std::ops::Range;

use super::instance::Instance;
use super::rules::Rules;
use super::schema::FieldId;

pub use cut::{Cut, Items};
pub use removal::drop_offenders;
pub use targets::Redirect;

#[derive(Clone)]
pub enum Edit {
    Cut(Cut),
    /// Halves every size at once, which keeps the relations between them.
    HalveAll(Redirect),
    Set {
        field: FieldId,
        rows: Range<usize>,
        value: i64,
    },
    /// Changes equal values together.
    Replace {
        fields: Vec<FieldId>,
        old: i64,
        new: i64,
    },
    /// Replaces each value by its rank, which keeps their order.
    Rank(Vec<FieldId>),
    Divide {
        fields: Vec<FieldId>,
        by: i64,
    },
    /// Moves the values down together, which keeps their differences.
    Shift(Vec<FieldId>),
}

impl Edit {
    pub fn apply(&self, instance: &Instance, rules: &Rules) -> Option<Instance> {
        let mut edited = instance.clone();
        match self {
            Self::Cut(cut) => cut.apply(&mut edited, rules)?,
            Self::HalveAll(redirect) => cut::halve_all(&mut edited, rules, *redirect)?,
            Self::Set { field, rows, value } => edited.values[*field][rows.clone()].fill(*value),
            Self::Replace { fields, old, new } => {
                map(&mut edited, fields, |value| if value == *old { *new } else { value });
            }
            Self::Rank(fields) => rank(&mut edited, rules, fields),
            Self::Divide { fields, by } => {
                for &field in fields {
                    let domain = &rules.domains[field];
                    map(&mut edited, &[field], |value| domain.near(value / by, domain.high()));
                }
            }
            Self::Shift(fields) => {
                let lowest = fields.iter().flat_map(|&field| &instance.values[field]).min()?;
                let excess = (lowest - plainest(rules, fields)).max(0);
                map(&mut edited, fields, |value| value - excess);
            }
        }
        settle(&mut edited, rules)?;
        Some(edited)
    }
}

/// Brings totals and computed lengths into line with what has changed.
pub fn settle(instance: &mut Instance, rules: &Rules) -> Option<()> {
    removal::fit_formulas(instance, rules)?;
    for fact in &rules.facts {
        fact.recompute(instance);
    }
    instance.is_sound().then_some(())
}

fn map(instance: &mut Instance, fields: &[FieldId], change: impl Fn(i64) -> i64) {
    for &field in fields {
        for value in &mut instance.values[field] {
            *value = change(*value);
        }
    }
}

/// The plainest value that suits most of `fields`.
pub fn plainest(rules: &Rules, fields: &[FieldId]) -> i64 {
    fields.iter().map(|&field| rules.domains[field].plainest()).min().unwrap_or(0)
}

/// The different values of `fields`, in order.
pub fn distinct_values(instance: &Instance, fields: &[FieldId]) -> Vec<i64> {
    let mut values: Vec<_> =
        fields.iter().flat_map(|&field| &instance.values[field]).copied().collect();
    values.sort_unstable();
    values.dedup();
    values
}

/// Signs stay as they are.
fn rank(instance: &mut Instance, rules: &Rules, fields: &[FieldId]) {
    let values = distinct_values(instance, fields);
    let place = |value: i64| values.partition_point(|&other| other < value) as i64;
    let Some(unit) = instance.schema.unit(fields[0]) else {
        let choices = rules.domains[fields[0]].choices.as_deref().unwrap_or_default();
        map(instance, fields, |value| choices.get(place(value) as usize).copied().unwrap_or(value));
        return;
    };
    let first = plainest(rules, fields).max(unit);
    map(instance, fields, |value| match value {
        ..0 => (place(value) - place(0)).saturating_mul(unit).max(value),
        0 => 0,
        _ => (place(value) - place(1)).saturating_mul(unit).saturating_add(first).min(value),
    });
}
