//! Builds the inputs to ask about. Unlike those of a hunt, they may lie beyond what is known.

use super::belief::{Belief, Filling, holds};
use super::questions::MAX_BYTES;
use crate::base::rng::Rng;
use crate::shape::rules::{
    Distinct, FieldBound, FieldRelation, Graph, GraphFact, GraphProperty, MAX_ITEMS, Relation,
    Rules, pairs_by_span,
};
use crate::shape::{FieldId, Instance, MAX_VALUE, Notation, Times};

/// About how many bytes a small number takes.
const NUMBER_BYTES: usize = 3;
/// A value is tried in this many examples before an input is built for it.
const EXAMPLES_TRIED: usize = 8;

pub struct InputRequest {
    /// Gives the sizes.
    pub point: Vec<i64>,
    pub filling: Filling,
    /// A field that must occur, whatever kind of line it is in.
    pub subject: Option<FieldId>,
    /// What the subject adds up to.
    pub total: Option<i64>,
}

impl Belief<'_> {
    pub fn request(&self, pins: &[(FieldId, i64)]) -> InputRequest {
        let subject = pins.last().map(|pin| pin.0);
        InputRequest { point: self.point_with(pins), filling: self.filling, subject, total: None }
    }

    /// An input in which a field that is no length has this value. It keeps the facts if it can.
    pub fn input_with(&self, field: FieldId, value: i64) -> Option<Instance> {
        let mut examples = self.examples.iter().take(EXAMPLES_TRIED);
        if let Some(edited) = examples.find_map(|example| self.placed(example, field, value)) {
            return Some(edited);
        }
        let mut request = self.request(&[(field, value)]);
        let built = self.build(&request)?;
        let roomier = || {
            // A parent comes before its child, so it needs one node more.
            request.point[self.rules.size_of(field)?] += 1;
            self.placed(&self.build(&request)?, field, value)
        };
        self.placed(&built, field, value).or_else(roomier).or_else(|| self.forced(field, value))
    }

    /// `instance` with the value put in, if some row can take it and keep the facts.
    fn placed(&self, instance: &Instance, field: FieldId, value: i64) -> Option<Instance> {
        let edits = telling_rows(instance, field);
        let edits = edits.map(|row| self.with_value(instance, field, row, value));
        // An edge that is turned round leaves a tree a tree.
        let turns = self.schema.fields_of(self.schema.table_of(field)).filter_map(|other| {
            self.rules.references[field].and(self.rules.references[other])?;
            let row = instance.values[other].iter().position(|&each| each == value)?;
            let mut turned = instance.clone();
            turned.values[other][row] = instance.values[field][row];
            turned.values[field][row] = value;
            Some(turned)
        });
        turns.chain(edits).find(|edited| self.keeps_facts(edited))
    }

    /// A small input in which `field` has this value, whatever facts that breaks.
    pub fn forced(&self, field: FieldId, value: i64) -> Option<Instance> {
        if self.schema.is_length(field) {
            let mut point = self.lowest_point();
            point[field] = value;
            return self.build(&InputRequest { point, ..self.request(&[]) });
        }
        let holders = self.examples.iter().filter(|example| !example.values[field].is_empty());
        let least_room = |it: &&Instance| self.rules.size_of(field).map(|size| it.total(size));
        let mut edited = holders.min_by_key(least_room)?.clone();
        edited.values[field][0] = value;
        Some(edited)
    }

    pub fn keeps_facts(&self, instance: &Instance) -> bool {
        let mut indices = self.rules.references.iter().enumerate();
        indices.all(|(field, index)| index.is_none_or(|index| index.holds(instance, field)))
            && self.rules.facts.iter().all(|fact| holds(&**fact, instance))
    }

    /// Sets one value, and drags along those that must stay above or below it.
    fn with_value(&self, instance: &Instance, field: FieldId, row: usize, value: i64) -> Instance {
        let mut edited = instance.clone();
        edited.values[field][row] = value;
        let table = self.schema.table_of(field);
        let mut moved = vec![field];
        let pairs: Vec<_> = self.rules.facts_of::<FieldRelation>().collect();
        for pair in pairs.iter().chain(&pairs) {
            let (leader, follower, sign) =
                match [pair.field, pair.other].map(|end| moved.contains(&end)) {
                    [true, false] => (pair.field, pair.other, 1),
                    [false, true] => (pair.other, pair.field, -1),
                    _ => continue,
                };
            let is_near = |end: FieldId| self.schema.is_in_scope(end, table);
            if !is_near(follower) || self.rules.sets_size(follower) {
                continue;
            }
            let row_of = |end: FieldId| instance.owners(table, self.schema.table_of(end))[row];
            let value_of = |end: FieldId| edited.values[end][row_of(end)];
            if !pair.relation.holds(value_of(pair.field), value_of(pair.other)) {
                let step = match pair.relation {
                    Relation::Less => sign,
                    Relation::Greater => -sign,
                    _ => 0,
                };
                edited.values[follower][row_of(follower)] = value_of(leader) + step;
                moved.push(follower);
            }
        }
        edited
    }

    /// `None` if it would be too large. It may break facts that could not be mended.
    pub fn build(&self, request: &InputRequest) -> Option<Instance> {
        let schema = &self.schema;
        let seed = if let Filling::Random(seed) = request.filling { seed } else { 0 };
        let rng = &mut Rng::stream(seed, "draft", 0);
        let rules = self.rules_for(request);
        if rules.facts_of::<GraphFact>().any(|fact| request.point[fact.graph.size] > MAX_ITEMS) {
            return None;
        }
        let mut instance = Instance::new(schema);
        let mut room = MAX_BYTES;
        for table in 0..schema.tables.len() {
            let lengths = instance.next_lengths(table)?;
            let rows = lengths.iter().copied().fold(0, usize::saturating_add);
            let bytes = |field: FieldId| match schema.notation(field) {
                Notation::Number(_) => NUMBER_BYTES,
                _ => 1,
            };
            let width = schema.fields_of(table).map(bytes).sum::<usize>().max(1);
            room = room.checked_sub(rows.checked_mul(width)?)?;
            instance.nesting.extend(table, lengths);
            let (sizes, others): (Vec<_>, Vec<_>) =
                schema.fields_of(table).partition(|&field| self.rules.sets_size(field));
            for size in sizes {
                instance.values[size] = vec![request.point[size]; rows];
            }
            for field in others {
                instance.values[field] = self.column(&instance, &rules, request, rng, field);
            }
            if let (Some(field), Some(total)) = (request.subject, request.total)
                && schema.table_of(field) == table
            {
                let rows = rows as i64;
                instance.values[field] = (0..rows).map(|row| (total + row) / rows).collect();
            }
            let is_here = |graph: &&Graph| schema.table_of(graph.to()) == table;
            for graph in rules.graphs.iter().filter(is_here) {
                if seed == 0 && is_spread(&rules, graph.to()) {
                    lay_edges(&mut instance, graph);
                }
            }
            let loopless =
                rules.facts_of::<GraphFact>().filter(|it| it.property == GraphProperty::NoLoops);
            for graph in loopless.map(|fact| &fact.graph).filter(is_here) {
                lay_cycle(&mut instance, graph);
            }
            rules.mend(&mut instance, rng, table, false);
        }
        Some(instance)
    }

    /// Sizes stay as they are requested, and indices that must differ may use all of their size.
    fn rules_for(&self, request: &InputRequest) -> Rules {
        let mut rules = self.rules.clone();
        rules.facts.retain(|fact| {
            !self.rules.sets_size(fact.field()) || fact.as_a::<FieldRelation>().is_none()
        });
        for (field, domain) in rules.domains.iter_mut().enumerate() {
            if self.rules.references[field].is_some() && is_spread(&self.rules, field) {
                domain.high = FieldBound::seen(MAX_VALUE);
            } else if request.point[field] > domain.high() && request.subject != Some(field) {
                domain.high = FieldBound::seen(request.point[field]);
            }
        }
        rules
    }

    fn column(
        &self,
        instance: &Instance,
        rules: &Rules,
        request: &InputRequest,
        rng: &mut Rng,
        field: FieldId,
    ) -> Vec<i64> {
        let schema = &self.schema;
        let domain = &rules.domains[field];
        let seen = &self.samples.values[field];
        let mut values = rules.highs(instance, field);
        let must_rise = must_differ(rules, field) && !matches!(request.filling, Filling::Random(_));
        for rows in instance.groups_of(field) {
            for (place, row) in rows.enumerate() {
                let high = values[row];
                let wanted = match request.filling {
                    _ if must_rise => domain.low() + place as i64,
                    Filling::Copied if !seen.is_empty() => seen[row % seen.len()],
                    Filling::Highest if domain.choices.is_none() => high,
                    _ => domain.draw(rng, high),
                };
                values[row] = domain.near(wanted, high);
            }
        }
        for table in request.subject.iter().flat_map(|&of| schema.lineage(schema.table_of(of))) {
            if let Times::Kind { field: key_field, key } = &schema.tables[table].times
                && *key_field == field
                && let (Some(last), Some(key)) = (values.last_mut(), schema.symbol(key))
            {
                *last = key;
            }
        }
        values
    }
}

