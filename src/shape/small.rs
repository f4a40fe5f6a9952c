//! Small inputs, where most wrong answers show: random ones full of ties and ends, or all there are.

use std::collections::HashSet;

use super::edit::Redirect;
use super::instance::Instance;
use super::rules::{Domain, Rules};
use super::schema::{FieldId, ROOT};
use super::{edit, make, text};
use crate::base::order::Order;
use crate::base::rng::Rng;

/// An input with more rows than this in a table is too large to be listed.
const MAX_LISTED_ROWS: usize = 100;
/// For each input that is asked for, this many may be built and found to break a rule.
const TRIES_PER_INPUT: usize = 30;

/// The part of its range that a field's values come from.
#[derive(Clone, Copy)]
enum Focus {
    Whole,
    Plainest,
    Lowest,
    Highest,
    Ends,
}

const FOCUSES: [Focus; 7] = {
    use Focus::*;
    [Whole, Whole, Plainest, Plainest, Lowest, Highest, Ends]
};

/// A random instance in which no size is above its `limit`, unless it has to be.
pub fn random(rules: &Rules, rng: &mut Rng, limit: impl Fn(FieldId) -> i64) -> Option<Instance> {
    let schema = &rules.schema;
    let mut narrow = rules.clone();
    // Fields that share a focus tie with each other.
    let shared = rng.pick(&FOCUSES);
    let width = rng.pick(&[1, 2, 3, 3, 5, 9]);
    // Sizes that bind each other may need room to rise.
    let are_sizes_capped = !rng.one_in(3);
    let mut most = 1;
    for (field, domain) in narrow.domains.iter_mut().enumerate() {
        if rules.sets_size(field) {
            let limit = limit(field).max(1);
            let wanted = if rng.one_in(2) { limit } else { rng.within(1..=limit as usize) as i64 };
            most = most.max(wanted);
            if are_sizes_capped && !schema.is_computed(field) {
                domain.high = domain.high.moved_to(domain.near(wanted, domain.high()));
            }
        } else if rules.references[field].is_none() && !schema.is_symbol(field) {
            let focus = if rng.one_in(3) { rng.pick(&FOCUSES) } else { shared };
            focus.narrow(domain, width, schema.unit(field).unwrap_or(1));
        }
    }
    let mut instance = make::any(&narrow, rng, most)?;
    // Cases and words of unequal lengths show what one of them leaves behind for the next.
    for &size in rules.sizes.iter().filter(|&&size| schema.table_of(size) != ROOT) {
        let items = instance.total(size);
        if items <= 10 * MAX_LISTED_ROWS as i64 {
            let gone: Vec<_> = (0..items).map(|_| rng.one_in(4)).collect();
            let redirect = rng.pick(&Redirect::suited_to(rules, size));
            let cut = edit::cut(&instance, rules, size, &gone, redirect);
            instance = cut.filter(|cut| rules.hold(cut)).unwrap_or(instance);
        }
    }
    Some(instance)
}

impl Focus {
    fn narrow(self, domain: &mut Domain, width: i64, unit: i64) {
        let (low, high) = (domain.low(), domain.high());
        let run = |start: i64, step: i64| {
            (0..width).map(|place| start.saturating_add(step.saturating_mul(place))).collect()
        };
        let wanted: Vec<_> = match self {
            Self::Whole => return,
            Self::Plainest => run(low.max((width / 2).saturating_mul(-unit)), unit),
            Self::Lowest => run(low, 1),
            Self::Highest => run(high, -1),
            Self::Ends => vec![low, low + 1, 0, high - 1, high],
        };
        let mut choices: Vec<_> =
            wanted.into_iter().map(|value| domain.near(value, high)).collect();
        choices.retain(|&value| domain.contains(value));
        choices.sort_unstable();
        choices.dedup();
        if let (Some(&low), Some(&high)) = (choices.first(), choices.last()) {
            *domain = Domain { choices: Some(choices), ..domain.moved_to(low, high) };
        }
    }
}

