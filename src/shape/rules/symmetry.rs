//! Lists and words that read the same backwards.

use super::{Fact, Learner, Rules};
use crate::base::rng::Rng;
use crate::shape::document::Document;
use crate::shape::schema::FieldId;

#[derive(Debug)]
struct Palindrome {
    field: FieldId,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    if learner.is_listed(field) && learner.samples.lists(field).any(|list| list.len() > 3) {
        learner.consider(Palindrome { field });
    }
}

impl Fact for Palindrome {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, document: &Document) -> bool {
        document.lists(self.field).all(|list| list.iter().eq(list.iter().rev()))
    }

    fn mend(&self, document: &mut Document, _rules: &Rules, _rng: &mut Rng) {
        for rows in document.groups_of(self.field) {
            let list = &mut document.values[self.field][rows];
            for place in 0..list.len() / 2 {
                list[list.len() - 1 - place] = list[place];
            }
        }
    }
}
