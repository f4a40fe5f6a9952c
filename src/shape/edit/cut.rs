//! The ways to choose which items of a size to drop.

use std::ops::Range;

use super::removal::{drop_items, drop_offenders, referrers};
use super::targets::{Redirect, starts};
use crate::shape::instance::Instance;
use crate::shape::rules::Rules;
use crate::shape::schema::FieldId;

#[derive(Clone)]
pub struct Cut {
    pub size: FieldId,
    pub items: Items,
    pub redirect: Redirect,
}

/// Which items go.
#[derive(Clone)]
pub enum Items {
    /// Stretches of those that one `row` of the size's table counts.
    Stretches { row: usize, ranges: Vec<Range<usize>> },
    /// In every row, one half, as far as the size may fall.
    Half { is_first: bool },
    /// Those that at most this many indices name: unused nodes, or the leaves of a tree.
    Rare { most: usize },
    /// Any, by a mark for each item.
    Marked(Vec<bool>),
}

impl Cut {
    pub fn apply(&self, instance: &mut Instance, rules: &Rules) -> Option<()> {
        let gone = self.marks(instance, rules);
        if !gone.contains(&true) {
            return None;
        }
        let before = instance.values[self.size].clone();
        for size in rules.twins(self.size) {
            if instance.values[size] == before {
                drop_items(instance, rules, size, gone.clone(), self.redirect)?;
            }
        }
        if self.redirect != Redirect::Leave {
            drop_offenders(instance, rules)?;
        }
        Some(())
    }

    fn marks(&self, instance: &Instance, rules: &Rules) -> Vec<bool> {
        let starts = starts(instance, self.size);
        let mut gone = vec![false; starts[starts.len() - 1]];
        match &self.items {
            Items::Stretches { row, ranges } => {
                for range in ranges {
                    gone[starts[*row]..][range.clone()].fill(true);
                }
            }
            Items::Half { is_first } => {
                let domain = &rules.domains[self.size];
                for pair in starts.windows(2) {
                    let items = &mut gone[pair[0]..pair[1]];
                    let all = items.len();
                    let kept =
                        (domain.near(all.div_ceil(2) as i64, all as i64).max(0) as usize).min(all);
                    items[if *is_first { 0..all - kept } else { kept..all }].fill(true);
                }
            }
            Items::Rare { most } => {
                let uses = uses(instance, rules, self.size, &starts);
                gone = uses.into_iter().map(|uses| uses <= *most).collect();
            }
            Items::Marked(marks) => gone.clone_from(marks),
        }
        gone
    }
}

pub fn halve_all(instance: &mut Instance, rules: &Rules, redirect: Redirect) -> Option<()> {
    let before = instance.clone();
    for &size in &rules.sizes {
        // A size may have fallen already, as its items went with others.
        if 3 * instance.total(size) > 2 * before.total(size) {
            let cut = Cut { size, items: Items::Half { is_first: false }, redirect };
            let gone = cut.marks(instance, rules);
            drop_items(instance, rules, size, gone, redirect)?;
        }
    }
    drop_offenders(instance, rules)
}

/// How many indices name each item.
fn uses(instance: &Instance, rules: &Rules, size: FieldId, starts: &[usize]) -> Vec<usize> {
    let schema = &instance.schema;
    let mut uses = vec![0; starts[starts.len() - 1]];
    for (field, reference) in referrers(rules, size) {
        let owners = instance.owners(schema.table_of(field), schema.table_of(size));
        for (value, row) in instance.values[field].iter().zip(owners) {
            if let Some(uses) =
                uses[starts[row]..starts[row + 1]].get_mut((value - reference.base) as usize)
            {
                *uses += 1;
            }
        }
    }
    uses
}
