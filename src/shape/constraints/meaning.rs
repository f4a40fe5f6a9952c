//! Turns what a clause says of names into requirements on fields. All of it is used, or none.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::claims::{Promise, Stipulation};
use super::fields::NamedSchema;
use super::plain::Clause;
use super::terms::{Term, Variable};
use super::translation::Translation;
use crate::shape::rules::{
    Distinct, DistinctWords, Frequency, GridFact, GridProperty, Inequality, InputFact, ListFact,
    ListProperty, NumberProperty, Operator, Relation,
};
use crate::shape::{FieldId, ROOT, TableId, Times, integer};

#[derive(Clone, Debug)]
pub enum Requirement {
    Comparison(Inequality),
    Choices(FieldId, Vec<i64>),
    Property(FieldId, NumberProperty),
    Fact(Arc<dyn InputFact>),
    /// A promise about edges, which are known only once all the comparisons are, and the fields that it names.
    Graph(Promise, Vec<FieldId>),
}

/// Each with the clause that states it.
pub type Required = Vec<(Clause, Requirement)>;

pub fn requirements(named: &NamedSchema, limits: &[Stipulation]) -> Option<Vec<Requirement>> {
    let mut all = Vec::new();
    let mut conditions = Vec::new();
    let mut mentioned = Vec::new();
    for limit in limits {
        match limit {
            Stipulation::Comparison(left, relation, right) => {
                let variables = [left.variables(), right.variables()].concat();
                let is_index = |name: &&Variable| {
                    ["i", "j"].contains(&&*name.name) && named.named(name).is_empty()
                };
                let is_listed = |name: &&Variable| !name.index.is_empty() || name.name.len() > 1;
                if variables.iter().any(is_index) && !variables.iter().any(is_listed) {
                    conditions.push((left, *relation, right));
                    continue;
                }
                mentioned.extend(variables);
                all.extend(named.compare(left, *relation, right)?);
            }
            Stipulation::Promise(names, promise) => all.extend(named.promise(names, promise)?),
        }
    }
    conditions.into_iter().all(|tail| named.is_whole(tail, &mentioned)).then_some(all)
}

impl NamedSchema {
    /// A tail such as `(1 <= i <= n)` is understood only if it leaves none of the items out.
    fn is_whole(&self, tail: (&Term, Relation, &Term), items: &[&Variable]) -> bool {
        let schema = &self.schema;
        let (left, relation, right) = tail;
        let gap = i64::from(relation.is_strict());
        // `a_i < a_{i+1}` reaches one item further than `i` does.
        let steps = items.iter().flat_map(|item| &item.index).map(|index| index.offset().1);
        let [back, ahead] = [steps.clone().fold(0, i64::min), steps.fold(0, i64::max)];
        let fields: Vec<_> = items.iter().flat_map(|item| self.named(item)).collect();
        if let Term::Whole(first) = *left {
            let firsts = fields.iter().map(|&field| self.first_subscript(schema.table_of(field)));
            return relation.is_below()
                && first.saturating_add(back) <= firsts.fold(1, i64::max) - gap;
        }
        let (end @ (Term::Name(_) | Term::Bars(_)), plus @ -1..=0) = right.offset() else {
            return false;
        };
        let sizes = if let Term::Name(name) = end { self.named(name) } else { Vec::new() };
        let is_covered = |table: TableId| {
            let first = self.first_subscripts.get(&table).copied().unwrap_or(1);
            let last = schema.tables[table].count.map_or(0, |count| count.plus) + (first - 1);
            let is_listed = |&field: &FieldId| {
                schema.is_within(schema.table_of(schema.letters_of(field).unwrap_or(field)), table)
            };
            fields.is_empty()
                || fields.iter().any(is_listed) && last <= ahead.saturating_add(plus - gap)
        };
        let mut tables = sizes.iter().flat_map(|&size| schema.counted_by(size));
        relation != Relation::Equal && (sizes.is_empty() || tables.any(is_covered))
    }

