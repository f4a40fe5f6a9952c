//! Labels the whole floor with union-find, and never follows a corridor.
//!
//! In a band two rows high, the open cells of one column are joined, so a band is a row of runs.
//! Word arithmetic finds where runs start and where they touch the band above, and only those
//! contacts are joined. The cost is the same for a maze as for noise, and strips of bands are
//! labelled on separate cores.
//!
//! First, doors whose keys are held become floor, and so do walls that separate nothing. Doors
//! without a key are walls. Each of the others is one more node, which is joined to its neighbours
//! when its key reaches the outside.

mod doors;
mod floor;
mod labels;
mod pieces;
mod scout;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use doors::Doors;
use labels::{Bands, Labels, OUTSIDE, RunsEnd};
pub use scout::Scout;

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet, letter};
use crate::problems::grid::storage::{Forest, Plane, bits, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Runs>("runs", "union-find on the runs of two-row bands");

#[derive(Default)]
pub struct Runs {
    labeller: Labeller,
    doors: Doors,
}

#[derive(Default)]
struct Labeller {
    floor: Plane,
    bands: Bands,
    parents: Vec<u32>,
}

impl Algorithm for Runs {
    type Case = Building;

    fn solve(&mut self, building: &Building, cores: Cores) -> u64 {
        let letters = self.count_letters(building, building.held, usize::MAX, cores);
        self.solve_with(building, building.held, letters.expect("there is no limit"), cores)
    }

    fn scratch_bytes(building: &Building) -> u64 {
        let must_fetch_keys = building.missing_keys(building.held) != 0;
        Self::bytes_for(building, if must_fetch_keys { building.letter_count() } else { 0 })
    }
}

impl Runs {
    pub fn bytes_for(building: &Building, max_letters: usize) -> u64 {
        let size = building.size();
        let max_runs = size.height.div_ceil(2) * size.width;
        Plane::bytes_for(size)
            + Bands::bytes_for(size)
            + scratch::bytes::<u32>(1 + max_runs + max_letters)
            + Doors::bytes_for(max_letters)
    }

    /// How many keys other than `held` there are, with their doors, unless it is more than `max`.
    /// Each of them is handled alone.
    pub fn count_letters(
        &mut self,
        building: &Building,
        held: Keyring,
        max: usize,
        cores: Cores,
    ) -> Option<usize> {
        self.doors.count(building, held, max, cores)
    }

    /// Solves a building in which the keys `held` are known to be within reach, and whose other
    /// `letters` have just been counted.
    pub fn solve_with(
        &mut self,
        building: &Building,
        held: Keyring,
        letters: usize,
        cores: Cores,
    ) -> u64 {
        let labels = self.labeller.label(building, held, letters, cores);
        if letters > 0 {
            let nodes = labels.forest.nodes();
            self.doors.open_all(building, held, labels, nodes - letters..nodes, cores);
        }
        labels.count_outside(&building.documents, cores)
    }

    /// Solves a building in which `held` is known to be all the keys that matter and are within reach.
    pub fn solve_holding(&mut self, building: &Building, held: Keyring, cores: Cores) -> u64 {
        self.solve_with(building, held, 0, cores)
    }

    /// Opens only the doors of the keys `held`, so the other doors cost nothing. Returns the answer if
    /// no other key is then within reach, and else those that are.
    pub fn solve_or_find_keys(
        &mut self,
        building: &Building,
        held: Keyring,
        cores: Cores,
    ) -> Result<u64, Keyring> {
        let labels = self.labeller.label(building, held, 0, cores);
        match keys_outside(building, building.missing_keys(held), labels, cores) {
            0 => Ok(labels.count_outside(&building.documents, cores)),
            keys => Err(keys),
        }
    }
}

impl Labeller {
    /// The forest ends with `spare_nodes` nodes that are no runs.
    fn label(
        &mut self,
        building: &Building,
        held: Keyring,
        spare_nodes: usize,
        cores: Cores,
    ) -> Labels<'_> {
        floor::lay(building, held, &mut self.floor, cores);
        let runs = self.bands.find_runs(&self.floor, RunsEnd::AtAWall);
        let forest = Forest::new(&mut self.parents, 1 + runs + spare_nodes);
        let labels = Labels { floor: &self.floor, bands: &self.bands, forest };
        labels.join_all(cores);
        labels
    }
}

/// Those of the `wanted` keys that are joined to the outside.
fn keys_outside(building: &Building, wanted: Keyring, labels: Labels, cores: Cores) -> Keyring {
    let letters = building.letters.words();
    let found = AtomicU32::new(0);
    cores.for_each(cores.slices(letters.len()), |words| {
        let mut missing = wanted & !found.load(Relaxed);
        vectorized!(simd => for word in bits::occupied_in(letters, words) {
            for bit in bits::ones(building.find(simd, word, NameSet::of_keys(missing))) {
                let index = 64 * word + bit;
                if labels.forest.root(labels.run_at(building.open.point(index))) == OUTSIDE {
                    missing &= !(1 << letter(building.name_at(index)));
                }
            }
        });
        found.fetch_or(wanted & !missing, Relaxed);
    });
    found.into_inner()
}
