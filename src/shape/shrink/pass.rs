//! Turns edits of the smallest input so far into candidates, and adopts those that still fail.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use crate::model::Oracle;
use crate::shape::inputs::Shape;
use crate::shape::rules::Rules;
use crate::shape::{Instance, text};

/// Makes a candidate from the smallest input, when the oracle asks for it.
pub type Edit<'a> = Box<dyn Fn(&Instance) -> Option<Instance> + Send + Sync + 'a>;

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

/// Edits of the smallest input, as one reading has it.
pub struct Pass<'a, 'b> {
    pub instance: Instance,
    pub rules: &'a Rules,
    /// Whether the candidates must keep the rules.
    pub is_careful: bool,
    pub shape: &'a Shape,
    /// A candidate that is no shorter must weigh less than this.
    pub weight: u128,
    pub smallest: &'a mut Smallest<'b>,
}

impl<'a> Pass<'a, '_> {
    /// Tries the edits that `edits` lists for the instance, and goes on from the same place after each gain.
    pub fn sweep(&mut self, edits: impl Fn(&Instance) -> Vec<Edit<'a>>) -> bool {
        let mut place = 0;
        let mut has_gained = false;
        loop {
            let edits = edits(&self.instance);
            let rest = edits.get(place..).unwrap_or_default();
            let apply = |instance: &Instance, edit: usize| rest[edit](instance);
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
            let made = make(&self.instance, number)
                .filter(|made| !self.is_careful || self.rules.hold(made))?;
            let bytes = text::write(&made);
            let is_smaller = (bytes.len(), made.weight()) < to_beat;
            (is_smaller && self.shape.may_offer(&bytes)).then_some(bytes)
        }))?;
        // The validator may have passed a text that these rules cannot read. The next pass will see to it.
        if let Some(instance) = self.rules.read(&self.smallest.input) {
            self.instance = instance;
        }
        self.weight = self.instance.weight();
        Some(found)
    }
}
