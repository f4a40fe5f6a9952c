//! Finds sizes that keep all the limits at once.
//!
//! It takes every row of a table to be alike, so that a sum is a product, and reasons about the
//! interval that each field may still be in.

use std::sync::Arc;

use super::bindings::{self, bind, sum};
use super::pattern::{Method, Pattern, Turn, Unevenness, pattern};
use crate::shape::number::last_good;
use crate::shape::rules::comparison::Relation;
use crate::shape::rules::inequality::{Expression, Inequality, Operator};
use crate::shape::rules::{MAX_ITEMS, Rules};
use crate::shape::schema::{FieldId, Notation, ROOT, Schema, TableId};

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

pub static UNEVEN_SIZES: &[Pattern] = &[
    pattern("varied", "", Method::Uneven(Unevenness::Random)),
    pattern("piled", "", Method::Uneven(Unevenness::Piled)),
];

const fn size(name: &'static str, turn: Turn, wanted: fn(i64, i64) -> i64) -> Pattern {
    pattern(name, "", Method::Size(turn, wanted))
}

/// The lowest and the highest value.
pub type Interval = [i64; 2];

pub struct Solver {
    pub schema: Arc<Schema>,
    pub rules: Rules,
    /// The fields that say how large an input is, and follow from no others.
    pub sizes: Vec<FieldId>,
    pub bindings: Vec<Inequality>,
    /// The limits on the rows of whole tables.
    budgets: Vec<Inequality>,
    /// A size that needs more than [`MAX_TOKENS`] at its limit, and that limit.
    pub oversized: Option<(FieldId, i64)>,
}

impl Solver {
    pub fn new(schema: &Arc<Schema>, rules: &Rules) -> Self {
        let is_size = |&field: &FieldId| {
            let is_computed = schema.counted_by(field).any(|table| schema.formula(table).is_some());
            let is_modest = rules.is_size(field) && rules.domains[field].high() <= MAX_ITEMS;
            !is_computed && (schema.is_count(field) || schema.gives_length(field) || is_modest)
        };
        let mut solver = Self {
            schema: Arc::clone(schema),
            rules: rules.clone(),
            sizes: (0..schema.fields.len()).filter(is_size).collect(),
            bindings: bindings::gather(schema, rules),
            budgets: Vec::new(),
            oversized: None,
        };
        solver.set_budgets();
        solver
    }

    fn set_budgets(&mut self) {
        let schema = Arc::clone(&self.schema);
        let tables = (1..schema.tables.len()).filter(|&table| schema.count_of(table).is_some());
        let budget = |table, rows| {
            bind(
                ROOT,
                sum(Expression::Number(1), table),
                Relation::AtMost,
                Expression::Number(rows),
            )
        };
        let seen = |table: TableId| self.rules.most_rows[table].try_into().unwrap_or(i64::MAX);
        self.budgets = tables.clone().map(|table| budget(table, seen(table))).collect();
        for table in tables {
            let widths = schema.fields_of(table).map(|field| match schema.fields[field].notation {
                Notation::Number(_) => {
                    i64::from(self.rules.domains[field].high().max(1).ilog10()) + 2
                }
                _ => 1,
            });
            let mut rows = USUAL_BYTES / widths.sum::<i64>().max(1);
            if self.rows(&self.domains(), table, ROOT)[1] <= rows {
                continue;
            }
            let ceiling = MAX_TOKENS / schema.fields_of(table).count().max(1) as i64;
            for size in self.sizes.clone() {
                let Some(alone) = self.alone(size) else { continue };
                let needed = self.rows(&alone, table, ROOT)[0];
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

    pub fn domains(&self) -> Vec<Interval> {
        self.rules.domains.iter().map(|domain| [domain.low(), domain.high()]).collect()
    }

    /// Settles each size in its turn, as near as it can be to what is wanted, given its highest.
    pub fn solve(
        &self,
        turn: impl Fn(FieldId) -> Turn,
        wanted: impl Fn(FieldId, i64) -> i64,
    ) -> Option<Vec<Interval>> {
        let all: Vec<_> = self.bindings.iter().chain(&self.budgets).collect();
        let mut state = self.domains();
        let mut order = self.sizes.clone();
        order.sort_by_key(|&size| turn(size));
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

    fn may_hold(&self, bindings: &[&Inequality], state: &[Interval]) -> bool {
        bindings.iter().all(|binding| {
            let left = self.interval(state, &binding.left, binding.table);
            let right = self.interval(state, &binding.right, binding.table);
            let is_sum = matches!(binding.left, Expression::Sum { .. });
            let holds = match binding.relation {
                // An exact sum is made up afterwards, from rows that differ.
                Relation::Equal => left[0] <= right[1] && (is_sum || right[0] <= left[1]),
                relation => relation.holds(left[0], right[1]) || relation.holds(left[1], right[0]),
            };
            holds || self.rows(state, binding.table, ROOT)[0] == 0
        })
    }

    fn interval(&self, state: &[Interval], expression: &Expression, table: TableId) -> Interval {
        match expression {
            Expression::Number(value) => [*value; 2],
            Expression::Field(field) if self.schema.fields[*field].notation == Notation::Hidden => {
                let mut tables = self.schema.counted_by(*field);
                let computed = tables.find(|&table| self.schema.formula(table).is_some());
                computed.map_or(state[*field], |table| self.length(state, table))
            }
            Expression::Field(field) => state[*field],
            Expression::RowPlace(outer) => [0, (self.length(state, *outer)[1] - 1).max(0)],
            Expression::Sum { term, over } => {
                let term = self.interval(state, term, *over);
                combine(Operator::Multiply, term, self.rows(state, *over, table))
            }
            Expression::Binary(operator, left, right) => {
                let left = self.interval(state, left, table);
                combine(*operator, left, self.interval(state, right, table))
            }
        }
    }

    fn length(&self, state: &[Interval], table: TableId) -> Interval {
        [0, 1].map(|end| match (self.schema.formula(table), self.schema.tables[table].count) {
            (Some(formula), _) => match formula.length(|field| Some(state[field][end])) {
                Some(length) => length as i64,
                // It is negative, or it overflows.
                None if state[formula.first][end] < 8 => 0,
                None => i64::MAX,
            },
            (None, Some(count)) => state[count.field][end].saturating_add(count.plus).max(0),
            (None, None) => 1,
        })
    }

    /// The rows of `table` in a row of `outer`.
    pub fn rows(&self, state: &[Interval], table: TableId, outer: TableId) -> Interval {
        let between = self.schema.lineage(table).take_while(|&inner| inner != outer);
        between.fold([1; 2], |rows, inner| {
            combine(Operator::Multiply, rows, self.length(state, inner))
        })
    }

    /// The most that there are of anything: items, edges, nodes, letters or cells.
    pub fn items(&self, state: &[Interval]) -> i64 {
        let rows = |table| self.rows(state, table, ROOT)[0];
        let nodes =
            |&size: &FieldId| state[size][0].saturating_mul(rows(self.schema.table_of(size)));
        (0..self.schema.tables.len())
            .map(rows)
            .chain(self.sizes.iter().map(nodes))
            .fold(1, i64::max)
    }
}

fn combine(operator: Operator, left: Interval, right: Interval) -> Interval {
    let corners = [[0, 0], [0, 1], [1, 0], [1, 1]];
    let values = corners.map(|[one, other]| operator.apply(left[one], right[other]));
    [values.into_iter().fold(i64::MAX, i64::min), values.into_iter().fold(i64::MIN, i64::max)]
}
