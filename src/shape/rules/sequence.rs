//! Facts about each list or word by itself: its order, its ends, its spelling, its brackets.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::domain::tally;
use super::evidence::{Learner, Prior};
use super::relation::Relation;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, MAX_VALUE, Notation, ROOT, Schema};

#[derive(Debug)]
pub struct ListFact {
    pub field: FieldId,
    pub property: ListProperty,
}

#[derive(Clone, Debug)]
pub enum ListProperty {
    /// How each value compares with the next.
    Order(Relation),
    /// Each value is so much more than the one before, as with line numbers or the rows of a triangle.
    Stride(i64),
    /// It starts, or ends, with this value. An exclusive one, like a 0 that ends a list, is nowhere else.
    End {
        is_last: bool,
        value: i64,
        is_exclusive: bool,
    },
    /// The sorts of letter that follow each other, where `None` stands for the word's edge.
    /// This keeps a sum from having two signs in a row.
    Spelling(BTreeSet<[Option<char>; 2]>),
    Palindrome,
    /// No beginning has more of `closer` than of `opener`. If it is closed, the whole has as many.
    Balance {
        opener: i64,
        closer: i64,
        is_closed: bool,
    },
    /// It is a number with no leading zero.
    Numeral,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let Learner { samples, rules, needs_evidence, .. } = *learner;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    let is_letter = schema.notation(field) == Notation::Letter;
    if table == ROOT || schema.letters_of(field).is_some() {
        return;
    }
    let is_listed = learner.is_listed(field);
    let mut weigh = |prior, property| learner.weigh(prior, ListFact { field, property });
    let lists = samples.lists(field).filter(|list| !list.is_empty());
    let steps = lists.clone().flat_map(|list| list.windows(2)).map(|pair| (pair[0], pair[1]));
    let stride = steps.clone().nth(1).map(|(one, next)| next - one).filter(|&step| step != 0);
    let is_stepped = stride.is_some_and(|step| weigh(Prior::Rare, ListProperty::Stride(step)));
    if rules.is_size(field) && !is_stepped {
        return;
    }
    if let Some(relation) = Relation::of(steps.clone())
        && !is_stepped
        && (!schema.is_key(field) || steps.clone().nth(8).is_some())
    {
        // Whether a sorted list has ties is a matter of distinct values.
        let relation = if needs_evidence { relation.with_ties() } else { relation };
        let prior = if relation.is_order() { Prior::Common } else { Prior::Rare };
        weigh(prior, ListProperty::Order(relation));
    }
    if is_letter && !schema.is_grid(table) {
        // Words of two letters are seldom numbers or formulas.
        let prior = if schema.alphabet.len() <= 2 { Prior::Rare } else { Prior::Usual };
        let mut pairs = BTreeSet::new();
        samples.lists(field).for_each(|word| pairs.extend(spelling(word, schema)));
        weigh(prior, ListProperty::Spelling(pairs));
    }
    if let Some(list) = lists.clone().next().filter(|_| schema.count_of(table).is_some()) {
        let is_often = lists.clone().nth(2).is_some();
        for (is_last, value) in [(false, list[0]), (true, list[list.len() - 1])] {
            // In a single list, only a 0 or 1 that is found nowhere else is likely to be meant.
            let is_special = value.abs() <= 1 && !is_letter && tally(list, value) == 1;
            let end = |is_exclusive| ListProperty::End { is_last, value, is_exclusive };
            let prior = if value <= 0 { Prior::Common } else { Prior::Rare };
            if (is_often || is_special) && !weigh(prior, end(true)) {
                weigh(prior, end(false));
            }
        }
    }
    let longest = samples.longest(table, schema.parent_of(table));
    if is_listed && longest > 3 {
        weigh(Prior::Usual, ListProperty::Palindrome);
    }
    // Shorter numbers are values, and rows of 0 and 1 are no numbers.
    if is_letter && longest > MAX_VALUE.ilog10() as usize {
        let seen = rules.domains[field].choices.iter().flatten();
        let mut seen = seen.map(|&letter| schema.alphabet[letter as usize]);
        let is_numeric = seen.clone().all(|letter| matches!(letter, '0'..='9' | '-' | '.'));
        if is_numeric && seen.any(|digit| digit > '1') {
            weigh(Prior::Usual, ListProperty::Numeral);
        }
    }
}

impl Rules {
    pub fn list_properties(&self, field: FieldId) -> impl Iterator<Item = &ListProperty> {
        self.facts_of::<ListFact>()
            .filter(move |fact| fact.field == field)
            .map(|fact| &fact.property)
    }

    /// How each value of the field compares with the next.
    pub fn orders(&self, field: FieldId) -> impl Iterator<Item = Relation> {
        self.list_properties(field).filter_map(|property| match property {
            ListProperty::Order(relation) => Some(*relation),
            _ => None,
        })
    }
}

impl InputFact for ListFact {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.lists(self.field).all(|list| self.property.holds(list, &instance.schema))
    }

    /// Many validators would let a leading zero pass.
    fn is_structural(&self, _rules: &Rules) -> bool {
        matches!(self.property, ListProperty::Numeral)
    }

    fn weakened(&self) -> Option<Arc<dyn InputFact>> {
        let mut property = self.property.clone();
        let (ListProperty::End { is_exclusive: is_strong, .. }
        | ListProperty::Balance { is_closed: is_strong, .. }) = &mut property
        else {
            return None;
        };
        std::mem::take(is_strong).then(|| Arc::new(Self { property, ..*self }) as _)
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let highs = rules.highs(instance, self.field);
        for rows in instance.groups_of(self.field).into_iter().filter(|rows| !rows.is_empty()) {
            let list = &mut instance.values[self.field][rows.clone()];
            self.mend_list(list, &highs[rows], rules, rng);
        }
    }
}