/// The rows where a new value is least likely to break an order: at the extremes, and the ends.
fn telling_rows(instance: &Instance, field: FieldId) -> impl Iterator<Item = usize> + use<> {
    let values = &instance.values[field];
    let rows = 0..values.len();
    let highest = rows.clone().max_by_key(|&row| values[row]);
    let lowest = rows.clone().min_by_key(|&row| values[row]);
    [highest, lowest, rows.clone().last(), rows.clone().nth(values.len() / 2)].into_iter().flatten()
}

fn must_differ(rules: &Rules, field: FieldId) -> bool {
    rules.facts_of::<Distinct>().any(|distinct| distinct.fields == [field])
        || rules.orders(field).any(Relation::is_strict)
}

/// Whether a long list of the field needs many values.
fn is_spread(rules: &Rules, field: FieldId) -> bool {
    let is_end = |graph: &Graph| graph.ends().unwrap_or([graph.to(); 2]).contains(&field);
    must_differ(rules, field)
        || rules.facts_of::<Distinct>().any(|distinct| distinct.fields.contains(&field))
        || rules.facts_of::<GraphFact>().any(|fact| is_end(&fact.graph))
}

/// A path, then ever longer edges, then all of them backwards. That keeps most promises of a graph.
fn lay_edges(instance: &mut Instance, graph: &Graph) {
    let Some([from, to]) = graph.ends() else { return };
    for (place, rows) in graph.spans(instance).into_iter().enumerate() {
        let nodes = instance.values[graph.size][place].max(0) as usize;
        for (row, [start, end]) in rows.zip(pairs_by_span(nodes)) {
            instance.values[from][row] = graph.base + start as i64;
            instance.values[to][row] = graph.base + end as i64;
        }
    }
}

/// Each node points to the next, and the last to the first.
fn lay_cycle(instance: &mut Instance, graph: &Graph) {
    let starts = graph.starts(instance).into_iter();
    let rows = starts.zip(instance.pairs(graph.to(), graph.size));
    instance.values[graph.to()] =
        rows.map(|(node, (_, all))| graph.base + (node + 1) % all).collect();
}
