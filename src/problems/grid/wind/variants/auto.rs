//! Tries the ways that are quick in some rooms, and hands over to one that is never slow.
//!
//! `links` is used only where its cost is known to be low. `sweeps` and `rays` get a small budget of
//! steps, so a room that only looks easy wastes little. `squares` finishes whatever is left.

use super::links::Links;
use super::rays::Rays;
use super::squares::Squares;
use super::sweeps::Sweeps;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Auto>(
    "auto",
    "what the solve command uses: links, sweeps or rays where they are quick, and else squares",
);

/// In a room this small or this thin, any preparation costs more than the rays.
const TINY_CELLS: usize = 64;
const THIN_SIDE: usize = 3;
/// `sweeps` wants rows of several words, and at least one source in this many cells.
const SWEPT_SIDE: usize = 256;
const CELLS_FOR_EACH_SOURCE: usize = 300;
/// `links` wants at most one object in this many cells.
const CELLS_FOR_EACH_OBJECT: usize = 64;
/// The survivors of the sweeps may take one step in this many cells.
const CELLS_FOR_EACH_SURVIVOR_STEP: usize = 48;

#[derive(Default)]
struct Auto {
    links: Links,
    rays: Rays,
    squares: Squares,
    sweeps: Sweeps,
}

/// The steps that `rays` may take, at a sixth of the cost of `squares`. Those of a small room are
/// cheaper, since it stays in the cache.
fn trial_steps(cells: usize) -> usize {
    (cells / 32).min(12_000) + cells / 256
}

impl Algorithm for Auto {
    type Case = Room;

    fn solve(&mut self, room: &Room, cores: Cores) -> u64 {
        let cells = room.size().cells();
        let side = room.size().shorter_side();
        if cells <= TINY_CELLS || side <= THIN_SIDE {
            return self.rays.solve(room, cores);
        }
        let census = vectorized!(_ => Census::of(room));
        if census.sources == 0 {
            return 0;
        }

        let steps = trial_steps(cells);
        if side >= SWEPT_SIDE && census.sources * CELLS_FOR_EACH_SOURCE > cells {
            if let Some(answer) =
                self.sweeps.solve_within(room, cells / CELLS_FOR_EACH_SURVIVOR_STEP, cores)
            {
                return answer;
            }
        } else if census.objects * CELLS_FOR_EACH_OBJECT <= cells {
            return self.links.solve(room, cores);
        } else if census.likely_steps(room) < steps
            && let Some(answer) = self.rays.solve_within(room, steps)
        {
            return answer;
        }
        self.squares.solve(room, cores)
    }

    /// Scratch is kept from case to case, so this adds up the most that each way may take.
    fn scratch_bytes(room: &Room) -> u64 {
        let objects = room.size().cells() / CELLS_FOR_EACH_OBJECT;
        Rays::scratch_bytes(room)
            + Sweeps::scratch_bytes(room)
            + Links::bytes_for(room.size(), objects, objects)
            + Squares::scratch_bytes(room)
    }
}

#[derive(Default)]
struct Census {
    /// Sources, mirrors and blockers.
    objects: usize,
    sources: usize,
    blockers: usize,
}

impl Census {
    #[inline(always)]
    fn of(room: &Room) -> Self {
        let mut census = Self::default();
        for objects in room.words().iter() {
            census.objects += objects.any().count_ones() as usize;
            census.sources += objects.sources().count_ones() as usize;
            census.blockers += objects.blockers().count_ones() as usize;
        }
        census
    }

    /// How far all rays would go together, if the objects were spread evenly.
    fn likely_steps(&self, room: &Room) -> usize {
        let ray_ends = self.sources + self.blockers / 2;
        let ray_length = room.size().shorter_side().min(room.size().cells() / ray_ends);
        4 * self.sources * ray_length
    }
}
