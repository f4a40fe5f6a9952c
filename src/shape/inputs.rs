//! Makes and mutates the inputs that specifications allow.

use super::instance::Instance;
use super::make::{self, Sizes};
use super::specification::Specification;
use super::text;
use crate::base::rng::Rng;

/// How often the making of one input is attempted.
const ATTEMPTS: usize = 12;
const MAX_SEEDS: usize = 8;

pub struct Shape {
    pub(super) specifications: Vec<Specification>,
    pub(super) has_validator: bool,
    /// A few samples to cut and change, for when an input cannot be built from nothing.
    seeds: Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// No count is above this, unless it has to be.
    UpTo(usize),
    Extreme,
}

impl Shape {
    /// The specifications are rival readings, the likeliest first. The samples are valid inputs,
    /// the largest and then the smallest first, and there need be none.
    pub fn new(specifications: Vec<Specification>, samples: &[&[u8]], has_validator: bool) -> Self {
        for Specification { schema, rules } in &specifications {
            for (field, domain) in schema.fields.iter().zip(&rules.domains) {
                debug_assert!(domain.low() <= domain.high(), "the bounds of {} cross", field.name);
            }
        }
        let seeds = samples.iter().skip(1).chain(samples.first()).take(MAX_SEEDS);
        Self { specifications, has_validator, seeds: seeds.map(|seed| seed.to_vec()).collect() }
    }

    /// A new input, if one comes of a few attempts. With a validator, it may go beyond what was seen.
    pub fn make(&self, rng: &mut Rng, scale: Scale) -> Option<Vec<u8>> {
        let is_bold = self.has_validator && rng.one_in(3);
        for attempt in 0..ATTEMPTS {
            let specification @ Specification { schema, rules } = self.pick(rng)?;
            let may_grow = matches!(scale, Scale::Extreme);
            let rules = if is_bold { &rules.widened(schema, rng, may_grow) } else { rules };
            let instance = match scale {
                // Some of what makes an input valid may be unknown, and a piece of a sample may keep it.
                _ if attempt >= ATTEMPTS / 2 || rng.one_in(5) => {
                    self.derive(specification, rng, scale)
                }
                Scale::UpTo(most) => {
                    make::build(schema, rules, rng, Sizes::up_to(rules, |_| most as i64))
                }
                Scale::Extreme => {
                    let sizes = Sizes::extreme(rules, rng);
                    make::build(schema, rules, rng, sizes)
                }
            };
            if let Some(bytes) = instance.map(|instance| text::write(&instance))
                && self.may_offer(&bytes)
            {
                return Some(bytes);
            }
        }
        None
    }

    /// `input` with some of its values changed.
    pub fn mutate(&self, rng: &mut Rng, input: &[u8]) -> Option<Vec<u8>> {
        let specification = self.pick(rng)?;
        let instance = specification.read(input)?;
        // An input that the validator passed may be beyond what the samples showed.
        let is_careful = !self.has_validator || specification.rules.hold(&instance);
        let rules = if is_careful { &specification.rules } else { &specification.lax().rules };
        (0..ATTEMPTS).find_map(|_| {
            let changed = make::mutate(&instance, rules, rng)?;
            let is_new = changed.values != instance.values && (!is_careful || rules.hold(&changed));
            is_new.then(|| text::write(&changed)).filter(|bytes| self.may_offer(bytes))
        })
    }

    /// A sample, cut down to `scale` and changed a little.
    fn derive(
        &self,
        specification: &Specification,
        rng: &mut Rng,
        scale: Scale,
    ) -> Option<Instance> {
        let rules = &specification.rules;
        let seed = match scale {
            Scale::UpTo(_) => {
                self.seeds.get(rng.below(self.seeds.len()).min(rng.below(self.seeds.len())))?
            }
            Scale::Extreme => self.seeds.iter().max_by_key(|seed| seed.len())?,
        };
        let mut instance = specification.read(seed)?;
        if let Scale::UpTo(most) = scale {
            for &size in rules.sizes.iter().chain(&rules.sizes) {
                let cut = make::random_cut(&instance, rules, rng, size, most);
                instance = cut.filter(|cut| rules.hold(cut)).unwrap_or(instance);
            }
        }
        for _ in 0..rng.within(1..=3) {
            let changed = make::mutate(&instance, rules, rng);
            instance = changed.filter(|changed| rules.hold(changed)).unwrap_or(instance);
        }
        Some(instance)
    }

    fn pick(&self, rng: &mut Rng) -> Option<&Specification> {
        let is_adventurous = self.has_validator && rng.one_in(4);
        self.specifications.get(if is_adventurous {
            rng.below(self.specifications.len())
        } else {
            0
        })
    }

    /// With no validator, a text must keep the rules of every specification.
    pub(super) fn may_offer(&self, bytes: &[u8]) -> bool {
        self.has_validator || self.specifications.iter().all(|each| each.admits(bytes))
    }
}
