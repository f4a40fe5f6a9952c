//! The flooded floor, the documents, and the doors that stayed locked.

use super::case::{Building, BuildingCell};
use super::reference::Reference;
use crate::base::cores::Cores;
use crate::model::{Dot, Picture, Tone};
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{Algorithm, Case, drawing};

const LEGEND: [(Tone, char, &str); 6] = [
    (Tone::Reached, '~', "reached (/ is an opened door)"),
    (Tone::Marked, '$', "document taken"),
    (Tone::Missed, '?', "document missed"),
    (Tone::Barrier, 'X', "locked door"),
    (Tone::Solid, '*', "wall"),
    (Tone::Empty, '.', "not reached"),
];

pub fn draw(draft: &Draft, room: Size) -> Picture {
    let mut building = Building::default();
    let mut walk = Reference::default();
    building.load(&draft.block(), Cores::ONE);
    walk.solve(&building, Cores::ONE);
    drawing::fit(draft.size(), room, &LEGEND, |point| {
        let written = char::from(draft.cells[point]);
        let (tone, glyph) = match (building.cell(point), walk.seen[point]) {
            (BuildingCell::Wall, _) => (Tone::Solid, written),
            (BuildingCell::Door(letter), _) if !walk.held[letter] => (Tone::Barrier, written),
            (BuildingCell::Document, true) => (Tone::Marked, written),
            (BuildingCell::Document, false) => (Tone::Missed, '?'),
            (BuildingCell::Floor, true) => (Tone::Reached, '~'),
            (BuildingCell::Door(_), true) => (Tone::Reached, '/'),
            (BuildingCell::Key(_), true) => (Tone::Reached, written),
            (_, false) => (Tone::Empty, written),
        };
        Dot { tone, glyph }
    })
}
