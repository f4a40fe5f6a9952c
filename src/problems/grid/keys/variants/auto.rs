//! Floods with `tiles`, and hands over to `runs` when the flood turns out to be long.
//!
//! A flood costs only what it reaches, and takes any number of doors in its stride, but it crawls
//! through a maze. Labelling costs the same for any floor, but it pays for each door that it does
//! not have the key for. So the flood goes first, and passes on the keys that it has found. If many
//! doors are still locked, a scout goes ahead of a flood that crawls, and labelling looks for the next
//! keys if none turns up. A small building is swept before all that, and a tiny one is flooded in
//! registers.

use super::runs::{Runs, Scout};
use super::tiles::{Terrain, Tiles};
use crate::base::cores::Cores;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::pocket;
use crate::problems::grid::keys::sweeps::Sweeper;
use crate::problems::grid::storage::bits;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Auto>(
    "auto",
    "what the solve command uses: its own floods in a small building, then tiles, which hands a long flood over to runs",
);

/// Up to this side, so many sweeps cost less than `tiles`, and finish most buildings.
const MAX_SWEPT_SIDE: usize = 255;
const MAX_SWEEPS: usize = 100;
/// The flood may first make a visit for this many cells, which is enough if little can be reached.
const CELLS_FOR_EACH_VISIT: usize = 640;
/// In a small building, labelling takes about as long as this many visits.
const SPARE_VISITS: usize = 300;
/// With more doors to open than one in this many cells, labelling costs more than any flood.
const CELLS_FOR_EACH_LETTER: usize = 100;
/// A wide flood is over before it has made a visit for this many cells, so a longer one is crawling.
const CELLS_FOR_EACH_IDLE_VISIT: usize = 32;
/// The turn before a late handover is shorter by this factor.
const LAST_TURN_SHARE: usize = 3;
/// Labelling a floor this many times costs less than the slowest flood.
const MAX_LABELLINGS: usize = 3;
/// The scout's regions need a building with sides of at least this.
const MIN_SCOUTED_SIDE: usize = 256;
/// A flood that has made a visit for this many cells is long enough to pay for scouting.
const CELLS_FOR_EACH_VISIT_BEFORE_SCOUTING: usize = 300;
/// With at most this many tiles in its queues, it is crawling.
const NARROW_FRONT: usize = 48;
/// If more of its blocks have it standing at a locked door, the scout could seldom jump.
const MAX_SHARE_AT_LOCKED_DOORS: f64 = 0.05;
/// If fewer have a bend, the corridors are straight, and it runs along them faster than the scout surveys.
const MIN_SHARE_WITH_BENDS: f64 = 0.25;
/// It then gets a visit for this many cells in one turn, which is enough if they are all straight.
const CELLS_FOR_EACH_STRAIGHT_VISIT: usize = 6;
/// With more steps on foot than one for this many cells, the scout is no quicker than the flood.
const CELLS_FOR_EACH_STEP: usize = 100;

#[derive(Default)]
struct Auto {
    sweeps: Sweeper,
    tiles: Tiles,
    runs: Runs,
    scout: Scout,
}

fn max_letters(building: &Building) -> usize {
    building.size().cells() / CELLS_FOR_EACH_LETTER
}

/// A building with few ways in is likely to be corridors, which sweeps would only crawl along.
fn suits_sweeps(building: &Building) -> bool {
    let size = building.size();
    let ways_in =
        || bits::count(building.open.row(0)) + bits::count(building.open.row(size.height - 1));
    size.longer_side() <= MAX_SWEPT_SIDE && 4 * ways_in() >= size.width as u64
}

fn suits_the_scout(building: &Building) -> bool {
    building.size().shorter_side() >= MIN_SCOUTED_SIDE && building.missing_keys(building.held) != 0
}

