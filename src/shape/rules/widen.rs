//! Rules that allow more than the samples showed, for when a validator has the last word.

use super::graph::GraphLink;
use super::set::Rules;

use crate::shape::schema::Schema;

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
}
