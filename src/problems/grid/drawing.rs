//! Scales the drawing of a grid of any size down to the room that there is for it.

use crate::model::{Dot, Picture, Tone};
use crate::problems::grid::storage::{Grid, Point, Size};

/// A larger block is judged by this many of its cells each way.
const MAX_SAMPLES: usize = 12;

/// How much a cell counts when many make one dot. Thin rays and lone doors must survive.
fn weight(tone: Tone) -> u32 {
    match tone {
        Tone::Empty => 1,
        Tone::Solid => 2,
        Tone::Reached | Tone::Marked | Tone::Missed => 3,
        Tone::Barrier => 6,
    }
}

/// Fits a scene into `room`, asking `dot` only for the cells that it needs.
pub fn fit(
    scene: Size,
    room: Size,
    legend: &[(Tone, char, &str)],
    dot: impl Fn(Point) -> Dot,
) -> Picture {
    let scale = scene.height.div_ceil(room.height).max(scene.width.div_ceil(room.width));
    let mut legend: Vec<(Dot, String)> =
        legend.iter().map(|&(tone, glyph, name)| (Dot { tone, glyph }, name.into())).collect();
    let samples = |at: usize, end: usize| {
        (at * scale..end.min((at + 1) * scale)).step_by(scale.div_ceil(MAX_SAMPLES))
    };
    let vote = |(y, x): Point| {
        let mut votes = [0; Tone::ALL.len()];
        for y in samples(y, scene.height) {
            for tone in samples(x, scene.width).map(|x| dot((y, x)).tone) {
                votes[tone as usize] += weight(tone);
            }
        }
        let winner = legend.iter().map(|entry| entry.0).max_by_key(|dot| votes[dot.tone as usize]);
        winner.expect("a legend names the tones in use")
    };
    let size = Size::new(scene.height.div_ceil(scale), scene.width.div_ceil(scale));
    let dots = if scale == 1 { Grid::from_fn(size, &dot) } else { Grid::from_fn(size, vote) };
    legend.retain(|(entry, _)| dots.cells().iter().any(|dot| dot.tone == entry.tone));
    Picture { rows: dots.rows().map(Vec::from).collect(), scale, legend }
}
