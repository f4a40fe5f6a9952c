//! Builds an instance from a plan, one table at a time.

use super::draft::Draft;
use super::maker::{MAX_TOKENS, Maker};
use super::pattern::{Aspect, Method, Plan, Turn};
use super::wire::Drawn;
use crate::base::rng::Rng;
use crate::shape::edit::{drop_offenders, settle};
use crate::shape::rules::{Inequality, Interval, Rules, draw_between};
use crate::shape::{FieldId, Instance, TableId};

/// How many random plans are tried for one instance.
const ATTEMPTS: usize = 3;

/// A random instance that keeps the rules, with every size as near `most` as its domain allows.
pub fn any(rules: &Rules, rng: &mut Rng, most: i64) -> Option<Instance> {
    let maker = Maker::new(rules);
    let state = maker.solve(|_| Turn::Together, |_, _| most)?;
    (0..ATTEMPTS).find_map(|_| maker.build(&maker.random_plan(rng), &state, rng.word(), false))
}

/// Gives one field of an instance a new pattern, within the bounds that the others leave it.
pub fn refill(instance: Instance, rules: &Rules, rng: &mut Rng, field: FieldId) -> Instance {
    let maker = Maker::new(rules);
    let plan = maker.random_plan(rng);
    let tables = rules.schema.tables.len();
    let mut draft =
        Draft { instance, tables, ..Draft::new(&maker, &plan, rules.ranges(), rng.word()) };
    draft.is_made.fill(true);
    draft.fill(field, &mut Drawn::default());
    draft.instance
}

impl Maker {
    /// The same plan and size always give the same instance.
    pub fn make(&self, plan: &Plan, size: i64) -> Option<Instance> {
        let state = self.scaled(plan, size)?;
        let seed = self.choice(plan, 0, Aspect::Seed)?.number as u64;
        let is_full = size >= self.full_size(plan);
        // Using up a sum may break some other limit.
        let filled = is_full.then(|| self.build(plan, &state, seed, true)).flatten();
        filled.or_else(|| self.build(plan, &state, seed, false))
    }

    fn build(&self, plan: &Plan, state: &[Interval], seed: u64, is_full: bool) -> Option<Instance> {
        let schema = &self.schema;
        let rules = &self.rules;
        let mut draft = Draft::new(self, plan, state.to_vec(), seed);
        // An inequality mends nothing, and may be about tables that are yet to come.
        let mut mending = rules.clone();
        mending.facts.retain(|fact| fact.as_a::<Inequality>().is_none());
        let rng = &mut Rng::stream(seed, "mend", 0);
        for table in 0..schema.tables.len() {
            draft.add_table(table, is_full)?;
            mending.mend(&mut draft.instance, rng, table, false);
        }
        let mut instance = Some(draft.instance).filter(Instance::is_sound)?;
        if rules.hold(&instance) {
            return Some(instance);
        }
        drop_offenders(&mut instance, rules)?;
        settle(instance, rules).filter(|instance| rules.hold(instance))
    }
}

impl Draft<'_> {
    fn add_table(&mut self, table: TableId, is_full: bool) -> Option<()> {
        let maker = self.maker;
        let schema = &maker.schema;
        let mut lengths = self.instance.next_lengths(table)?;
        let rows = lengths.iter().fold(0_usize, |rows, &length| rows.saturating_add(length));
        (rows <= MAX_TOKENS as usize).then_some(())?;
        let mut drawn = self.wire(table, &mut lengths)?;
        self.instance.nesting.extend(table, lengths);
        self.tables = table + 1;
        for field in schema.fields_of(table) {
            let low = maker.rules.domains[field].low();
            self.instance.values[field] = vec![low; self.instance.rows(table)];
        }
        for field in schema.fields_of(table).filter(|field| maker.sizes.contains(field)) {
            self.fill_size(field, is_full);
        }
        for field in schema.fields_of(table).filter(|&field| maker.is_value(field)) {
            self.fill(field, &mut drawn);
        }

        Some(())
    }

    fn fill_size(&mut self, size: FieldId, is_full: bool) {
        let rng = &mut Rng::stream(self.seed, "size", size as u64);
        let domain = &self.maker.rules.domains[size];
        let even = self.state[size][0];
        let bounds = self.bounds(size);
        let choice = self.choice(size, Aspect::Size);
        let method = choice.map(|choice| choice.pattern.method);
        let mut spare: i64 = bounds.iter().map(|&[low, _]| (even - low).max(0)).sum();
        let sizes = bounds.iter().map(|&[low, high]| {
            let wanted = match method {
                Some(Method::Varied) => draw_between(rng, low, even),
                Some(Method::Piled) => {
                    let taken = spare.min(high - low);
                    spare -= taken;
                    low + taken
                }
                _ => even,
            };
            domain.near(wanted.clamp(low, high), high)
        });
        self.instance.values[size] = sizes.collect();
        let is_greedy = matches!(method, Some(Method::Size(Turn::Together, _)));
        self.finish(size, &bounds, is_full && is_greedy);
    }
}
