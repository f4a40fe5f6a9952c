//! A plan, which has a pattern for each slot, and the sizes that it comes to.

use super::maker::Maker;
use super::pattern::{Aspect, Choice, Method, Pattern, Plan, Slot, Turn};
use crate::base::rng::Rng;
use crate::shape::rules::Interval;
use crate::shape::{FieldId, last_good};

/// A size this small stays as it is while larger ones are scaled down.
const SMALL_SIZE: i64 = 32;

impl Maker {
    pub fn default_plan(&self) -> Plan {
        self.slots.iter().map(Slot::default).collect()
    }

    /// Plain random values are the likeliest, and then the first few patterns, which make ties.
    pub fn random_plan(&self, rng: &mut Rng) -> Plan {
        let choose = |slot: &Slot| match (slot.aspect, rng.below(3)) {
            (Aspect::Size, _) | (Aspect::Values | Aspect::Pair { .. }, 0) => slot.default(),
            (Aspect::Values, 1) => rng.pick(&slot.menu[..slot.menu.len().min(7)]).plain(),
            (Aspect::Pair { .. }, 1) => slot.default(),
            _ => slot.draw(rng),
        };
        self.slots.iter().map(choose).collect()
    }

    pub fn choice(&self, plan: &Plan, field: FieldId, aspect: Aspect) -> Option<Choice> {
        let place = self.slots.iter().position(|slot| slot.field == field && slot.aspect == aspect);
        place.map(|place| plan[place])
    }

    /// The pattern for a pair that the field is in, with the two fields, unless they are free.
    pub fn pair(&self, plan: &Plan, field: FieldId) -> Option<(Choice, [FieldId; 2])> {
        self.slots.iter().zip(plan).find_map(|(slot, &choice)| match slot.aspect {
            _ if matches!(choice.pattern.method, Method::Setting) => None,
            Aspect::Pair { to } if field == to || field == slot.field => {
                Some((choice, [slot.field, to]))
            }
            _ => None,
        })
    }

    /// Whether the slot's choice makes any difference.
    pub fn matters(&self, plan: &Plan, slot: &Slot) -> bool {
        let pair = self.pair(plan, slot.field).map(|(choice, _)| choice);
        let main = pair.or(self.choice(plan, slot.field, Aspect::Values));
        let shape = main.filter(|main| !main.is_random());
        match slot.aspect {
            Aspect::Size | Aspect::Pair { .. } | Aspect::Seed => true,
            Aspect::Values => pair.is_none(),
            Aspect::Palette => shape.is_some(),
            _ => shape.is_some_and(Choice::is_graph),
        }
    }

    fn turn(&self, plan: &Plan, size: FieldId) -> Turn {
        match self.choice(plan, size, Aspect::Size).map(|choice| choice.pattern.method) {
            Some(Method::Size(turn, _)) => turn,
            _ => Turn::Together,
        }
    }

    fn at_limits(&self, plan: &Plan) -> Option<Vec<Interval>> {
        let wanted = |size, high| match self.choice(plan, size, Aspect::Size) {
            Some(Choice { pattern: Pattern { method: Method::Size(_, wanted), .. }, number }) => {
                wanted(high, number)
            }
            _ => high,
        };
        self.solve(|size| self.turn(plan, size), wanted)
    }

    /// The fields whose values the size scales, which it does only if no size can vary.
    fn scaled_values(&self) -> Vec<FieldId> {
        let Maker { schema, rules, sizes, .. } = self;
        let is_fixed = |&size: &FieldId| rules.domains[size].low() == rules.domains[size].high();
        let is_scaled = |field| self.is_value(field) && schema.is_integer(field);
        schema.fields_where(|field| is_scaled(field) && sizes.iter().all(is_fixed))
    }

    pub fn full_size(&self, plan: &Plan) -> i64 {
        let highs = self.scaled_values().into_iter().map(|field| self.rules.domains[field].high());
        let items = || self.at_limits(plan).map(|state| self.items(&state));
        highs.max().or_else(items).unwrap_or(1).max(1)
    }

    /// The interval of each field, in an input of about `size` items.
    pub fn scaled(&self, plan: &Plan, size: i64) -> Option<Vec<Interval>> {
        let mut full = self.at_limits(plan)?;
        let whole = self.full_size(plan);
        let share = |value: i64, part: i64, whole: i64| {
            let scaled = (i128::from(value) * i128::from(part) / i128::from(whole)) as i64;
            scaled.max(value.min(SMALL_SIZE).min(part))
        };
        let values = self.scaled_values();
        if size >= whole || !values.is_empty() {
            for field in values {
                let [low, high] = full[field];
                full[field][1] = share(high, size.min(whole), whole).clamp(low, high);
            }
            return Some(full);
        }
        let top = self.sizes.iter().map(|&size| full[size][0]).fold(1, i64::max);
        let at = |level: i64| {
            self.solve(|size| self.turn(plan, size), |size, _| share(full[size][0], level, top))
        };
        let items = |level| at(level).map_or(0, |state| self.items(&state));
        // Sizes that multiply must each shrink by less than the whole does.
        let guess = share(top, size, whole);
        let is_enough = |level| items(level) >= size;
        at(if items(guess) == size { guess } else { last_good(top, 1, is_enough) })
    }
}
