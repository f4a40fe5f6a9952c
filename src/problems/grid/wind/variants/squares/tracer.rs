//! Follows the wind from tile to tile, and makes each port that it crosses `WINDY`.
//!
//! A ray stops at a port that is `WINDY` already, which is where it meets the ray from the other end
//! of its path. Cores share the ports: a race can only make two rays cross the same tile.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::ports::{self, CALM, WINDY};
use super::tile::{PORTS, SIDE};
use crate::base::sys::cache;
use crate::problems::grid::storage::bits;

/// So many rays are kept under way, so that their loads overlap.
const RAYS: usize = 32;

pub struct Tracer<'a> {
    /// The ends of all ports. A ray is the index of the one that it is about to enter by.
    ends: &'a [AtomicU8],
    /// By the low bits of an end: from a tile's first port to the port that faces this one.
    across: [u32; PORTS],
}

impl<'a> Tracer<'a> {
    pub fn new(ends: &'a [AtomicU8], tiles_in_row: usize) -> Self {
        let across = std::array::from_fn(|port| {
            const FAR: usize = 2 * SIDE;
            let (tiles, facing) = match ports::position(SIDE, port) {
                (0, x) => (-(tiles_in_row as isize), (FAR, x)),
                (FAR, x) => (tiles_in_row as isize, (0, x)),
                (y, 0) => (-1, (y, FAR)),
                (y, _) => (1, (y, 0)),
            };
            let facing = ports::port_at(SIDE, facing).expect("it is on the edge");
            facing.wrapping_add_signed(tiles * PORTS as isize) as u32
        });
        Self { ends, across }
    }

    /// Sends a ray out of each port of `tiles` that `starts` has a bit for.
    #[inline(always)]
    pub fn blow(&self, starts: &[u64], tiles: Range<usize>) {
        let mut rays = [0; RAYS + PORTS];
        let mut count = 0;
        for tile in bits::occupied_in(starts, tiles) {
            for port in bits::ones(starts[tile]) {
                rays[count] = ((tile * PORTS) as u32).wrapping_add(self.across[port]);
                count += 1;
            }
            while count > RAYS {
                count = self.advance(&mut rays[..count]);
            }
        }
        while count > 2 {
            count = self.advance(&mut rays[..count]);
        }
        // The last rays may be very long, and are quicker in registers.
        match rays[..count] {
            [one, other] => self.follow(self.follow_until_one_ends(one, other)),
            [one] => self.follow(one),
            _ => {}
        }
    }

    #[inline(always)]
    fn follow(&self, mut ray: u32) {
        while let (next, true) = self.step(ray) {
            ray = next;
        }
    }

    /// Returns the ray that is left.
    #[inline(always)]
    fn follow_until_one_ends(&self, mut one: u32, mut other: u32) -> u32 {
        while let (next, true) = self.step(one) {
            one = other;
            other = next;
        }
        other
    }

    /// Takes every ray through a tile, without a branch. Returns how many go on; they come first.
    #[inline(always)]
    fn advance(&self, rays: &mut [u32]) -> usize {
        let mut kept = 0;
        for ray in 0..rays.len() {
            let (next, goes_on) = self.step(rays[ray]);
            cache::prefetch(self.ends, next as usize);
            rays[kept] = next;
            kept += usize::from(goes_on);
        }
        kept
    }

    /// Where the ray goes next, and whether it does.
    #[inline(always)]
    fn step(&self, ray: u32) -> (u32, bool) {
        let entry = &self.ends[ray as usize];
        let end = entry.load(Relaxed);
        entry.store(WINDY, Relaxed);
        let goes_on = end < CALM;
        let first_port = ray & !(PORTS as u32 - 1);
        let exit = u32::from(end) % PORTS as u32;
        self.ends[select_unpredictable(goes_on, first_port + exit, ray) as usize]
            .store(WINDY, Relaxed);
        (first_port.wrapping_add(self.across[exit as usize]), goes_on)
    }
}
