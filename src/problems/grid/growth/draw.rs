//! The first cells, and the region that grew from them.

use crate::model::{Dot, Picture, Tone};
use crate::problems::grid::drawing;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};

const LEGEND: [(Tone, char, &str); 3] = [
    (Tone::Barrier, 'o', "alive at the start"),
    (Tone::Reached, '+', "grown"),
    (Tone::Empty, '.', "dead"),
];
const FAR: u16 = u16::MAX;

pub fn draw(draft: &Draft, room: Size) -> Picture {
    let size = draft.size();
    let steps = draft.footer.parse().unwrap_or(0);
    let distances = distances(draft);
    drawing::fit(size.with_margin(steps), room, &LEGEND, |(y, x)| {
        let nearest = (
            y.saturating_sub(steps).min(size.height - 1),
            x.saturating_sub(steps).min(size.width - 1),
        );
        let way_out = y.abs_diff(nearest.0 + steps) + x.abs_diff(nearest.1 + steps);
        let (tone, glyph, _) = match usize::from(distances[nearest]) + way_out {
            0 => LEGEND[0],
            distance if distance <= steps && distances[nearest] != FAR => LEGEND[1],
            _ => LEGEND[2],
        };
        Dot { tone, glyph }
    })
}

/// How far each cell is from a live one.
fn distances(draft: &Draft) -> Grid<u16> {
    let size = draft.size();
    let mut distances =
        Grid::from_fn(size, |point| if draft.cells[point] == b'o' { 0 } else { FAR });
    let backwards = size.points().map(|(y, x)| (size.height - 1 - y, size.width - 1 - x));
    for point in size.points().chain(backwards) {
        let nearest = size.neighbours(point).map(|next| distances[next]).min().unwrap_or(FAR);
        distances[point] = distances[point].min(nearest.saturating_add(1));
    }
    distances
}
