//! Builds an instance from a plan, one table at a time.

use std::any::Any;

use super::draft::Draft;
use super::maker::{Maker, Plan};
use super::pattern::{Method, Turn, Unevenness};
use super::sizes::{Interval, MAX_TOKENS};
use super::slots::Aspect;
use super::wire::Drawn;
use crate::base::rng::Rng;
use crate::shape::edit::{drop_offenders, settle};
use crate::shape::instance::Instance;
use crate::shape::rules::inequality::Inequality;
use crate::shape::rules::{Rules, draw_between};
use crate::shape::schema::{FieldId, TableId};
use crate::shape::specification::Specification;

/// How many random plans are tried for one instance.
const ATTEMPTS: usize = 3;

/// A random instance that keeps the rules, with every size as near `most` as its domain allows.
pub fn any(specification: &Specification, rng: &mut Rng, most: i64) -> Option<Instance> {
    let maker = Maker::new(&specification.schema, &specification.rules);
    let state = maker.solver.solve(|_| Turn::Together, |_, _| most)?;
    (0..ATTEMPTS).find_map(|_| maker.build(&maker.random_plan(rng), &state, rng.word(), false))
}

/// Gives one field of an instance a new pattern, within the bounds that the others leave it.
pub fn refill(instance: Instance, rules: &Rules, rng: &mut Rng, field: FieldId) -> Instance {
    let maker = Maker::new(&instance.schema, rules);
    let plan = maker.random_plan(rng);
    let mut draft = Draft::new(&maker, &plan, instance, maker.solver.domains(), rng.word());
    draft.tables = maker.solver.schema.tables.len();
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
        let schema = &self.solver.schema;
        let rules = &self.solver.rules;
        let instance = Instance::new(schema);
        let mut draft = Draft::new(self, plan, instance, state.to_vec(), seed);
        // An inequality mends nothing, and may be about tables that are yet to come.
        let mut mending = rules.clone();
        mending.facts.retain(|fact| !(&**fact as &dyn Any).is::<Inequality>());
        let rng = &mut Rng::stream(seed, "mend", 0);
        for table in 0..schema.tables.len() {
            draft.add_table(table, is_full)?;
            mending.mend(&mut draft.instance, rng, table, false);
        }
        let mut instance = draft.instance;
        instance.is_sound().then_some(())?;
        if !rules.hold(&instance) {
            drop_offenders(&mut instance, rules)?;
            settle(&mut instance, rules)?;
            rules.hold(&instance).then_some(())?;
        }
        Some(instance)
    }
}

impl Draft<'_> {
    fn add_table(&mut self, table: TableId, is_full: bool) -> Option<()> {
        let solver = &self.maker.solver;
        let schema = &solver.schema;
        let mut lengths = self.instance.next_lengths(table)?;
        let rows = lengths.iter().fold(0_usize, |rows, &length| rows.saturating_add(length));
        (rows <= MAX_TOKENS as usize).then_some(())?;
        let mut drawn = self.wire(table, &mut lengths)?;
        for length in lengths {
            self.instance.nesting.push(table, length);
        }
        self.tables = table + 1;
        for field in schema.fields_of(table) {
            self.instance.values[field] =
                vec![solver.rules.domains[field].low(); self.instance.rows(table)];
        }
        for field in schema.fields_of(table).filter(|field| solver.sizes.contains(field)) {
            self.fill_size(field, is_full);
        }
        for field in schema.fields_of(table).filter(|&field| solver.is_value(field)) {
            self.fill(field, &mut drawn);
        }

        Some(())
    }

    fn fill_size(&mut self, size: FieldId, is_full: bool) {
        let rng = &mut Rng::stream(self.seed, "size", size as u64);
        let domain = &self.maker.solver.rules.domains[size];
        let even = self.state[size][0];
        let bounds = self.bounds(size);
        let choice = self.maker.choice(self.plan, size, Aspect::Size);
        let method = choice.map(|choice| choice.pattern.method);
        let mut spare: i64 = bounds.iter().map(|&[low, _]| (even - low).max(0)).sum();
        let sizes = bounds.iter().map(|&[low, high]| {
            let wanted = match method {
                Some(Method::Uneven(Unevenness::Random)) => draw_between(rng, low, even),
                Some(Method::Uneven(Unevenness::Piled)) => {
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
