//! Moves all rays at once, as bits, by sweeping down and up the rows.
//!
//! In one row, word arithmetic takes in the vertical rays, turns those that meet a mirror, runs
//! them along the row and turns them again. A sweep costs the same for any number of rays, so it
//! pays when sources are everywhere and rays die young. The few survivors are followed one by one.

mod row;
mod strip;

use strip::Strip;

use super::rays::follow;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::storage::{Plane, ZipInline, bits, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::Heading;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Sweeps>("sweeps", "moves all rays at once, as bits, row by row");

#[derive(Default)]
pub struct Sweeps {
    touched: Plane,
    /// The cells that a ray is about to leave downwards. Between two sweeps, every ray is vertical.
    falling: Plane,
    rising: Plane,
    /// Some rows of workspace for each core.
    spare: Vec<u64>,
}

impl Algorithm for Sweeps {
    type Case = Room;

    fn solve(&mut self, room: &Room, cores: Cores) -> u64 {
        self.solve_within(room, usize::MAX, cores).expect("the steps are not limited")
    }

    fn scratch_bytes(room: &Room) -> u64 {
        3 * Plane::bytes_for(room.size()) + scratch::bytes::<u64>(strip::spare_words(room))
    }
}

impl Sweeps {
    /// Gives up as soon as the survivors look like taking more than `steps` steps.
    pub fn solve_within(&mut self, room: &Room, steps: usize, cores: Cores) -> Option<u64> {
        let survivors = self.sweep(room, cores) as usize;
        // The steps are granted ray by ray, so that long rays are noticed early.
        let steps_for_each = steps / (survivors + 1);
        let mut steps_left = steps / 16;
        let Self { touched, falling, rising, .. } = self;
        for (rays, heading) in [(&*falling, Heading::Down), (&*rising, Heading::Up)] {
            for word in bits::occupied_in(rays.words(), 0..rays.words().len()) {
                for bit in bits::ones(rays.words()[word]) {
                    let granted = steps_left.saturating_add(steps_for_each);
                    steps_left =
                        follow(room, rays.point(64 * word + bit), heading, touched, granted)?;
                }
            }
        }
        Some(touched.count())
    }

    /// Each core sweeps a strip of rows for as long as that pays. Returns how many rays are left.
    fn sweep(&mut self, room: &Room, cores: Cores) -> u64 {
        let rows = cores.share(room.size().height);
        let Self { touched, falling, rising, spare } = self;
        let [touched, falling, rising] = [touched, falling, rising].map(|plane| {
            plane.reshape(room.size());
            plane.words_mut().chunks_mut(rows * room.stride())
        });
        let spare = scratch::dirty(spare, strip::spare_words(room) * cores.count());
        let spare = spare.chunks_mut(strip::spare_words(room));
        let parts = touched.zip_inline(falling).zip_inline(rising).zip_inline(spare).enumerate();
        cores.sum(parts, |(part, (((touched, falling), rising), spare))| {
            let stride = room.stride();
            let mut strip =
                Strip { room, first: part * rows, stride, touched, falling, rising, spare };
            vectorized!(simd => strip.sweep_while_it_pays(simd))
        })
    }
}
