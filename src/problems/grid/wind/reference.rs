//! The rules, written out: blow from every source, and follow the wind until it leaves the room
//! or repeats itself. Wind that is sent back does go back, and wind passes through sources.

use super::case::Room;
use super::rules::{Heading, RoomCell};
use crate::base::cores::Cores;
use crate::problems::grid::storage::Grid;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Reference>("reference", "the rules, written out plainly");

#[derive(Default)]
pub struct Reference {
    /// For each cell and heading, whether wind has left the cell that way.
    pub blown: Grid<[bool; 4]>,
}

impl Algorithm for Reference {
    type Case = Room;

    fn solve(&mut self, room: &Room, _: Cores) -> u64 {
        self.blown.reset(room.size(), [false; 4]);
        for source in room.sources() {
            for mut heading in Heading::ALL {
                let mut point = source;
                while !self.blown[point][heading as usize] {
                    self.blown[point][heading as usize] = true;
                    point = heading.step(point);
                    if !room.size().contains(point) {
                        break;
                    }
                    heading = turn(heading, room.cell(point));
                }
            }
        }
        self.blown.cells().iter().filter(|&&headings| headings != [false; 4]).count() as u64
    }

    fn scratch_bytes(room: &Room) -> u64 {
        4 * room.size().cells() as u64
    }
}

fn turn(heading: Heading, cell: RoomCell) -> Heading {
    use Heading::{Down, Left, Right, Up};
    match (cell, heading) {
        (RoomCell::Upright, Left) | (RoomCell::Slash, Up) | (RoomCell::Backslash, Down) => Right,
        (RoomCell::Upright, Right) | (RoomCell::Slash, Down) | (RoomCell::Backslash, Up) => Left,
        (RoomCell::Flat, Up) | (RoomCell::Slash, Left) | (RoomCell::Backslash, Right) => Down,
        (RoomCell::Flat, Down) | (RoomCell::Slash, Right) | (RoomCell::Backslash, Left) => Up,
        _ => heading,
    }
}
