//! Marks each cell with the headings in which wind has entered it.
//!
//! Rays wait on a stack. Each runs straight until an object turns it, which makes a new ray, or
//! until it meets a stretch that is marked in its heading.

use crate::base::cores::Cores;
use crate::problems::grid::storage::{Grid, Point, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::Heading;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Headings>(
    "headings",
    "a stack of straight rays, with a mark for each cell and heading",
);

#[derive(Default)]
struct Headings {
    marks: Grid<u8>,
    rays: Vec<(Point, Heading)>,
}

impl Algorithm for Headings {
    type Case = Room;

    fn solve(&mut self, room: &Room, _: Cores) -> u64 {
        self.marks.reset(room.size(), 0);
        scratch::emptied(&mut self.rays, Heading::ALL.len());
        for source in room.sources() {
            self.marks[source] = u8::MAX;
            for heading in Heading::ALL {
                self.rays.push((source, heading));
            }
            while let Some((start, heading)) = self.rays.pop() {
                self.run_straight(room, start, heading);
            }
        }
        self.marks.cells().iter().map(|&marks| u64::from(marks != 0)).sum()
    }

    fn scratch_bytes(room: &Room) -> u64 {
        scratch::bytes::<u8>(room.size().cells())
            + scratch::bytes::<(Point, Heading)>(Heading::ALL.len())
    }
}

impl Headings {
    fn run_straight(&mut self, room: &Room, start: Point, heading: Heading) {
        let words = room.words();
        let layout = &room.planes[0];
        let mark = 1 << heading as u8;
        let mut point = heading.step(start);
        while room.size().contains(point) && self.marks[point] & mark == 0 {
            self.marks[point] |= mark;
            let next = heading.after(words.cell(layout.index(point)));
            if next != Some(heading) {
                if let Some(next) = next {
                    self.rays.push((point, next));
                }
                return;
            }
            point = heading.step(point);
        }
    }
}
