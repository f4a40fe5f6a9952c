//! Turns edits of the smallest input so far into candidates, and adopts those that still fail.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use crate::model::Oracle;
use crate::shape::edit::Edit;
use crate::shape::inputs::Shape;
use crate::shape::instance::Instance;
use crate::shape::rules::Rules;
use crate::shape::specification::Specification;
use crate::shape::text;

/// How hard one round tries.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A list is cut into at most two to this power of parts.
    pub depth: u32,
    /// How many lists, or values of a field, get attention one by one.
    pub singles: usize,
    pub gambles: usize,
}

/// The smallest input that is known to fail.
pub struct Smallest<'a> {
    pub input: Vec<u8>,
    pub oracle: &'a mut dyn Oracle,
    /// Hashes of the inputs that it has been. Two readings may each find the other's input heavier.
    adopted: HashSet<u64>,
}

impl<'a> Smallest<'a> {
    pub fn new(input: &[u8], oracle: &'a mut dyn Oracle) -> Self {
        Self { input: input.to_vec(), oracle, adopted: HashSet::from([xxh3_64(input)]) }
    }

    /// Adopts the first candidate that fails, and gives its place.
    pub fn adopt_first(
        &mut self,
        candidates: impl Iterator<Item = Option<Vec<u8>>> + Send,
    ) -> Option<usize> {
        let is_new = |bytes: &Vec<u8>| !self.adopted.contains(&xxh3_64(bytes));
        let found = self.oracle.first_failing(&mut candidates.map(|bytes| bytes.filter(is_new)))?;
        self.adopted.insert(xxh3_64(&found.input));
        self.input = found.input;
        Some(found.place)
    }
}

/// Edits of the smallest input, as one specification reads it.
pub struct Pass<'a, 'b> {
    pub instance: Instance,
    pub rules: &'a Rules,
    /// Whether the candidates must keep the rules.
    pub is_careful: bool,
    shape: &'a Shape,
    pub specification: &'a Specification,
    /// A candidate that is no shorter must weigh less than this.
    weight: u128,
    smallest: &'a mut Smallest<'b>,
}

impl<'a, 'b> Pass<'a, 'b> {
    pub fn new(
        shape: &'a Shape,
        specification: &'a Specification,
        is_careful: bool,
        smallest: &'a mut Smallest<'b>,
    ) -> Option<Self> {
        if smallest.oracle.is_out_of_time() {
            return None;
        }
        let instance = specification.read(&smallest.input)?;
        let rules = &specification.rules;
        Some(Self {
            weight: instance.weight(),
            instance,
            rules,
            is_careful,
            shape,
            specification,
            smallest,
        })
    }

    /// From now on, only a shorter text is a gain. Random steps could lower a value by one for ever.
    pub fn demand_shorter(&mut self) {
        self.weight = 0;
    }

    /// Tries the edits that `edits` lists for the instance, and goes on from the same place after each gain.
    pub fn sweep(&mut self, edits: impl Fn(&Instance, &Rules) -> Vec<Edit>) -> bool {
        let rules = self.rules;
        let mut place = 0;
        let mut has_gained = false;
        loop {
            let edits = edits(&self.instance, rules);
            let rest = edits.get(place..).unwrap_or_default();
            let apply = |instance: &Instance, edit: usize| rest[edit].apply(instance, rules);
            let Some(found) = self.adopt_first(rest.len(), apply) else { return has_gained };
            place += found;
            has_gained = true;
        }
    }

    /// Tries `count` instances that `make` derives from the smallest. Gives the number of the one that fails.
    pub fn adopt_first(
        &mut self,
        count: usize,
        mut make: impl FnMut(&Instance, usize) -> Option<Instance> + Send,
    ) -> Option<usize> {
        let to_beat = (self.smallest.input.len(), self.weight);
        let found = self.smallest.adopt_first((0..count).map(|number| {
            let made = make(&self.instance, number)?;
            if self.is_careful && !self.rules.hold(&made) {
                return None;
            }
            let bytes = text::write(&made);
            let is_smaller = (bytes.len(), made.weight()) < to_beat;
            (is_smaller && self.shape.may_offer(&bytes)).then_some(bytes)
        }))?;
        // The validator may have passed a text that this specification cannot read. The next pass will see to it.
        if let Some(instance) = self.specification.read(&self.smallest.input) {
            self.instance = instance;
        }
        self.weight = self.instance.weight();
        Some(found)
    }
}
