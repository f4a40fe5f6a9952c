//! Finds a problem's true rules from a few samples, by asking its validator.
//!
//! The belief starts as narrow as the samples allow: their ranges, and every fact that is true of
//! them. Only an accepted input widens it, so it is safe to act on whenever the time runs out.

mod belief;
mod bounds;
mod climb;
mod facts;
mod guesses;
mod joint;
mod layout;
mod point;
mod questions;
mod request;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use super::rules::{FieldRelation, Relation, Rules};
use super::select;
use crate::model::BoundOrigin;
use belief::{Belief, Filling};
use bounds::End;
use facts::FactCheck;
use questions::{Accepts, MAX_BYTES, Questioner, Reply};
use request::InputRequest;

/// A size up to this may be a limit though it is not round, as 26 and 52 are.
const SMALL_LIMIT: i64 = 100;
/// If no size can pass this, the likelier cause is a misread layout, and not the problem's limits.
const TINY_LIMIT: i64 = 7;

/// `None` if no new input was accepted. Unless the deadline cuts it short, the result is always the same.
pub fn probe(samples: &[&[u8]], accepts: Accepts, deadline: Instant) -> Result<Option<Rules>> {
    let samples = select(samples);
    let questioner = Questioner::new(accepts, deadline);
    let rules = layout::choose(&samples, &questioner).map(explore);
    let is_anything_new = questioner.finish(&samples)?;
    Ok(rules.filter(|_| is_anything_new))
}

fn explore(mut belief: Belief) -> Rules {
    let mut check = FactCheck::default();
    check.run(&mut belief);
    check.run(&mut belief);
    // One field's floor may rest on another's, as that of n does on m's in a graph with no loops.
    for _ in 0..2 {
        let numbers = belief.numbers();
        bounds::find(&mut belief, &numbers, End::Low);
    }
    check.run(&mut belief);
    let is_modelled = choose_filling(&mut belief);

    // Sizes matter most, but a long list may need room for its values, as when they are distinct.
    let rules = &belief.rules;
    let mut stages = [const { Vec::new() }; 4];
    for field in belief.numbers() {
        let stage = match rules.references[field] {
            Some(_) => 3,
            None if belief.rules.sets_size(field) => 1,
            None if rules.facts.iter().any(|fact| fact.field() == field) => 0,
            None => 2,
        };
        stages[stage].push(field);
    }
    for fields in &stages {
        bounds::find(&mut belief, fields, End::High);
    }
    bounds::find_letters(&mut belief);
    check.run(&mut belief);

    // A size that stopped short may go further, now that there is more room and fewer facts.
    let [_, mut sizes, _, indices] = stages;
    let before = belief.highest_point();
    sizes.retain(|&size| {
        before[size] < bounds::SHORT_LIST
            || belief.rules.domains[size].high.origin == BoundOrigin::Seen
    });
    bounds::find(&mut belief, &sizes, End::High);
    if belief.highest_point() != before {
        bounds::find(&mut belief, &indices, End::High);
    }
    let is_confirmed = belief.find_joint_limits();
    let is_modelled = is_modelled && choose_filling(&mut belief);
    conclude(belief, is_modelled, is_confirmed)
}

/// Says whether random inputs are accepted. If not, the problem promises more than the facts say.
fn choose_filling(belief: &mut Belief) -> bool {
    let pins = belief.filled_up(&[], SMALL_LIMIT);

    let fillings = [Filling::Copied, Filling::Random(1), Filling::Random(2), Filling::Random(3)];
    let is_rejected = |&filling: &Filling| {
        let instance = belief.build(&InputRequest { filling, ..belief.request(&pins) });
        let instance = instance.filter(|instance| belief.keeps_facts(instance));
        belief.questioner.ask(instance.as_ref()) == Reply::Rejected
    };
    let rejected: Vec<_> = fillings.par_iter().map(is_rejected).collect();
    let first_accepted = rejected.iter().position(|is_rejected| !is_rejected);
    belief.filling = fillings[first_accepted.unwrap_or(0)];
    !rejected.contains(&true)
}

/// A rejection may have another cause than a limit, so a doubtful bound counts only as seen.
fn conclude(mut belief: Belief, is_modelled: bool, is_confirmed: bool) -> Rules {
    for guess in &mut belief.guesses {
        let domains = &belief.rules.domains;
        guess.take_if(|guess| {
            guess.as_a().is_some_and(|&FieldRelation { field, other, relation }| {
                let is_below = domains[field].high() < domains[other].low();
                let is_above = domains[field].low() > domains[other].high();
                relation != Relation::Equal && (is_below || is_above)
            })
        });
    }
    for limit in belief.joint_limits.iter_mut().filter(|_| !is_modelled) {
        limit.origin = BoundOrigin::Seen;
    }
    belief.revise();
    let highs = belief.highest_point();
    let sizes = belief.schema.fields_where(|field| belief.schema.is_length(field));
    let is_all_tiny = sizes.iter().all(|&size| highs[size] <= TINY_LIMIT);
    for field in belief.numbers() {
        let mut room = highs.clone();
        room[field] += 1;
        let is_implied = belief.ceiling(field, &[], &room) == highs[field];
        let is_open_to_chance = belief.schema.is_length(field) && highs[field] > SMALL_LIMIT;
        let is_credible = if is_modelled {
            climb::is_round(highs[field]) || is_implied || !is_open_to_chance
        } else {
            climb::is_round(highs[field]) && highs[field] >= SMALL_LIMIT
        };
        // Nobody writes down a count that can hardly change, so the layout is in doubt.
        let is_stuck = belief.schema.is_length(field)
            && (belief.rules.domains[field].low() == highs[field] || is_all_tiny)
            && !belief.schema.is_hidden(field);
        let high = &mut belief.rules.domains[field].high;
        if high.origin == BoundOrigin::Probed && (is_stuck || !is_credible) {
            high.origin = BoundOrigin::Seen;
        }
        let low = &mut belief.rules.domains[field].low;
        if !is_modelled && !(0..=1).contains(&low.value) {
            low.origin = BoundOrigin::Seen;
        }
    }
    let Belief { schema, mut rules, .. } = belief;
    for table in 0..schema.tables.len() {
        if let (Some(formula), Some(count)) = (schema.formula(table), schema.count_of(table)) {
            rules.domains[count].high.origin = rules.domains[formula.first].high.origin;
        }
    }
    if is_confirmed {
        rules.most_rows[1..].fill(MAX_BYTES);
    }
    rules
}
