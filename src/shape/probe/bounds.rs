//! Finds how low and how high each field may be by itself, and which letters a word may have.

use std::sync::Arc;

use rayon::prelude::*;

use super::belief::{Belief, Filling, widen};
use super::climb::{Climb, MAX_PROBED, SIZE_LADDER};
use super::guesses::is_free_number;
use super::questions::Reply;
use super::request::InputRequest;
use crate::model::BoundOrigin;
use crate::shape::rules::{Domain, FieldBound, MAX_ITEMS};
use crate::shape::{FieldId, Instance, MAX_VALUE, Notation, last_good};

/// A rejected list up to this long is cheap enough to try again in another way.
pub const SHORT_LIST: i64 = 200;
const USUAL_VALUE_LIMIT: i64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Belief<'_> {
    /// The numbers whose bounds can be asked about.
    pub fn numbers(&self) -> Vec<FieldId> {
        let is_range = |field: FieldId| self.rules.domains[field].choices.is_none();
        self.schema.fields_where(|field| is_free_number(&self.schema, field) && is_range(field))
    }

    /// Whether raising the field takes another along.
    fn is_led(&self, field: FieldId) -> bool {
        let raised = self.point_with(&[(field, MAX_ITEMS.max(self.rules.domains[field].high()))]);
        let resting = self.point_with(&[]);
        (0..raised.len()).any(|other| other != field && raised[other] != resting[other])
    }
}

/// Those that stand alone are found side by side. Then the others can go by their bounds.
pub fn find(belief: &mut Belief, fields: &[FieldId], end: End) {
    let (led, alone): (Vec<_>, Vec<_>) =
        fields.iter().partition(|&&field| end == End::High && belief.is_led(field));
    find_together(belief, &alone, end);
    for field in led {
        find_together(belief, &[field], end);
        // A relation that no small input could break may be chance, and have held the field back.
        if belief.rules.comparisons().iter().any(|limit| limit.solved_for(field).is_some())
            && let Some(forced) = belief.forced(field, belief.rules.domains[field].high())
            && !belief.broken_by(&forced).is_empty()
            && belief.offer(Some(forced)) == Reply::Accepted
        {
            belief.revise();
            find_together(belief, &[field], end);
        }
    }
}

fn find_together(belief: &mut Belief, fields: &[FieldId], end: End) {
    let found: Vec<_> = fields.par_iter().map(|&field| climb(belief, field, end)).collect();
    for (&field, (bound, accepted)) in fields.iter().zip(found) {
        accepted.into_iter().for_each(|instance| belief.absorb(instance));
        let domain = &mut belief.rules.domains[field];
        match end {
            End::Low if bound.value <= domain.low().max(-MAX_PROBED) => domain.low = bound,
            End::High if bound.value >= domain.high().min(MAX_PROBED) => domain.high = bound,
            _ => {}
        }
    }
    belief.revise();
}

/// The bound, and the accepted input that reaches it.
fn climb(belief: &Belief, field: FieldId, end: End) -> (FieldBound, Option<Instance>) {
    let domain = &belief.rules.domains[field];
    let unit = belief.schema.unit(field).unwrap_or(1);

    // A low bound is the high bound of the negated values.
    let (sign, start) = if end == End::Low { (-1, domain.low) } else { (1, domain.high) };
    if belief.questioner.is_over() || start.value.abs() > MAX_PROBED {
        return (start, None);
    }
    let properties = domain.properties.clone();
    let anywhere = Domain { properties, ..domain.moved_to(-MAX_VALUE, MAX_VALUE) };
    let is_allowed = |number: i64| anywhere.contains(sign * number);
    let mut inquiry =
        Inquiry { belief, field, accepted: None, is_roomy: false, is_in_doubt: false };
    let mut ask = |number: i64| inquiry.ask(sign * number);
    let usual = USUAL_VALUE_LIMIT.saturating_mul(unit);

    let climb = Climb::new(sign * start.value, &is_allowed, &mut ask);
    let mut bound = if end == End::Low {
        let floor = if belief.rules.sets_size(field) {
            belief.schema.is_hidden(field).into()
        } else {
            -MAX_VALUE
        };
        climb.below(-floor).run(&[-unit, 0, 1, -2 * unit, usual, usual.saturating_add(1)])
    } else {
        let known_high = |(other, domain): (FieldId, &Domain)| {
            let is_known = other != field && domain.high.origin != BoundOrigin::Seen;
            if is_known { domain.high() } else { MAX_VALUE }
        };
        let highs: Vec<_> = belief.rules.domains.iter().enumerate().map(known_high).collect();
        let ceiling = belief.ceiling(field, &[], &highs);
        let hints = if belief.schema.is_length(field) {
            let ladder = SIZE_LADDER.into_iter().filter(|&step| step < ceiling);
            ladder.chain([ceiling]).collect()
        } else {
            vec![ceiling, ceiling - 1, usual, usual.saturating_add(1)]
        };
        climb.below(ceiling).run(&hints)
    };
    bound.value *= sign;
    if end == End::High && inquiry.is_in_doubt && bound.origin == BoundOrigin::Probed {
        bound.origin = BoundOrigin::Seen;
    }
    (bound, inquiry.accepted)
}

