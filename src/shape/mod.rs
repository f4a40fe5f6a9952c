//! The shape of a text: what valid inputs reveal about the structure of all others.
//!
//! Cutting bytes from a contest input nearly always breaks a count. So the samples are first read as
//! tables of values (`layout`, `schema`), and searched for what holds in all of them (`rules`). Edits
//! of those tables (`edit`) then serve to shrink an input (`shrink`) and to make new ones (`make`).

mod document;
mod edit;
mod formula;
mod layout;
mod make;
mod number;
mod rules;
mod schema;
mod shrink;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use anyhow::Result;

use crate::base::rng::Rng;
use crate::model::search::Oracle;
use document::Document;
use make::Sizes;
use rules::{MAX_ITEMS, Rules};
use schema::Schema;
use text::Text;

/// Samples beyond this many bytes would add more time than knowledge.
pub const MAX_SAMPLE_BYTES: usize = 6 << 20;
const MAX_GUESSES: usize = 4;
/// With no validator, guesses that cost at most this much more than the best must all agree.
const TIE: f64 = 0.45;
/// With a validator, guesses that cost at most this much more than the best are worth a try.
const WORTH_A_TRY: f64 = 2.5;
/// How often the making of one input is attempted.
const ATTEMPTS: usize = 12;

pub struct Shape {
    /// The likeliest first. With no validator there is none unless it is safe to act on.
    guesses: Vec<Guess>,
    has_validator: bool,
    /// A few samples to cut and change, for when an input cannot be built from nothing.
    seeds: Vec<Vec<u8>>,
}

/// One reading of the samples.
struct Guess {
    schema: Arc<Schema>,
    rules: Rules,
    /// For edits that leave it to the validator to say what matters.
    lax_rules: Rules,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// No count is above this, unless it has to be.
    UpTo(usize),
    Extreme,
}

/// The smallest input that could be found on which `oracle` still fails. `samples` are valid inputs.
pub fn shrink(
    input: &[u8],
    samples: &[&[u8]],
    has_validator: bool,
    oracle: &mut dyn Oracle,
) -> Result<Vec<u8>> {
    let mut chosen = vec![input];
    chosen.extend(select(samples).into_iter().filter(|&sample| sample != input));
    Ok(shrink::shrink(&Shape::of(&chosen, has_validator), input, oracle))
}

/// The largest sample, which shows the bounds, and then as many as fit, the smallest first.
fn select<'a>(samples: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut sorted = samples.to_vec();
    sorted.sort_by_key(|&sample| (sample.len(), sample));
    sorted.dedup();
    let mut chosen = Vec::from_iter(sorted.pop());
    let mut bytes = 0;
    for sample in sorted {
        bytes += sample.len();
        if bytes <= MAX_SAMPLE_BYTES {
            chosen.push(sample);
        }
    }
    chosen
}

impl Shape {
    /// Takes time in proportion to the size of the samples, which must be valid inputs.
    pub fn learn(samples: &[&[u8]], has_validator: bool) -> Self {
        Self::of(&select(samples), has_validator)
    }

    fn of(samples: &[&[u8]], has_validator: bool) -> Self {
        let texts: Vec<_> = samples.iter().map(|sample| Text::new(sample)).collect();
        let mut layouts = layout::guess(&texts);
        let most_cost = layouts.first().map_or(0.0, |best| best.cost)
            + if has_validator { WORTH_A_TRY } else { TIE };
        layouts.retain(|layout| layout.cost <= most_cost);
        layouts.truncate(MAX_GUESSES);
        if !has_validator && layouts.first().is_some_and(|best| best.is_loose) {
            layouts.clear();
        }
        let documents = layouts.iter().filter_map(|layout| schema::learn(layout, &texts));
        let guesses: Vec<_> =
            documents.filter(is_manageable).map(|samples| Guess::new(&samples)).collect();
        let seeds = samples
            .iter()
            .skip(1)
            .chain(samples.first())
            .take(8)
            .map(|sample| sample.to_vec())
            .collect();
        Self { guesses, has_validator, seeds }
    }

