//! Finds sizes that keep all the limits at once.

use std::sync::Arc;

use super::bindings;
use super::pattern::{Method, Pattern, Slot, Turn, pattern};
use crate::base::order::Order;
use crate::shape::rules::{
    Expression, Inequality, Interval, Intervals, MAX_ITEMS, Relation, Rules,
};
use crate::shape::{FieldId, Notation, ROOT, Schema, TableId, last_good};

/// No table is made with more tokens and letters than this.
pub const MAX_TOKENS: i64 = 50_000_000;
/// A table that several sizes multiply to has about this many bytes, unless one size needs more.
const USUAL_BYTES: i64 = 12_000_000;

pub static SIZES: &[Pattern] = &[
    size("full", Turn::Together, |high, _| high),
    size("rest", Turn::Last, |high, _| high),
    size("most", Turn::First, |high, _| high),
    size("least", Turn::Early, |_, _| 0),
    size("root", Turn::Early, |high, _| high.isqrt()),
    size("part", Turn::Early, |high, parts| high / parts).with(&[2, 10]),
    size("just", Turn::Early, |_, number| number).with(&[3, 2, 30]),
];

pub static UNEVEN_SIZES: &[Pattern] =
    &[pattern("varied", "", Method::Varied), pattern("piled", "", Method::Piled)];

const fn size(name: &'static str, turn: Turn, wanted: fn(i64, i64) -> i64) -> Pattern {
    pattern(name, "", Method::Size(turn, wanted))
}

/// What the rules leave to choose, and the limits that every choice must keep.
pub struct Maker {
    pub schema: Arc<Schema>,
    pub rules: Rules,
    /// The fields that say how large an input is, and follow from no others.
    pub sizes: Vec<FieldId>,
    pub bindings: Vec<Inequality>,
    pub slots: Vec<Slot>,
    /// The limits on the rows of whole tables.
    budgets: Vec<Inequality>,
    /// A size that needs more than [`MAX_TOKENS`] at its limit, and that limit.
    pub oversized: Option<(FieldId, i64)>,
}

impl Maker {
    pub(super) fn without_slots(rules: &Rules) -> Self {
        let schema = &rules.schema;
        let is_modest = |field| rules.is_size(field) && rules.domains[field].high() <= MAX_ITEMS;
        let is_size =
            |field| !schema.is_computed(field) && (schema.is_length(field) || is_modest(field));
        let mut maker = Self {
            schema: Arc::clone(schema),
            rules: rules.clone(),
            sizes: schema.fields_where(is_size),
            bindings: bindings::gather(rules),
            slots: Vec::new(),
            budgets: Vec::new(),
            oversized: None,
        };
        maker.set_budgets();
        maker
    }

    fn set_budgets(&mut self) {
        let schema = Arc::clone(&self.schema);
        let tables = (1..schema.tables.len()).filter(|&table| schema.count_of(table).is_some());
        let budget = |table, rows| {
            let [one, rows] = [1, rows].map(Expression::Number);
            Inequality::new(ROOT, one.sum(table), Relation::AtMost, rows)
        };
        let seen = |table: TableId| self.rules.most_rows[table].try_into().unwrap_or(i64::MAX);
        self.budgets = tables.clone().map(|table| budget(table, seen(table))).collect();
        for table in tables {
            let digits =
                |field: FieldId| i64::from(self.rules.domains[field].high().max(1).ilog10());
            let widths = schema.fields_of(table).map(|field| match schema.notation(field) {
                Notation::Number(_) => digits(field) + 2,
                _ => 1,
            });
            let mut rows = USUAL_BYTES / widths.sum::<i64>().max(1);
            if self.rows(&self.rules.ranges(), table)[1] <= rows {
                continue;
            }
            let ceiling = MAX_TOKENS / schema.fields_of(table).count().max(1) as i64;
            for size in self.sizes.clone() {
                let Some(alone) = self.alone(size) else { continue };
                let needed = self.rows(&alone, table)[0];
                rows = rows.max(needed.min(ceiling));
                if needed > ceiling {
                    self.oversized.get_or_insert((size, alone[size][0]));
                }
            }
            self.budgets.push(budget(table, rows));
        }
    }

