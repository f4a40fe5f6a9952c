//! Floods one sector at a time.
//!
//! Walk the border, and flood from each way in. A flood notes the locked doors that it touches
//! under their letters. When it ends, the doors of the keys that it found start the next floods.

use super::waiting::Waiting;
use crate::base::cores::Cores;
use crate::problems::grid::keys::case::{Building, BuildingCell};
use crate::problems::grid::keys::letters::Keyring;
use crate::problems::grid::storage::{Plane, Point, SmallPoint, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Sectors>("sectors", "one flood for each way in, then for each door that opens");

#[derive(Default)]
struct Sectors {
    visited: Plane,
    stack: Vec<SmallPoint>,
    waiting: Waiting,
    held: Keyring,
    /// The keys that have been found, and not yet tried on their waiting doors.
    found: Keyring,
    documents: u64,
}

impl Algorithm for Sectors {
    type Case = Building;

    fn solve(&mut self, building: &Building, _: Cores) -> u64 {
        self.visited.reset(building.size());
        scratch::emptied(&mut self.stack, building.size().cells());
        self.waiting.reset(building.letter_count());
        self.held = building.held;
        self.found = 0;
        self.documents = 0;
        for way_in in building.size().border() {
            self.touch(building, way_in);
            self.flood(building);
            while self.found != 0 {
                self.use_key(building, self.found.trailing_zeros() as usize);
            }
        }
        self.documents
    }

    fn scratch_bytes(building: &Building) -> u64 {
        Plane::bytes_for(building.size())
            + scratch::bytes::<SmallPoint>(building.size().cells())
            + Waiting::bytes_for(building.letter_count())
    }
}

impl Sectors {
    fn use_key(&mut self, building: &Building, letter: usize) {
        self.held |= 1 << letter;
        self.found &= !self.held;
        while let Some(door) = self.waiting.take(letter) {
            self.stack.push(SmallPoint::new(building.open.point(door)));
            self.flood(building);
        }
    }

    fn flood(&mut self, building: &Building) {
        while let Some(cell) = self.stack.pop() {
            for next in building.size().neighbours(cell.point()) {
                self.touch(building, next);
            }
        }
    }

    #[inline(always)]
    fn touch(&mut self, building: &Building, point: Point) {
        if self.visited.get(point) {
            return;
        }
        self.visited.set(point);
        match building.cell(point) {
            BuildingCell::Wall => return,
            BuildingCell::Door(letter) if self.held >> letter & 1 == 0 => {
                self.waiting.add(letter, building.open.index(point));
                return;
            }
            BuildingCell::Key(letter) => self.found |= 1 << letter & !self.held,
            BuildingCell::Document => self.documents += 1,
            BuildingCell::Floor | BuildingCell::Door(_) => {}
        }
        self.stack.push(SmallPoint::new(point));
    }
}
