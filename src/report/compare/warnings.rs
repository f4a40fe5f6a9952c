//! What makes two runs less than comparable.

use super::times;
use crate::base::display::escape::printable;
use crate::base::display::human::counted;
use crate::records::{DatasetRow, Machine, Records};
use crate::report::standings::distinct;
use crate::report::words;

pub fn of(old: &Records, new: &Records) -> Vec<String> {
    let mut warnings = Vec::new();
    if old.machines != new.machines {
        let [old, new] = [old, new].map(machines);
        warnings.push(format!("the machines differ: old is {old}; new is {new}"));
    }
    let differing = unmatched(old, new).chain(unmatched(new, old));
    let differing = distinct(differing.map(|row| (&row.problem, &row.dataset)));
    if let Some((problem, dataset)) = differing.first() {
        warnings.push(format!(
            "the datasets differ: {} changed, added or dropped, such as {problem} {dataset}",
            differing.len()
        ));
    }
    let only_old = old.timings.len() - times::pairs(new, old).len();
    let only_new = new.timings.len() - times::pairs(old, new).len();
    if only_old + only_new > 0 {
        let only_old = counted(only_old, "timing");
        warnings.push(format!("not compared: {only_old} only in old, and {only_new} only in new"));
    }
    for (side, records) in [("old", old), ("new", new)] {
        for caveat in words::caveats(records) {
            warnings.push(format!("{side}: {caveat}"));
        }
    }
    warnings.iter().map(|warning| printable(warning).into_owned()).collect()
}

fn machines(records: &Records) -> String {
    Vec::from_iter(records.machines.iter().map(Machine::summary)).join("; ")
}

/// The datasets of `one` whose cases `other` does not have.
fn unmatched<'a>(one: &'a Records, other: &'a Records) -> impl Iterator<Item = &'a DatasetRow> {
    one.datasets.iter().filter(|row| {
        let position = other.order.dataset(&row.problem, &row.dataset);
        position.is_none_or(|position| !other.datasets[position].has_the_cases_of(row))
    })
}