    fn compare(&self, left: &Term, relation: Relation, right: &Term) -> Option<Vec<Requirement>> {
        if let Some(fact) = self.compare_items(left, relation, right) {
            return Some(vec![fact]);
        }
        let both = |[one, other]: [[&Term; 2]; 2]| {
            let first = self.compare(one[0], relation, one[1])?;
            Some([first, self.compare(other[0], relation, other[1])?].concat())
        };
        match (left, right) {
            _ if relation.is_above() => return self.compare(right, relation.reversed(), left),
            _ if !relation.is_below() => {}
            (_, Term::Binary(Operator::Min, one, other)) => {
                return both([[left, one], [left, other]]);
            }
            (Term::Binary(Operator::Max, one, other), _) => {
                return both([[one, right], [other, right]]);
            }
            (Term::Bars(inner), _) if !self.is_word(inner) => {
                let low = Term::binary(Operator::Multiply, Term::Whole(-1), right.clone());
                return both([[&low, inner], [inner, right]]);
            }
            _ => {}
        }
        let variables = [left.variables(), right.variables()].concat();
        // `a_i <= b_j` is about all pairs of rows.
        let subscripts = variables.iter().filter_map(|name| name.index.first());
        let subscripts: Vec<_> = subscripts.filter(|index| index.is_index()).collect();
        if subscripts.windows(2).any(|pair| pair[0] != pair[1]) {
            return None;
        }
        let mut all: Vec<Inequality> = Vec::new();
        let candidates: Vec<_> = variables.iter().flat_map(|name| self.named(name)).collect();
        // A product such as `NM` names no field by itself.
        for &near in if candidates.is_empty() { &[0] } else { &candidates[..] } {
            if let Some(new) = Translation::new(self, near).compare(left, relation, right)
                && all.iter().all(|old| (&old.left, &old.right) != (&new.left, &new.right))
            {
                all.push(new);
            }
        }
        (!all.is_empty()).then(|| all.into_iter().map(Requirement::Comparison).collect())
    }

    pub fn is_word(&self, term: &Term) -> bool {
        let is_word = |&field: &FieldId| self.schema.letters_of(field).is_some();
        matches!(term, Term::Name(name) if self.named(name).iter().any(is_word))
    }

    /// As `a_i < a_{i+1}` and `(u_i, v_i) != (u_j, v_j)`.
    fn compare_items(&self, left: &Term, relation: Relation, right: &Term) -> Option<Requirement> {
        let [ones, others] = [left, right].map(|side| match side {
            Term::Name(_) => side.variables(),
            Term::Tuple(items) if items.iter().all(|item| matches!(item, Term::Name(_))) => {
                side.variables()
            }
            _ => Vec::new(),
        });
        if !ones.iter().map(|one| &one.name).eq(others.iter().map(|other| &other.name)) {
            return None;
        }
        let ([one], [other]) = (&ones.first()?.index[..], &others[0].index[..]) else {
            return None;
        };
        let ((one @ Term::Name(index), from), (other, to)) = (one.offset(), other.offset()) else {
            return None;
        };
        let fields: Vec<_> = ones.iter().flat_map(|name| self.named(name)).collect();
        let order =
            |relation| self.promise_of(*fields.first()?, &Promise::Order(relation), 1)?.pop();
        match (one == other, to.checked_sub(from)?) {
            _ if !index.is_index() || fields.len() != ones.len() => None,
            (false, 0) if relation == Relation::Different => self.distinct(fields),
            (true, 1) if fields.len() == 1 => order(relation),
            (true, -1) if fields.len() == 1 => order(relation.reversed()),
            _ => None,
        }
    }

    fn distinct(&self, fields: Vec<FieldId>) -> Option<Requirement> {
        let table = self.schema.table_of(*fields.first()?);
        let is_fit = |&field: &FieldId| {
            self.schema.table_of(field) == table && self.schema.unit(field).is_some()
        };
        if let (Some(letters), 1, true) =
            (self.schema.letters_of(fields[0]), fields.len(), table != ROOT)
        {
            return Some(fact(DistinctWords { letters }));
        }
        let is_possible = table != ROOT && fields.len() <= 3 && fields.iter().all(is_fit);
        is_possible.then(|| fact(Distinct::new(&fields, self.whole(table))))
    }

    /// The table that has one row for each list or grid that `table` holds the items of.
    fn whole(&self, table: TableId) -> TableId {
        let parent = self.schema.parent_of(table);
        if self.schema.is_matrix(table) { self.schema.parent_of(parent) } else { parent }
    }