impl Auto {
    /// Floods in ever longer turns. `runs` refuses while many doors are locked, so it is asked again
    /// only after a new key.
    fn flood_or_label(&mut self, building: &Building, cores: Cores) -> u64 {
        let cells = building.size().cells();
        let mut visits = SPARE_VISITS + cells / CELLS_FOR_EACH_VISIT;
        let patience = MAX_LABELLINGS * SPARE_VISITS + cells / CELLS_FOR_EACH_IDLE_VISIT;
        let mut keys_when_refused = None;
        let mut visits_without_a_key = 0;
        let mut may_scout = suits_the_scout(building);
        loop {
            if let Some(answer) = self.tiles.advance(building, visits, cores) {
                return answer;
            }
            let held = self.tiles.held();
            if keys_when_refused != Some(held) {
                let max_letters = max_letters(building);
                if let Some(letters) = self.runs.count_letters(building, held, max_letters, cores) {
                    // A flood that has found most keys may be nearly over.
                    let last_turn = keys_when_refused.map(|_| visits / LAST_TURN_SHARE);
                    let answer =
                        last_turn.and_then(|turn| self.tiles.advance(building, turn, cores));
                    return answer
                        .unwrap_or_else(|| self.runs.solve_with(building, held, letters, cores));
                }
                keys_when_refused = Some(held);
                visits_without_a_key = 0;
            } else {
                visits_without_a_key += visits;
            }
            if may_scout && self.is_crawling(building) {
                may_scout = false;
                if let Some(answer) = self.hurry(building, cores) {
                    return answer;
                }
            }
            if visits_without_a_key > patience
                && let Some(answer) = self.label_for_keys(building, cores)
            {
                return answer;
            }
            visits += visits / 2;
        }
    }

    fn is_crawling(&self, building: &Building) -> bool {
        self.tiles.visits() > building.size().cells() / CELLS_FOR_EACH_VISIT_BEFORE_SCOUTING
            && self.tiles.waiting() <= NARROW_FRONT
    }

    /// Hurries a crawling flood along, in the way that suits what it has met so far.
    fn hurry(&mut self, building: &Building, cores: Cores) -> Option<u64> {
        let cells = building.size().cells();
        let Terrain { at_locked_doors, with_bends } = self.tiles.terrain(building);
        if at_locked_doors > MAX_SHARE_AT_LOCKED_DOORS {
            return None;
        }
        if with_bends < MIN_SHARE_WITH_BENDS {
            return self.tiles.advance(building, cells / CELLS_FOR_EACH_STRAIGHT_VISIT, cores);
        }
        let max_steps = cells / CELLS_FOR_EACH_STEP;
        match self.scout.find_keys(building, self.tiles.held(), max_steps, cores) {
            Ok(all) => return Some(self.runs.solve_holding(building, all, cores)),
            Err(some) => self.tiles.hold(some),
        }
        None
    }

    /// Finds out quickly whether the keys that the flood is waiting for can be reached at all.
    fn label_for_keys(&mut self, building: &Building, cores: Cores) -> Option<u64> {
        for _ in 0..MAX_LABELLINGS {
            match self.runs.solve_or_find_keys(building, self.tiles.held(), cores) {
                Ok(answer) => return Some(answer),
                Err(keys) => self.tiles.hold(keys),
            }
        }
        None
    }
}

impl Algorithm for Auto {
    type Case = Building;

    fn solve(&mut self, building: &Building, cores: Cores) -> u64 {
        let size = building.size();
        if size.shorter_side() <= 2 {
            // Every cell is on the border.
            return building.documents.count();
        }
        if size.longer_side() <= pocket::MAX_SIDE {
            return pocket::solve(building);
        }
        let mut held = building.held;
        if suits_sweeps(building) {
            match self.sweeps.solve_within(building, MAX_SWEEPS) {
                Ok(answer) => return answer,
                Err(keys) => held = keys,
            }
        }
        self.tiles.start(building, held, cores);
        self.flood_or_label(building, cores)
    }