    /// A new input, if one comes of a few attempts. With a validator, it may go beyond what was seen.
    pub fn make(&self, rng: &mut Rng, scale: Scale) -> Option<Vec<u8>> {
        let is_bold = self.has_validator && rng.one_in(3);
        for attempt in 0..ATTEMPTS {
            let guess = self.pick(rng)?;
            let bold_rules = is_bold
                .then(|| guess.rules.widened(&guess.schema, rng, matches!(scale, Scale::Extreme)));
            let rules = bold_rules.as_ref().unwrap_or(&guess.rules);
            let document = match scale {
                // Some of what makes an input valid may be unknown, and a piece of a sample may keep it.
                _ if attempt >= ATTEMPTS / 2 || rng.one_in(5) => self.derive(guess, rng, scale),
                Scale::UpTo(most) => {
                    make::build(&guess.schema, rules, rng, Sizes::up_to(rules, |_| most as i64))
                }
                Scale::Extreme => {
                    let sizes = Sizes::extreme(rules, rng);
                    make::build(&guess.schema, rules, rng, sizes)
                }
            };
            if let Some(bytes) = document.map(|document| schema::write(&document))
                && self.may_offer(&bytes)
            {
                return Some(bytes);
            }
        }
        None
    }

    /// `input` with some of its values changed.
    pub fn mutate(&self, rng: &mut Rng, input: &[u8]) -> Option<Vec<u8>> {
        let guess = self.pick(rng)?;
        let document = guess.read(input)?;
        // An input that the validator passed may be beyond what the samples showed.
        let rules = if self.has_validator && !guess.rules.hold(&document) {
            &guess.lax_rules
        } else {
            &guess.rules
        };
        let is_careful = std::ptr::eq(rules, &guess.rules);
        (0..ATTEMPTS).find_map(|_| {
            let changed = make::mutate(&document, rules, rng)?;
            let is_new = changed.values != document.values && (!is_careful || rules.hold(&changed));
            is_new.then(|| schema::write(&changed)).filter(|bytes| self.may_offer(bytes))
        })
    }

    /// A sample, cut down to `scale` and changed a little.
    fn derive(&self, guess: &Guess, rng: &mut Rng, scale: Scale) -> Option<Document> {
        let rules = &guess.rules;
        let seed = match scale {
            Scale::UpTo(_) => {
                self.seeds.get(rng.below(self.seeds.len()).min(rng.below(self.seeds.len())))?
            }
            Scale::Extreme => self.seeds.iter().max_by_key(|seed| seed.len())?,
        };
        let mut document = guess.read(seed)?;
        if let Scale::UpTo(most) = scale {
            for &size in rules.sizes.iter().chain(&rules.sizes) {
                let cut = make::random_cut(&document, rules, rng, size, most);
                document = cut.filter(|cut| rules.hold(cut)).unwrap_or(document);
            }
        }
        for _ in 0..rng.within(1..=3) {
            let changed = make::mutate(&document, rules, rng);
            document = changed.filter(|changed| rules.hold(changed)).unwrap_or(document);
        }
        Some(document)
    }

    fn pick(&self, rng: &mut Rng) -> Option<&Guess> {
        let is_adventurous = self.has_validator && rng.one_in(4);
        self.guesses.get(if is_adventurous { rng.below(self.guesses.len()) } else { 0 })
    }

    /// With no validator, a text must keep the rules of every guess.
    fn may_offer(&self, bytes: &[u8]) -> bool {
        let admits =
            |guess: &Guess| guess.read(bytes).is_some_and(|document| guess.rules.hold(&document));
        self.has_validator || self.guesses.iter().all(admits)
    }
}

impl Guess {
    fn new(samples: &Document) -> Self {
        let rules = Rules::learn(samples);
        Self { schema: Arc::clone(&samples.schema), lax_rules: rules.lax(&samples.schema), rules }
    }

    fn read(&self, bytes: &[u8]) -> Option<Document> {
        let document = schema::read(&self.schema, bytes)?;
        let items = |size: &usize| document.total(*size);
        self.rules
            .sizes
            .iter()
            .map(items)
            .all(|items| items <= MAX_ITEMS + bytes.len() as i64)
            .then_some(document)
    }
}

/// The rules compare fields in pairs, so there must not be too many.
fn is_manageable(samples: &Document) -> bool {
    samples.schema.fields.len() <= 200
}

/// Does all that can be done with samples, which are `bytes` cut at each zero. It must never panic.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) {
    let samples: Vec<_> = bytes.split(|&byte| byte == 0).collect();
    let rng = &mut Rng::stream(0, "exercise", 0);
    for has_validator in [false, true] {
        let shape = Shape::of(&samples, has_validator);
        shape.make(rng, Scale::UpTo(4));
        shape.make(rng, Scale::Extreme);
        shape.mutate(rng, samples[0]);
        let mut oracle = |candidate: &[u8]| xxhash_rust::xxh3::xxh3_64(candidate).is_multiple_of(3);
        let smallest = shrink::shrink(&shape, samples[0], &mut oracle);
        assert!(smallest.len() <= samples[0].len());
    }
}
