//! The rays, and the objects that they reach.

use super::case::Room;
use super::reference::Reference;
use super::rules::RoomCell;
use crate::base::cores::Cores;
use crate::model::{Dot, Picture, Tone};
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{Algorithm, Case, drawing};

const LEGEND: [(Tone, char, &str); 5] = [
    (Tone::Barrier, '@', "source"),
    (Tone::Reached, '~', "wind"),
    (Tone::Marked, '/', "object reached"),
    (Tone::Solid, '4', "object not reached"),
    (Tone::Empty, '.', "still air"),
];

pub fn draw(draft: &Draft, screen: Size) -> Picture {
    let mut room = Room::default();
    let mut wind = Reference::default();
    room.load(&draft.block(), Cores::ONE);
    wind.solve(&room, Cores::ONE);
    let fits = screen.contains((draft.size().height - 1, draft.size().width - 1));
    drawing::fit(draft.size(), screen, &LEGEND, |point| {
        let (tone, glyph) = match (room.cell(point), wind.blown[point].contains(&true)) {
            (RoomCell::Source, _) => (Tone::Barrier, '@'),
            (RoomCell::Empty, true) => (Tone::Reached, '~'),
            (RoomCell::Empty, false) => (Tone::Empty, '.'),
            // From afar, objects would hide the rays.
            (_, false) if !fits => (Tone::Empty, '.'),
            (_, false) => (Tone::Solid, draft.cells[point].into()),
            (RoomCell::Upright, true) => (Tone::Marked, '|'),
            (RoomCell::Flat, true) => (Tone::Marked, '-'),
            (RoomCell::Slash, true) => (Tone::Marked, '/'),
            (RoomCell::Backslash, true) => (Tone::Marked, '\\'),
        };
        Dot { tone, glyph }
    })
}
