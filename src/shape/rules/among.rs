//! Values that all come from another list, such as names that were declared before.

use super::evidence::{Learner, Prior};
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, Notation, ROOT, TableId};

/// Each value of `user` is also one of `source`, in the same row of `within`.
#[derive(Debug)]
pub struct Among {
    pub user: FieldId,
    pub source: FieldId,
    /// Whichever of the two is made later.
    pub later: FieldId,
    pub within: TableId,
}

pub fn learn(learner: &mut Learner, user: FieldId) {
    let Learner { samples, rules, .. } = *learner;
    let schema = &samples.schema;
    let notation = schema.notation(user);
    if !schema.is_editable(user) || notation == Notation::Letter {
        return;
    }
    let is_alike = |source| schema.notation(source) == notation && !schema.is_beside(source, user);
    for source in schema.fields_where(|source| is_alike(source) && learner.is_listed(source)) {
        let table = schema.table_of(source);
        // Any small number is found in a long list of small numbers.
        let domain = &rules.domains[source];
        let longest = samples.longest(table, schema.parent_of(table)) as i64;
        let is_sparse = domain.high() - domain.low() > longest && domain.choices.is_none();
        if notation == Notation::Symbol || is_sparse && rules.references[source].is_none() {
            let is_shared = |&outer: &_| schema.is_within(schema.table_of(user), outer);
            let within = schema.lineage(table).skip(1).find(is_shared).unwrap_or(ROOT);
            let later = if table > schema.table_of(user) { source } else { user };
            let prior = if notation == Notation::Symbol { Prior::Usual } else { Prior::Common };
            learner.weigh(prior, Among { user, source, later, within });
        }
    }
}

impl Among {
    /// Visits each row whose value is not allowed, with the values that are.
    fn each_stray(&self, instance: &Instance, mut visit: impl FnMut(usize, &[i64])) {
        let [users, sources] =
            [self.user, self.source].map(|of| instance.spans_of(of, self.within));
        for (rows, sources) in users.into_iter().zip(sources) {
            let mut allowed = instance.values[self.source][sources].to_vec();
            allowed.sort_unstable();
            let is_stray =
                |&row: &usize| allowed.binary_search(&instance.values[self.user][row]).is_err();
            rows.filter(is_stray).for_each(|row| visit(row, &allowed));
        }
    }

    fn strays(&self, instance: &Instance) -> Vec<bool> {
        let mut strays = vec![false; instance.values[self.user].len()];
        self.each_stray(instance, |row, _| strays[row] = true);
        strays
    }
}

impl InputFact for Among {
    fn field(&self) -> FieldId {
        self.later
    }

    fn holds(&self, instance: &Instance) -> bool {
        !self.strays(instance).contains(&true)
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let mut values = instance.values[self.user].clone();
        self.each_stray(instance, |row, allowed| {
            if !allowed.is_empty() && !rules.sets_size(self.user) {
                values[row] = rng.pick(allowed);
            }
        });
        instance.values[self.user] = values;
    }

    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        (self.later == self.user).then(|| self.strays(instance))
    }
}
