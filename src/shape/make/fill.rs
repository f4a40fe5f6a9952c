//! Fills a column by its pattern, and keeps it distinct or sorted without losing the pattern's shape.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::draft::Draft;
use super::lists::{NODE_PAIRS, NODES};
use super::maker::Maker;
use super::pattern::{Aspect, Choice, Landmarks, Method, Spot};
use super::wire::{Drawn, landmarks};
use crate::base::rng::Rng;
use crate::shape::FieldId;
use crate::shape::rules::{Distinct, DistinctWords, Expression, Frequency, Interval, ListProperty};

/// A value that may come up no more often than this is a mark, such as the start of a maze.
const MAX_MARKS: usize = 2;

impl Maker {
    /// The values that patterns choose from, if they are few, starting with the one at `first`.
    pub fn palette(&self, field: FieldId, first: Option<Choice>) -> Option<Vec<i64>> {
        let mut palette = self.rules.domains[field].choices.clone()?;
        for mark in self.marks(field) {
            if palette.len() > 1 {
                palette.retain(|&value| value != mark.value);
            }
        }
        for property in self.rules.list_properties(field) {
            if let ListProperty::Balance { opener, closer, .. } = *property {
                palette
                    .sort_by_key(|&value| i32::from(value == closer) - i32::from(value == opener));
            }
        }
        let turns =
            (first.map_or(0, |first| first.number - 1) as usize).checked_rem(palette.len())?;
        palette.rotate_left(turns);
        Some(palette)
    }

    fn marks(&self, field: FieldId) -> impl Iterator<Item = &Frequency> {
        let facts = self.rules.facts_of::<Frequency>();
        facts.filter(move |fact| fact.field == field && fact.most <= MAX_MARKS)
    }
}