/// The questions about one field.
struct Inquiry<'a> {
    belief: &'a Belief<'a>,
    field: FieldId,
    /// The latest accepted input.
    accepted: Option<Instance>,
    /// Whether a list has been accepted only with room in the other sizes, and random values.
    is_roomy: bool,
    /// Whether the latest rejected input could not be built without breaking a fact.
    is_in_doubt: bool,
}

impl Inquiry<'_> {
    fn ask(&mut self, value: i64) -> Reply {
        let belief = self.belief;
        if !belief.schema.is_length(self.field) {
            let instance = belief.input_with(self.field, value);
            let is_broken = instance.as_ref().is_some_and(|instance| !belief.keeps_facts(instance));
            let reply = self.offer(instance);
            if reply == Reply::Rejected {
                self.is_in_doubt = is_broken;
            }
            return reply;
        }
        let pins = [(self.field, value)];
        let build = |is_roomy: bool| {
            if !is_roomy {
                return belief.build(&belief.request(&pins));
            }
            let request = belief.request(&belief.filled_up(&pins, value));
            belief.build(&InputRequest { filling: Filling::Random(1), ..request })
        };
        let mut is_in_doubt = true;
        let mut reply = Reply::Rejected;
        for is_roomy in [self.is_roomy, !self.is_roomy] {
            let instance = build(is_roomy);
            let is_sound = instance.as_ref().is_none_or(|instance| belief.keeps_facts(instance));
            reply = self.offer(instance);
            is_in_doubt &= !is_sound;
            if reply == Reply::Accepted {
                self.is_roomy = is_roomy;
                return reply;
            }
            if reply != Reply::Rejected || is_sound && !(1..=SHORT_LIST).contains(&value) {
                break;
            }
        }
        self.is_in_doubt = is_in_doubt;
        reply
    }

    fn offer(&mut self, instance: Option<Instance>) -> Reply {
        let reply = self.belief.questioner.ask(instance.as_ref());
        if reply == Reply::Accepted {
            self.accepted = instance;
        }
        reply
    }
}

/// Takes each of a to z, A to Z and 0 to 9 to be allowed up to some letter, or else only as seen.
pub fn find_letters(belief: &mut Belief) {
    let schema = Arc::clone(&belief.schema);
    for field in schema.fields_where(|field| schema.notation(field) == Notation::Letter) {
        for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
            let mut unseen: Vec<_> = class.filter_map(|letter| schema.letter(letter)).collect();
            unseen.retain(|&letter| !belief.rules.domains[field].contains(letter));
            let mut accepts_first = |count: i64| {
                belief.offer(belief.input_with(field, unseen[count as usize - 1]))
                    == Reply::Accepted
            };
            let all = unseen.len() as i64;
            if all == 0 || !accepts_first(1) {
                continue;
            }
            let count = last_good(1, all, accepts_first);
            for &letter in &unseen[..count as usize] {
                widen(&mut belief.rules.domains[field], letter);
            }
            belief.revise();
        }
    }
}
