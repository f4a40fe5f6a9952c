//! The rules, written out: walk in from the border, and try the locked doors again until none opens.

use super::case::{Building, BuildingCell};
use super::letters::LETTERS;
use crate::base::cores::Cores;
use crate::problems::grid::storage::{Grid, Point, SmallPoint, around, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Reference>("reference", "the rules, written out plainly");

#[derive(Default)]
pub struct Reference {
    /// The cells walked on, and the walls and doors next to them.
    pub seen: Grid<bool>,
    pub held: [bool; LETTERS],
    to_visit: Vec<SmallPoint>,
    locked: Vec<SmallPoint>,
}

impl Algorithm for Reference {
    type Case = Building;

    fn solve(&mut self, building: &Building, _: Cores) -> u64 {
        self.seen.reset(building.size(), false);
        self.held = std::array::from_fn(|letter| building.held >> letter & 1 == 1);
        scratch::emptied(&mut self.to_visit, building.size().cells());
        scratch::emptied(&mut self.locked, building.letter_count());
        for point in building.size().border() {
            self.see(point);
        }

        let mut documents = 0;
        loop {
            let held_before = self.held;
            while let Some(point) = self.to_visit.pop().map(SmallPoint::point) {
                match building.cell(point) {
                    BuildingCell::Wall => continue,
                    BuildingCell::Door(letter) if !self.held[letter] => {
                        self.locked.push(SmallPoint::new(point));
                        continue;
                    }
                    BuildingCell::Key(letter) => self.held[letter] = true,
                    BuildingCell::Document => documents += 1,
                    BuildingCell::Floor | BuildingCell::Door(_) => {}
                }
                for next in around(point) {
                    if building.size().contains(next) {
                        self.see(next);
                    }
                }
            }
            if self.held == held_before {
                return documents;
            }
            self.to_visit.append(&mut self.locked);
        }
    }

    fn scratch_bytes(building: &Building) -> u64 {
        let cells = building.size().cells();
        let letters = building.letter_count();
        scratch::bytes::<bool>(cells) + scratch::bytes::<SmallPoint>(cells + letters)
    }
}

impl Reference {
    fn see(&mut self, point: Point) {
        if !self.seen[point] {
            self.seen[point] = true;
            self.to_visit.push(SmallPoint::new(point));
        }
    }
}
