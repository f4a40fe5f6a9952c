//! Floods tiles of 8 by 8 cells, one word each.
//!
//! Four shifts move the whole front of a flood one step inside a tile. What reaches an edge goes on
//! to the next tile, which joins a queue. Tiles are cut from the planes when the flood first touches
//! them, so the cost follows what is reached, not the size of the building. Each core floods its
//! own strip of rows.
//!
//! When the flood comes to rest, the doors of the keys that it has found turn into floor, 64 at a
//! time. The doors that are likeliest to lead to another key go first, so that a building full of
//! doors is not flooded anew for each of 26 keys.

mod block;
mod cutting;
mod flood;
mod strip;
mod tile;
mod watchlist;

use strip::{TileStrip, overlap};
use watchlist::Urgency;

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Tiles>("tiles", "floods 8x8 bit tiles from a queue, sixteen at a time");

/// A strip gets this many visits on the spot, before another core is woken for it.
const VISITS_BEFORE_SHARING: usize = 500;
/// With more blocks of doors to open than this, the work is worth several cores, and worth putting
/// off until more keys are found.
const MANY_BLOCKS: usize = 200;

#[derive(Default)]
pub struct Tiles {
    strips: Vec<TileStrip>,
    /// How many of the strips the present case uses.
    used: usize,
    held: Keyring,
}

/// What a flood has met, as shares of the blocks that it has entered.
pub struct Terrain {
    pub at_locked_doors: f64,
    pub with_bends: f64,
}

impl Algorithm for Tiles {
    type Case = Building;

    fn solve(&mut self, building: &Building, cores: Cores) -> u64 {
        self.start(building, building.held, cores);
        self.advance(building, usize::MAX, cores).expect("the visits are not limited")
    }

    fn scratch_bytes(building: &Building) -> u64 {
        TileStrip::bytes_for(building)
    }
}

impl Tiles {
    /// The keys `held` must be known to be within reach.
    pub fn start(&mut self, building: &Building, held: Keyring, cores: Cores) {
        let tile_rows = building.size().height.div_ceil(8);
        let share = cores.share(tile_rows);
        self.used = tile_rows.div_ceil(share);
        self.held = held;
        if self.strips.len() < self.used {
            self.strips.reserve_exact(self.used - self.strips.len());
            self.strips.resize_with(self.used, TileStrip::default);
        }
        cores.for_each(self.strips[..self.used].iter_mut().enumerate(), |(rank, strip)| {
            strip.start(building, rank * share..tile_rows.min((rank + 1) * share));
        });
    }

    /// The keys held at the start, and those found since.
    pub fn held(&self) -> Keyring {
        self.held
    }

    /// Adds keys that were found in another way.
    pub fn hold(&mut self, keys: Keyring) {
        self.held |= keys;
    }

    /// Carries on for about `visits` visits to tiles. Returns the answer if they were enough.
    pub fn advance(&mut self, building: &Building, visits: usize, cores: Cores) -> Option<u64> {
        let limit = self.visits().saturating_add(visits);
        loop {
            let has_come_to_rest = self.flood(building, limit, cores);
            for strip in &self.strips[..self.used] {
                self.held |= strip.reached_keys(building, self.held);
            }
            if !has_come_to_rest {
                return None;
            }
            if !self.unlock(building, cores) {
                return Some(
                    cores.sum(self.strips[..self.used].iter(), |strip| strip.documents(building)),
                );
            }
        }
    }

    /// How many tiles are in the queues.
    pub fn waiting(&self) -> usize {
        self.strips[..self.used].iter().map(TileStrip::waiting).sum()
    }

    pub fn terrain(&self, building: &Building) -> Terrain {
        let locked = NameSet::of_doors(building.names.present.doors() & !self.held);
        let (mut entered, mut at_doors, mut with_bends) = (0, 0, 0);
        for strip in &self.strips[..self.used] {
            vectorized!(simd => strip.each_block(simd, building, #[inline(always)] |block, arrived| {
                entered += 1;
                at_doors += u32::from(overlap(block.find(simd, locked), arrived) > 0);
                with_bends += u32::from(overlap(block.bends(), arrived) > 0);
            }));
        }
        let share = |blocks: u32| f64::from(blocks) / f64::from(entered.max(1));
        Terrain { at_locked_doors: share(at_doors), with_bends: share(with_bends) }
    }

    pub fn visits(&self) -> usize {
        self.strips[..self.used].iter().map(TileStrip::visits).sum()
    }

    /// Floods until the queues are empty, and returns true, or until the visits reach `limit`.
    fn flood(&mut self, building: &Building, limit: usize, cores: Cores) -> bool {
        let held = self.held;
        while self.strips[..self.used].iter().any(TileStrip::is_busy) {
            let Some(visits) = limit.checked_sub(self.visits()) else { return false };
            let strips = &mut self.strips[..self.used];
            for strip in strips.iter_mut().filter(|strip| strip.is_busy()) {
                strip.flood(building, held, VISITS_BEFORE_SHARING);
            }
            let busy = strips.iter().filter(|strip| strip.is_busy()).count();
            // The flood crosses between strips only after a turn, so turns are short unless several
            // strips have work.
            if busy > 1 {
                cores.for_each(strips.iter_mut(), |strip| {
                    strip.flood(building, held, visits / busy)
                });
            }
            for seam in 1..strips.len() {
                let (above, below) = strips.split_at_mut(seam);
                TileStrip::exchange(&mut above[seam - 1], &mut below[0]);
            }
        }
        true
    }

    /// Opens the most urgent of the doors whose keys are held. Returns false if there are none.
    fn unlock(&mut self, building: &Building, cores: Cores) -> bool {
        let held = self.held;
        let strips = &mut self.strips[..self.used];
        let mut due = [0; Urgency::ALL.len()];
        for strip in &*strips {
            strip.watchlist().count_due(held, &mut due);
        }
        let total: usize = due.iter().sum();
        let Some(mut last) = due.iter().position(|&blocks| blocks > 0) else { return false };
        if total <= MANY_BLOCKS || building.missing_keys(held) == 0 {
            last = Urgency::ALL.len() - 1;
        }
        let blocks: usize = due[..=last].iter().sum();
        let sharing = if blocks > MANY_BLOCKS { cores } else { Cores::ONE };
        sharing
            .for_each(strips.iter_mut(), |strip| strip.unlock(building, held, Urgency::ALL[last]));
        true
    }
}
