//! Tells promises from chance, by asking about small inputs that break as few facts as can be.

use std::collections::HashSet;

use rayon::prelude::*;

use super::belief::{Belief, Filling, GuessId};
use super::guesses::is_free_number;
use super::request::InputRequest;
use crate::base::order::Order;
use crate::base::rng::Rng;
use crate::shape::Instance;
use crate::shape::rules::draw_between;

const TRIALS: usize = 800;
/// Trials stop being made when they have this many values, so that large samples cost no more.
const TRIAL_VALUES: usize = 200_000;
/// One rejection may be due to a promise that no fact describes.
const REJECTIONS_NEEDED: usize = 2;

struct Trial {
    instance: Instance,
    broken: Vec<GuessId>,
    /// The fields that it takes beyond their known ranges, which may be why it is rejected.
    strays: Vec<usize>,
}

#[derive(Default)]
pub struct FactCheck {
    rejected: Vec<Trial>,
    rounds: u64,
}

impl FactCheck {
    pub fn run(&mut self, belief: &mut Belief) {
        self.rounds += 1;
        let mut trials = trials(belief, &mut Rng::stream(0, "trials", self.rounds));
        belief.breaches.extend(trials.iter().map(|trial| trial.broken.clone()));
        while !belief.questioner.is_over() {
            for trial in trials.iter_mut().chain(&mut self.rejected) {
                trial.broken.retain(|&id| belief.guesses[id].is_some());
                trial.strays.retain(|&field| is_stray(belief, &trial.instance, field));
            }
            trials.retain(|trial| !trial.broken.is_empty() && !self.is_settled(trial));
            trials.order_by_key(|trial| (trial.strays.len(), trial.broken.len()));
            if trials.is_empty() {
                break;
            }
            // The most careful question can confirm a fact, and a bolder one can drop many.
            let mut asked = vec![trials.remove(0)];
            let is_apart = |trial: &Trial| {
                let mut suspects = self.rejected.iter().chain(&asked);
                trial.strays.is_empty()
                    && suspects.all(|other| other.broken.is_empty() || !other.is_within(trial))
            };
            asked.extend(trials.iter().rposition(is_apart).map(|place| trials.remove(place)));
            let replies: Vec<_> =
                asked.par_iter().map(|it| belief.accepts(Some(&it.instance))).collect();
            for (trial, is_accepted) in asked.into_iter().zip(replies) {
                if is_accepted { belief.absorb(trial.instance) } else { self.rejected.push(trial) }
            }
        }
        belief.revise();
    }

    /// Whether inputs that broke no more than this one were rejected.
    fn is_settled(&self, trial: &Trial) -> bool {
        let causes = self.rejected.iter().filter(|other| {
            !other.broken.is_empty()
                && other.is_within(trial)
                && (!trial.strays.is_empty() || other.strays.is_empty())
        });
        causes.count() >= REJECTIONS_NEEDED
    }
}

impl Trial {
    fn is_within(&self, other: &Self) -> bool {
        self.broken.iter().all(|id| other.broken.contains(id))
    }
}

fn is_stray(belief: &Belief, instance: &Instance, field: usize) -> bool {
    let domain = &belief.rules.domains[field];
    instance.values[field].iter().any(|value| !(domain.low()..=domain.high()).contains(value))
}

fn trials(belief: &Belief, rng: &mut Rng) -> Vec<Trial> {
    let mut trials = Vec::new();
    let mut seen = HashSet::new();
    let mut values = 0;
    for _ in 0..TRIALS {
        let instance = match rng.below(4) {
            0 => resized(belief, rng),
            1 => resized(belief, rng).and_then(|instance| edited(belief, &instance, rng)),
            _ => edited(belief, &belief.examples[rng.below(belief.examples.len())], rng),
        };
        let Some(instance) = instance.filter(Instance::is_sound) else { continue };
        values += instance.value_count();
        if seen.insert(instance.values.clone()) {
            let strays = belief.schema.fields_where(|field| is_stray(belief, &instance, field));
            trials.push(Trial { broken: belief.broken_by(&instance), strays, instance });
        }
        if values > TRIAL_VALUES || belief.questioner.is_over() {
            break;
        }
    }
    trials
}

/// A new input of small sizes, which need not keep the limits between them.
fn resized(belief: &Belief, rng: &mut Rng) -> Option<Instance> {
    let mut point = belief.lowest_point();
    for (field, value) in point.iter_mut().enumerate() {
        if belief.rules.sets_size(field) {
            let reach = rng.pick(&[2, 5, 9]);
            *value = draw_between(rng, *value, *value + reach).max(1);
        }
    }
    let filling = if rng.one_in(2) { Filling::Copied } else { Filling::Random(rng.word()) };
    belief.build(&InputRequest { point, filling, subject: None, total: None })
}

/// `example` with one value or one row changed.
fn edited(belief: &Belief, example: &Instance, rng: &mut Rng) -> Option<Instance> {
    let schema = &belief.schema;

    let open = schema
        .fields_where(|field| belief.rules.is_open(field) && !example.values[field].is_empty());
    let field = *open.get(rng.below(open.len()))?;
    let table = schema.table_of(field);
    let row = rng.below(example.rows(table));
    let source = rng.below(example.rows(table));
    let peers = schema.fields_where(|other| {
        let is_alike = is_free_number(schema, other) && schema.unit(other) == schema.unit(field);
        other == field || is_alike && schema.is_in_scope(other, table)
    });
    let peer = rng.pick(&peers);
    let step = i64::from(schema.unit(field).is_some()) * rng.pick(&[-1, 0, 1]);
    let domain = &belief.rules.domains[field];

    let mut edited = example.clone();
    match rng.below(7) {
        0 => edited.values[field].swap(row, source),
        1 => edited.values[field][row] = example.values[field][source],
        2 => edited.values[field][row] = domain.draw(rng, domain.high()),
        3 | 4 => edited.values[field][row] = example.seen_from(table, peer)[row] + step,
        _ => {
            let from = if rng.one_in(3) { row } else { source };
            for &each in open.iter().filter(|&&each| schema.table_of(each) == table) {
                edited.values[each][row] = example.values[each][from];
            }
            if rng.one_in(2) && open.contains(&peer) && schema.table_of(peer) == table {
                edited.values[field][row] = example.values[peer][from];
                edited.values[peer][row] = example.values[field][from];
            }
        }
    }
    Some(edited)
}