/// Up to `most` inputs: all those whose fields take their plainest value, then two values, and so on.
pub fn list(rules: &Rules, most: usize) -> Vec<Vec<u8>> {
    let mut list = Vec::new();
    let mut is_complete = false;
    let mut listed = HashSet::new();
    let mut tries = most.saturating_mul(TRIES_PER_INPUT);
    let mut width = 1;
    while tries > 0 && listed.len() <= most && !is_complete && width <= 2 * most {
        let start = list.len();
        let mut odometer = Odometer { width, ..Odometer::default() };
        while tries > 0 && listed.len() <= most {
            tries -= 1;
            let instance = odometer.instance(rules);
            if let Some(instance) = instance.filter(|instance| rules.hold(instance))
                && let bytes = text::write(&instance)
                && listed.insert(bytes.clone())
            {
                list.push(bytes);
            }
            if !odometer.advance() {
                is_complete = !odometer.has_left_out;
                break;
            }
        }
        list[start..].order_by_key(Vec::len);
        width += width.div_ceil(3);
    }
    list.truncate(most);
    list
}

/// Counts through the choices that make an instance. Earlier ones decide how many follow.
#[derive(Default)]
struct Odometer {
    /// The most values that a field takes.
    width: usize,
    /// For each choice, how many of its values are still to come after the present one.
    remaining: Vec<usize>,
    place: usize,
    has_left_out: bool,
}

impl Odometer {
    fn advance(&mut self) -> bool {
        self.place = 0;
        while self.remaining.pop_if(|remaining| *remaining == 0).is_some() {}
        self.remaining.last_mut().map(|remaining| *remaining -= 1).is_some()
    }

    /// One of the values of `domain` up to `high`.
    fn choose(&mut self, domain: &Domain, high: i64) -> Option<i64> {
        let span = self.width as i64;
        let (first, count) = match &domain.choices {
            Some(choices) => (0, choices.partition_point(|&choice| choice <= high) as i64),
            None => {
                let first = (domain.plainest() - span / 2).min(high - span + 1).max(domain.low());
                (first, high - domain.low() + 1)
            }
        };
        self.has_left_out |= count > span;
        let last = usize::try_from(count.min(span) - 1).ok()?;
        if self.place == self.remaining.len() {
            self.remaining.push(last);
        }
        let chosen = last - self.remaining[self.place];
        self.place += 1;
        let value =
            domain.choices.as_ref().map_or(first + chosen as i64, |choices| choices[chosen]);
        domain.contains(value).then_some(value)
    }

    fn instance(&mut self, rules: &Rules) -> Option<Instance> {
        let schema = &rules.schema;
        let mut instance = Instance::new(schema);
        for table in 0..schema.tables.len() {
            for length in instance.next_lengths(table)? {
                if length > MAX_LISTED_ROWS - instance.rows(table) {
                    self.has_left_out = true;
                    return None;
                }
                instance.nesting.push(table, length);
            }
            // An index needs its size, which may come after it in the row.
            let mut fields: Vec<_> = schema.fields_of(table).collect();
            fields.order_by_key(|&field| !rules.is_size(field));
            for field in fields {
                instance.values[field] = self.column(&instance, rules, field)?;
            }
        }

        instance.is_sound().then_some(instance)
    }

    fn column(&mut self, instance: &Instance, rules: &Rules, field: FieldId) -> Option<Vec<i64>> {
        let domain = &rules.domains[field];
        let rows = instance.rows(rules.schema.table_of(field));
        let highs = match field {
            _ if rules.schema.is_computed(field) => return Some(vec![0; rows]),
            _ if rules.is_size(field) => vec![domain.high(); rows],
            _ => rules.highs(instance, field),
        };
        highs.into_iter().map(|high| self.choose(domain, high)).collect()
    }
}
