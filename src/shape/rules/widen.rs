//! Rules that allow more than the samples showed, for when a validator has the last word.

use super::graph::GraphLink;
use super::set::Rules;
use crate::base::rng::Rng;
use crate::model::BoundOrigin;
use crate::shape::schema::Schema;

/// The most rows in a table of an input that is larger than any sample.
const MAX_NEW_ROWS: usize = 1_000_000;
const USUAL_SIZE_LIMITS: [i64; 9] = [10, 20, 50, 100, 500, 1000, 5000, 100_000, 200_000];
const USUAL_VALUE_LIMITS: [i64; 7] =
    [100, 1000, 10_000, 100_000, 1_000_000, 1_000_000_000, 10_i64.pow(18)];

impl Rules {
    /// With every number free to fall to 1 or 0, and only the facts that keep an edit consistent.
    pub fn lax(&self, schema: &Schema) -> Self {
        let mut lax = self.clone();
        for (field, domain) in lax.domains.iter_mut().enumerate() {
            if let Some(unit) = schema.unit(field) {
                let low = match self.references[field] {
                    Some(reference) => reference.base,
                    None if domain.low() > unit || self.is_size(field) => unit,
                    None => 0,
                };
                *domain = domain.moved_to(domain.low().min(low), domain.high());
            }
        }
        // The weights of edges may lie within the number of nodes by chance.
        for link in self.graphs.iter().flat_map(|graph| &graph.links) {
            if let GraphLink::Pair { to, .. } = *link {
                for field in schema.fields_of(schema.table_of(to)).filter(|&field| field > to) {
                    lax.references[field] = None;
                }
            }
        }
        for reference in lax.references.iter_mut().flatten() {
            reference.top = reference.top.max(reference.base - 1);
        }
        lax.facts.retain(|fact| fact.is_structural());
        lax.equal_sizes.clear();
        lax
    }

    /// With some facts forgotten, and some bounds moved to where problems often have them.
    pub fn widened(&self, schema: &Schema, rng: &mut Rng, may_grow: bool) -> Self {
        let mut wide = self.clone();
        wide.facts.retain(|fact| !rng.one_in(if fact.is_structural() { 6 } else { 2 }));

        for (field, domain) in wide.domains.iter_mut().enumerate() {
            let Some(unit) = schema.unit(field).filter(|_| domain.choices.is_none()) else {
                continue;
            };
            let is_size = self.is_size(field) || schema.gives_length(field);
            let mut low = domain.low().min(if rng.one_in(6) { 0 } else { unit });
            let mut high = domain.high();
            if self.references[field].is_some() {
                high = high.max(MAX_NEW_ROWS as i64);
            } else if is_size && may_grow && rng.one_in(2) {
                high = next_limit(rng, high, 1, &USUAL_SIZE_LIMITS);
            } else if !is_size && rng.one_in(2) {
                high = next_limit(rng, high, unit, &USUAL_VALUE_LIMITS);
                low = if low < -unit { low.min(-high) } else { low };
            }
            *domain = domain.moved_to(low, high);
            if is_size && domain.high.origin == BoundOrigin::Guessed {
                wide.most_rows[1..].iter_mut().for_each(|most| *most = MAX_NEW_ROWS.max(*most));
            }
        }
        wide
    }
}

/// A usual limit above `high`, more often a near one. A `high` that is such a limit stays.
fn next_limit(rng: &mut Rng, high: i64, unit: i64, limits: &[i64]) -> i64 {
    let limits = limits.iter().filter_map(|limit| limit.checked_mul(unit));
    let above: Vec<_> = limits.filter(|&limit| limit >= high && limit <= 10_i64.pow(18)).collect();
    if above.first().is_none_or(|&next| next == high && high >= 100 * unit) {
        return high;
    }
    above[rng.below(above.len()).min(rng.below(above.len()))]
}