impl Draft<'_> {
    pub fn fill(&mut self, field: FieldId, drawn: &mut Drawn) {
        let bounds = self.bounds(field);
        if let Some((choice, pair)) =
            self.maker.pair(self.plan, field).filter(|it| it.1[0] == field)
        {
            self.draw_pairs(pair, choice, drawn);
        }
        let choice = self.choice(field, Aspect::Values);
        let mut values = match (drawn.columns.remove(&field), choice) {
            (Some(values), _) => values,
            (None, Some(choice)) => self.draw(field, choice, &bounds, drawn),
            (None, None) => self.instance.values[field].clone(),
        };
        let domain = &self.maker.rules.domains[field];
        for (value, &[low, high]) in values.iter_mut().zip(&bounds) {
            *value = (*value).clamp(low, high);
            if !domain.contains(*value) {
                *value = domain.near(*value, high);
            }
        }
        if choice.is_some_and(|choice| !choice.is_random()) {
            self.place_marks(field, &mut values);
        }
        self.arrange(field, &mut values, &bounds);
        self.instance.values[field] = values;
        self.finish(field, &bounds, false);
    }

    fn lists(&self, field: FieldId) -> Vec<Range<usize>> {
        let maker = self.maker;
        self.instance.spans_of(field, maker.list_holder(maker.schema.table_of(field)))
    }

    /// Visits each row of the field in order, with its list's number. The caller sets the range.
    fn visit(
        &self,
        field: FieldId,
        choice: Choice,
        mut visit: impl FnMut(&mut Spot, usize, usize),
    ) {
        let maker = self.maker;
        let table = maker.schema.table_of(field);
        let holder = maker.list_holder(table);
        let rng = &mut Rng::stream(self.seed, "values", field as u64);
        let needs_landmarks =
            NODES.iter().chain(NODE_PAIRS).any(|node| node.name == choice.pattern.name);
        let marks = maker.graph_before(field).filter(|_| needs_landmarks).map(|graph| {
            let owners = self.instance.owners(table, maker.schema.table_of(graph.size));
            (landmarks(graph, &self.instance), owners)
        });
        let mut spot = Spot {
            salt: rng.word(),
            rng,
            number: choice.number,
            low: 0,
            high: 0,
            place: 0,
            length: 0,
            line: 0,
            lines: 0,
            column: maker.schema.fields_of(table).filter(|&other| other < field).count() as i64,
            edge: [0; 2],
            landmarks: Landmarks::default(),
        };
        let lists = self.lists(field);
        for lines in self.instance.nesting.groups(holder) {
            spot.lines = lines.len() as i64;
            for (line, list) in lines.enumerate() {
                spot.line = line as i64;
                spot.length = lists[list].len() as i64;
                for (place, row) in lists[list].clone().enumerate() {
                    spot.place = place as i64;
                    if let Some((marks, owners)) = &marks {
                        spot.landmarks = marks[owners[row]];
                    }
                    visit(&mut spot, row, list);
                }
            }
        }
    }

    fn draw(&self, field: FieldId, choice: Choice, bounds: &[Interval], drawn: &Drawn) -> Vec<i64> {
        let maker = self.maker;
        let columns = &self.instance.values;
        let palette = maker.palette(field, self.choice(field, Aspect::Palette));
        let sibling = maker.sibling(field).map(|sibling| (&columns[sibling], self.lists(sibling)));
        let ends = maker.edge_beside(field).map(|ends| ends.map(|end| &columns[end]));
        let mut cycles = HashMap::new();
        let mut values = Vec::with_capacity(bounds.len());
        self.visit(field, choice, |spot, row, list| {
            [spot.low, spot.high] =
                palette.as_ref().map_or(bounds[row], |all| [0, all.len() as i64 - 1]);
            if let Some(ends) = ends {
                spot.edge = drawn.edges.get(row).copied().unwrap_or(ends.map(|end| end[row] - 1));
            }
            let place = spot.place as usize;
            let value = match (choice.pattern.method, &sibling) {
                (Method::Item(make), _) => make(spot),
                // With bounds that change from row to row, each row would need a cycle of its own.
                (Method::Cycle(make), _) => {
                    let last = row + spot.left() as usize;
                    if palette.is_none() {
                        [spot.low, spot.high] = [bounds[row - place][0], bounds[last][1]];
                        spot.high = spot.high.max(spot.low);
                    }
                    let key = [spot.low, spot.high, spot.length];
                    let cycle = cycles.entry(key).or_insert_with(|| make(spot));
                    cycle.get(place % cycle.len().max(1)).copied().unwrap_or(spot.high)
                }
                (Method::Copy { is_reversed }, Some((column, lists)))
                    if !lists[list].is_empty() =>
                {
                    let source = &column[lists[list].clone()];
                    let place = if is_reversed { spot.left() as usize } else { place };
                    return values.push(source[place % source.len()]);
                }
                _ => spot.random(),
            };
            let place = value.clamp(0, spot.high.max(0)) as usize;
            values.push(palette.as_ref().map_or(value, |all| all[place]));
        });
        values
    }

    fn draw_pairs(&self, [from, to]: [FieldId; 2], choice: Choice, drawn: &mut Drawn) {
        let Method::Pair(make) = choice.pattern.method else { return };
        let maker = self.maker;
        let lows = self.bounds(from);
        let highs = self.bounds(to);
        let mut relations = maker.bindings.iter().filter_map(|binding| binding.solved_for(from));
        let order = relations
            .find(|&(relation, other)| *other == Expression::Field(to) && relation.is_order());
        let is_ascending = order.map(|(relation, _)| relation.is_below());
        let mut columns = [Vec::new(), Vec::new()];
        self.visit(from, choice, |spot, row, _| {
            spot.low = lows[row][0].min(highs[row][0]);
            spot.high = lows[row][1].max(highs[row][1]);
            let mut pair = make(spot);
            if is_ascending == Some(pair[0] > pair[1]) {
                pair.reverse();
            }
            columns[0].push(pair[0]);
            columns[1].push(pair[1]);
        });
        drawn.columns.extend([from, to].into_iter().zip(columns));
    }

    /// Puts marks as far apart as they can be: at the start and the end in turn.
    fn place_marks(&self, field: FieldId, values: &mut [i64]) {
        let marks = self.maker.marks(field).filter(|mark| mark.least > 0);
        for (order, mark) in marks.enumerate() {
            for mut rows in self.instance.spans_of(field, mark.within) {
                let row =
                    if order % 2 == 0 { rows.nth(order / 2) } else { rows.nth_back(order / 2) };
                if let Some(row) = row {
                    values[row] = mark.value;
                }
            }
        }
    }

    fn arrange(&self, field: FieldId, values: &mut [i64], bounds: &[Interval]) {
        let Maker { rules, schema, .. } = self.maker;
        let rng = &mut Rng::stream(self.seed, "ties", field as u64);
        let is_random = self.choice(field, Aspect::Values).is_some_and(Choice::is_random);
        let mut separate = |values: &mut [i64], rows: Range<usize>| {
            separate(&mut values[rows.clone()], &bounds[rows], is_random.then_some(&mut *rng));
        };
        for fact in rules.facts_of::<Distinct>().filter(|fact| fact.fields == [field]) {
            if fact.most == 1 && rules.domains[field].low() >= fact.lowest {
                for rows in self.instance.spans_of(field, fact.within) {
                    separate(values, rows);
                }
            }
        }
        for order in rules.orders(field) {
            for rows in self.instance.groups_of(field) {
                if order.is_strict() {
                    separate(values, rows.clone());
                }
                if order.is_below() {
                    values[rows].sort_unstable();
                } else if order.is_above() {
                    values[rows].sort_unstable_by(|one, other| other.cmp(one));
                }
            }
        }
        if rules.facts_of::<DistinctWords>().any(|fact| fact.letters == field)
            && let Some(letters) = self.maker.palette(field, None)
        {
            let words = self.instance.groups_of(field);
            for list in self.instance.nesting.groups(schema.parent_of(schema.table_of(field))) {
                separate_words(values, &words[list], &letters);
            }
        }
    }
}

/// Moves equal values apart by as little as it takes, and keeps their order. Ties go by place,
/// unless there is a source of chance.
fn separate(values: &mut [i64], bounds: &[Interval], rng: Option<&mut Rng>) {
    let mut order: Vec<_> = (0..values.len()).collect();
    if let Some(rng) = rng {
        rng.shuffle(&mut order);
    }
    order.sort_by_key(|&row| values[row]);
    let mut least = i64::MIN;
    for &row in &order {
        values[row] = values[row].max(least);
        least = values[row] + 1;
    }
    let mut most = i64::MAX;
    for &row in order.iter().rev() {
        values[row] = values[row].min(most).min(bounds[row][1]);
        most = values[row] - 1;
    }
}

/// Ends each repeated word with a serial number, which leaves it most of its letters.
fn separate_words(values: &mut [i64], words: &[Range<usize>], letters: &[i64]) {
    let mut seen = HashSet::new();
    let mut serials = 1..=8 * words.len();
    for rows in words {
        let word = &mut values[rows.clone()];
        while !seen.insert(word.to_vec()) {
            let Some(mut serial) = serials.next() else { return };
            for letter in word.iter_mut().rev().take(64) {
                *letter = letters[serial % letters.len()];
                serial /= letters.len();
                if serial == 0 {
                    break;
                }
            }
        }
    }
}
