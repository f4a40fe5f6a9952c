//! Values that all come from another list, such as names that were declared before.

use std::ops::Range;

use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::{FieldId, Notation, ROOT, TableId};

/// Each value of `user` is also one of `source`, in the same row of `within`.
#[derive(Debug)]
pub struct Among {
    pub user: FieldId,
    pub source: FieldId,
    /// Whichever of the two is made later.
    pub later: FieldId,
    pub within: TableId,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    if !schema.is_editable(field) {
        return;
    }
    let notation = schema.fields[field].notation;
    for source in 0..schema.fields.len() {
        let table = schema.table_of(source);
        let is_alike = schema.fields[source].notation == notation && notation != Notation::Letter;
        if !is_alike || table == schema.table_of(field) || !learner.is_listed(source) {
            continue;
        }
        // Any small number is found in a long list of small numbers.
        let domain = &learner.rules.domains[source];
        let longest = samples.lists(source).map(<[i64]>::len).max().unwrap_or(0);
        let is_sparse = domain.high() - domain.low() > longest as i64 && domain.choices.is_none();
        if notation == Notation::Symbol || is_sparse && learner.rules.references[source].is_none() {
            let mut outers = schema.lineage(schema.tables[table].parent);
            let within = outers
                .find(|outer| schema.lineage(schema.table_of(field)).any(|table| table == *outer));
            let later = if table > schema.table_of(field) { source } else { field };
            let prior = if notation == Notation::Symbol { Prior::Usual } else { Prior::Common };
            learner
                .weigh(prior, Among { user: field, source, later, within: within.unwrap_or(ROOT) });
        }
    }
}

impl Among {
    /// For each row of `within`, the rows of the field and the values that they may take.
    fn allowed(&self, instance: &Instance) -> Vec<(Range<usize>, Vec<i64>)> {
        let spans = |field| instance.spans_of(field, self.within);
        let sources = spans(self.source).into_iter().map(|rows| {
            let mut values = instance.values[self.source][rows].to_vec();
            values.sort_unstable();
            values
        });
        spans(self.user).into_iter().zip(sources).collect()
    }
}

impl InputFact for Among {
    fn field(&self) -> FieldId {
        self.later
    }

    fn holds(&self, instance: &Instance) -> bool {
        self.allowed(instance).into_iter().all(|(rows, allowed)| {
            instance.values[self.user][rows]
                .iter()
                .all(|value| allowed.binary_search(value).is_ok())
        })
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        if rules.is_size(self.user) || instance.schema.gives_length(self.user) {
            return;
        }
        for (rows, allowed) in self.allowed(instance) {
            for value in &mut instance.values[self.user][rows] {
                if !allowed.is_empty() && allowed.binary_search(value).is_err() {
                    *value = rng.pick(&allowed);
                }
            }
        }
    }

    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        if self.later != self.user {
            return None;
        }
        let mut offenders = Vec::new();
        for (rows, allowed) in self.allowed(instance) {
            offenders.extend(
                instance.values[self.user][rows]
                    .iter()
                    .map(|value| allowed.binary_search(value).is_err()),
            );
        }
        Some(offenders)
    }
}
