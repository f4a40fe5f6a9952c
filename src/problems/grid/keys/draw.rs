//! The flooded floor, the documents, and the doors that stayed locked.

use super::case::{Building, Cell};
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
            (Cell::Wall, _) => (Tone::Solid, written),
            (Cell::Door(letter), _) if !walk.held[letter] => (Tone::Barrier, written),
            (Cell::Document, true) => (Tone::Marked, written),
            (Cell::Document, false) => (Tone::Missed, '?'),
            (Cell::Floor, true) => (Tone::Reached, '~'),
            (Cell::Door(_), true) => (Tone::Reached, '/'),
            (Cell::Key(_), true) => (Tone::Reached, written),
            (_, false) => (Tone::Empty, written),
        };
        Dot { tone, glyph }
    })
}
