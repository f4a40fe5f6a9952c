//! Changes to an instance that keep it consistent: every count still counts, and every index points.

mod removal;
mod targets;

use super::rules::Rules;
use super::{FieldId, Instance};

pub use removal::{drop_items, drop_offenders};
pub use targets::{Redirect, starts};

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
    removal::fit_formulas(&mut instance, rules)?;
    for fact in &rules.facts {
        fact.recompute(&mut instance);
    }
    instance.is_sound().then_some(instance)
}
