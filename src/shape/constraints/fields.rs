//! Which field each name stands for, and whether it is a number or a word.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};

use super::claims::{Promise, Stipulation};
use super::terms::{Term, Variable};
use crate::shape::rules::{Operator, Relation};
use crate::shape::text::{SplitText, TokenColumns};
use crate::shape::{Decimals, FieldId, Formula, Notation, ROOT, Schema, TableId, Times, letter};

/// How many decimals a real number gets if neither a limit nor a test shows any.
const USUAL_DECIMALS: &str = "0.000001";

#[derive(Default)]
pub struct NamedSchema {
    pub schema: Schema,
    /// A name may stand for several fields, as in several kinds of query.
    pub names: Vec<(String, FieldId)>,
    /// For the tables whose rows the format numbers. Others count from 1.
    pub first_subscripts: HashMap<TableId, i64>,
}

impl NamedSchema {
    pub fn name(&mut self, field: FieldId, name: &str) {
        let mut unique = name.to_owned();
        while self.schema.fields.iter().any(|other| other.name == unique) {
            unique.push('\'');
        }
        self.schema.fields[field].name = unique;
        self.names.push((name.into(), field));
    }

    /// Pasting may lose a subscript's mark, as in `ai`, and people mix `N` and `n`.
    pub fn named(&self, variable: &Variable) -> Vec<FieldId> {
        let stem = variable.name.strip_suffix("ij").or(variable.name.strip_suffix(['i', 'j']));
        let spellings = [&variable.full_name(), &variable.name, stem.unwrap_or_default()];
        let fields = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
            self.names.iter().filter(|(name, _)| is_it(name)).map(|(_, field)| *field).collect()
        };
        let exact = spellings.map(|spelling| fields(&|name| name == spelling));
        let loose =
            fields(&|name| !variable.is_index() && name.eq_ignore_ascii_case(&variable.name));
        exact.into_iter().find(|fields| !fields.is_empty()).unwrap_or(loose)
    }

    /// The product that a name such as `NM` stands for.
    pub fn product(&self, variable: &Variable) -> Option<Term> {
        let (one, other) = variable.name.split_at_checked(1).filter(|parts| parts.1.len() == 1)?;
        let factors = [one, other].map(Variable::plain);
        let is_known = |factor: &Variable| !self.named(factor).is_empty();
        let is_product = !is_known(variable) && factors.iter().all(is_known);
        let [one, other] = factors.map(Term::Name);
        is_product.then(|| Term::binary(Operator::Multiply, one, other))
    }

    pub fn first_subscript(&self, table: TableId) -> i64 {
        let is_short = self.schema.tables[table].count.is_some_and(|count| count.plus == -1);
        self.first_subscripts.get(&table).copied().unwrap_or(1 + i64::from(is_short))
    }

    /// How often something that is `length` long is repeated in a row of `table`.
    pub fn times(&self, length: &Term, table: TableId) -> Result<Times> {
        if let Term::Whole(count @ 0..=1_000_000) = *length {
            return Ok(Times::Fixed(count as usize));
        }
        let (base, plus) = length.offset();
        let factors = |name: &Variable| self.product(name).unwrap_or(Term::Name(name.clone()));
        let factors: Vec<_> = base.variables().into_iter().map(factors).collect();
        let names = factors.iter().flat_map(Term::variables);
        let numbers: Vec<_> = names.filter_map(|name| self.number(name, table)).collect();
        // A formula is known by its values, however it is spelt.
        let fits = |formula: &Formula| {
            (2..9).all(|trial| {
                let values = |field: FieldId| trial + (field as i64 * trial) % 7 + field as i64 % 3;
                formula.length(|field| Some(values(field))).map(|length| length as i64)
                    == self.evaluate(base, table, &values)
            })
        };
        let formulas = Formula::all(&numbers).into_iter().filter(|formula| formula.plus == 0);
        let formula = formulas.into_iter().find(fits).filter(|_| (-1000..1000).contains(&plus));
        let mut formula = formula.context(
            "a length must come from earlier numbers, as n, n-1, 2n, n+m, nm or 2^n does",
        )?;
        formula.plus = plus;
        Ok(Times::Given(formula))
    }

    fn number(&self, name: &Variable, table: TableId) -> Option<FieldId> {
        let is_usable = |&field: &FieldId| {
            self.schema.is_in_scope(field, table) && self.schema.letters_of(field).is_none()
        };
        self.named(name).into_iter().rfind(is_usable)
    }

    fn evaluate(&self, term: &Term, table: TableId, of: &dyn Fn(FieldId) -> i64) -> Option<i64> {
        let evaluate = |term: &Term| self.evaluate(term, table, of);
        match term {
            Term::Whole(value) => Some(*value),
            Term::Name(name) => match self.product(name) {
                Some(product) => evaluate(&product),
                None => self.number(name, table).map(of),
            },
            Term::Binary(operator, left, right) => {
                Some(operator.apply(evaluate(left)?, evaluate(right)?))
            }
            _ => None,
        }
    }

    /// Settles what a format leaves open: the notation of each value, and the count of each table.
    pub fn settle(&mut self, limits: &[&Stipulation], samples: &[&[u8]]) {
        let texts: Vec<_> = samples.iter().map(|sample| SplitText::new(sample)).collect();
        let fits = |text: &&SplitText| TokenColumns::read(&self.schema, &[text]).is_some();
        let tokens = TokenColumns::read(&self.schema, &Vec::from_iter(texts.iter().filter(fits)));
        let columns = tokens.map(|tokens| tokens.columns).unwrap_or_default();
        for (field, column) in columns.iter().enumerate() {
            if self.schema.is_symbol(field) && !self.schema.is_key(field) {
                self.choose_notation(field, limits, column);
            }
        }
        for (word, length) in limits.iter().flat_map(|limit| exact_lengths(limit)) {
            let words = word.map_or(Vec::from_iter(0..columns.len()), |word| self.named(word));
            for word in words {
                if let Some(letters) = self.schema.letters_of(word)
                    && let Ok(times @ Times::Given(_)) =
                        self.times(length, self.schema.table_of(word))
                {
                    let table = self.schema.table_of(letters);
                    self.schema.tables[table].times = times;
                }
            }
        }
        let schema = &mut self.schema;
        for table in ROOT + 1..schema.tables.len() {
            let parent = schema.parent_of(table);
            let holder = match schema.tables[table].times {
                // The rows of a grid share their length.
                Times::Fixed(_) => schema.parent_of(parent),
                _ => parent,
            };
            schema.settle_count(table, |schema| schema.add_field(holder, Notation::Hidden));
        }
    }

    fn choose_notation(&mut self, field: FieldId, limits: &[&Stipulation], seen: &[&[u8]]) {
        let is_it = |variable: &Variable| self.named(variable).contains(&field);
        let mut is_compared = self.schema.gives_length(field);
        let mut is_text = false;

        let mut reals = Vec::new();
        let mut says_integers = false;
        for limit in limits {
            match limit {
                Stipulation::Comparison(left, _, right) => {
                    for (side, other) in [(left, right), (right, left)] {
                        match side {
                            Term::Name(name) if is_it(name) => is_compared |= other.is_constant(),
                            Term::Bars(inner) if inner.variables().into_iter().any(is_it) => {
                                is_text |= self.schema.fields[field].name.starts_with(['s', 'S'])
                                    || seen.is_empty() && *other == Term::Whole(1);
                            }
                            _ => continue,
                        }
                        if let Term::Real(real) = other {
                            let digits = format!("{:?}", real.abs().fract() + 1.0);
                            reals.push(digits.chars().take(11).collect());
                        }
                    }
                }
                Stipulation::Promise(names, _) if !names.is_empty() && !names.iter().any(is_it) => {
                }
                Stipulation::Promise(names, promise) => match promise {
                    Promise::Nothing => says_integers = true,
                    Promise::Real if !names.is_empty() => reals.push(USUAL_DECIMALS.to_owned()),
                    Promise::Bound(..) if !names.is_empty() => is_compared = true,
                    Promise::OneOf(letters) if !names.is_empty() => {
                        is_text |= !letters.iter().all(u8::is_ascii_digit)
                    }
                    Promise::Text | Promise::Balanced | Promise::Length(..) => is_text = true,
                    Promise::Letters(_) | Promise::OneOf(_) => is_text = true,
                    _ => {}
                },
            }
        }
        let is_numeric =
            |token: &&[u8]| str::from_utf8(token).is_ok_and(|text| text.parse::<f64>().is_ok());
        if !is_compared && (is_text || !seen.iter().all(is_numeric)) {
            self.schema.spell_out(field);
            return;
        }
        // A test cannot make a real number of what the limits call an integer.
        let mut tokens: Vec<_> = reals.iter().map(String::as_bytes).collect();
        if !says_integers || !reals.is_empty() {
            tokens.extend(seen.iter().copied().filter(is_numeric));
        }
        let decimals = Decimals::of(&tokens).filter(|_| !self.schema.gives_length(field));
        self.schema.fields[field].notation = Notation::Number(decimals.unwrap_or(Decimals::NONE));
    }

    /// Puts the letters that the limits name first, and then those that the tests have.
    pub fn choose_alphabet(&mut self, limits: &[&Stipulation], samples: &[&[u8]]) {
        let mut letters = Vec::new();
        for limit in limits {
            match limit {
                Stipulation::Promise(_, Promise::Letters(more) | Promise::OneOf(more)) => {
                    letters.extend(more.iter().copied().map(char::from))
                }
                Stipulation::Promise(_, Promise::Balanced) => letters.extend(['(', ')']),
                _ => {}
            }
        }
        letters.append(&mut self.schema.alphabet);
        let words = self.schema.fields_where(|field| self.schema.letters_of(field).is_some());
        for sample in samples.iter().filter(|_| !words.is_empty()) {
            if let Some(tokens) = TokenColumns::read(&self.schema, &[&SplitText::new(sample)]) {
                let seen = words.iter().flat_map(|&word| &tokens.columns[word]);
                letters.extend(BTreeSet::from_iter(seen.flat_map(|word| letter::letters(word))));
            }
        }
        letters.push('a');
        let mut known = BTreeSet::new();
        letters.retain(|&letter| known.insert(letter));
        self.schema.alphabet = letters;
    }

    /// Names the letters and the lengths after what they belong to.
    pub fn name_the_rest(&mut self) {
        for field in self.schema.field_ids() {
            let Some(letters) = self.schema.letters_of(field) else { continue };
            let name = self.schema.fields[field].name.clone();
            self.schema.fields[letters].name = format!("{name}[i]");
            if let Some(length) = self.schema.count_of(self.schema.table_of(letters))
                && self.schema.is_hidden(length)
            {
                self.schema.fields[length].name = format!("|{name}|");
            }
        }
    }
}

/// The words that a limit gives a length, where `None` stands for all.
fn exact_lengths(limit: &Stipulation) -> Vec<(Option<&Variable>, &Term)> {
    match limit {
        Stipulation::Comparison(Term::Bars(word), Relation::Equal, length) => match &**word {
            Term::Name(word) => vec![(Some(word), length)],
            _ => Vec::new(),
        },
        Stipulation::Promise(words, Promise::Length(Relation::Equal, length)) => match &words[..] {
            [] => vec![(None, length)],
            words => words.iter().map(|word| (Some(word), length)).collect(),
        },
        _ => Vec::new(),
    }
}