impl ListProperty {
    fn holds(&self, list: &[i64], schema: &Schema) -> bool {
        match *self {
            Self::Order(relation) => list.windows(2).all(|pair| relation.holds(pair[0], pair[1])),
            Self::Stride(step) => list.windows(2).all(|pair| pair[1] - pair[0] == step),
            Self::End { is_last, value, is_exclusive } => {
                let end = if is_last { list.last() } else { list.first() };
                end.is_none_or(|&end| end == value) && !(is_exclusive && tally(list, value) > 1)
            }
            Self::Spelling(ref pairs) => spelling(list, schema).all(|pair| pairs.contains(&pair)),
            Self::Palindrome => list.iter().eq(list.iter().rev()),
            Self::Balance { opener, closer, is_closed } => {
                let step = |depth: usize, &value| {
                    (depth + usize::from(value == opener)).checked_sub(usize::from(value == closer))
                };
                list.iter().try_fold(0, step).is_some_and(|depth| depth == 0 || !is_closed)
            }
            Self::Numeral => leading_zero(list, schema).is_none(),
        }
    }
}

impl ListFact {
    fn mend_list(&self, list: &mut [i64], highs: &[i64], rules: &Rules, rng: &mut Rng) {
        let schema = &rules.schema;
        let domain = &rules.domains[self.field];
        let last = list.len() - 1;
        match self.property {
            ListProperty::Order(Relation::Equal) => {
                list.fill(list.iter().copied().fold(i64::MAX, i64::min))
            }
            ListProperty::Order(relation) => {
                if relation != Relation::Different {
                    list.sort_unstable();
                }
                if relation.is_above() {
                    list.reverse();
                }
                for place in (1..=last).flat_map(|place| [place; 4]) {
                    if !relation.holds(list[place - 1], list[place]) {
                        list[place] = domain.draw(rng, highs[place]);
                    }
                }
            }
            ListProperty::Stride(step) => {
                for (place, value) in list.iter_mut().enumerate() {
                    let steps = if step > 0 { place } else { last - place };
                    let rise = step.abs().saturating_mul(steps as i64);
                    *value = domain.low().saturating_add(rise).min(domain.high());
                }
            }
            ListProperty::End { is_last, value, is_exclusive } => {
                let end = if is_last { last } else { 0 };
                // A swap keeps the values distinct.
                if let Some(place) = list.iter().position(|&other| other == value)
                    && place != last - end
                {
                    list.swap(place, end);
                }
                let others = list.iter_mut().filter(|other| is_exclusive && **other == value);
                others.for_each(|other| *other = domain.other_than(value));
                list[end] = value;
            }
            ListProperty::Spelling(ref pairs) => {
                let mut before = None;
                for (place, letter) in list.iter_mut().enumerate() {
                    for _ in 0..20 {
                        let sort = Some(sort_of(*letter, schema));
                        let may_stand = place < last || pairs.contains(&[sort, None]);
                        if may_stand && pairs.contains(&[before, sort]) {
                            break;
                        }
                        *letter = domain.draw(rng, domain.high());
                    }
                    before = Some(sort_of(*letter, schema));
                }
            }
            ListProperty::Palindrome => {
                (0..list.len() / 2).for_each(|place| list[last - place] = list[place])
            }
            ListProperty::Balance { opener, closer, is_closed } => {
                let mut left = tally(list, opener) + tally(list, closer);
                let mut depth = 0;
                for value in list.iter_mut().filter(|value| [opener, closer].contains(value)) {
                    if depth == 0 {
                        *value = opener;
                    } else if is_closed && left <= depth {
                        *value = closer;
                    }
                    depth = if *value == opener { depth + 1 } else { depth - 1 };
                    left -= 1;
                }
            }
            ListProperty::Numeral => {
                let mut digits = (b'1'..=b'9').filter_map(|digit| schema.letter(digit));
                if let Some(place) = leading_zero(list, schema) {
                    list[place] =
                        digits.find(|&digit| domain.contains(digit)).unwrap_or(list[place]);
                }
            }
        }
    }
}

fn leading_zero(word: &[i64], schema: &Schema) -> Option<usize> {
    let mut letters = word.iter().map(|&letter| schema.alphabet[letter as usize]).enumerate();
    let (place, first) = letters.find(|&(_, letter)| letter != '-')?;
    (first == '0' && letters.next()?.1 != '.').then_some(place)
}

fn sort_of(letter: i64, schema: &Schema) -> char {
    match schema.alphabet[letter as usize] {
        '1'..='9' => '1',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        letter if letter.is_alphabetic() => 'é',
        other => other,
    }
}

fn spelling(word: &[i64], schema: &Schema) -> impl Iterator<Item = [Option<char>; 2]> {
    let sorts = word.iter().map(|&letter| Some(sort_of(letter, schema))).chain([None]);
    sorts.scan(None, |before, sort| Some([std::mem::replace(before, sort), sort]))
}