    fn promise(&self, names: &[Variable], promise: &Promise) -> Option<Vec<Requirement>> {
        let mut fields = Vec::new();
        for name in names {
            let named = self.named(name);
            if !name.is_general() && self.schema.fields[*named.first()?].name != name.full_name()
                || named.is_empty()
            {
                return None;
            }
            fields.extend(named.into_iter().map(|field| (field, name.index.len())));
        }
        if names.is_empty() {
            fields = self.implied(promise).into_iter().map(|field| (field, usize::MAX)).collect();
        }
        match promise {
            Promise::Nothing | Promise::Text | Promise::Real => Some(Vec::new()),
            Promise::NoLeadingZeros if fields.is_empty() => Some(Vec::new()),
            Promise::Graph(_) | Promise::NoRepeatedEdges => {
                let named = names.iter().flat_map(|name| self.named(name));
                Some(vec![Requirement::Graph(promise.clone(), named.collect())])
            }
            _ if fields.is_empty() => None,
            Promise::DistinctRows => {
                Some(vec![self.distinct(fields.iter().map(|field| field.0).collect())?])
            }
            _ => {
                let each = fields
                    .into_iter()
                    .map(|(field, subscripts)| self.promise_of(field, promise, subscripts));
                Some(each.collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    /// What a promise that names nothing is about: all the words, or the only list.
    fn implied(&self, promise: &Promise) -> Vec<FieldId> {
        use Promise::*;

        let mut fields: Vec<_> = self.names.iter().map(|(_, field)| *field).collect();
        fields.dedup();
        let is_of_words = matches!(
            promise,
            Letters(_) | OneOf(_) | Length(..) | Corner(..) | Once(_) | NoLeadingZeros | Balanced
        );
        if is_of_words {
            fields.retain(|&field| self.schema.letters_of(field).is_some());
        } else {
            fields.retain(|&field| !self.schema.is_scalar(field));
        }
        let is_clear = is_of_words || fields.len() == 1 || matches!(promise, DistinctRows);
        if is_clear { fields } else { Vec::new() }
    }

    /// With enough `subscripts`, the name of a word stands for one of its letters.
    fn promise_of(
        &self,
        field: FieldId,
        promise: &Promise,
        subscripts: usize,
    ) -> Option<Vec<Requirement>> {
        let schema = &self.schema;
        let table = schema.table_of(field);
        let name = self.names.iter().find(|name| name.1 == field)?;
        let itself = Term::name(&name.0);
        let length = Term::Bars(Box::new(itself.clone()));
        let choices = |field, values: Option<BTreeSet<i64>>| {
            Some(Requirement::Choices(field, values?.into_iter().collect()))
        };
        let alphabet =
            |field, all: &[u8]| choices(field, all.iter().map(|&it| schema.letter(it)).collect());
        let one = match (promise, self.schema.letters_of(field)) {
            // The validator gives no value to a name or a code.
            _ if schema.is_symbol(field) => return None,
            (Promise::Distinct, _) => self.distinct(vec![field])?,
            (Promise::Order(relation), None) if table != ROOT => {
                fact(ListFact { field, property: ListProperty::Order(*relation) })
            }
            (Promise::Property(property), None) => Requirement::Property(field, *property),
            (Promise::Bound(relation, bound), None) => {
                return self.compare(&itself, *relation, bound);
            }
            (Promise::Length(relation, bound), Some(_)) => {
                return self.compare(&length, *relation, bound);
            }
            (Promise::Permutation, None) => {
                let count = schema.tables[table].count.filter(|count| count.plus == 0)?;
                let size = Term::name(&schema.fields[count.field].name);
                let low = self.compare(&Term::Whole(1), Relation::AtMost, &itself)?;
                let high = self.compare(&itself, Relation::AtMost, &size)?;
                return Some([low, high, vec![self.distinct(vec![field])?]].concat());
            }
            (Promise::OneOf(digits), None) if schema.is_integer(field) => {
                choices(field, digits.iter().map(|&digit| integer(&[digit])).collect())?
            }
            (Promise::Letters(allowed) | Promise::OneOf(allowed), Some(letters)) => {
                let mut all = vec![alphabet(letters, allowed)?];
                let is_list = |&outer: &TableId| outer != ROOT && !schema.is_block(outer);
                let depth = schema.lineage(table).filter(is_list).count();
                let is_free = schema.tables[schema.table_of(letters)].times == Times::RestOfWord;
                if matches!(promise, Promise::OneOf(_)) && is_free && subscripts <= depth {
                    all.extend(self.compare(&length, Relation::Equal, &Term::Whole(1))?);
                }
                return Some(all);
            }
            (&Promise::Corner(region, letter), Some(field))
                if schema.is_grid(schema.table_of(field)) =>
            {
                let value = schema.letter(letter)?;
                let property = GridProperty::Filled { region, value, is_exclusive: false };
                fact(GridFact { field, property })
            }
            (Promise::Once(letter), Some(field)) => {
                let within = self.whole(schema.table_of(field));
                fact(Frequency { field, within, value: schema.letter(*letter)?, least: 1, most: 1 })
            }
            (Promise::NoLeadingZeros, Some(field)) => {
                fact(ListFact { field, property: ListProperty::Numeral })
            }
            (Promise::NoLeadingZeros, None) => return Some(Vec::new()),
            (Promise::Balanced, Some(field)) => {
                let [opener, closer] = [schema.letter(b'(')?, schema.letter(b')')?];
                let property = ListProperty::Balance { opener, closer, is_closed: true };
                let mut all = vec![alphabet(field, b"()")?, fact(ListFact { field, property })];
                // No odd length could be made.
                let count = schema.counts_around(field).next()?;
                if count.plus == 0 && !schema.is_computed(count.field) {
                    all.push(Requirement::Property(count.field, NumberProperty::MultipleOf(2)));
                }
                return Some(all);
            }
            _ => return None,
        };
        Some(vec![one])
    }
}

fn fact(fact: impl InputFact) -> Requirement {
    Requirement::Fact(Arc::new(fact))
}
