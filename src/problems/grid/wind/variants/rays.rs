//! Follows each ray to its end, with no marks to stop on.
//!
//! Paths are reversible, so two rays never merge and none enters a loop that it did not start on.
//! A ray may therefore end when it leaves, meets any source or is sent back, and nothing is lost.

use crate::base::cores::Cores;
use crate::problems::grid::storage::{Plane, Point, bits};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::Heading;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Rays>("rays", "follows each ray to its end, with no marks to stop on");

#[derive(Default)]
pub struct Rays {
    touched: Plane,
}

impl Algorithm for Rays {
    type Case = Room;

    fn solve(&mut self, room: &Room, _: Cores) -> u64 {
        self.solve_within(room, usize::MAX).expect("the steps are not limited")
    }

    fn scratch_bytes(room: &Room) -> u64 {
        Plane::bytes_for(room.size())
    }
}

impl Rays {
    /// Gives up after this many steps.
    pub fn solve_within(&mut self, room: &Room, mut steps: usize) -> Option<u64> {
        self.touched.reset(room.size());
        for source in room.sources() {
            self.touched.set(source);
            for heading in Heading::ALL {
                steps = follow(room, source, heading, &mut self.touched, steps)?;
            }
        }
        Some(self.touched.count())
    }
}

/// Marks the cells of the ray that leaves `point`. Returns the steps left, if they were enough.
#[inline]
pub fn follow(
    room: &Room,
    mut point: Point,
    mut heading: Heading,
    touched: &mut Plane,
    steps: usize,
) -> Option<usize> {
    let words = room.words();
    let size = room.size();
    let pitch = touched.pitch();
    let touched = touched.words_mut();
    for steps_left in (0..steps).rev() {
        point = heading.step(point);
        if !size.contains(point) {
            return Some(steps_left);
        }
        let index = point.0 * pitch + point.1;
        bits::set(touched, index);
        let objects = words.at(index / 64);
        if objects.any() >> (index % 64) & 1 != 0 {
            let Some(next) = heading.after(objects.cell(index % 64)) else {
                return Some(steps_left);
            };
            heading = next;
        }
    }
    None
}
