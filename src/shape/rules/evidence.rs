//! Tells what the samples are evidence for from what held in them by chance.
//!
//! A field's values are drawn afresh many times. What often holds of those too proves nothing.

use std::sync::Arc;

use super::domain::{Domain, NumberProperty, tally};
use super::reference::Indexing;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, ROOT};

const TRIALS: usize = 400;
/// No problem that allows lists of several lengths stops short of this one.
const MODEST_SIZE: i64 = 8;

/// How often statements make a kind of promise. The rarer it is, the more evidence it needs.
#[derive(Clone, Copy)]
pub enum Prior {
    /// Programs rely on it so often that it is kept on any evidence.
    Usual,
    Common,
    Rare,
}

/// Gathers the facts that are true of the samples.
pub struct Learner<'a> {
    pub samples: &'a Instance,
    pub rules: &'a Rules,
    /// Whether what may have held by chance is left out.
    pub needs_evidence: bool,
    pub facts: Vec<Arc<dyn InputFact>>,
}

impl Learner<'_> {
    /// Keeps `fact` if it holds, and says whether it does.
    pub fn consider(&mut self, fact: impl InputFact + 'static) -> bool {
        self.weigh(Prior::Usual, fact)
    }

    /// Keeps `fact` if it holds, with the evidence that is needed, and says whether it is kept.
    pub fn weigh(&mut self, prior: Prior, fact: impl InputFact + 'static) -> bool {
        let holds = |instance: &Instance| fact.holds(instance);
        let is_kept = holds(self.samples)
            && (!self.needs_evidence
                || prior.is_met(self.samples, self.rules, fact.field(), holds));
        if is_kept {
            self.facts.push(Arc::new(fact));
        }
        is_kept
    }

    /// Whether the field is a value of its own, in a table that repeats.
    pub fn is_listed(&self, field: FieldId) -> bool {
        let schema = &self.samples.schema;
        schema.table_of(field) != ROOT && schema.is_editable(field) && !self.rules.is_size(field)
    }
}

impl Prior {
    /// Whether `holds` is seldom enough true of the samples when `field` is drawn from its domain.
    fn is_met(
        self,
        samples: &Instance,
        rules: &Rules,
        field: FieldId,
        holds: impl Fn(&Instance) -> bool,
    ) -> bool {
        let most_hits = match self {
            Self::Usual => return true,
            Self::Common => TRIALS / 5,
            Self::Rare => TRIALS / 100,
        };
        let rng = &mut Rng::stream(0, "evidence", 0);
        let highs = rules.highs(samples, field);
        let mut drawn = samples.clone();
        let mut hits = (0..TRIALS).filter(|_| {
            let draws = highs.iter().map(|&high| rules.domains[field].draw(rng, high));
            drawn.values[field] = draws.collect();
            holds(&drawn)
        });
        hits.nth(most_hits).is_none()
    }
}

/// The rules with no facts, and with only those bounds and properties that there is evidence for.
pub fn relax_domains(samples: &Instance, rules: &Rules) -> Rules {
    let schema = &samples.schema;
    let mut relaxed = Rules { facts: Vec::new(), ..rules.clone() };
    for (field, domain) in rules.domains.iter().enumerate() {
        let Some(unit) = schema.unit(field).filter(|_| domain.choices.is_none()) else { continue };
        let is_size = rules.sets_size(field);
        // What never varies may be part of the format.
        if domain.low() == domain.high() && (schema.is_hidden(field) || !is_size) {
            continue;
        }
        let (low, high) = natural_range(domain, unit, is_size);
        relaxed.domains[field] = domain.moved_to(low, high);

        let seen = &samples.values[field];
        let lowest = seen.iter().copied().min().unwrap_or(low);
        let is_evident = |holds: &dyn Fn(i64) -> bool| {
            let all_hold = |drawn: &Instance| drawn.values[field].iter().all(|&value| holds(value));
            Prior::Rare.is_met(samples, &relaxed, field, all_hold)
        };
        // People choose the sizes of samples, so only coming back to the lowest shows a bound.
        let is_bound = tally(seen, lowest) > 6 || !is_size && is_evident(&|value| value >= lowest);
        let is_kept = |kind: &NumberProperty| is_size || is_evident(&|value| kind.holds(value));
        let properties = domain.properties.iter().copied().filter(is_kept).collect();
        let low = if is_bound { domain.low() } else { low };
        relaxed.domains[field] = Domain { properties, ..domain.moved_to(low, high) };
    }
    for (field, reference) in rules.references.iter().enumerate() {
        let Some(reference) = reference else { continue };
        // Values that stop short of the largest size may have a bound of their own.
        let domain = &rules.domains[field];
        let is_reached = domain.high() >= rules.domains[reference.size].high() + reference.top;
        if is_reached && domain.choices.is_none() && !rules.is_size(field) {
            let high = relaxed.domains[reference.size].high();
            relaxed.domains[field].high = domain.high.moved_to(high);
        }
        // A number beside its size is an amount, such as `k` of `n`, and no index that starts at 0.
        if reference.base == 1 && schema.is_beside(field, reference.size) {
            relaxed.references[field] = Some(Indexing { top: 0, ..*reference });
        }
    }
    for most in &mut relaxed.most_rows[1..] {
        *most = (*most).max(MODEST_SIZE.pow(3) as usize);
    }
    relaxed
}

/// Numbers start at 1, unless they show a sign. A lone −1 may mean "none".
fn natural_range(domain: &Domain, unit: i64, is_size: bool) -> (i64, i64) {
    let (low, high) = (domain.low(), domain.high());
    if is_size {
        (low.min(1), if low < high { high.max(MODEST_SIZE) } else { high })
    } else if low < -unit && high > 0 {
        (low.min(-high), high.max(-low))
    } else {
        (low.min(unit), high)
    }
}