    fn scratch_bytes(building: &Building) -> u64 {
        let is_small = building.size().longer_side() <= MAX_SWEPT_SIDE;
        let sweeps = if is_small { Sweeper::bytes_for(building.size()) } else { 0 };
        let scout = if suits_the_scout(building) { Scout::bytes_for(building.size()) } else { 0 };
        sweeps
            + scout
            + Tiles::scratch_bytes(building)
            + Runs::bytes_for(building, max_letters(building))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::grid::Spec;
    use crate::problems::grid::keys::PROBLEM;
    use crate::problems::grid::storage::Size;

    /// The corridor's walls are doors whose key cannot be reached, so only `label_for_keys` can cut
    /// the flood short. Other doors part its far end into stages, and the last of those has no key.
    #[test]
    fn a_long_flood_that_waits_for_keys_gets_the_right_answer() {
        for stages in 1..=2 * MAX_LABELLINGS + 2 {
            let spec = Spec { size: Size::new(400, 401), steps: None };
            let mut draft = PROBLEM.family("corridors").unwrap().case(spec, 1, 0);
            for (y, x) in spec.size.points().filter(|&(y, x)| y > 2 && y < 390 && x % 2 == 0) {
                draft.cells[(y, x)] = b'Z';
            }
            draft.cells[(396, 399)] = b'z';
            for stage in 1..=stages {
                let x = 351 + 2 * stage;
                let (key_row, door_row) = if x % 4 == 1 { (100, 200) } else { (200, 100) };
                draft.cells[(key_row, x)] = if stage < stages { b'a' + stage as u8 } else { b'.' };
                draft.cells[(door_row, x)] = b'A' + stage as u8;
            }
            let case = PROBLEM.case(&draft);
            let expected = (PROBLEM.reference.solver)().solve(&*case, Cores::ONE);
            assert!(expected > 500, "most of the corridor must be reached");
            for cores in [Cores::ONE, Cores::exactly(3)] {
                assert_eq!((VARIANT.solver)().solve(&*case, cores), expected, "{stages} stages");
            }
        }
    }

    #[test]
    fn a_maze_has_bends_and_a_corridor_has_few() {
        for (family, is_winding) in [("door-maze", true), ("door-chain", false)] {
            let spec = Spec { size: Size::new(600, 600), steps: None };
            let mut building = Building::default();
            building.load_draft(&PROBLEM.family(family).unwrap().case(spec, 1, 0));
            let mut tiles = Tiles::default();
            tiles.start(&building, 0, Cores::ONE);
            assert_eq!(tiles.advance(&building, 4000, Cores::ONE), None);
            assert_eq!(tiles.terrain(&building).with_bends > MIN_SHARE_WITH_BENDS, is_winding);
        }
    }

    /// Without one of its keys, the rest of the maze stays shut.
    #[test]
    fn the_scout_is_sent_into_a_maze_of_doors_and_the_answer_is_right() {
        let spec = Spec { size: Size::new(1100, 1000), steps: None };
        for lost_key in [b'0', b'k', b'z'] {
            let mut draft = PROBLEM.family("door-maze").unwrap().case(spec, 1, 0);
            draft.cells.replace(lost_key, || b'.');
            let mut building = Building::default();
            building.load_draft(&draft);
            let expected = (PROBLEM.reference.solver)().solve(&building, Cores::ONE);

            let mut auto = Auto::default();
            auto.tiles.start(&building, 0, Cores::ONE);
            assert_eq!(auto.tiles.advance(&building, 4000, Cores::ONE), None);
            assert!(suits_the_scout(&building) && auto.is_crawling(&building));
            let scouted =
                auto.scout.find_keys(&building, auto.tiles.held(), usize::MAX, Cores::ONE);
            assert_eq!(auto.runs.solve_holding(&building, scouted.unwrap(), Cores::ONE), expected);
            for cores in [Cores::ONE, Cores::exactly(3)] {
                assert_eq!(auto.solve(&building, cores), expected);
            }
        }
    }
}
