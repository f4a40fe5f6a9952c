//! Random leaps, for when no single edit helps: a cut with some values changed, or a new small input.

use super::pass::{Effort, Pass};
use super::values;
use crate::base::rng::Rng;
use crate::shape::rules::Rules;
use crate::shape::{Instance, make, small};

/// Leaps in a larger input would nearly always miss.
const MAX_VALUES: usize = 2000;

pub fn gamble(pass: &mut Pass, effort: Effort, rng: &mut Rng) -> bool {
    // Only a shorter text is a gain here. Random steps could lower a value by one for ever.
    pass.weight = 0;
    let rules = pass.rules;
    let count = if pass.is_careful { effort.gambles } else { effort.gambles / 2 };
    let count = if pass.instance.value_count() > MAX_VALUES { count / 10 } else { count };
    // How many leaps the oracle looks ahead must not change what later rounds draw.
    let rng = &mut Rng::stream(rng.word(), "leaps", 0);
    // Most leaps land on something larger, or on what was tried, and cost no call.
    let found = pass.adopt_first(3 * count, |instance, _| match rng.below(8) {
        0..3 => fresh(instance, rules, rng),
        3..5 => cut(&raised(instance, rules, rng)?, rules, rng),
        _ => shaken(instance, rules, rng),
    });
    found.is_some()
}

/// A new input in which no size is much above the instance's.
fn fresh(instance: &Instance, rules: &Rules, rng: &mut Rng) -> Option<Instance> {
    let cap = rng.pick(&[3, 5, 8, i64::MAX]);
    let spare = i64::from(rng.one_in(4));
    let limit = |field: usize| {
        instance.values[field].iter().max().map_or(2, |&most| (most + spare).min(cap))
    };
    small::random(rules, rng, limit)
}

/// With a field at its highest or lowest, a sum overflows sooner.
fn raised(instance: &Instance, rules: &Rules, rng: &mut Rng) -> Option<Instance> {
    let schema = &instance.schema;
    let fields = schema.fields_where(|field| schema.is_editable(field) && !rules.is_size(field));
    let field = *fields.get(rng.below(fields.len()))?;
    let domain = &rules.domains[field];
    let value = rng.pick(&[domain.high(), domain.high(), domain.low()]);
    let mut raised = values::set(rules, field, 0..instance.values[field].len(), value)(instance)?;
    rules.mend(&mut raised, rng, schema.table_of(field), true);
    raised.is_sound().then_some(raised)
}

fn shaken(instance: &Instance, rules: &Rules, rng: &mut Rng) -> Option<Instance> {
    let mut shaken = cut(instance, rules, rng).unwrap_or_else(|| instance.clone());
    for _ in 0..rng.below(3) {
        shaken = cut(&shaken, rules, rng)
            .filter(|_| rng.one_in(3))
            .or_else(|| make::mutate(&shaken, rules, rng))?;
    }
    Some(shaken)
}

fn cut(instance: &Instance, rules: &Rules, rng: &mut Rng) -> Option<Instance> {
    let size = *rules.sizes.get(rng.below(rules.sizes.len()))?;
    let longest = usize::try_from(*instance.values[size].iter().max()?).ok()?;
    let most = if rng.one_in(2) { longest.saturating_sub(1) } else { rng.below(longest) };
    make::random_cut(instance, rules, rng, size, most)
}
