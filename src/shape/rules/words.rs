//! What makes a word well formed: a long number has no leading zero, and a size in bytes is true.

use super::evidence::Learner;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::number::MAX_VALUE;
use crate::shape::schema::{FieldId, Notation};

/// Each word is a number with no leading zero.
#[derive(Debug)]
pub struct Numeral {
    pub letters: FieldId,
}

/// A number beside each word says how many bytes it takes.
#[derive(Debug)]
struct ByteCount {
    letters: FieldId,
    count: FieldId,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let Notation::Word { letters } = schema.fields[field].notation else { return };
    let choices = learner.rules.domains[letters].choices.iter().flatten();
    let seen: Vec<_> = choices.map(|&letter| schema.alphabet[letter as usize]).collect();
    // Shorter numbers are values, and rows of 0 and 1 are no numbers.
    let is_long = samples.lists(letters).any(|word| word.len() > MAX_VALUE.ilog10() as usize);
    let is_numeric = seen.iter().all(|letter| matches!(letter, '0'..='9' | '-' | '.'));
    if is_long && is_numeric && seen.iter().any(|&digit| digit > '1') {
        learner.consider(Numeral { letters });
    }
    for count in schema.fields_of(schema.table_of(field)) {
        if !seen.iter().all(char::is_ascii) && schema.is_integer(count) && schema.is_editable(count)
        {
            learner.consider(ByteCount { letters, count });
        }
    }
}

impl Numeral {
    fn leading_zeros(&self, instance: &Instance) -> Vec<usize> {
        let letter =
            |row: usize| instance.schema.alphabet[instance.values[self.letters][row] as usize];
        let words = instance.groups_of(self.letters).into_iter();
        let zeros = words.filter_map(|mut rows| {
            let first = rows.find(|&row| letter(row) != '-')?;
            (letter(first) == '0' && letter(rows.next()?) != '.').then_some(first)
        });
        zeros.collect()
    }
}

impl InputFact for Numeral {
    fn field(&self) -> FieldId {
        self.letters
    }

    fn holds(&self, instance: &Instance) -> bool {
        self.leading_zeros(instance).is_empty()
    }

    /// Many validators would let a leading zero pass.
    fn is_structural(&self) -> bool {
        true
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        let mut digits = (b'1'..=b'9').filter_map(|digit| instance.schema.letter(digit));
        let Some(digit) = digits.find(|&digit| rules.domains[self.letters].contains(digit)) else {
            return;
        };
        for row in self.leading_zeros(instance) {
            instance.values[self.letters][row] = digit;
        }
    }
}

impl ByteCount {
    fn sizes(&self, instance: &Instance) -> Vec<i64> {
        let size = |&letter: &i64| instance.schema.alphabet[letter as usize].len_utf8() as i64;
        instance.lists(self.letters).map(|word| word.iter().map(size).sum()).collect()
    }
}

impl InputFact for ByteCount {
    fn field(&self) -> FieldId {
        self.letters
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.values[self.count] == self.sizes(instance)
    }

    fn is_structural(&self) -> bool {
        true
    }

    fn mend(&self, instance: &mut Instance, _rules: &Rules, _rng: &mut Rng) {
        self.recompute(instance);
    }

    fn recompute(&self, instance: &mut Instance) {
        instance.values[self.count] = self.sizes(instance);
    }
}