    /// The sizes, when one is as large as it can be and the others as small.
    pub fn alone(&self, size: FieldId) -> Option<Vec<Interval>> {
        let turn = |field| if field == size { Turn::First } else { Turn::Early };
        self.solve(turn, |field, high| if field == size { high } else { 1 })
    }

    /// Settles each size in its turn, as near as it can be to what is wanted, given its highest.
    pub fn solve(
        &self,
        turn: impl Fn(FieldId) -> Turn,
        wanted: impl Fn(FieldId, i64) -> i64,
    ) -> Option<Vec<Interval>> {
        let all: Vec<_> = self.bindings.iter().chain(&self.budgets).collect();
        let mut state = self.rules.ranges();
        let mut order = self.sizes.clone();
        order.order_by_key(|&size| turn(size));
        let mut together: Vec<_> = order.clone();
        together.retain(|&size| turn(size) == Turn::Together);
        self.tighten(&all, &mut state)?;
        for &size in &order {
            if together.len() > 1 && together[0] == size {
                let raised = |level: i64| {
                    let mut raised = state.clone();
                    for &size in &together {
                        let [low, high] = state[size];
                        raised[size][0] = level.min(wanted(size, high)).clamp(low, high);
                    }
                    raised
                };
                state =
                    raised(last_good(0, MAX_TOKENS, |level| self.may_hold(&all, &raised(level))));
                self.tighten(&all, &mut state)?;
            }
            let [low, high] = state[size];
            let value = self.rules.domains[size].near(wanted(size, high).clamp(low, high), high);
            let with = |value: i64| {
                let mut tried = state.clone();
                tried[size] = [value; 2];
                self.tighten(&all, &mut tried).map(|()| tried)
            };
            // Intervals can be too hopeful, and do not tell that two sizes must differ.
            let lower = || with(last_good(low, value, |value| with(value).is_some()));
            state = with(value).or_else(lower).or_else(|| with((value + 1).min(high)))?;
        }
        Some(state)
    }

    fn tighten(&self, bindings: &[&Inequality], state: &mut [Interval]) -> Option<()> {
        // Twice, since a size may learn of a limit through one that comes after it.
        for &size in self.sizes.iter().chain(self.sizes.iter().rev()) {
            self.narrow(bindings, state, size);
        }
        self.may_hold(bindings, state).then_some(())
    }

    /// Cuts from the field's interval the ends where the bindings cannot hold.
    pub fn narrow(&self, bindings: &[&Inequality], state: &mut [Interval], field: FieldId) {
        let [low, high] = state[field];
        let mut may_hold = |interval| {
            state[field] = interval;
            self.may_hold(bindings, state)
        };
        let high = last_good(low, high, |value| may_hold([value, high]));
        let low = last_good(high, low, |value| may_hold([low, value]));
        state[field] = [low, high];
    }

    fn may_hold(&self, bindings: &[&Inequality], fields: &[Interval]) -> bool {
        bindings.iter().all(|binding| Intervals { schema: &self.schema, fields }.may_hold(binding))
    }

    pub fn rows(&self, fields: &[Interval], table: TableId) -> Interval {
        Intervals { schema: &self.schema, fields }.rows(table, ROOT)
    }

    /// The most that there are of anything: items, edges, nodes, letters or cells.
    pub fn items(&self, state: &[Interval]) -> i64 {
        let rows = |table| self.rows(state, table)[0];
        let nodes =
            |&size: &FieldId| state[size][0].saturating_mul(rows(self.schema.table_of(size)));
        let tables = (0..self.schema.tables.len()).map(rows);
        tables.chain(self.sizes.iter().map(nodes)).fold(1, i64::max)
    }
}
