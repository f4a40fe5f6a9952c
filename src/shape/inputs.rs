//! Makes and mutates the inputs that rules allow.

use super::instance::Instance;
use super::rules::Rules;
use super::{make, small, text};
use crate::base::rng::Rng;

/// How often the making of one input is attempted.
const ATTEMPTS: usize = 12;
const MAX_SEEDS: usize = 8;

pub struct Shape {
    pub(super) readings: Vec<Rules>,
    pub(super) has_validator: bool,
    /// The same without what may have held by chance, if the samples are few and small.
    pub(super) relaxed: Option<Box<Shape>>,
    /// A few samples to cut and change, for when an input cannot be built from nothing.
    seeds: Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// No count is above this, unless it has to be.
    UpTo(usize),
    /// As small, and free to break what the samples are no evidence for.
    Relaxed(usize),
    Extreme,
}

impl Shape {
    /// The readings are rivals, the likeliest first. The samples are valid inputs, the largest and
    /// then the smallest first, and there need be none.
    pub fn new(readings: Vec<Rules>, samples: &[&[u8]], has_validator: bool) -> Self {
        debug_assert!(readings.iter().flat_map(Rules::ranges).all(|[low, high]| low <= high));
        let seeds = samples.iter().skip(1).chain(samples.first()).take(MAX_SEEDS);
        let seeds = seeds.map(|seed| seed.to_vec()).collect();
        Self { readings, has_validator, relaxed: None, seeds }
    }

    /// Up to `most` inputs, the tiniest first. Those that keep every rule come before the relaxed.
    pub fn every_input(&self, most: usize) -> Vec<Vec<u8>> {
        let list = self.readings.first().map(|first| small::list(first, most));
        let mut list = list.unwrap_or_default();
        list.retain(|input| self.may_offer(input));
        if let Some(relaxed) = &self.relaxed {
            list.truncate(most / 2);
            let more = relaxed.every_input(most - list.len());
            list.extend(more.into_iter().filter(|input| !self.readings[0].admits(input)));
        }
        list
    }

    /// A new input, if one comes of a few attempts.
    pub fn make(&self, rng: &mut Rng, scale: Scale) -> Option<Vec<u8>> {
        let most = match (scale, &self.relaxed) {
            (Scale::Relaxed(most), Some(relaxed)) => return relaxed.make(rng, Scale::UpTo(most)),
            (Scale::UpTo(most) | Scale::Relaxed(most), _) => Some(most),
            (Scale::Extreme, _) => None,
        };
        (0..ATTEMPTS).find_map(|attempt| {
            let rules = self.pick(rng)?;
            // Some of what makes an input valid may be unknown, and a piece of a sample may keep it.
            let is_derived = !self.seeds.is_empty() && (attempt >= ATTEMPTS / 2 || rng.one_in(5));
            let instance = match most {
                _ if is_derived => self.derive(rules, rng, most),
                Some(most) => small::random(rules, rng, |_| most as i64),
                None => make::any(rules, rng, i64::MAX),
            }?;
            Some(text::write(&instance)).filter(|bytes| self.may_offer(bytes))
        })
    }

    /// `input` with some of its values changed.
    pub fn mutate(&self, rng: &mut Rng, input: &[u8]) -> Option<Vec<u8>> {
        let rules = self.pick(rng)?;
        let instance = rules.read(input)?;
        // An input that the validator passed may be beyond what the samples showed.
        let is_careful = !self.has_validator || rules.hold(&instance);
        let rules = if is_careful { rules } else { &rules.lax() };
        (0..ATTEMPTS).find_map(|_| {
            let changed = make::mutate(&instance, rules, rng)?;
            let is_new = changed.values != instance.values && (!is_careful || rules.hold(&changed));
            is_new.then(|| text::write(&changed)).filter(|bytes| self.may_offer(bytes))
        })
    }

    /// A sample, cut down to `most` items if that is given, and changed a little.
    fn derive(&self, rules: &Rules, rng: &mut Rng, most: Option<usize>) -> Option<Instance> {
        let seeds = &self.seeds;
        let mut instance = rules.read(match most {
            Some(_) => seeds.get(rng.below(seeds.len()).min(rng.below(seeds.len())))?,
            None => seeds.iter().max_by_key(|seed| seed.len())?,
        })?;
        for &size in rules.sizes.iter().chain(&rules.sizes) {
            let cut = most.and_then(|most| make::random_cut(&instance, rules, rng, size, most));
            instance = cut.filter(|cut| rules.hold(cut)).unwrap_or(instance);
        }
        for _ in 0..rng.within(1..=3) {
            let changed = make::mutate(&instance, rules, rng);
            instance = changed.filter(|changed| rules.hold(changed)).unwrap_or(instance);
        }
        Some(instance)
    }

    fn pick(&self, rng: &mut Rng) -> Option<&Rules> {
        let is_adventurous = self.has_validator && rng.one_in(4);
        self.readings.get(if is_adventurous { rng.below(self.readings.len()) } else { 0 })
    }

    /// With no validator, a text must keep the rules of every reading.
    pub(super) fn may_offer(&self, bytes: &[u8]) -> bool {
        self.has_validator || self.readings.iter().all(|each| each.admits(bytes))
    }
}
