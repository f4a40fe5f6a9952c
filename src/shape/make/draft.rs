//! An instance that is being built, and the bounds that its fields put on each other.

use super::maker::Maker;
use super::pattern::{Aspect, Choice, Plan};
use crate::shape::rules::{Expression, Inequality, Interval, Relation};
use crate::shape::{FieldId, Instance};

/// In a chain such as `a < b < c ≤ n`, a field leaves room for this many that follow.
const LOOKAHEAD: usize = 3;

pub struct Draft<'a> {
    pub maker: &'a Maker,
    pub plan: &'a Plan,
    pub instance: Instance,
    /// For each field, where the sizes leave room for its values.
    pub state: Vec<Interval>,
    pub seed: u64,
    /// How many tables have their rows.
    pub tables: usize,
    pub is_made: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(maker: &'a Maker, plan: &'a Plan, state: Vec<Interval>, seed: u64) -> Self {
        let instance = Instance::new(&maker.schema);
        let is_made = vec![false; state.len()];
        Self { maker, plan, instance, is_made, state, seed, tables: 0 }
    }

    pub fn choice(&self, field: FieldId, aspect: Aspect) -> Option<Choice> {
        self.maker.choice(self.plan, field, aspect)
    }

    /// Whether it can be worked out, once `also` is made.
    fn is_known(&self, expression: &Expression, also: Option<FieldId>) -> bool {
        expression.parts().into_iter().all(|part| match part {
            Expression::Field(field) => self.is_made[*field] || Some(*field) == also,
            Expression::Sum { over, .. } => *over < self.tables,
            _ => true,
        })
    }

    /// The binding as a known bound on each row of the field, if it is one.
    fn direct(&self, binding: &Inequality, field: FieldId) -> Option<(Relation, Vec<i64>)> {
        let (relation, bound) = binding.solved_for(field)?;
        let is_direct = binding.table == self.instance.schema.table_of(field)
            && self.is_known(bound, None)
            && !bound.mentions(field);
        is_direct.then(|| (relation, bound.values(&self.instance, binding.table)))
    }

    /// For each row, the values that the fields made so far leave open. It is never empty.
    pub fn bounds(&self, field: FieldId) -> Vec<Interval> {
        let mut bounds = self.bounds_ahead(field, LOOKAHEAD);
        let maker = self.maker;
        if maker.is_value(field) {
            // What cannot be worked out row by row, such as a sum, is shared out evenly.
            let table = maker.schema.table_of(field);
            let is_simple = |binding: &Inequality| {
                let is_plain =
                    |bound| self.is_known(bound, None) || matches!(bound, Expression::Field(_));
                binding.table == table
                    && binding.solved_for(field).is_some_and(|(_, bound)| is_plain(bound))
            };
            let mut others: Vec<_> = maker.bindings.iter().collect();
            others.retain(|binding| binding.mentions(field) && !is_simple(binding));
            let mut state = self.state.clone();
            maker.narrow(&others, &mut state, field);
            for [low, high] in &mut bounds {
                [*low, *high] = state[field].map(|end| end.clamp(*low, *high));
            }
        }
        bounds
    }

    fn bounds_ahead(&self, field: FieldId, depth: usize) -> Vec<Interval> {
        let maker = self.maker;
        let table = maker.schema.table_of(field);
        let mut bounds = vec![maker.rules.domains[field].range(); self.instance.rows(table)];
        for binding in &maker.bindings {
            let ahead = || match binding.solved_for(field)? {
                (relation, &Expression::Field(next))
                    if depth > 0 && next > field && maker.schema.table_of(next) == table =>
                {
                    let ends = self.bounds_ahead(next, depth - 1).into_iter();
                    let ends = ends.map(|ends| ends[usize::from(relation.is_below())]);
                    (relation != Relation::Equal).then(|| (relation, ends.collect()))
                }
                _ => None,
            };
            let Some((relation, values)) = self.direct(binding, field).or_else(ahead) else {
                continue;
            };
            for (ends, value) in bounds.iter_mut().zip(values) {
                *ends = relation.allows([value; 2]).map(|end| end.clamp(ends[0], ends[1]));
            }
        }
        bounds
    }

    /// Keeps the bindings that bounds cannot express. A greedy field uses up any sum that limits it.
    pub fn finish(&mut self, field: FieldId, bounds: &[Interval], is_greedy: bool) {
        let maker = self.maker;
        let table = maker.schema.table_of(field);
        for binding in maker.bindings.iter().filter(|binding| binding.mentions(field)) {
            let is_ready =
                [&binding.left, &binding.right].iter().all(|side| self.is_known(side, Some(field)))
                    && maker.schema.is_within(table, binding.table);
            let is_total = matches!(&binding.left, Expression::Sum { term, .. } if **term == Expression::Field(field));
            if binding.relation == Relation::Different {
                let others = self.direct(binding, field).map_or(Vec::new(), |(_, others)| others);
                for (row, other) in others.into_iter().enumerate() {
                    let value = &mut self.instance.values[field][row];
                    if *value == other {
                        *value += if other < bounds[row][1] { 1 } else { -1 };
                    }
                }
            } else if is_ready && binding.solved_for(field).is_none() {
                self.squeeze(binding, field, bounds);
                let is_open = is_greedy && binding.relation == Relation::AtMost;
                if is_total && (is_open || binding.relation == Relation::Equal) {
                    self.top_up(binding, field);
                }
            }
        }
        self.is_made[field] = true;
        let values = self.instance.values[field].iter();
        if let Some((&low, &high)) = values.clone().min().zip(values.max())
            && maker.is_value(field)
        {
            self.state[field] = [low, high];
        }
    }

    /// Raises the first values of each sum until it is at its bound.
    fn top_up(&mut self, binding: &Inequality, field: FieldId) {
        let bounds = self.bounds_ahead(field, LOOKAHEAD);
        let sums = binding.left.values(&self.instance, binding.table);
        let limits = binding.right.values(&self.instance, binding.table);
        for (owner, rows) in self.instance.spans_of(field, binding.table).into_iter().enumerate() {
            let mut spare = limits[owner].saturating_sub(sums[owner]);
            // More than rounding has left over means that something else holds the sizes down.
            if binding.relation != Relation::Equal && spare >= rows.len() as i64 {
                continue;
            }
            for row in rows {
                let value = &mut self.instance.values[field][row];
                let taken = spare.min(bounds[row][1] - *value).max(0);
                *value += taken;
                spare -= taken;
            }
        }
    }

    /// Wherever the binding fails, finds the mildest cap on the field that mends it, or else floor.
    fn squeeze(&mut self, binding: &Inequality, field: FieldId, bounds: &[Interval]) {
        let instance = &mut self.instance;
        let is_total = matches!(binding.left, Expression::Sum { .. });
        let relations = match binding.relation {
            Relation::Equal if is_total => vec![Relation::AtMost],
            Relation::Equal => vec![Relation::AtMost, Relation::AtLeast],
            relation => vec![relation],
        };
        let [low, high] = self.maker.rules.domains[field].range();
        let owners = instance.owners(instance.schema.table_of(field), binding.table);
        for (relation, is_cap) in relations.into_iter().flat_map(|one| [(one, true), (one, false)])
        {
            let original = instance.values[field].clone();
            let mut holds = |limits: &[i64]| -> Vec<bool> {
                for (row, value) in instance.values[field].iter_mut().enumerate() {
                    let limit = limits[owners[row]].clamp(bounds[row][0], bounds[row][1]);
                    *value =
                        if is_cap { original[row].min(limit) } else { original[row].max(limit) };
                }
                let lefts = binding.left.values(instance, binding.table).into_iter();
                let sides = lefts.zip(binding.right.values(instance, binding.table));
                sides.map(|(left, right)| relation.holds(left, right)).collect()
            };
            let [harsh, mild] = if is_cap { [low, high] } else { [high, low] };
            let mut bad = vec![mild; owners.last().map_or(0, |last| last + 1)];
            let was_kept = holds(&bad);
            if !was_kept.contains(&false) {
                continue;
            }
            let is_mended = holds(&vec![harsh; bad.len()]);
            let start = |row: usize| if is_mended[row] && !was_kept[row] { harsh } else { mild };
            let mut good: Vec<_> = (0..bad.len()).map(start).collect();
            while good.iter().zip(&bad).any(|(good, bad)| good.abs_diff(*bad) > 1) {
                let middles: Vec<_> =
                    (0..bad.len()).map(|row| good[row].midpoint(bad[row])).collect();
                for (row, is_kept) in holds(&middles).into_iter().take(bad.len()).enumerate() {
                    if is_kept { good[row] = middles[row] } else { bad[row] = middles[row] }
                }
            }
            holds(&good);
        }
    }
}
