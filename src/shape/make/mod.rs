//! Makes new inputs of a known shape, and changes old ones at random.
//!
//! Values are drawn freely, and then each fact mends what it can. A result is kept only if all hold.

mod build;
mod fill;
mod mutate;

use super::document::Document;
use super::rules::Rules;
use super::schema::TableId;
use crate::base::rng::Rng;

pub use build::{Sizes, build};
pub use mutate::{mutate, random_cut};

/// Mending one fact can break another, so it is done this many times at most.
const MENDING_ROUNDS: usize = 3;

/// Mends the facts about `table`. Those about its counts and kinds are skipped if they are `settled`.
pub fn mend(
    document: &mut Document,
    rules: &Rules,
    rng: &mut Rng,
    table: TableId,
    is_settled: bool,
) {
    for _ in 0..MENDING_ROUNDS {
        let mut is_whole = true;
        for fact in rules.facts() {
            let schema = &document.schema;
            let is_free = !is_settled || schema.is_editable(fact.field());
            if schema.table_of(fact.field()) == table && is_free && !fact.holds(document) {
                fact.mend(document, rules, rng);
                is_whole = false;
            }
        }
        if is_whole {
            return;
        }
    }
}
